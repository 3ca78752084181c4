"""Setting up, and dealing from the decks (TEN-01 to TEN-08, TEN-15 to TEN-17, TEN-46, TEN-47)."""

from games.tenby import residents
from games.tenby.cards import ACCOLADES_IN_PLAY, DECKS, PLAIN_KINDS, Components, number_of
from games.tenby.state import VISITOR, DaySlot, Pile, Player, State
from pbem.engine import Umpire

_BEYOND_TABLE_SIZE = {"terrace": 1, "pier": 0, "landmark": -1}


def set_up(
    box: Components, players: int, umpire: Umpire, *, is_strict: bool, open_residents: bool, has_accolades: bool
) -> State:
    starts = umpire.shuffled("starts", [card.id for card in box.starts])[:players]
    accolades = umpire.shuffled("accolades", box.accolade)[:ACCOLADES_IN_PLAY] if has_accolades else []
    state = State(
        is_strict=is_strict,
        open_residents=open_residents,
        players=[Player(((start,),), (start,)) for start in starts],
        piles={deck: Pile(umpire.shuffled(deck, [card.id for card in box.deck(deck)])) for deck in DECKS},
        market={deck: [] for deck in DECKS},
        plain={kind: [card.id for card in reversed(box.stack(kind))] for kind in PLAIN_KINDS},
        day_pile=Pile(umpire.shuffled("day", box.day)),
        resident_deck=umpire.shuffled("resident", box.resident),
        accolades=sorted(accolades, key=number_of),
        night=list(range(players)) if players > 1 else [0, VISITOR],
    )
    deal_market(state, umpire)
    deal_days(state, umpire)
    for seat in range(players):
        residents.draw_two(box, state, seat, umpire)
    return state


def draw(pile: Pile, name: str, umpire: Umpire) -> str:
    """The old deck is drawn to its end before the discards are shuffled."""
    if not pile.deck:
        pile.deck, pile.discards = umpire.shuffled(name, pile.discards), []
        umpire.announce(f"The {name} discards were shuffled into a new deck.")
    return umpire.draw(pile.deck)


def deal_market(state: State, umpire: Umpire) -> None:
    for deck, pile in state.piles.items():
        pile.discards += state.market[deck]
        size = min(state.table_size + _BEYOND_TABLE_SIZE[deck], len(pile.deck) + len(pile.discards))
        state.market[deck] = [draw(pile, deck, umpire) for _ in range(size)]


def deal_days(state: State, umpire: Umpire) -> None:
    """Of several leftover cards, after a resignation, only the lowest stays (TEN-52)."""
    state.day_pile.discards += [slot.id for slot in state.days[1:]]
    del state.days[1:]
    for leftover in state.days:
        leftover.rings += 1
    while len(state.days) <= state.table_size:
        state.days.append(DaySlot(draw(state.day_pile, "day", umpire)))
    state.days.sort(key=lambda slot: number_of(slot.id))
