"""The few uses of each tile that are worth trying, and of what an action leaves open. All are legal."""

from collections.abc import Callable, Iterator

from games.grinivil.bot.common_moves import (
    at_tile,
    import_order,
    importable,
    scarcest_first,
    swaps_to_afford,
    trade_order,
)
from games.grinivil.bot.planning.position import Move
from games.grinivil.bot.planning.prospects import Prospects
from games.grinivil.rules import (
    bidding,
    building,
    flow,
    follow_ups,
    housing,
    land,
    market,
    money,
    moving,
    planting,
    residents,
    resources,
    ring,
    supplies,
    works,
)
from games.grinivil.rules.actor import Actor
from games.grinivil.rules.components import ABILITIES, HOUSE, TYPE_OF
from games.grinivil.rules.goods import (
    KIND_NAMES,
    KINDS,
    NOTHING,
    Goods,
    covers,
    lacking,
    least,
    minus,
    plus,
    short,
    units,
)
from games.grinivil.rules.marker import Route
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.sealed_bids import LEAST_BID
from games.grinivil.rules.view import View

Moves = Iterator[Move]

_STOCKS: tuple[Goods, ...] = ((3, 3, 3), (1, 3, 0), (3, 6, 0), (2, 2, 3))
"""A full warehouse, a house, two houses, and a shop."""
_CHEAP_TREES = 3
_SELDOM_BEST = ("warehouse", "auction", "optimize", "trade", "replant", *ABILITIES)
_PREPARES_FOR = {
    "trees": ("plant",),
    **dict.fromkeys(("buy", "optimize", "architect", "builder"), ("build", "build+", "works")),
    "engineer": ("market", "discount"),
    "ecologist": ("plant",),
}


