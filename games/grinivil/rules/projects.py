"""The shortest list of works that would get a resident into a house."""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct

from games.grinivil.rules import housing
from games.grinivil.rules.components import HEIGHTS, HOUSE, Requirement, Resident
from games.grinivil.rules.geography import MEETS, PLOTS
from games.grinivil.rules.layout import Layout
from games.grinivil.rules.scoring import HAND_PENALTY
from games.grinivil.rules.view import View

COIN = 0.12  # in VP
_WORK = 1.3  # turns for a floor or road, with the shopping
_FARTHEST = 7  # roads

Way = tuple[int, frozenset[str]]
"""A distance, and the roads on it that are still to be paved."""
Floors = tuple[tuple[str, str], ...]
"""A site and kind for each floor."""
Places = tuple[tuple[str, int], ...]
"""Where a shop is or could be, each site with the floors that it lacks."""


class Project(Struct, frozen=True):
    card: Resident
    house: str
    floors: Floors
    roads: frozenset[str]
    trees: int
    turns: float
    worth: float

    @property
    def urge(self) -> float:
        """What each of its works is worth."""
        return self.worth / (self.turns + 1.5)


@lru_cache(maxsize=128)
def _ways(starts: tuple[str, ...], full: tuple[str, ...], finished: tuple[str, ...]) -> dict[str, list[Way]]:
    """To each road, the nearest first. A longer way is kept only if it needs less paving."""
    unpaved = frozenset(full) - frozenset(finished)
    front = [(road, unpaved & {road}) for road in starts if road in full]
    ways: dict[str, list[Way]] = {}
    for distance in range(_FARTHEST + 1):
        reached = []
        for road, paving in sorted(front, key=lambda entry: len(entry[1])):
            if road not in ways or len(paving) < len(ways[road][-1][1]):
                ways.setdefault(road, []).append((distance, paving))
                reached += [(other, paving | (unpaved & {other})) for other in MEETS[road] if other in full]
        front = reached
    return ways


@lru_cache(maxsize=2048)
def _access(
    layout: Layout, house: str, needs: tuple[tuple[Requirement, Places], ...]
) -> tuple[Floors, frozenset[str]] | None:
    """The fewest floors of shops and roads that give a house what it needs."""
    own_roads = PLOTS[house].roads
    ways = _ways(own_roads, layout.full_roads, layout.finished_roads)
    if not needs:
        return (), min((ways[road][0][1] for road in own_roads if road in ways), key=len)
    floors: Floors = ()
    roads: frozenset[str] = frozenset()
    for asked, places in needs:
        farthest, planned = _FARTHEST if asked.within is None else asked.within, dict(floors)
        shops = [
            (left + len(paving - roads), site, left, paving)
            for site, left in places
            if site not in planned
            for road in PLOTS[site].roads
            for distance, paving in ways.get(road, ())
            if distance <= farthest
        ]
        if not shops:
            return None
        _, site, left, paving = min(shops, key=itemgetter(0))
        floors += ((site, asked.shop),) * left
        roads |= paving
    return floors, roads


class Planner:
    def __init__(self, view: View) -> None:
        self._view, self._town, self._seat = view, view.town, view.own_seat
        open_sites = self._town.open_sites
        green = [site for site in open_sites if self._town.sites[site].colour == "green"]
        self._houses = list(dict.fromkeys([*housing.houses_of(self._town, self._seat), *green]))
        self._empty_grey = [site for site in open_sites if site not in green and site not in view.table.buildings]
        self._ranked: dict[str, list[Project]] = {}

    def for_hand(self, cards: Iterable[str]) -> dict[str, Project]:
        """Each card gets a house of its own, the easiest card first."""
        projects: dict[str, Project] = {}
        waiting = list(cards)
        while found := [it for card in waiting if (it := self.best(card, projects.values()))]:
            easiest = min(found, key=lambda project: project.turns)
            projects[easiest.card.id] = easiest
            waiting.remove(easiest.card.id)
        return projects

    def best(self, card: str, others: Iterable[Project] = ()) -> Project | None:
        taken = [project.house for project in others]
        return next((project for project in self.ranked(card) if project.house not in taken), None)

    def ranked(self, card: str) -> list[Project]:
        """One project for each house that could suit the resident, the best first."""
        if card not in self._ranked:
            resident = self._view.config.residents[card]
            needs = tuple((asked, self._places(asked.shop)) for asked in resident.needs)
            found = filter(None, (self._project(resident, house, needs) for house in self._houses))
            self._ranked[card] = sorted(found, key=lambda project: project.turns - project.worth / 8)
        return self._ranked[card]

    def _places(self, kind: str) -> Places:
        height, buildings = HEIGHTS["shop"], self._view.table.buildings
        begun = [(site, height - len(shop.floors)) for site, shop in buildings.items() if shop.kind == kind]
        return (*begun, *((site, height) for site in self._empty_grey if kind in self._town.tokens))

    def _project(self, card: Resident, house: str, needs: tuple[tuple[Requirement, Places], ...]) -> Project | None:
        town, sector, me = self._town, PLOTS[house].sector, self._view.me
        planted = town.trees(sector)
        trees = max(0, card.trees - planted)
        if trees > town.spots.get(sector, 0) - planted or (access := _access(town.layout, house, needs)) is None:
            return None
        shop_floors, roads = access
        floors = ((house, HOUSE),) * (HEIGHTS["house"] - len(town.floors_at(house))) + shop_floors
        if len(floors) > me.blocks:
            return None
        vp, coins = housing.price(card, planted + trees)
        coins -= housing.compensation(town, self._seat, house)
        for site in dict(floors):
            coins -= town.fee_due(self._seat, site)
        turns = _WORK * (len(floors) + len(roads))
        if trees:
            turns += 1  # to plant them
        if trees > me.trees:
            turns += 1  # to buy them first
        return Project(card, house, floors, roads, trees, turns, HAND_PENALTY + vp + COIN * coins)
