"""What follows from the land and the paving alone. They seldom change, so positions share the answers."""

from functools import lru_cache

from games.grinivil.rules import geography
from games.grinivil.rules.components import Site
from games.grinivil.rules.config import GameConfig
from games.grinivil.rules.geography import CENTRE, ENTRANCE, PLOTS, ROADS, SECTORS, SLOTS

_CENTRE_SITE = Site("grey", striped=True)


class Layout:
    """Never change one, nor anything that it holds."""

    def __init__(self, config: GameConfig, land: dict[str, str], paved: tuple[str, ...]) -> None:
        self.placed, self._paved = {CENTRE, ENTRANCE, *land}, paved
        self.open_slots = [slot for slot in SLOTS if slot not in self.placed and self._can_reach(slot)]
        self.full_roads = tuple(name for name, road in ROADS.items() if self.placed.issuperset(road.printed_on))
        self.finished_roads = tuple(name for name in self.full_roads if name in paved or ROADS[name].is_dead_end)
        self.unpaved_roads = [name for name in self.full_roads if name not in self.finished_roads]
        self.sites = _sites(config, land)
        """In id order."""
        full = set(self.full_roads)
        self.sites_with_road = [site for site in self.sites if not full.isdisjoint(PLOTS[site].roads)]
        self.spots = _spots(config, land)
        """Of each sector that has any (GRI-74, GRI-75)."""

    def _can_reach(self, slot: str) -> bool:
        """GRI-43."""
        k = int(slot[1])
        if slot[0] == "O":
            return f"S{k}" in self._paved
        return any(f"I{geography.turned(k, by)}" in self.placed for by in (-1, 1))


@lru_cache(maxsize=128)
def layout_of(config: GameConfig, land: tuple[tuple[str, str], ...], paved: tuple[str, ...]) -> Layout:
    return Layout(config, dict(land), paved)


def _sites(config: GameConfig, land: dict[str, str]) -> dict[str, Site]:
    sites = {CENTRE: _CENTRE_SITE}
    for slot, tile in sorted(land.items()):
        for letter, site in zip("abcd", config.land[tile].sites, strict=True):
            sites[slot + letter] = site
    return sites


def _spots(config: GameConfig, land: dict[str, str]) -> dict[str, int]:
    components = config.components
    spots = dict.fromkeys(SECTORS, 0) | {"P0": components.centre_spots}
    for slot in (ENTRANCE, *land):
        if slot[0] == "I":
            spots[f"P{slot[1]}"] += config.land[land[slot]].spots
        else:
            for sector, count in zip(geography.outer_sectors(slot), components.outer_spots, strict=True):
                spots[sector] += count
    return {sector: count for sector, count in spots.items() if count}