class Menu:
    """The active seat's ring actions. `breadth` is about how many of a kind are given, and at 1 only main kinds."""

    def __init__(self, view: View, prospects: Prospects, breadth: int) -> None:
        self._view, self._prospects, self._breadth = view, prospects, breadth
        self._me, self._town, self._seat = view.me, view.town, view.own_seat

    def moves(self) -> Moves:
        view = self._view
        for action, uses in _USES.items():
            if ring.tiles_for(action)[0] in view.table.ring and (self._breadth > 1 or action not in _SELDOM_BEST):
                for trip in view.trips(action):
                    if self._has_sequel(action, trip):
                        yield from uses(self, trip)
        if view.table.is_mimicking:
            return
        if "follower" in self._me.abilities and moving.why_no_mimic(view) is None:
            for move in Menu(moving.as_follower(view), self._prospects, self._breadth).moves():
                yield Move(f"mimic {move.text}", _mimic, move)
        if view.table.sudden_death:
            yield Move("finish", moving.go_to_finish, None)

    def _has_sequel(self, action: str, trip: Trip) -> bool:
        """In the last lap, what only prepares for other tiles needs one of them ahead."""
        table = self._view.table
        if not table.sudden_death or action not in _PREPARES_FOR:
            return True
        return any(tile in _PREPARES_FOR[action] for tile in table.ring[self._me.space + trip.steps :])

    def _buy(self, trip: Trip) -> Moves:
        prospects, held = self._prospects, self._me.goods
        stocks = [*prospects.stocks_for_residents()[:2], *_STOCKS[: self._breadth + 1]]
        if self._me.blocks:
            stocks += [work.cost for work in prospects.floors[:1]]
        else:
            stocks = [works.ROAD_COST]
        for goods in dict.fromkeys(self._basket(trip, lacking(held, stock)) for stock in stocks):
            if any(goods):
                yield Move(
                    f"buy {short(goods)}{at_tile(self._view, trip)}",
                    resources.buy,
                    resources.Deal(goods, Route(trip.tile)),
                )

    def _basket(self, trip: Trip, wanted: Goods) -> Goods:
        """As much of it as is on sale, fits and can be paid for."""
        view, me = self._view, self._me
        goods = least(wanted, view.table.market)
        while any(goods):
            stock = plus(me.goods, goods)
            if market.fits(view.config, me, stock) and resources.price_at(view, trip, goods) <= trip.coins:
                break
            goods = minus(goods, units(max(KINDS, key=lambda kind: stock[kind] if goods[kind] else 0)))
        return goods

    def _build(self, trip: Trip) -> Moves:
        coins = trip.coins - building.surcharge_on(trip.tile)
        tried: list[Goods] = []
        for work in self._prospects.floors if self._me.blocks else ():
            has_worker = trip.free_workers or work.site in trip.sites
            if not (has_worker and work.fee <= coins and building.payments(self._me.goods, work.cost, trip.abilities)):
                continue
            if tried.count(work.cost) < self._breadth:
                tried.append(work.cost)
                order = building.Build(work.site, work.kind, None, Route(trip.tile))
                yield Move(f"build {work.site} {work.kind}{at_tile(self._view, trip)}", building.build_floor, order)
            if len(tried) > 2 * self._breadth:
                return

    def _road(self, trip: Trip) -> Moves:
        for road in self._prospects.roads[: self._breadth] if covers(self._me.goods, works.ROAD_COST) else ():
            yield Move(f"road {road}", land.pave, (road, Route()))

    def _explore(self, trip: Trip) -> Moves:
        for slot in self._prospects.slots[: self._breadth] if trip.coins >= land.LAND_PRICE else ():
            yield Move(f"explore {slot}", land.explore, (slot, Route()))

    def _plant(self, trip: Trip) -> Moves:
        for count, sector in self._prospects.plantings(self._me.trees):
            yield Move(f"plant {count} {sector}", planting.plant, (count, sector, Route()))

    def _trees(self, trip: Trip) -> Moves:
        to_fill = min(max(self._prospects.most_room - self._me.trees, _CHEAP_TREES), planting.MOST_TREES_BOUGHT)
        for count in dict.fromkeys((_CHEAP_TREES, to_fill)) if self._me.trees < works.MOST_PLANTED else ():
            if planting.tree_price(count) <= trip.coins:
                yield Move(f"trees {count}", planting.buy_trees, (count, Route()))

    def _sale(self, trip: Trip) -> Moves:
        for sale in housing.possible_sales(self._town, self._seat, trip.coins, self._view.mine.hand)[: self._breadth]:
            order = residents.HouseSale(sale.card.id, sale.site, (), Route())
            yield Move(f"sale {sale.card.id} {sale.site}", residents.make_sale, order)

    def _resident(self, trip: Trip) -> Moves:
        hand = self._view.mine.hand
        turns = {project.card.id: project.turns for project in self._prospects.projects}
        hardest = max(hand, key=lambda card: turns.get(card, flow.LAST_ROUND), default=None)
        for card in self._prospects.newcomers[: self._breadth]:
            yield Move(f"take {card}", residents.take_resident, (card, Route()))
            if hardest and turns.get(hardest) != 0 and trip.coins >= residents.SWAP_PRICE:
                yield Move(f"swap {hardest} for {card}", residents.swap_resident, (hardest, card, Route()))

    def _sell(self, trip: Trip) -> Moves:
        view = self._view
        goods = least(self._me.goods, market.empty_slots(view.config, view.table.market))
        if any(goods) and (view.table.sudden_death or trip.coins < housing.COMPENSATION or not self._me.blocks):
            yield Move(f"sell {short(goods)}", resources.sell, resources.Deal(goods, Route()))

    def _convert(self, trip: Trip) -> Moves:
        rate, most = self._view.table.die, money.MOST_CONVERTED
        spare = trip.coins - ring.lap_bill(self._me)
        if (bought := min(most, spare // rate)) > 0:
            yield Move(f"convert to {bought} vp", money.convert, money.Conversion(Route(), bought))
        if trip.coins < housing.COMPENSATION and (sold := min(most - 1, trip.vp)) > 0:
            yield Move(f"convert {sold} vp", money.convert, money.Conversion(Route(), -sold))

    def _subsidy(self, trip: Trip) -> Moves:
        yield Move("subsidy", money.draw_subsidy, Route())

    def _auction(self, trip: Trip) -> Moves:
        """It bids once it has seen the lot."""
        if trip.coins >= 2 * LEAST_BID and any(self._view.table.bag) and sum(self._me.goods) <= 4:
            yield Move("auction", bidding.open_auction, (None, Route()))

    def _crowdfund(self, trip: Trip) -> Moves:
        types = set()
        for work in self._prospects.floors if self._me.blocks else ():
            is_new = work.kind != HOUSE and TYPE_OF[work.kind] not in types
            if is_new and bidding.why_not_project(self._view, work.site, trip.coins) is None:
                types.add(TYPE_OF[work.kind])
                order = bidding.Crowdfund(work.site, work.kind, None, Route())
                yield Move(f"crowdfund {work.site} {work.kind}", bidding.open_crowdfunding, order)

    def _next_cost(self) -> Goods:
        """Of the most promising floor."""
        return next((work.cost for work in self._prospects.floors), NOTHING)

    def _scarcest_first(self) -> list[int]:
        return [kind for kind in scarcest_first(self._view, self._next_cost()) if self._view.table.bag[kind]]

    def _optimize(self, trip: Trip) -> Moves:
        for kind in self._scarcest_first()[:1]:
            yield Move(f"optimize {KIND_NAMES[kind]}", supplies.optimize, (kind, Route()))

    def _import(self, trip: Trip) -> Moves:
        kinds, trees = self._scarcest_first(), [supplies.TREE] * 2
        for wanted in ([*kinds, *trees], [*trees, *kinds]) if trip.coins >= LEAST_BID else ():
            items = importable(self._view, wanted)
            action = supplies.Import([(1, kind) for kind in items], None, Route())
            yield Move(import_order(items), supplies.import_items, action)

    def _trade(self, trip: Trip) -> Moves:
        """Only where one exchange makes the most promising floor affordable."""
        if swap := next(swaps_to_afford(self._view, self._next_cost()), None):
            yield Move(trade_order(swap), supplies.trade, ([swap], Route()))

    def _replant(self, trip: Trip) -> Moves:
        """For a resident's sake, or to make room for one great planting."""
        prospects, most = self._prospects, planting.MOST_REPLANTED
        plans = [[(planting.SUPPLY, sector)] * count for count, sector in prospects.plantings(most)[:2]]
        for source, planted in self._view.table.trees.items():
            count = min(most, planted)
            if prospects.rooms[source] + count > max(prospects.most_room, most):
                targets = [sector for sector, room in prospects.rooms.items() if sector != source and room >= count]
                plans += [[(source, target)] * count for target in targets[:1] if count]
        for plan in plans[: self._breadth + 1]:
            text = " ".join(f"{source}>{target}" for source, target in plan)
            yield Move(f"replant {text}", planting.replant, (plan, Route()))

    def _warehouse(self, trip: Trip) -> Moves:
        if trip.coins >= resources.WAREHOUSE_PRICE and not (self._me.warehouses or self._view.table.sudden_death):
            yield Move("warehouse", resources.add_warehouse, Route())

    def _ability(self, trip: Trip) -> Moves:
        if trip.free_workers:
            yield Move(trip.tile, _take_ability, trip.tile)


_USES: dict[str, Callable[[Menu, Trip], Moves]] = {
    "buy": Menu._buy,
    "build": Menu._build,
    "road": Menu._road,
    "explore": Menu._explore,
    "plant": Menu._plant,
    "trees": Menu._trees,
    "sale": Menu._sale,
    "resident": Menu._resident,
    "sell": Menu._sell,
    "convert": Menu._convert,
    "subsidy": Menu._subsidy,
    "auction": Menu._auction,
    "crowdfund": Menu._crowdfund,
    "optimize": Menu._optimize,
    "import": Menu._import,
    "trade": Menu._trade,
    "replant": Menu._replant,
    "warehouse": Menu._warehouse,
    **dict.fromkeys(ABILITIES, Menu._ability),
}


def _take_ability(actor: Actor, name: str) -> None:
    moving.take_ability(actor, name, Route())


def _mimic(actor: Actor, move: Move) -> None:
    moving.begin_mimic(actor)
    move.effect(actor, move.action)


def bonus_uses(view: View, prospects: Prospects, breadth: int) -> list[Move]:
    bonus = follow_ups.waiting_bonus(view)
    what = follow_ups.bonus_word(bonus)
    if what == "plant":
        plantings = prospects.plantings(min(bonus.amount, view.me.trees))
        uses = {f"{count} {sector}": follow_ups.BonusUse(what, sector, count) for count, sector in plantings}
    else:
        places = prospects.roads if what == "road" else prospects.slots
        uses = {place: follow_ups.BonusUse(what, place) for place in places}
    return [Move(f"bonus {what} {words}", follow_ups.use_bonus, use) for words, use in uses.items()][:breadth]


def additions(view: View) -> list[Move]:
    """The associated actions of a Build."""
    return [Move(order.text, follow_ups.add_associated, order) for order in follow_ups.open_associated(view)]
