"""Questions about the town as it stands."""

from functools import cached_property

from games.grinivil.rules.components import HOUSE, PUBLICS, building_name
from games.grinivil.rules.config import GameConfig
from games.grinivil.rules.geography import PLOTS, ROADS
from games.grinivil.rules.layout import layout_of
from games.grinivil.rules.state import Table
from pbem.engine import listed

BASE_FEE = 5
FEE_PER_RESIDENT = 3
MOST_FROM_TOWN = 20


class Town:
    """Answers are kept, so make a new one after changing the table."""

    def __init__(self, config: GameConfig, table: Table) -> None:
        self.config, self.table = config, table
        self.layout = layout = layout_of(config, tuple(table.land.items()), tuple(table.paved))
        self.open_slots, self.sites, self.spots = layout.open_slots, layout.sites, layout.spots
        self.full_roads, self.finished_roads = layout.full_roads, layout.finished_roads
        self.unpaved_roads = layout.unpaved_roads

    # Land

    def is_placed(self, slot: str) -> bool:
        return slot in self.layout.placed

    def why_not_explore(self, slot: str) -> str | None:
        if slot in self.open_slots:
            return None
        if self.is_placed(slot):
            return f"{slot} is already part of the town (GRI-42)."
        if slot[0] == "O":
            return f"{slot} can be explored only once S{slot[1]}, the road that leads to it, is paved (GRI-43)."
        return f"{slot} is not next to an inner tile (GRI-43)."

    def owner(self, slot: str) -> int | None:
        seat = self.table.owners.get(slot)
        return None if seat in self.table.resigned else seat

    def owner_of_site(self, site: str) -> int | None:
        return self.owner(PLOTS[site].slot)

    @property
    def fee(self) -> int:
        """GRI-64 and GRI-65."""
        fee = BASE_FEE + FEE_PER_RESIDENT * len(self.table.residents)
        return min(fee, self.config.fee_limit or fee)

    @property
    def town_fee(self) -> int:
        """GRI-48."""
        return min(self.fee, MOST_FROM_TOWN)

    def fee_due(self, seat: int, site: str) -> int:
        building = self.table.buildings.get(site)
        is_free = self.owner_of_site(site) in (None, seat) or (building and seat in building.floors)
        return 0 if is_free else self.fee

    # Roads

    def why_not_pave(self, name: str) -> str | None:
        road = ROADS[name]
        if name not in self.full_roads:
            missing = [slot for slot in road.printed_on if not self.is_placed(slot)]
            state = "is only half a road" if len(missing) < len(road.printed_on) else "is not on the board"
            return f"{name} {state} until {listed(missing)} is explored (GRI-51)."
        if road.is_dead_end:
            return f"{name} is a dead end, which counts as finished already (GRI-52)."
        return f"{name} is already paved (GRI-51)." if name in self.table.paved else None

    # Sites

    def has_road(self, site: str) -> bool:
        return site in self.layout.sites_with_road

    def why_not_work_on(self, site: str) -> str | None:
        if site not in self.sites:
            return f"{site} is not on the board: {PLOTS[site].slot} has not been explored (GRI-60)."
        if building := self.table.buildings.get(site):
            refusal = f"The {building_name(building.kind)} at {site} is finished (GRI-58)."
            return refusal if building.is_finished else None
        if site in self.table.town_sites:
            return f"The town begins a building at {site}, as soon as the land's owner has chosen which (GRI-47)."
        if not self.has_road(site):
            return f"{site} touches only half a road, {PLOTS[site].roads[0]}, and needs a full one (GRI-61)."
        return None

    @cached_property
    def open_sites(self) -> list[str]:
        """Those that `why_not_work_on` allows, found without wording a refusal for each of the others."""
        built, claimed = self.table.buildings, self.table.town_sites
        return [
            site
            for site in self.layout.sites_with_road
            if not (built[site].is_finished if site in built else site in claimed)
        ]

    @cached_property
    def tokens(self) -> dict[str, int]:
        """The shop and public tokens left."""
        left = dict(self.config.tokens)
        for building in self.table.buildings.values():
            if building.kind in left:
                left[building.kind] -= 1
        return {kind: count for kind, count in left.items() if count > 0}

    def kinds_for(self, site: str) -> list[str]:
        if building := self.table.buildings.get(site):
            return [building.kind]
        return [HOUSE] if self.sites[site].colour == "green" else list(self.tokens)

    def why_not_kind(self, site: str, kind: str) -> str | None:
        if kind in self.kinds_for(site):
            return None
        if building := self.table.buildings.get(site):
            return f"{site} was begun as a {building_name(building.kind)}, and that never changes (GRI-61)."
        if kind == HOUSE or self.sites[site].colour == "green":
            colour = self.sites[site].colour
            return f"{site} is {colour}. Houses go on green sites, and all else on grey ones (GRI-58)."
        return f"There is no {building_name(kind)} token in the supply (GRI-61)."

    def floors_at(self, site: str) -> list[int | None]:
        building = self.table.buildings.get(site)
        return building.floors if building else []

    def builders(self, site: str) -> list[int]:
        """The players with a block there, each once."""
        seats = dict.fromkeys(self.floors_at(site))
        return [seat for seat in seats if seat is not None and seat not in self.table.resigned]

    @cached_property
    def wishes(self) -> dict[str, int]:
        """The points that the town's residents assign to each public building (GRI-138)."""
        wishes = dict.fromkeys(PUBLICS, 0)
        for card in self.table.residents:
            for kind, points in self.config.residents[card].wishes.items():
                wishes[kind] += points
        return wishes

    # Trees

    def trees(self, sector: str) -> int:
        return self.table.trees.get(sector, 0)

    def room(self, sector: str) -> int:
        return self.spots.get(sector, 0) - self.trees(sector)

    @property
    def most_room(self) -> int:
        return max(map(self.room, self.spots), default=0)
