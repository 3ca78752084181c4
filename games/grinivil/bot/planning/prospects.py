"""What the town offers one seat: homes for its residents, and the floors, roads, land and sectors worth a look."""

from functools import cached_property
from typing import NamedTuple

from games.grinivil.rules import building, housing, works
from games.grinivil.rules.components import HEIGHTS, HOUSE, PUBLICS, SHOPS, TYPE_OF, Bonus
from games.grinivil.rules.geography import PLOTS, outer_sectors
from games.grinivil.rules.goods import NOTHING, Goods, plus
from games.grinivil.rules.projects import COIN, Planner, Project
from games.grinivil.rules.view import View

_BONUS_WORTH = {"vp": 1, "coins": 0.15, "resources": 0.6, "trees": 0.5, "plant": 0.6, "action": 2.5}
_OTHER_BONUS = 2
_USUAL_SPOTS = 5  # on an inner tile
_URGE = 5.0  # for a floor that a resident waits for
_OTHER_HOMES = 3


class Task(NamedTuple):
    """What housing one resident takes beyond those before it, and what the sale brings."""

    project: Project
    house_floors: int
    shop_floors: int
    roads: int
    trees: int
    cost: Goods
    fees: int
    compensation: int
    vp: float
    coins: float


class Work(NamedTuple):
    """A floor. Its promise only decides whether it is tried."""

    promise: float
    site: str
    kind: str
    cost: Goods
    fee: int


def _bonus_worth(bonus: Bonus | None) -> float:
    return 0 if bonus is None else _BONUS_WORTH.get(bonus.kind, _OTHER_BONUS) * bonus.amount


