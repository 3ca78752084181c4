"""Buying, selling, storing and discarding resources (GRI-30 to GRI-36)."""

from msgspec import Struct

from games.grinivil import market
from games.grinivil.goods import KINDS, Goods, counted, covers, least, minus, plus, short, spelled
from games.grinivil.marker import Route, begin, trip_by
from games.grinivil.orders import common
from games.grinivil.orders.common import Verb, gate, on_some_trip
from games.grinivil.orders.vocabulary import BOUGHT, MAX, SOLD
from games.grinivil.play import Play
from games.grinivil.ring import Trip
from games.grinivil.view import View
from pbem.engine import Ask, Skip

WAREHOUSE_PRICE = 10


class Deal(Struct, frozen=True):
    goods: Goods
    route: Route


def price_at(view: View, trip: Trip, goods: Goods) -> int:
    """At most: a lap end on the way can only make it cheaper."""
    return market.cost_of(view.kit, view.table.market, goods, trip.abilities, trip.tile)


def why_not_buy(view: View, trip: Trip, goods: Goods, limit: int | None = None) -> str | None:
    if not covers(view.table.market, goods):
        return f"The market has only {short(view.table.market)} (GRI-30)."
    cost = price_at(view, trip, goods)
    if limit is not None and cost > limit:
        return f"{short(goods)} would cost {cost} coins, which is over your limit of {limit}."
    return market.why_not_store(view.kit, view.me, plus(view.me.goods, goods)) or common.why_not_afford(
        trip, cost, f"On the {trip.tile} tile, {short(goods)} would cost", "GRI-30"
    )


def _ask_buy(view: View, ask: Ask) -> Deal:
    def most() -> Goods:
        concrete, wood, iron = (market.room_for(view.kit, view.me, kind) for kind in KINDS)
        return least(view.table.market, (concrete, wood, iron))

    goods = common.ask_goods(
        ask,
        "What do you buy?",
        most=most,
        why_not=lambda goods: on_some_trip(view, "buy", lambda trip: why_not_buy(view, trip, goods)),
        note=lambda goods: f", listed at {market.cost_of(view.kit, view.table.market, goods)}",
        vocabulary=BOUGHT,
    )
    limit = ask.optional("At most?", MAX, skip=Skip("No limit"))
    at = common.ask_tile(
        view,
        ask,
        "buy",
        lambda trip: why_not_buy(view, trip, goods, limit),
        lambda trip: f": pay {price_at(view, trip, goods)}",
    )

    def trip() -> Trip:
        return trip_by(view.table, view.mine.coins, "buy", at)

    if limit is None:  # it may also stand after the tile, where the form offers it for a turn sent ahead
        ask.optional(
            "Prices may rise before your turn. Pay at most?",
            MAX,
            skip=Skip("No limit"),
            candidates=lambda: [price_at(view, trip(), goods) + more for more in (0, 2, 4) if view.table.is_supposed],
            why_not=lambda most: why_not_buy(view, trip(), goods, most),
        )
    return Deal(goods, common.ask_hurry(view, ask, "buy", at, lambda _: sum(goods), lambda way: bool(way.bill)))


def _buy(play: Play, deal: Deal) -> None:
    trip = begin(play, "buy", deal.route, sum(deal.goods))
    play.refill_market()
    cost = market.cost_of(play.kit, play.table.market, deal.goods, trip.abilities, trip.tile)
    play.pay(cost)
    play.table.market = minus(play.table.market, deal.goods)
    play.receive(deal.goods)
    play.say(f"bought {spelled(deal.goods)} for {counted(cost, 'coin')}")


BUY = Verb(
    verb="buy",
    label="Buy resources",
    usage="buy 2c 1w [at discount] [max 20]",
    summary="Buy concrete (c), wood (w) and iron (i) from the market. The discount tile takes 3 off the total.",
    example="buy 2c 1w at discount",
    dialogue=_ask_buy,
    effect=_buy,
    why_not=gate("buy"),
)


def why_not_sell(view: View, goods: Goods) -> str | None:
    room = market.empty_slots(view.kit, view.table.market)
    full = None if covers(room, goods) else f"The market has room for only {short(room)} (GRI-32)."
    return common.why_not_hold(view, goods, "GRI-31") or full


def _ask_sell(view: View, ask: Ask) -> Deal:
    goods = common.ask_goods(
        ask,
        "What do you sell?",
        most=lambda: view.me.goods,
        why_not=lambda goods: why_not_sell(view, goods),
        note=lambda goods: f", for {market.proceeds_of(view.kit, view.table.market, goods)}",
        vocabulary=SOLD,
    )
    return Deal(goods, common.ask_route(view, ask, "sell", sum(goods)))


def _sell(play: Play, deal: Deal) -> None:
    begin(play, "sell", deal.route, sum(deal.goods))
    play.refill_market()
    table = play.table
    sold = least(deal.goods, market.empty_slots(play.kit, table.market))
    coins = market.proceeds_of(play.kit, table.market, sold)
    play.me.goods, table.market = minus(play.me.goods, sold), plus(table.market, sold)
    play.earn(coins)
    play.say(f"sold {spelled(sold)} for {counted(coins, 'coin')}")
    if sold != deal.goods:
        play.tell(f"The refill left no room in the market for {spelled(minus(deal.goods, sold))}, which you keep.")


SELL = Verb(
    verb="sell",
    label="Sell resources",
    usage="sell 2i",
    summary="Sell resources to the market.",
    example="sell 2i",
    dialogue=_ask_sell,
    effect=_sell,
    why_not=gate("sell"),
)


def _add_warehouse(play: Play, route: Route) -> None:
    begin(play, "warehouse", route)
    play.pay(WAREHOUSE_PRICE)
    play.me.warehouses += 1
    play.say(f"bought a small warehouse for {WAREHOUSE_PRICE} coins")


WAREHOUSE = Verb(
    verb="warehouse",
    label="Buy a warehouse",
    usage="warehouse",
    summary=f"Pay {WAREHOUSE_PRICE} coins for one more bay.",
    example="warehouse",
    dialogue=lambda view, ask: common.ask_route(view, ask, "warehouse"),
    effect=_add_warehouse,
    why_not=gate(
        "warehouse", lambda _, trip: common.why_not_afford(trip, WAREHOUSE_PRICE, "A warehouse costs", "GRI-36")
    ),
)


def _ask_discard(view: View, ask: Ask) -> Goods:
    return common.ask_goods(
        ask,
        "What do you throw away?",
        most=lambda: view.me.goods,
        why_not=lambda goods: common.why_not_hold(view, goods, "GRI-35"),
    )


def _discard(play: Play, goods: Goods) -> None:
    play.spend(goods)
    play.say(f"discarded {spelled(goods)}")


DISCARD = Verb(
    verb="discard",
    label="Discard resources",
    usage="discard 1i",
    summary="Throw resources away to make room. It is not an action.",
    example="discard 1i",
    dialogue=_ask_discard,
    effect=_discard,
    why_not=common.why_not_own_turn,
)
