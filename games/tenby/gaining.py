"""The orders that gain a town card or a resident, with a symbol or with rings (TEN-28 to TEN-33, TEN-38)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from games.tenby import costs, placing, residents, supply, wording
from games.tenby.cards import DECKS, PLAIN_KINDS, Card, Components, Deck
from games.tenby.state import State
from games.tenby.streets import faces_of, is_complete, with_card
from games.tenby.view import View, view_of
from games.tenby.vocabulary import AUTO, DECK_NAMES, PURCHASES, Pick, Place, TenbyCommand, Words, card_pick
from pbem.engine import Ask, Skip, Umpire, who

_PURCHASE_LABELS = {
    "take": "A face-up card or a plain end",
    "draw": "The unseen top card of a deck",
    "resident": f"A resident, for {costs.PRICES['resident']} rings",
}


@dataclass(frozen=True, slots=True)
class Take:
    pick: Pick
    place: Place
    is_bought: bool


@dataclass(frozen=True, slots=True)
class Draw:
    deck: Deck
    is_auto: bool
    is_bought: bool


@dataclass(frozen=True, slots=True)
class Invite:
    """A resident action."""

    is_bought: bool


def cards_of(view: View, pick: Pick) -> Sequence[Card]:
    """The cards on offer that a pick can mean."""
    if pick.deck is None:
        return ()
    if pick.how == "plain" and pick.deck != "landmark":
        top = view.plain[pick.deck].top
        return (top,) if top else ()
    return [card for card in view.market[pick.deck].row if pick.how == "best" or card.id == pick.card_id]


def offered_picks(view: View) -> list[Pick]:
    face_up = [card_pick(card.id) for deck in DECKS for card in view.market[deck].row]
    return [*face_up, *(Pick("plain", kind) for kind in PLAIN_KINDS), *(Pick("best", deck) for deck in DECKS)]


def why_not_take(view: View, pick: Pick, *, is_bought: bool) -> str | None:
    if pick.deck and cards_of(view, pick):
        return costs.why_not_pay(view, pick.deck, is_bought=is_bought)
    if pick.how == "plain":
        return f"The plain end {pick.deck}s have run out for this game (TEN-32)."
    if pick.deck is None:
        return f"{pick} is no market card. For a plain end, say “plain terrace” or “plain pier” (TEN-28)."
    gone = f"{pick} is not in the market" if pick.how == "card" else f"No {pick.deck} is left face up"
    return f"{gone}. Cards that are taken are not replaced during a round (TEN-31)."


def why_not_turn_up(view: View, deck: Deck) -> str | None:
    return None if view.market[deck].unseen else f"The {deck} deck and its discards are both empty (TEN-47)."


def why_not_invite(view: View, *, is_bought: bool) -> str | None:
    if not (view.resident_deck_size or view.offer):  # settling an offer puts one back
        return "No resident is left in the deck (TEN-48)."
    return costs.why_not_pay(view, "resident", is_bought=is_bought)


def _pick_label(view: View, pick: Pick, *, is_bought: bool) -> str:
    cards = cards_of(view, pick)
    if pick.how == "card":
        what = f"{pick} {wording.kind(cards[0])}"
    else:
        what = f"A plain end {pick.deck}" if pick.how == "plain" else f"Whichever {pick.deck} scores most"
    price = f", for {costs.PRICES[str(pick.deck)]} rings" if is_bought else ""
    return f"{what}: up to +{placing.best_placement(view.me.town, cards, AUTO).gain(view.me.town)}{price}"


class Gaining:
    def __init__(self, box: Components, words: Words) -> None:
        self._box, self._words = box, words

    def commands(self) -> list[TenbyCommand]:
        return [
            TenbyCommand(
                verb="take",
                label="Take a card",
                usage="take CARD left of STREET | right of STREET | new | auto",
                summary=(
                    "Put a market card at an end of a street, in a new street, or where it scores most. STREET is "
                    "any card that stands in it. CARD can also be “plain terrace”, “plain pier”, or “best” and a deck."
                ),
                example="take T05 right of S1",
                dialogue=partial(self._ask_take, is_bought=False),
                effect=self._gain,
                why_not=costs.why_not_act,
            ),
            TenbyCommand(
                verb="draw",
                label="Draw a card unseen",
                usage="draw terrace | pier | landmark [auto]",
                summary="Take the top card of a deck. With “auto” it is placed for you; without, you see it first.",
                example="draw terrace auto",
                dialogue=partial(self._ask_draw, is_bought=False),
                effect=self._gain,
                why_not=costs.why_not_act,
            ),
            TenbyCommand(
                verb="place",
                label="Place the card you drew",
                usage="place left of STREET | right of STREET | new | auto",
                summary="Place the card that you drew.",
                example="place left of S1",
                dialogue=self._ask_place_of_drawn,
                effect=self._place_drawn,
                why_not=lambda view: (
                    costs.why_not_my_day(view)
                    or (None if view.drawn else "You have no drawn card. “take” names a card and its place (TEN-21).")
                ),
            ),
            TenbyCommand(
                verb="resident",
                label="Draw two residents",
                usage="resident",
                summary="Draw two residents in secret, to keep one.",
                example="resident",
                dialogue=lambda view, ask: Invite(is_bought=False),
                effect=self._gain,
                why_not=lambda view: costs.why_not_act(view) or why_not_invite(view, is_bought=False),
            ),
            TenbyCommand(
                verb="buy",
                label="Buy an action with rings",
                usage="buy take CARD PLACE | buy draw DECK | buy resident",
                summary=(
                    "Put “buy” before a whole “take”, “draw” or “resident” order to pay rings instead of a symbol: "
                    "a terrace costs 2, a pier 3, and a landmark or resident 4 rings."
                ),
                example="buy take T05 auto",
                dialogue=self._ask_buy,
                effect=self._gain,
                why_not=costs.why_not_act,
            ),
        ]

    def _ask_take(self, view: View, ask: Ask, *, is_bought: bool) -> Take:
        pick = ask.one(
            "Which card?",
            self._words.picks,
            candidates=lambda: offered_picks(view),
            why_not=lambda pick: why_not_take(view, pick, is_bought=is_bought),
            label=lambda pick: _pick_label(view, pick, is_bought=is_bought),
        )
        return Take(pick, self._ask_place(view, ask, lambda: cards_of(view, pick)), is_bought)

    def _ask_place(self, view: View, ask: Ask, cards: Callable[[], Sequence[Card]]) -> Place:
        return ask.one(
            "Where does it go?",
            self._words.ends,
            candidates=lambda: placing.offered_places(view.me),
            why_not=lambda place: placing.why_not_place_any(view.me.town, cards(), place),
            label=lambda place: placing.label(view.me.town, cards(), place),
        )

    def _ask_place_of_drawn(self, view: View, ask: Ask) -> Place:
        def why_not(card_id: str) -> str | None:
            assert view.drawn is not None
            return None if card_id == view.drawn.id else f"You drew {view.drawn.id}, not {card_id} (TEN-21)."

        # The mail says “Place T17”, so the order may name the card too. The form has no need to.
        ask.optional("Which card?", self._words.cards, skip=Skip("The one drawn"), candidates=tuple, why_not=why_not)
        return self._ask_place(view, ask, lambda: [view.drawn] if view.drawn else [])

    def _ask_draw(self, view: View, ask: Ask, *, is_bought: bool) -> Draw:
        deck = ask.one(
            "From which deck?",
            DECK_NAMES,
            why_not=lambda deck: why_not_turn_up(view, deck) or costs.why_not_pay(view, deck, is_bought=is_bought),
            label=lambda deck: f"The top {deck}" + (f", for {costs.PRICES[deck]} rings" if is_bought else ""),
        )
        is_auto = ask.maybe(
            "Who places it?", "auto", label="Put it where it scores most", skip=Skip("Show it to me first")
        )
        return Draw(deck, is_auto, is_bought)

    def _ask_buy(self, view: View, ask: Ask) -> Take | Draw | Invite:
        def why_not(purchase: str) -> str | None:
            return why_not_invite(view, is_bought=True) if purchase == "resident" else None

        purchase = ask.one("What do you buy?", PURCHASES, why_not=why_not, label=_PURCHASE_LABELS.__getitem__)
        if purchase == "resident":
            return Invite(is_bought=True)
        return (self._ask_take if purchase == "take" else self._ask_draw)(view, ask, is_bought=True)

    def _gain(self, state: State, seat: int, action: Take | Draw | Invite, umpire: Umpire) -> None:
        turn = costs.begin_action(self._box, state, umpire)
        match action:
            case Take(pick, place, is_bought):
                assert pick.deck is not None
                view = view_of(self._box, state, seat)
                placement = placing.best_placement(view.me.town, cards_of(view, pick), place)
                paid = costs.pay(state, turn, pick.deck, is_bought=is_bought)
                source = state.plain[pick.deck] if pick.how == "plain" and pick.deck != "landmark" else None
                (source or state.market[pick.deck]).remove(placement.card.id)
                _lay(state, view, placement, f"{paid}put", umpire)
            case Draw(deck, is_auto, is_bought):
                turn.drawn = supply.draw(state.piles[deck], deck, umpire)
                paid = costs.pay(state, turn, deck, is_bought=is_bought)
                umpire.announce(f"{who(seat)} {paid}drew {turn.drawn} from the {deck} deck.")
                if is_auto:
                    self._place_drawn(state, seat, AUTO, umpire)
            case Invite(is_bought):
                paid = costs.pay(state, turn, "resident", is_bought=is_bought)
                umpire.announce(f"{who(seat)} {paid}drew from the resident deck.")
                residents.draw_two(self._box, state, seat, umpire)

    def _place_drawn(self, state: State, seat: int, place: Place, umpire: Umpire) -> None:
        view = view_of(self._box, state, seat)
        assert state.turn is not None
        assert view.drawn is not None
        state.turn.drawn = None
        _lay(state, view, placing.best_placement(view.me.town, [view.drawn], place), "put", umpire)


def _lay(state: State, view: View, placement: placing.Placement, verb: str, umpire: Umpire) -> None:
    assert view.seat is not None
    player, town = state.players[view.seat], with_card(view.me.town, placement.card, placement.spot)
    player.streets, player.gained = faces_of(town), (*player.gained, placement.card.id)
    where = placing.in_words(placing.place_of(view.me, placement))
    closes = ", completing it" if is_complete(town[placement.spot.street]) else ""
    gain = placement.gain(view.me.town)
    umpire.announce(f"{who(view.seat)} {verb} {wording.titled(placement.card)} {where}{closes} (+{gain}).")
