"""A city as rows and columns, for the picture's HTML and text twins."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.granada.city import ORIGIN, Building, Cell
from games.granada.tiles import START, TYPE_CODES

_MOST_COLUMNS = 8  # what fits a phone, and 72 columns of text
_INSIDE = 6  # characters between a tile's edges
_MARGIN = 4


@dataclass(frozen=True)
class Square:
    id: str
    kind: str
    caption: str = ""
    moats: str = ""


@dataclass(frozen=True)
class CityMap:
    columns: Sequence[int]
    rows: Sequence[int]
    """North first."""
    squares: Mapping[Cell, Square]

    def runs(self, y: int) -> list[Square | int]:
        """A row's squares, with each gap before one as its length. That keeps the HTML small."""
        runs: list[Square | int] = []
        gap = 0
        for x in self.columns:
            if square := self.squares.get((x, y)):
                runs += [gap, square] if gap else [square]
            gap = 0 if square else gap + 1
        return runs

    def text(self) -> str:
        """Boxes, with # for a moat."""
        width = _MARGIN + len(self.columns) * (_INSIDE + 1) + 1
        lines = [[" "] * width for _ in range(3 * len(self.rows) + 2)]

        def write(line: int, column: int, text: str) -> None:
            lines[line][column : column + len(text)] = text

        for index, x in enumerate(self.columns):
            write(0, _MARGIN + index * (_INSIDE + 1) + 1, f"x={x}".center(_INSIDE))
        for index, y in enumerate(self.rows):
            write(3 * index + 2, 0, f"{y:>{_MARGIN - 1}}")
        write(0, _MARGIN - 2, "y")
        for (x, y), square in self.squares.items():
            north, south = (("#" if side in square.moats else "-") * _INSIDE for side in "NS")
            west, east = ("#" if side in square.moats else "|" for side in "WE")
            inside = (f"{west}{text:<{_INSIDE}}{east}" for text in (square.id, square.caption))
            for offset, text in enumerate((f"+{north}+", *inside, f"+{south}+"), 1):
                write(3 * self.rows.index(y) + offset, _MARGIN + self.columns.index(x) * (_INSIDE + 1), text)
        return "\n".join("".join(line).rstrip() for line in lines)


def extent(cells: Iterable[Cell]) -> tuple[range, range]:
    """The columns from west to east and the rows from north to south."""
    xs, ys = zip(*cells, strict=True)
    return range(min(xs), max(xs) + 1), range(max(ys), min(ys) - 1, -1)


def maps_of(city: Sequence[Building]) -> list[CityMap]:
    """One map, or for a very wide city several strips from west to east."""
    squares = {ORIGIN: Square(START, START)}
    for building in city:
        tile, face = building.tile, building.tile.face
        squares[building.cell] = Square(tile.id, face.type, f"{TYPE_CODES[face.type]} {face.price}", tile.moats)
    columns, _ = extent(squares)
    maps = []
    for start in range(0, len(columns), _MOST_COLUMNS):
        strip = {cell: square for cell, square in squares.items() if cell[0] in columns[start : start + _MOST_COLUMNS]}
        maps.append(CityMap(*extent(strip), strip))
    return maps