class Prospects:
    """Positions with the same town and hand share one."""

    def __init__(self, view: View, planner: Planner) -> None:
        self._view, self._town, self._seat, self._planner = view, view.town, view.own_seat, planner
        self.own_shops: set[str] = set()
        self.public_blocks: dict[str, int] = {}
        for built in view.table.buildings.values():
            if self._seat in built.floors and built.kind in SHOPS:
                self.own_shops.add(built.kind)
            elif self._seat in built.floors and built.kind in PUBLICS:
                self.public_blocks[built.kind] = built.floors.count(self._seat)
        self.projects = list(planner.for_hand(view.mine.hand).values())
        self.tasks = self._tasks()
        self.rooms = {sector: spots - view.table.trees.get(sector, 0) for sector, spots in view.town.spots.items()}
        self.most_room = min(max(self.rooms.values(), default=0), works.MOST_PLANTED)
        self.features: dict[str, float] | None = None
        """Those that depend on the town alone."""

    def _tasks(self) -> list[Task]:
        town, tasks = self._town, []
        sites: set[str] = set()
        paved: set[str] = set()
        planted: dict[str, int] = {}
        for project in self.projects:
            floors = {site: kind for site, kind in project.floors if site not in sites}
            roads, sector = project.roads - paved, PLOTS[project.house].sector
            cost: Goods = (works.ROAD_COST[0] * len(roads), 0, 0)
            counts = {"house": 0, "shop": 0}
            for site, kind in floors.items():
                for floor in town.config.components.floors[TYPE_OF[kind]][len(town.floors_at(site)) :]:
                    cost = plus(cost, floor.cost)
                    counts[TYPE_OF[kind]] += 1
            trees = max(0, project.trees - planted.get(sector, 0))
            fees = sum([town.fee_due(self._seat, site) for site in floors])
            compensation = housing.compensation(town, self._seat, project.house)
            vp, coins = self._takings(project)
            tasks.append(
                Task(project, counts["house"], counts["shop"], len(roads), trees, cost, fees, compensation, vp, coins)
            )
            sites.update(floors)
            paved |= roads
            planted[sector] = planted.get(sector, 0) + trees
        return tasks

    def _takings(self, project: Project) -> tuple[float, float]:
        """With the rewards of the seat's own shops, and the wishes for its public buildings."""
        card, building_too = project.card, {kind for _, kind in project.floors}
        vp, coins = housing.price(card, self._town.trees(PLOTS[project.house].sector) + project.trees)
        takings: dict[str, float] = {"vp": vp, "coins": coins}
        for asked in card.needs:
            if asked.shop in self.own_shops or asked.shop in building_too:
                takings[asked.unit] += asked.reward
        for asked in card.likes:
            if asked.shop in self.own_shops:
                takings[asked.unit] += asked.reward / 2  # it may be out of reach
        for kind, points in card.wishes.items():
            takings["vp"] += points * self.public_blocks.get(kind, 0) / HEIGHTS["public"]
        return takings["vp"], takings["coins"]

    @cached_property
    def wishes(self) -> dict[str, int]:
        """The town's, once the seat's own residents have moved in."""
        wishes = dict(self._town.wishes)
        for project in self.projects:
            for kind, points in project.card.wishes.items():
                wishes[kind] += points
        return wishes

    @cached_property
    def kinds_to_begin(self) -> list[str]:
        """The public building that is most wished for, and the shop that the residents in sight ask for most."""
        view, asked_for = self._view, dict.fromkeys(SHOPS, 0)
        built = {it.kind for it in view.table.buildings.values()}
        for card in (*view.mine.hand, *view.mine.hand, *view.table.display):
            resident = view.config.residents[card]
            for asked in (*resident.needs, *resident.needs, *resident.likes):
                asked_for[asked.shop] += 1
        publics = [kind for kind in self._town.tokens if kind in PUBLICS]
        shops = [kind for kind in self._town.tokens if kind in SHOPS]
        return [
            *sorted(publics, key=lambda kind: -self.wishes[kind])[:1],
            *sorted(shops, key=lambda kind: (kind in built, -asked_for[kind]))[:1],
        ]

    @cached_property
    def floors(self) -> list[Work]:
        """The most promising first."""
        town, urges = self._town, self._urges()
        places = dict.fromkeys(urges)
        for site in town.open_sites:
            is_open_choice = town.sites[site].colour == "grey" and site not in town.table.buildings
            for kind in self.kinds_to_begin if is_open_choice else town.kinds_for(site):
                places[site, kind] = None
        return sorted((self._work(site, kind, urges.get((site, kind), 0)) for site, kind in places), reverse=True)

    def _urges(self) -> dict[tuple[str, str], float]:
        urges: dict[tuple[str, str], float] = {}
        for project in self.projects:
            for other in self._planner.ranked(project.card.id)[:_OTHER_HOMES]:
                for floor in other.floors:
                    urges.setdefault(floor, _URGE / 2 - (other.turns - project.turns))
        return urges | {floor: _URGE for project in self.projects for floor in project.floors}

    def _work(self, site: str, kind: str, urge: float) -> Work:
        town, built = self._town, self._town.floors_at(site)
        floor, fee = town.config.floor(kind, len(built)), town.fee_due(self._seat, site)
        promise = max(0, urge) + floor.vp + _bonus_worth(building.open_bonus(town, site)) - COIN * fee
        promise += len(built) / 2 + (self._seat in built)
        if kind in PUBLICS:
            promise += self.wishes[kind] * (len(built) + 1) / 9
        elif kind == HOUSE:
            promise += town.trees(PLOTS[site].sector) / 10
        return Work(promise, site, kind, floor.cost, fee)

    @cached_property
    def roads(self) -> list[str]:
        """Those that residents wait for, then one more: a spoke if there is one, since it opens outer land."""
        needed = list(dict.fromkeys(road for project in self.projects for road in sorted(project.roads)))

        def use(road: str) -> float:
            sites = sum([road in PLOTS[site].roads for site in self._town.sites])
            return sites + (self._room_from(f"O{road[1]}") if road[0] == "S" else 0)

        others = [road for road in self._town.unpaved_roads if road not in needed]
        return needed + sorted(others, key=use, reverse=True)[:1]

    @cached_property
    def slots(self) -> list[str]:
        """The one that is likely to leave most room for trees comes first."""
        return sorted(self._town.open_slots, key=self._room_from, reverse=True)

    def _room_from(self, slot: str) -> int:
        if slot[0] == "I":
            return self.rooms.get(f"P{slot[1]}", 0) + _USUAL_SPOTS
        quarters = zip(outer_sectors(slot), self._view.config.components.outer_spots, strict=True)
        return max(self.rooms.get(sector, 0) + spots for sector, spots in quarters)

    def plantings(self, trees: int) -> list[tuple[int, str]]:
        """In the sectors of its residents' homes, and in the smallest of those that take the most."""
        most = min(trees, self.most_room)
        snug = min((sector for sector, room in self.rooms.items() if room >= most), key=self.rooms.__getitem__)
        sectors = dict.fromkeys([*(PLOTS[project.house].sector for project in self.projects), snug])
        return [(count, sector) for sector in sectors if (count := min(most, self.rooms.get(sector, 0)))]

    def stocks_for_residents(self) -> list[Goods]:
        """What the first resident's works take, what the first two's take, and so on."""
        stocks = [NOTHING]
        for task in self.tasks:
            stocks.append(plus(stocks[-1], task.cost))
        return stocks[1:]

    @cached_property
    def newcomers(self) -> list[str]:
        """The residents on display who could be housed, the best first."""
        others = [project for project in self.projects if project.turns]
        found = filter(None, (self._planner.best(card, others) for card in self._view.table.display))
        return [it.card.id for it in sorted(found, key=lambda project: project.turns - project.worth / 2.5)]
