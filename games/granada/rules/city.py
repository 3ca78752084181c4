"""The shape of a city: where tiles may stand, and which moats score (GRA-24 to GRA-28, GRA-36, GRA-37)."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self

from msgspec import Struct

from games.granada.rules.components import START, Tile

Cell = tuple[int, int]
"""x grows to the east and y to the north."""

MoatRule = Literal["perimeter", "longest"]

ORIGIN: Cell = (0, 0)
STEPS = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
SIDE_NAMES = {"N": "north", "E": "east", "S": "south", "W": "west"}

_OPPOSITE = {"N": "S", "E": "W", "S": "N", "W": "E"}
_RING = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # clockwise from north
_EDGE_ENDS = {"N": ((0, 1), (1, 1)), "E": ((1, 1), (1, 0)), "S": ((1, 0), (0, 0)), "W": ((0, 0), (0, 1))}


class Building(Struct, frozen=True, gc=False):
    cell: Cell
    tile: Tile


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def neighbour(cell: Cell, side: str) -> Cell:
    east, north = STEPS[side]
    return cell[0] + east, cell[1] + north


def cell_of(tile_id: str, city: Iterable[Building]) -> Cell | None:
    if tile_id == START:
        return ORIGIN
    for building in city:
        if building.tile.id == tile_id:
            return building.cell
    return None


class Beside(Struct, frozen=True):
    side: str
    tile_id: str


class Place(Struct, frozen=True):
    """A cell, by its coordinates or by the tile next to it."""

    where: Cell | Beside

    def __str__(self) -> str:
        if isinstance(self.where, Beside):
            return f"{SIDE_NAMES[self.where.side]} of {self.where.tile_id}"
        return f"at {cell_name(self.where)}"

    def cell_in(self, city: Iterable[Building]) -> Cell | None:
        """None if it is beside a tile that the city lacks."""
        if not isinstance(self.where, Beside):
            return self.where
        cell = cell_of(self.where.tile_id, city)
        return None if cell is None else neighbour(cell, self.where.side)


class Layout:
    """A legal city. Its checks look only at what one change can break."""

    def __init__(self, tiles: Mapping[Cell, Tile | None]) -> None:
        self._tiles = tiles

    @classmethod
    def of(cls, city: Iterable[Building]) -> Self:
        return cls({ORIGIN: None, **{building.cell: building.tile for building in city}})

    def with_tile(self, tile: Tile, cell: Cell) -> "Layout":
        return Layout({**self._tiles, cell: tile})

    def without(self, cell: Cell) -> "Layout":
        return Layout({other: tile for other, tile in self._tiles.items() if other != cell})

    def surroundings(self) -> list[Cell]:
        """The empty cells along the outline, in reading order."""
        return sorted(set(self._across_outline()), key=lambda cell: (-cell[1], cell[0]))

    def sites(self, tile: Tile) -> list[Cell]:
        return [cell for cell in self.surroundings() if self.why_not_build(tile, cell) is None]

    def open_cells(self) -> list[Cell]:
        """Where a tile with the right moats could be built."""
        return [cell for cell in self.surroundings() if self._has_way_in(cell) and not self._would_enclose(cell)]

    def why_not_build(self, tile: Tile, cell: Cell) -> str | None:
        name = cell_name(cell)
        if cell in self._tiles:
            return f"{name} is taken by {self._name(cell)}, and a cell holds one tile (GRA-24)."
        if not self._neighbours(cell):
            return f"{name} shares no edge with your city, and a corner is no connection (GRA-26)."
        if reason := self.why_not_match(tile, cell):
            return reason
        if not self._has_way_in(cell):
            return f"At {name}, moats would cut {tile.id} off from the start tile (GRA-26)."
        if self._would_enclose(cell):
            return f"A tile at {name} would shut in an empty cell, and a city may have no holes (GRA-27)."
        return None

    def why_not_match(self, tile: Tile, cell: Cell) -> str | None:
        """This is all that a swap needs: a tile that matches leaves every path as it was."""
        for side, other in self._neighbours(cell):
            has_moat = side in tile.moats
            if has_moat != (_OPPOSITE[side] in self._moats(other)):
                own, facing = ("a moat", "an open edge") if has_moat else ("an open edge", "a moat")
                return (
                    f"At {cell_name(cell)}, {tile.id} has {own} to the {SIDE_NAMES[side]}, against {facing} of "
                    f"{self._name(other)}. Touching edges must both have a moat or both be open (GRA-25)."
                )
        return None

    def why_not_remove(self, cell: Cell) -> str | None:
        if len(self._neighbours(cell)) == len(STEPS):
            return f"Removing {self._name(cell)} would leave a hole in your city (GRA-27, GRA-28)."
        if stranded := self.without(cell)._stranded():
            names = ", ".join(sorted(map(self._name, stranded)))
            return f"Removing {self._name(cell)} would cut {names} off from the start tile (GRA-26, GRA-28)."
        return None

    def moat_points(self, rule: MoatRule) -> int:
        moats = self._outer_moats()
        return len(moats) if rule == "perimeter" else _longest_run(moats)

    def open_edges(self) -> int:
        return len(self._across_outline()) - len(self._outer_moats())

    def _name(self, cell: Cell) -> str:
        tile = self._tiles[cell]
        return tile.id if tile else "the start tile"

    def _moats(self, cell: Cell) -> str:
        tile = self._tiles[cell]
        return tile.moats if tile else ""

    def _neighbours(self, cell: Cell) -> list[tuple[str, Cell]]:
        x, y = cell
        return [
            (side, other) for side, (east, north) in STEPS.items() if (other := (x + east, y + north)) in self._tiles
        ]

    def _across_outline(self) -> list[Cell]:
        """The empty cell beyond each outer edge."""
        beyond = [(x + east, y + north) for x, y in self._tiles for east, north in STEPS.values()]
        return [cell for cell in beyond if cell not in self._tiles]

    def _outer_moats(self) -> list[tuple[Cell, str]]:
        moats = [(cell, side) for cell, tile in self._tiles.items() if tile for side in tile.moats]
        return [(cell, side) for cell, side in moats if neighbour(cell, side) not in self._tiles]

    def _has_way_in(self, cell: Cell) -> bool:
        return any(_OPPOSITE[side] not in self._moats(other) for side, other in self._neighbours(cell))

    def _would_enclose(self, cell: Cell) -> bool:
        """Whether a tile here would split the empty cells next to it into separate groups.

        The city is in one piece, so such a tile closes a loop around one of the groups.
        """
        empty = [(cell[0] + east, cell[1] + north) not in self._tiles for east, north in _RING]
        # Going clockwise, an empty side begins a group unless the corner and the side before it are empty too.
        group_starts = [side for side in (0, 2, 4, 6) if empty[side] and not (empty[side - 1] and empty[side - 2])]
        return len(group_starts) > 1

    def _stranded(self) -> set[Cell]:
        unreached, frontier = set(self._tiles) - {ORIGIN}, [ORIGIN]
        while frontier:
            cell = frontier.pop()
            for side, other in self._neighbours(cell):
                if other in unreached and side not in self._moats(cell):
                    unreached.remove(other)
                    frontier.append(other)
        return unreached


def _longest_run(moats: Iterable[tuple[Cell, str]]) -> int:
    """With no holes the outline is one simple loop, so going clockwise at most one moat leaves each corner."""
    onward = {}
    for (x, y), side in moats:
        start, end = ((x + east, y + north) for east, north in _EDGE_ENDS[side])
        onward[start] = end
    beginnings = onward.keys() - onward.values()
    if not beginnings:
        return len(onward)  # a closed ring, or no moat at all
    longest = 0
    for corner in beginnings:
        length = 0
        while corner in onward:
            corner, length = onward[corner], length + 1
        longest = max(longest, length)
    return longest
