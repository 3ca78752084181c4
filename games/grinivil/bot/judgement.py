"""What things are worth to the computer player, in VP."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from games.grinivil.rules import building, market, ring, works
from games.grinivil.rules.components import HEIGHTS, HOUSE, TYPE_OF, Bonus
from games.grinivil.rules.flow import LOW_BLOCKS
from games.grinivil.rules.geography import PLOTS
from games.grinivil.rules.goods import NOTHING, Goods, lacking, plus
from games.grinivil.rules.projects import COIN, Planner
from games.grinivil.rules.view import View

_BONUS_WORTH = {"vp": 1, "coins": 0.15, "resources": 0.5, "trees": 0.4, "plant": 0.6}
_TURNS_PER_BLOCK = 2.2
_TURNS_IN_LAST_LAP = 5


@dataclass(frozen=True, slots=True)
class Work:
    """A floor, or without a kind a road."""

    worth: float
    cost: Goods
    place: str
    kind: str = ""


class Judge:
    def __init__(self, view: View) -> None:
        self.view, self.town, self.me = view, view.town, view.me
        self.is_last_lap = view.table.sudden_death is not None
        self.planner = Planner(view)
        self.projects = self.planner.for_hand(view.mine.hand)
        self._urges: dict[object, float] = defaultdict(float)
        for project in self.projects.values():
            if project.turns <= self.turns_left + 1:
                for work in (*set(project.floors), *project.roads):
                    self._urges[work] += project.urge

    @cached_property
    def turns_left(self) -> float:
        if self.is_last_lap:
            return ring.steps_to_start(self.me) / 4
        return _TURNS_PER_BLOCK * (self.view.table.fewest_blocks - LOW_BLOCKS) + _TURNS_IN_LAST_LAP

    def coins(self, held: int, change: int) -> float:
        """The first coins matter most, since they keep a player able to act."""
        needed = ring.lap_bill(self.me) + (0 if self.is_last_lap else 8)

        def worth(coins: int) -> float:
            return 0.1 * coins + 0.14 * min(coins, needed) + (0 if self.is_last_lap else 0.06 * min(coins, 40))

        return worth(held + change) - worth(held)

    def bonus(self, bonus: Bonus | None) -> float:
        return 0 if bonus is None else _BONUS_WORTH.get(bonus.kind, 1.8) * bonus.amount

    def road(self, road: str, *, steps_track: bool = True) -> float:
        track = self.view.config.components.road_track[self.me.road_steps :] if steps_track else ()
        opens_land = road[0] == "S" and not self.is_last_lap
        return self._urges[road] + (self.bonus(track[0]) if track else 0) + (0.4 if opens_land else 0)

    def planting(self, count: int, sector: str, coins: int) -> float:
        income, vp = works.planting_reward(count)
        worth = vp + self.coins(coins, income)
        for project in self.projects.values():
            if PLOTS[project.house].sector == sector:
                worth += COIN * project.card.coins_per_tree * count / 2
                worth += project.urge * min(1, count / project.trees) ** 2 if project.trees else 0
        return worth

    def floor(self, site: str, kind: str) -> float:
        built, seat, table = len(self.town.floors_at(site)), self.view.own_seat, self.view.table
        left = HEIGHTS[TYPE_OF[kind]] - built - 1
        worth = self.view.config.floor(kind, built).vp + self.bonus(building.open_bonus(self.town, site))
        if TYPE_OF[kind] == "public":
            wished = self.town.wishes[kind] + sum(it.card.wishes.get(kind, 0) for it in self.projects.values())
            blocks = 1 + (0 if left else self.town.floors_at(site).count(seat))
            worth += blocks * (wished + 2) / 3 * (0.4 if left else 1)
        elif kind != HOUSE:
            worth += 0.8
        if urge := self._urges[site, kind]:
            return worth + urge
        if not self.is_last_lap:
            worth += 0.12 * (table.round - 14)  # blocks are worth nothing at the end
        if site in self.me.sites:
            worth += 0 if left else 0.8
        elif left and not self.is_last_lap:
            worth -= 0.8 * left + 1.2 * len(ring.unfinished(table, self.me.sites))
        planned = [floor for project in self.projects.values() for floor in project.floors]
        spoils_plans = self.me.blocks <= len(planned) or site in dict(planned)
        return worth - 4 if spoils_plans else worth

    @cached_property
    def works(self) -> list[Work]:
        """All that could be built or paved if resources were no object, the best first."""
        found = [Work(self.road(road), works.ROAD_COST, road) for road in self.town.unpaved_roads]
        for site in self.town.open_sites if self.me.blocks else ():
            best: dict[str, Work] = {}
            for kind in self._kinds_worth_a_look(site):
                work = Work(self.floor(site, kind), building.next_cost(self.town, site, kind), site, kind)
                if TYPE_OF[kind] not in best or work.worth > best[TYPE_OF[kind]].worth:
                    best[TYPE_OF[kind]] = work
            found += best.values()
        return sorted(found, key=lambda work: -work.worth)

    @cached_property
    def _favourite_kinds(self) -> list[str]:
        tokens = self.town.tokens
        shops = [kind for kind in tokens if TYPE_OF[kind] == "shop"]
        publics = [kind for kind in tokens if TYPE_OF[kind] == "public"]
        return [
            *sorted(shops, key=lambda kind: -tokens[kind])[:1],
            *sorted(publics, key=lambda kind: -self.town.wishes[kind])[:1],
        ]

    def _kinds_worth_a_look(self, site: str) -> list[str]:
        kinds = self.town.kinds_for(site)
        return [kind for kind in kinds if len(kinds) == 1 or kind in self._favourite_kinds or self._urges[site, kind]]

    def baskets(self, wanted: list[Work]) -> list[tuple[Goods, float]]:
        """What to buy for the next few works, each basket larger than the last, with the worth that it unlocks."""
        baskets: list[tuple[Goods, float]] = []
        sites: set[str] = set()
        needed, unlocked = NOTHING, 0.0
        for work in wanted:
            if work.place in sites or len(sites) >= min(4, self.turns_left - 1):
                continue
            follows = work.kind and self._urges[work.place, work.kind] and not self.town.floors_at(work.place)
            costs = [work.cost, *([self.view.config.floor(work.kind, 1).cost] if follows else [])]
            for cost in costs:
                missing = lacking(self.me.goods, plus(needed, cost))
                if not market.fits(self.view.config, self.me, plus(self.me.goods, missing)):
                    break
                if any(lacking(self.view.table.market, missing)):
                    break
                needed = plus(needed, cost)
                sites.add(work.place)
                if any(missing):
                    unlocked += work.worth * 0.85 ** len(baskets) * (0.5 if not baskets and sites - {work.place} else 1)
                    baskets.append((missing, unlocked))
        return baskets
