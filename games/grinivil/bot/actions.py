"""The actions that the computer player weighs, each with its worth in VP."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from games.grinivil.bot.common_moves import (
    at_tile,
    import_order,
    importable,
    scarcest_first,
    swaps_to_afford,
    trade_order,
)
from games.grinivil.bot.judgement import Judge
from games.grinivil.rules import (
    bidding,
    building,
    housing,
    land,
    market,
    money,
    planting,
    residents,
    resources,
    ring,
    supplies,
    works,
)
from games.grinivil.rules.components import ABILITIES, TYPE_OF
from games.grinivil.rules.goods import KIND_NAMES, NOTHING, covers, lacking, plus, short
from games.grinivil.rules.projects import COIN, Project
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.scoring import HAND_PENALTY
from games.grinivil.rules.sealed_bids import LEAST_BID, LEAST_OFFER
from games.grinivil.rules.supplies import TREE
from games.grinivil.rules.view import View

_RESOURCE = 0.55
_ABILITY_WORTH = {"ecologist": 1.9, "banker": 2.1, "merchant": 2.4, "builder": 1.8, "engineer": 2.2, "manager": 1.2}


@dataclass(frozen=True, slots=True)
class Choice:
    worth: float
    order: str
    may_go_on: bool = False
    """The order may leave more to decide in this turn."""


Choices = Iterator[Choice]


def _can_follow(judge: Judge, trip: Trip, action: str) -> bool:
    """Whether the last lap still leads to that action afterwards."""
    table = judge.view.table
    here = judge.me.space + trip.steps + 1
    return not judge.is_last_lap or any(table.space_of(tile) > here for tile in ring.tiles_for(action))


def _buy(judge: Judge, view: View, trip: Trip) -> Choices:
    can_build = _can_follow(judge, trip, "build")
    wanted = [work for work in judge.works if (can_build if work.kind else _can_follow(judge, trip, "road"))]
    for goods, unlocked in judge.baskets(wanted):
        if resources.why_not_buy(view, trip, goods) is None:
            spent = judge.coins(trip.coins, -resources.price_at(view, trip, goods))
            yield Choice(0.62 * unlocked + spent, f"buy {short(goods)}{at_tile(view, trip)}")


def _build(judge: Judge, view: View, trip: Trip) -> Choices:
    for work in judge.works:
        if work.kind and building.why_not_build(view, trip, work.place, work.kind) is None:
            due = building.coins_due(view.town, view.own_seat, work.place, trip.tile)
            yield Choice(
                work.worth + judge.coins(trip.coins, -due) - 0.15 * sum(work.cost),
                f"build {work.place} {work.kind}{at_tile(view, trip)}",
                may_go_on=True,
            )


def _road(judge: Judge, view: View, trip: Trip) -> Choices:
    for road in view.town.unpaved_roads if covers(view.me.goods, works.ROAD_COST) else ():
        yield Choice(judge.road(road) - 0.5, f"road {road}", may_go_on=True)


def _prospects_of_land(judge: Judge, view: View) -> float:
    if judge.is_last_lap:
        return 0
    for_fees = 1.5 if view.me.ownership_tokens else 0
    for_houses = 1.5 if len(judge.projects) < len(view.mine.hand) else 0
    for_trees = 1 if view.town.most_room < 6 else 0
    return 0.3 + for_fees + for_houses + for_trees


def _explore(judge: Judge, view: View, trip: Trip) -> Choices:
    if trip.coins >= land.LAND_PRICE and view.town.open_slots:
        worth = land.LAND_VP + _prospects_of_land(judge, view) + judge.coins(trip.coins, -land.LAND_PRICE)
        yield Choice(worth, f"explore {view.town.open_slots[0]}")


def plantings(judge: Judge, trees: int, coins: int) -> Iterator[tuple[float, int, str]]:
    for sector in judge.town.spots:
        if count := min(trees, works.MOST_PLANTED, judge.town.room(sector)):
            yield judge.planting(count, sector, coins), count, sector


def _plant(judge: Judge, view: View, trip: Trip) -> Choices:
    for worth, count, sector in plantings(judge, view.me.trees, trip.coins):
        yield Choice(worth - 0.2 * count, f"plant {count} {sector}")


def _trees(judge: Judge, view: View, trip: Trip) -> Choices:
    def best(trees: int) -> float:
        return max((worth for worth, _, _ in plantings(judge, trees, trip.coins)), default=0)

    now = best(view.me.trees)
    for count in (3, 4, 5, 6) if _can_follow(judge, trip, "plant") else ():
        if planting.tree_price(count) <= trip.coins:
            worth = 0.7 * (best(view.me.trees + count) - now) + judge.coins(trip.coins, -planting.tree_price(count))
            yield Choice(worth, f"trees {count}")


def _sale(judge: Judge, view: View, trip: Trip) -> Choices:
    sales = housing.possible_sales(view.town, view.own_seat, trip.coins, view.mine.hand)
    is_left_for_finish = judge.is_last_lap and len(view.mine.hand) == 1
    for sale in () if is_left_for_finish else sales[:1]:
        vp, coins = sale.gain(view.own_seat)
        yield Choice((HAND_PENALTY + vp + judge.coins(trip.coins, coins)) / 2, f"sale {sale.card.id} {sale.site}")


def _is_within_reach(judge: Judge, trip: Trip, project: Project) -> bool:
    """In the last lap there is time for one work at most, with what the player holds."""
    if not project.turns:
        return True
    if len(project.floors) + len(project.roads) + min(project.trees, 1) > 1:
        return False
    if project.trees:
        return project.trees <= judge.me.trees and _can_follow(judge, trip, "plant")
    cost = building.next_cost(judge.town, *project.floors[0]) if project.floors else works.ROAD_COST
    return covers(judge.me.goods, cost) and _can_follow(judge, trip, "build" if project.floors else "road")


def _resident(judge: Judge, view: View, trip: Trip) -> Choices:
    hand, projects = view.mine.hand, judge.projects
    hardest = max(hand, key=lambda card: projects[card].turns if card in projects else 99, default=None)
    others = [project for card, project in projects.items() if card != hardest]
    spare = judge.turns_left - sum(project.turns + 1 for project in others) - 1
    old = projects.get(hardest or "")
    for card in view.table.display:
        if (new := judge.planner.best(card, others)) is None or new.turns + 1 > spare:
            continue
        if judge.is_last_lap and not _is_within_reach(judge, trip, new):
            continue
        if hardest and trip.coins >= residents.SWAP_PRICE:
            saved = old.turns - new.turns if old and old.turns < spare else 10 - new.turns / 2
            gained = new.worth - old.worth if old else 0
            worth = 0.8 * saved + 0.4 * gained + judge.coins(trip.coins, -residents.SWAP_PRICE) - 0.5
            yield Choice(worth, f"swap {hardest} for {card}")
        has_time = hardest is None or (old and old.house != new.house and old.turns + new.turns + 4 < spare)
        if has_time and len(hand) < 2 and not (judge.is_last_lap and new.turns):
            yield Choice(0.5 * (new.worth - HAND_PENALTY) - 0.35 * new.turns, f"take {card}")


def _sell(judge: Judge, view: View, trip: Trip) -> Choices:
    goods = view.me.goods
    if any(goods) and resources.why_not_sell(view, goods) is None:
        can_build = view.me.blocks and _can_follow(judge, trip, "build")
        use = _RESOURCE * 1.6 * sum(goods) if can_build else 0
        proceeds = market.proceeds_of(view.config, view.table.market, goods)
        yield Choice(judge.coins(trip.coins, proceeds) - use, f"sell {short(goods)}")


def _convert(judge: Judge, view: View, trip: Trip) -> Choices:
    rate = view.table.die
    for vp in range(1, money.MOST_CONVERTED + 1):
        if vp * rate <= trip.coins:
            yield Choice(vp + judge.coins(trip.coins, -vp * rate), f"convert to {vp} vp")
        if vp <= trip.vp:
            yield Choice(judge.coins(trip.coins, vp * rate) - vp, f"convert {vp} vp")


def _subsidy(judge: Judge, view: View, trip: Trip) -> Choices:
    yield Choice(judge.coins(trip.coins, money.subsidy_for(trip.free_workers)), "subsidy")


def _auction(judge: Judge, view: View, trip: Trip) -> Choices:
    if trip.coins >= LEAST_BID + 10 and any(view.table.bag) and not judge.is_last_lap:
        bid = min(trip.coins - 8, 15 + view.table.round % 3)
        yield Choice(1 + 0.9 * min(5, 7 - sum(view.me.goods)) + judge.coins(trip.coins, -bid), f"auction bid {bid}")


def _scarcest_first(judge: Judge) -> list[int]:
    return scarcest_first(judge.view, judge.works[0].cost if judge.works else NOTHING)


def _optimize(judge: Judge, view: View, trip: Trip) -> Choices:
    if view.table.bag[kind := _scarcest_first(judge)[0]] and not judge.is_last_lap:
        yield Choice(0.8 * (1 + view.me.warehouses), f"optimize {KIND_NAMES[kind]}")


def _import(judge: Judge, view: View, trip: Trip) -> Choices:
    if trip.coins >= 12 and not judge.is_last_lap:
        order = import_order(importable(view, (*_scarcest_first(judge), TREE, TREE)))
        yield Choice(3.2 - 0.3 * sum(view.me.goods) + judge.coins(trip.coins, -7), order)


def _trade(judge: Judge, view: View, trip: Trip) -> Choices:
    """Only where one exchange makes the best work affordable."""
    if judge.works and trip.coins >= supplies.TRADE_PRICE:
        for swap in swaps_to_afford(view, judge.works[0].cost):
            yield Choice(0.4 * judge.works[0].worth, trade_order(swap))


def _replant(judge: Judge, view: View, trip: Trip) -> Choices:
    for _, count, sector in plantings(judge, planting.MOST_REPLANTED, trip.coins):
        for_residents = judge.planting(count, sector, 0) - judge.coins(0, works.planting_reward(count)[0])
        yield Choice(planting.REPLANT_VP + for_residents - 0.3, " ".join(["replant", *[f"supply>{sector}"] * count]))


def _crowdfund(judge: Judge, view: View, trip: Trip) -> Choices:
    for work in judge.works:
        if work.kind and bidding.why_not_project(view, work.place, trip.coins) is None:
            fee = view.town.fee_due(view.own_seat, work.place)
            offer = min(LEAST_OFFER + 3, trip.coins - fee)
            finished = view.town.wishes[work.kind] / 3 if TYPE_OF[work.kind] == "public" else 0
            worth = 1.3 * (work.worth - 2) + finished + judge.coins(trip.coins, -offer - fee) - 0.5
            yield Choice(worth, f"crowdfund {work.place} {work.kind} offer {offer}")


def _warehouse(judge: Judge, view: View, trip: Trip) -> Choices:
    is_cramped = judge.works and not market.fits(
        view.config, view.me, plus(view.me.goods, lacking(view.me.goods, judge.works[0].cost))
    )
    if is_cramped and trip.coins >= resources.WAREHOUSE_PRICE:
        yield Choice(0.5 * judge.works[0].worth - COIN * resources.WAREHOUSE_PRICE, "warehouse")


def _ability(judge: Judge, view: View, trip: Trip) -> Choices:
    if trip.free_workers >= 2 and not judge.is_last_lap:
        yield Choice(_ABILITY_WORTH.get(trip.tile, 0.9), trip.tile)


WEIGHERS: dict[str, Callable[[Judge, View, Trip], Choices]] = {
    "buy": _buy,
    "build": _build,
    "road": _road,
    "explore": _explore,
    "plant": _plant,
    "trees": _trees,
    "sale": _sale,
    "resident": _resident,
    "sell": _sell,
    "convert": _convert,
    "subsidy": _subsidy,
    "auction": _auction,
    "optimize": _optimize,
    "import": _import,
    "trade": _trade,
    "replant": _replant,
    "crowdfund": _crowdfund,
    "warehouse": _warehouse,
    **dict.fromkeys(ABILITIES, _ability),
}
