"""Simple legal orders, found by fixed rules with no judging."""

from collections.abc import Iterator

from games.grinivil.bot.common_moves import import_order
from games.grinivil.rules import (
    building,
    flow,
    follow_ups,
    housing,
    land,
    money,
    planting,
    resources,
    ring,
    supplies,
    works,
)
from games.grinivil.rules.components import ABILITIES
from games.grinivil.rules.goods import KINDS, NOTHING, covers, plus, short, units
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.supplies import TREE
from games.grinivil.rules.view import View

_BASKET = 3
_FEW_TREES = 3
_FEW_VP = 3


def actions(view: View) -> list[str]:
    """One use of each of the main actions, the nearest tile first."""
    found: dict[str, str] = {}
    for tile in ring.tiles_ahead(view.table):
        trip = ring.trip_to(view.table, view.mine.coins, tile)
        for action in ring.actions_on(tile):
            if action not in found and (order := next(_uses(view, action, trip), None)):
                found[action] = order
    orders = [*found.values(), *_last_resorts(view)]
    if view.table.sudden_death or not orders:
        orders.insert(len(found), flow.default_order(view) or "done")
    return orders


def _last_resorts(view: View) -> Iterator[str]:
    """For a player with too few coins or resources for anything else."""
    if view.table.sudden_death:
        return
    for tile in ring.tiles_ahead(view.table, ABILITIES)[:1]:
        if ring.trip_to(view.table, view.mine.coins, tile).free_workers:
            yield tile
    if any(trip.vp >= _FEW_VP for trip in view.trips("convert")):
        yield f"convert {_FEW_VP} vp"


def _uses(view: View, action: str, trip: Trip) -> Iterator[str]:
    town, me = view.town, view.me
    match action:
        case "buy" if me.blocks:
            yield from _purchases(view, trip)
        case "build" if me.blocks:
            yield from _floors(view, trip)
        case "sale":
            sales = housing.possible_sales(town, view.own_seat, trip.coins, view.mine.hand)
            yield from sorted(f"sale {sale.card.id} {sale.site}" for sale in sales)
        case "explore" if trip.coins >= land.LAND_PRICE:
            yield from (f"explore {slot}" for slot in town.open_slots)
        case "road" if covers(me.goods, works.ROAD_COST):
            yield from (f"road {road}" for road in town.unpaved_roads)
        case "trees" if me.trees < _FEW_TREES and trip.coins >= planting.tree_price(_FEW_TREES):
            yield f"trees {_FEW_TREES}"
        case "plant":
            yield from _plantings(view, works.MOST_PLANTED)
        case "subsidy":
            yield "subsidy"


def _purchases(view: View, trip: Trip) -> Iterator[str]:
    """Two or three resources, of what the player has least."""
    goods = NOTHING
    for _ in range(_BASKET):
        held = plus(view.me.goods, goods)
        more = (plus(goods, units(kind)) for kind in sorted(KINDS, key=held.__getitem__))
        goods = next((it for it in more if resources.why_not_buy(view, trip, it) is None), goods)
    if sum(goods) > 1:
        yield f"buy {short(goods)} at {trip.tile}"


def _floors(view: View, trip: Trip) -> Iterator[str]:
    """The player's own buildings first, then houses."""
    town, seat = view.town, view.own_seat
    for site in sorted(town.open_sites, key=lambda it: (seat not in town.floors_at(it), town.sites[it].colour)):
        for kind in town.kinds_for(site)[:1]:
            if building.why_not_build(view, trip, site, kind) is None:
                yield f"build {site} {kind} at {trip.tile}"


def _plantings(view: View, most: int) -> Iterator[str]:
    for sector in sorted(view.town.spots, key=lambda sector: -view.town.room(sector)):
        if count := min(most, view.me.trees, view.town.room(sector)):
            yield f"plant {count} {sector}"


def follow_ups_for(view: View, choice: str | None) -> Iterator[str]:
    """The ways to use a choice that an action has left open."""
    act = view.table.act
    if act and act.bonus:
        what = follow_ups.bonus_word(act.bonus)
        if what == "plant":
            yield from (f"bonus {order}" for order in _plantings(view, act.bonus.amount))
        for place in {"road": view.town.unpaved_roads, "land": view.town.open_slots}.get(what, ()):
            yield f"bonus {what} {place}"
    elif choice == "and":
        yield from (order.text for order in follow_ups.open_associated(view))
    elif choice == "import":
        for items in ((0, 1, 2), (0, TREE, TREE), (TREE, TREE), (0,)):
            if supplies.why_not_import(view, [(1, kind) for kind in items]) is None:
                yield import_order(items)
    elif choice == "convert":
        if bought := min(money.MOST_CONVERTED, view.mine.coins // view.table.die):
            yield f"convert to {bought} vp"
        if (sold := min(money.MOST_CONVERTED, view.me.vp)) > 0:
            yield f"convert {sold} vp"
