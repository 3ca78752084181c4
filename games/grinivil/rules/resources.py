"""Buying, selling, storing and discarding resources (GRI-30 to GRI-36)."""

from msgspec import Struct

from games.grinivil.rules import market
from games.grinivil.rules.action_checks import why_not_afford, why_not_hold
from games.grinivil.rules.actor import Actor
from games.grinivil.rules.goods import Goods, covers, least, minus, plus, spelled
from games.grinivil.rules.marker import Route, begin
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.view import View
from pbem.engine import counted

WAREHOUSE_PRICE = 10


class Deal(Struct, frozen=True):
    goods: Goods
    route: Route


def price_at(view: View, trip: Trip, goods: Goods) -> int:
    """At most: a lap end on the way can only make it cheaper."""
    return market.cost_of(view.config, view.table.market, goods, trip.abilities, trip.tile)


def why_not_buy(view: View, trip: Trip, goods: Goods, limit: int | None = None) -> str | None:
    if not covers(view.table.market, goods):
        return f"The market has only {spelled(view.table.market)} (GRI-30)."
    cost = price_at(view, trip, goods)
    if limit is not None and cost > limit:
        return f"{spelled(goods)} would cost {cost} coins, which is over your limit of {limit}."
    return market.why_not_store(view.config, view.me, plus(view.me.goods, goods)) or why_not_afford(
        trip, cost, f"On the {trip.tile} tile, {spelled(goods)} would cost", "GRI-30"
    )


def buy(actor: Actor, deal: Deal) -> None:
    trip = begin(actor, "buy", deal.route, sum(deal.goods))
    actor.refill_market()
    cost = market.cost_of(actor.config, actor.table.market, deal.goods, trip.abilities, trip.tile)
    actor.pay(cost)
    actor.table.market = minus(actor.table.market, deal.goods)
    actor.receive(deal.goods)
    actor.say(f"bought {spelled(deal.goods)} for {counted(cost, 'coin') if cost else 'nothing'}")


def why_not_sell(view: View, goods: Goods) -> str | None:
    room = market.empty_slots(view.config, view.table.market)
    full = None if covers(room, goods) else f"The market has room for only {spelled(room)} (GRI-32)."
    return why_not_hold(view, goods, "GRI-31") or full


def sell(actor: Actor, deal: Deal) -> None:
    begin(actor, "sell", deal.route, sum(deal.goods))
    actor.refill_market()
    table = actor.table
    sold = least(deal.goods, market.empty_slots(actor.config, table.market))
    coins = market.proceeds_of(actor.config, table.market, sold)
    actor.me.goods, table.market = minus(actor.me.goods, sold), plus(table.market, sold)
    actor.earn(coins)
    actor.say(f"sold {spelled(sold)} for {counted(coins, 'coin')}")
    if sold != deal.goods:
        actor.tell(f"The refill left no room in the market for {spelled(minus(deal.goods, sold))}, which you keep.")


def why_no_warehouse(_: View, trip: Trip) -> str | None:
    return why_not_afford(trip, WAREHOUSE_PRICE, "A warehouse costs", "GRI-36")


def add_warehouse(actor: Actor, route: Route) -> None:
    begin(actor, "warehouse", route)
    actor.pay(WAREHOUSE_PRICE)
    actor.me.warehouses += 1
    actor.say(f"bought a small warehouse for {WAREHOUSE_PRICE} coins")


def discard(actor: Actor, goods: Goods) -> None:
    actor.spend(goods)
    actor.say(f"discarded {spelled(goods)}")
