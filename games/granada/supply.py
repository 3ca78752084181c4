"""The deck and the bag: setting up, and every draw (GRA-05 to GRA-12, GRA-29 to GRA-34, GRA-51 to GRA-55)."""

from collections.abc import Sequence

from games.granada.city import MoatRule
from games.granada.money import CARDS, CURRENCIES, Card, worth, written
from games.granada.state import DISPLAY_SIZE, Player, State
from games.granada.tiles import Components
from pbem.engine import Umpire, who

STARTING_MONEY = 20
DIRKS_DRAW = 6

_PILES = 5
_SCORING_CARD_IN_PILE = {1: 1, 3: 2}  # the second and the fourth from the top


def set_up(players: int, components: Components, umpire: Umpire, *, moat_rule: MoatRule, open_hands: bool) -> State:
    money = umpire.shuffled("deck", CARDS * (2 if players == 2 else 3))
    hands = [_deal(seat, money, umpire) for seat in range(players)]
    first = min(range(players), key=lambda seat: (len(hands[seat]), worth(hands[seat]), seat))
    display = [umpire.draw(money) for _ in range(DISPLAY_SIZE)]
    state = State(
        moat_rule=moat_rule,
        open_hands=open_hands,
        players=[Player(hand) for hand in hands],
        display=display,
        deck=_with_scoring_cards(money, umpire),
        bag=umpire.shuffled("bag", (record.even_face_up() for record in components.tiles)),
        first_seat=first,
        current_seat=first,
    )
    refill_market(state, umpire)
    if state.has_dirk:
        draw_for_dirk(state, DIRKS_DRAW, umpire)
    umpire.announce(f"{who(first)} has the smallest hand and starts.")
    return state


def _deal(seat: int, money: list[Card], umpire: Umpire) -> list[Card]:
    hand: list[Card] = []
    while worth(hand) < STARTING_MONEY:
        hand.append(umpire.draw(money))
    umpire.announce(f"{who(seat)} was dealt {written(hand)}.")
    return hand


def _with_scoring_cards(money: Sequence[Card], umpire: Umpire) -> list[Card | int]:
    size, larger_piles = divmod(len(money), _PILES)
    cards = iter(money)
    from_top: list[Card | int] = []
    for index in range(_PILES):
        pile: list[Card | int] = [next(cards) for _ in range(size + (index < larger_piles))]
        if index in _SCORING_CARD_IN_PILE:
            pile = umpire.shuffled("scoring card", [*pile, _SCORING_CARD_IN_PILE[index]])
        from_top += pile
    return from_top[::-1]


def refill_display(state: State, umpire: Umpire) -> list[int]:
    """Returns the scoring cards that turned up."""
    scoring_cards = []
    while len(state.display) < DISPLAY_SIZE and (state.deck or state.discards):
        if not state.deck:
            state.deck.extend(umpire.shuffled("discards", state.discards))
            state.discards.clear()
            umpire.announce("The discards were shuffled into a new deck.")
        card = umpire.draw(state.deck)
        if isinstance(card, Card):
            state.display.append(card)
        else:
            scoring_cards.append(card)
    return scoring_cards


def refill_market(state: State, umpire: Umpire) -> None:
    slots = [currency for currency in CURRENCIES if currency not in state.market][: len(state.bag)]
    for currency in slots:
        tile = umpire.draw(state.bag)
        state.market[currency] = tile if state.next_parity == "even" else tile.flipped()
    if slots:
        state.next_parity = "odd" if state.next_parity == "even" else "even"


def draw_for_dirk(state: State, count: int, umpire: Umpire) -> None:
    drawn = [umpire.draw(state.bag) for _ in range(min(count, len(state.bag)))]
    drawn[1::2] = [tile.flipped() for tile in drawn[1::2]]
    state.dirk += drawn
    if drawn:
        umpire.announce(f"Dirk, the neutral collector, drew {', '.join(map(str, drawn))}.")
