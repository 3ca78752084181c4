"""Orders that buy, sell, store or discard resources."""

from games.grinivil.orders import questions
from games.grinivil.orders.questions import GameCommand
from games.grinivil.orders.vocabulary import BOUGHT, MAX, SOLD
from games.grinivil.rules import market, resources
from games.grinivil.rules.action_checks import gate, on_some_trip, why_not_hold, why_not_own_turn
from games.grinivil.rules.actor import by_actor
from games.grinivil.rules.goods import KINDS, Goods, least
from games.grinivil.rules.marker import trip_by
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.view import View
from pbem.engine import Ask, Command, Skip


def _ask_buy(view: View, ask: Ask) -> resources.Deal:
    def most() -> Goods:
        concrete, wood, iron = (market.room_for(view.config, view.me, kind) for kind in KINDS)
        return least(view.table.market, (concrete, wood, iron))

    goods = questions.ask_goods(
        ask,
        "What do you buy?",
        most=most,
        why_not=lambda goods: on_some_trip(view, "buy", lambda trip: resources.why_not_buy(view, trip, goods)),
        note=lambda goods: f", listed at {market.cost_of(view.config, view.table.market, goods)}",
        vocabulary=BOUGHT,
    )
    limit = ask.optional("At most?", MAX, skip=Skip("No limit"))
    at = questions.ask_tile(
        view,
        ask,
        "buy",
        lambda trip: resources.why_not_buy(view, trip, goods, limit),
        lambda trip: f": pay {resources.price_at(view, trip, goods)}",
    )

    def trip() -> Trip:
        return trip_by(view.table, view.mine.coins, "buy", at)

    if limit is None:  # it may also stand after the tile, where the form offers it for a turn sent ahead
        ask.optional(
            "Prices may rise before your turn. Pay at most?",
            MAX,
            skip=Skip("No limit"),
            candidates=lambda: [
                resources.price_at(view, trip(), goods) + more for more in (0, 2, 4) if view.table.is_supposed
            ],
            why_not=lambda most: resources.why_not_buy(view, trip(), goods, most),
        )
    return resources.Deal(
        goods, questions.ask_hurry(view, ask, "buy", at, lambda _: sum(goods), lambda way: bool(way.bill))
    )


BUY: GameCommand = Command(
    verb="buy",
    label="Buy resources",
    usage="buy 2c 1w [at discount] [max 20]",
    summary="Buy concrete (c), wood (w) and iron (i) from the market. The discount tile takes 3 off the total.",
    example="buy 2c 1w at discount",
    dialogue=_ask_buy,
    effect=by_actor(resources.buy),
    why_not=gate("buy"),
)


def _ask_sell(view: View, ask: Ask) -> resources.Deal:
    goods = questions.ask_goods(
        ask,
        "What do you sell?",
        most=lambda: view.me.goods,
        why_not=lambda goods: resources.why_not_sell(view, goods),
        note=lambda goods: f", for {market.proceeds_of(view.config, view.table.market, goods)}",
        vocabulary=SOLD,
    )
    return resources.Deal(goods, questions.ask_route(view, ask, "sell", sum(goods)))


SELL: GameCommand = Command(
    verb="sell",
    label="Sell resources",
    usage="sell 2i",
    summary="Sell resources to the market.",
    example="sell 2i",
    dialogue=_ask_sell,
    effect=by_actor(resources.sell),
    why_not=gate("sell"),
)


WAREHOUSE: GameCommand = Command(
    verb="warehouse",
    label="Buy a warehouse",
    summary=f"Pay {resources.WAREHOUSE_PRICE} coins for one more bay.",
    dialogue=lambda view, ask: questions.ask_route(view, ask, "warehouse"),
    effect=by_actor(resources.add_warehouse),
    why_not=gate("warehouse", resources.why_no_warehouse),
)


def _ask_discard(view: View, ask: Ask) -> Goods:
    return questions.ask_goods(
        ask,
        "What do you throw away?",
        most=lambda: view.me.goods,
        why_not=lambda goods: why_not_hold(view, goods, "GRI-35"),
    )


DISCARD: GameCommand = Command(
    verb="discard",
    label="Discard resources",
    usage="discard 1i",
    summary="Throw resources away to make room. It is not an action.",
    example="discard 1i",
    dialogue=_ask_discard,
    effect=by_actor(resources.discard),
    why_not=why_not_own_turn,
)
