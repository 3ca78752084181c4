"""The orders about money: `take`, `buy` and `pass`."""

from games.granada.orders.vocabulary import MONEY, MONEY_OR_BEST, TILES, GranadaCommand, card_label
from games.granada.rules import buying
from games.granada.rules.buying import Buy
from games.granada.rules.money import SMALL_CHANGE, CardOrBest, in_currency, worth, written
from games.granada.rules.view import Offer, View
from pbem.engine import Ask, Skip


def _ask_take(view: View, ask: Ask) -> tuple[CardOrBest, ...]:
    cards = ask.some(
        f"Take any one card, or several that total {SMALL_CHANGE} or less",
        MONEY_OR_BEST,
        candidates=lambda: view.display,
        why_not=lambda card, chosen: buying.why_not_take(view, card, chosen),
        label=card_label,
    )
    return tuple(cards)


TAKE = GranadaCommand(
    verb="take",
    label="Take money",
    usage="take CARD... | take best",
    summary=f"Take any one card on display, or several that total {SMALL_CHANGE} or less. “best” is the highest one.",
    example="take B1 O4",
    dialogue=_ask_take,
    effect=buying.take,
    why_not=buying.why_not_take_any,
)


def _offer(view: View, tile_id: str) -> Offer:
    offer = view.offer_of(tile_id)
    assert offer is not None
    return offer


def _payment_label(view: View, offer: Offer) -> str:
    cards = buying.payment_for(view, offer) or ()
    extra = worth(cards) - offer.tile.face.price
    return f"Pay {written(cards)}: " + (f"{extra} too much, with no change" if extra else "exact, so you act again")


def _ask_buy(view: View, ask: Ask) -> Buy:
    tile_id = ask.one(
        "Which tile do you buy?",
        TILES,
        candidates=lambda: [offer.tile.id for offer in view.market],
        why_not=lambda tile_id: buying.why_not_buy(view, tile_id),
        label=lambda tile_id: f"{_offer(view, tile_id).tile}, for {_offer(view, tile_id).currency} money",
    )
    default = Skip(lambda: _payment_label(view, _offer(view, tile_id)))
    if not ask.maybe("How do you pay?", "with", label="Choose the cards myself", skip=default):
        return Buy(tile_id, ())
    cards = ask.some(
        "Pick the cards to pay with",
        MONEY,
        candidates=lambda: in_currency(_offer(view, tile_id).currency, view.hand),
        why_not=lambda card, chosen: buying.why_not_pay(view, _offer(view, tile_id), card, chosen),
        why_not_stop=lambda chosen: buying.why_not_enough(_offer(view, tile_id), chosen),
        label=card_label,
    )
    return Buy(tile_id, tuple(cards))


BUY = GranadaCommand(
    verb="buy",
    label="Buy a tile",
    usage="buy TILE [with CARD...]",
    summary="Buy a market tile in its currency. The exact price earns another action. Without “with” you pay the "
    "least that you can.",
    example="buy T21 with B2 B4",
    dialogue=_ask_buy,
    effect=buying.buy,
    why_not=buying.why_no_action,
)


PASS = GranadaCommand(
    verb="pass",
    label="Skip this action",
    summary="Decline an extra action. A first action can be passed only when no money is on display.",
    effect=buying.pass_action,
    why_not=buying.why_not_pass,
)
