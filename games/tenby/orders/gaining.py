"""The orders that gain a town card or a resident: take, draw, place, resident and buy."""

from collections.abc import Callable, Sequence
from functools import partial

from games.tenby.orders import labels
from games.tenby.orders.vocabulary import DECK_NAMES, PURCHASES, TenbyCommand, vocabularies
from games.tenby.rules import costs, gaining, placing, supply
from games.tenby.rules.components import DECKS, PLAIN_KINDS, Card, Deck
from games.tenby.rules.gaining import Draw, Invite, Pick, Take, card_pick, cards_of, why_not_invite, why_not_take
from games.tenby.rules.placing import Place
from games.tenby.rules.view import View
from pbem.engine import Ask, Skip

_PURCHASE_LABELS = {
    "take": "A face-up card or a plain end",
    "draw": "The unseen top card of a deck",
    "resident": f"A resident, for {costs.PRICES['resident']} rings",
}


def _offered_picks(view: View) -> list[Pick]:
    face_up = [card_pick(card.id) for card in view.face_up]
    return [*face_up, *(Pick("plain", kind) for kind in PLAIN_KINDS), *(Pick("best", deck) for deck in DECKS)]


def _price_words(deck: Deck | None, *, is_bought: bool) -> str:
    return f", for {costs.PRICES[str(deck)]} rings" if is_bought else ""


def _ask_take(view: View, ask: Ask, *, is_bought: bool) -> Take:
    pick = ask.one(
        "Which card?",
        vocabularies(view.config).picks,
        candidates=lambda: _offered_picks(view),
        why_not=lambda pick: why_not_take(view, pick, is_bought=is_bought),
        label=lambda pick: labels.pick_label(view, pick) + _price_words(pick.deck, is_bought=is_bought),
    )
    return Take(pick, _ask_place(view, ask, lambda: cards_of(view, pick)), is_bought)


def _ask_place(view: View, ask: Ask, cards: Callable[[], Sequence[Card]]) -> Place:
    return ask.one(
        "Where does it go?",
        vocabularies(view.config).ends,
        candidates=lambda: placing.offered_places(view.me),
        why_not=lambda place: placing.why_not_place_any(view.me.town, cards(), place),
        label=lambda place: labels.place_label(view.me, cards(), place),
    )


def _ask_place_of_drawn(view: View, ask: Ask) -> Place:
    # The mail says “Place T17”, so a typed order may name the card too. The form offers no card, and skips this.
    ask.optional(
        "Which card?",
        vocabularies(view.config).cards,
        skip=Skip("The one drawn"),
        candidates=lambda: (),
        why_not=lambda card_id: gaining.why_not_the_drawn(view, card_id),
    )
    return _ask_place(view, ask, lambda: [view.drawn] if view.drawn else [])


def _ask_draw(view: View, ask: Ask, *, is_bought: bool) -> Draw:
    deck = ask.one(
        "From which deck?",
        DECK_NAMES,
        why_not=lambda deck: supply.why_not_draw(view, deck) or costs.why_not_pay(view, deck, is_bought=is_bought),
        label=lambda deck: f"The top {deck}" + _price_words(deck, is_bought=is_bought),
    )
    is_auto = ask.maybe("Who places it?", "auto", label="Put it where it scores most", skip=Skip("Show it to me first"))
    return Draw(deck, is_auto, is_bought)


def _ask_buy(view: View, ask: Ask) -> Take | Draw | Invite:
    def why_not(purchase: str) -> str | None:
        return why_not_invite(view, is_bought=True) if purchase == "resident" else None

    purchase = ask.one(
        "What do you buy?", PURCHASES, why_not=why_not, label=lambda purchase: _PURCHASE_LABELS[purchase]
    )
    if purchase == "resident":
        return Invite(is_bought=True)
    if purchase == "take":
        return _ask_take(view, ask, is_bought=True)
    return _ask_draw(view, ask, is_bought=True)


TAKE = TenbyCommand(
    verb="take",
    label="Take a card",
    usage="take CARD left of STREET | right of STREET | new | auto",
    summary=(
        "Put a market card at an end of a street, in a new street, or where it scores most. STREET is "
        "any card that stands in it. CARD can also be “plain terrace”, “plain pier”, or “best” and a deck."
    ),
    example="take T05 right of S1",
    dialogue=partial(_ask_take, is_bought=False),
    effect=gaining.gain,
    why_not=costs.why_not_act,
)
DRAW = TenbyCommand(
    verb="draw",
    label="Draw a card unseen",
    usage="draw terrace | pier | landmark [auto]",
    summary="Take the top card of a deck. With “auto” it is placed for you; without, you see it first.",
    example="draw terrace auto",
    dialogue=partial(_ask_draw, is_bought=False),
    effect=gaining.gain,
    why_not=costs.why_not_act,
)
PLACE = TenbyCommand(
    verb="place",
    label="Place the card you drew",
    usage="place left of STREET | right of STREET | new | auto",
    summary="Place the card that you drew.",
    example="place left of S1",
    dialogue=_ask_place_of_drawn,
    effect=gaining.place_drawn,
    why_not=gaining.why_not_place_drawn,
)
RESIDENT = TenbyCommand(
    verb="resident",
    label="Draw two residents",
    summary="Draw two residents in secret, to keep one.",
    dialogue=lambda view, ask: Invite(is_bought=False),
    effect=gaining.gain,
    why_not=lambda view: costs.why_not_act(view) or why_not_invite(view, is_bought=False),
)
BUY = TenbyCommand(
    verb="buy",
    label="Buy an action with rings",
    usage="buy take CARD PLACE | buy draw DECK | buy resident",
    summary=(
        "Put “buy” before a whole “take”, “draw” or “resident” order to pay rings instead of a symbol: "
        "a terrace costs 2, a pier 3, and a landmark or resident 4 rings."
    ),
    example="buy take T05 auto",
    dialogue=_ask_buy,
    effect=gaining.gain,
    why_not=costs.why_not_act,
)
