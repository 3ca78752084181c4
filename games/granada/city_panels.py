"""The cities in the picture: the reader's large, with the cells that can be built on, and the others side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from games.granada import art
from games.granada.art import BRICK, GOLD, INK, MUTED, NIGHT, PALE_GOLD, PAPER, RULE, SMALL, WHITE
from games.granada.canvas import INNER, MARGIN, WIDTH, Canvas
from games.granada.city import ORIGIN, Cell, Layout, cell_name
from games.granada.facts import Facts, Seat
from games.granada.maps import extent
from games.granada.tiles import Tile
from games.granada.vocabulary import Place
from pbem.engine.drawing import Line, Polygon, Rect, Text, fitted, text_width

_GAP = 12
_PADDING = 12
_TITLE = 40
_AXIS = 26
_READERS_TILE = 100
_TILE = 64
_SQUEEZED_TILE = 60  # lets a city of five columns share its row
_SHELF_STEP = _TILE + 11
_SHELF_LABEL = 30
_NARROWEST_PANEL = 220


@dataclass(frozen=True)
class _Grid:
    columns: range
    rows: range
    size: float

    @classmethod
    def around(cls, cells: Sequence[Cell], largest: float) -> "_Grid":
        columns, rows = extent(cells)
        return cls(columns, rows, min(largest, (INNER - _AXIS - 2 * _PADDING) // len(columns)))

    @property
    def width(self) -> float:
        return _AXIS + len(self.columns) * self.size

    @property
    def height(self) -> float:
        return _AXIS + len(self.rows) * self.size

    def corner(self, cell: Cell, left: float, top: float) -> tuple[float, float]:
        return left + _AXIS + self.columns.index(cell[0]) * self.size, top + self.rows.index(cell[1]) * self.size


def _cells(seat: Seat) -> list[Cell]:
    return [ORIGIN, *(building.cell for building in seat.owns.city)]


def draw_readers_city(canvas: Canvas, facts: Facts, seat: Seat) -> None:
    if facts.unplaced:
        canvas.heading("Your city", f"gold cells fit {' or '.join(loose.tile.id for loose in facts.unplaced)}")
    else:
        canvas.heading("Your city", "coins show which market tiles fit a cell" if facts.market else "")
    empty = Layout.of(seat.owns.city).open_cells()
    # A rebuild is judged without this turn's tiles, so its cells need not be among the open ones.
    empty = list(dict.fromkeys([*empty, *(cell for loose in facts.reserve for cell in loose.cells)]))
    grid = _Grid.around([*_cells(seat), *empty], _READERS_TILE)
    height = _panel_height(seat, grid, INNER)
    left, top = _frame(canvas, seat, grid, MARGIN, INNER, height)
    for cell in empty:
        _empty_cell(canvas, facts, cell, *grid.corner(cell, left, top), grid.size)
    _contents(canvas, seat, grid, (left, top), MARGIN, INNER)
    _compass(canvas, WIDTH - MARGIN - 22, canvas.y + _TITLE + 10)
    canvas.y += height


def _empty_cell(canvas: Canvas, facts: Facts, cell: Cell, x: float, y: float, size: float) -> None:
    is_wanted = any(cell in loose.cells for loose in facts.unplaced)
    ground, edge = (PALE_GOLD, GOLD) if is_wanted else (WHITE, RULE)
    canvas.add(Rect(x + 4, y + 4, size - 8, size - 8, ground, edge, 3.5 if is_wanted else 1.5, radius=8))
    text = min(24, size / 3.1)
    canvas.add(Text(x + size / 2, y + size * 0.5, cell_name(cell), text, INK, bold=True, align="middle"))
    fitting = [] if facts.unplaced else [stall.currency for stall in facts.market if cell in stall.cells]
    step = size * 0.2
    for index, currency in enumerate(fitting):
        across = x + size / 2 + step * (index - (len(fitting) - 1) / 2)
        canvas.add(art.coin(currency, across, y + size * 0.7, step * 0.43, art.CURRENCY_COLOURS[currency][0]))
    canvas.anchor(str(Place(cell)), x, y, size, size)


def _compass(canvas: Canvas, x: float, y: float) -> None:
    canvas.add(Polygon(((x, y), (x + 8, y + 20), (x, y + 15), (x - 8, y + 20)), MUTED))
    canvas.add(Text(x, y + 39, "N", SMALL, MUTED, bold=True, align="middle"))


def draw_cities(canvas: Canvas, seats: Sequence[Seat]) -> None:
    canvas.heading("Cities", "north is up  ·  blue edges are moats")
    rows: list[list[tuple[Seat, _Grid]]] = []
    for seat in seats:
        grid = _Grid.around(_cells(seat), _TILE)
        if len(grid.columns) == 5:
            grid = replace(grid, size=_SQUEEZED_TILE)
        if rows and _spare_width([*rows[-1], (seat, grid)]) >= 0:
            rows[-1].append((seat, grid))
        else:
            rows.append([(seat, grid)])
    for row in rows:
        widths = [_least_width(grid) + _spare_width(row) / len(row) for _, grid in row]
        height = max(_panel_height(seat, grid, width) for (seat, grid), width in zip(row, widths, strict=True))
        x: float = MARGIN
        for (seat, grid), width in zip(row, widths, strict=True):
            _contents(canvas, seat, grid, _frame(canvas, seat, grid, x, width, height), x, width)
            x += width + _GAP
        canvas.y += height + _GAP
    canvas.y -= _GAP


def _least_width(grid: _Grid) -> float:
    return max(_NARROWEST_PANEL, grid.width + _PADDING)


def _spare_width(row: Sequence[tuple[Seat, _Grid]]) -> float:
    return INNER - sum(_least_width(grid) for _, grid in row) - _GAP * (len(row) - 1)


def _shelves(seat: Seat) -> list[tuple[str, Sequence[Tile]]]:
    shelves = (("To place", seat.owns.unplaced), ("Reserve", seat.owns.reserve))
    return [(label, tiles) for label, tiles in shelves if tiles]


def _panel_height(seat: Seat, grid: _Grid, width: float) -> float:
    shelves = sum(_SHELF_LABEL + _shelf_height(tiles, width) for _, tiles in _shelves(seat))
    return _TITLE + _PADDING + grid.height + 6 + shelves


def _frame(canvas: Canvas, seat: Seat, grid: _Grid, x: float, width: float, height: float) -> tuple[float, float]:
    """The panel with its title and axes. Returns the corner of its grid."""
    top, colour = canvas.y, BRICK if seat.is_reader else NIGHT
    canvas.add(Rect(x, top, width, height, PAPER, RULE, 1.5, radius=10))
    canvas.add(Rect(x, top, width, _TITLE, colour, radius=10), Rect(x, top + _TITLE - 10, width, 10, colour))
    cards = f"{seat.owns.hand_size} card{'s' * (seat.owns.hand_size != 1)}"
    note = f"{seat.score} pts"
    if width > 300:
        note = f"{'resigned' if seat.owns.resigned else cards}  ·  {note}"
    start = x + _PADDING
    if seat.is_current:
        canvas.add(Polygon(((start, top + 11), (start + 14, top + 20), (start, top + 29)), GOLD))
        start += 22
    room = x + width - start - text_width(note, SMALL) - 2 * _PADDING
    canvas.add(Text(start, top + 28, fitted(seat.name, room, 24, bold=True), 24, WHITE, bold=True))
    canvas.add(Text(x + width - _PADDING, top + 27, note, SMALL, PALE_GOLD, align="end"))

    left, top = x + (width - grid.width) / 2 - 2, top + _TITLE + _PADDING
    for index, column in enumerate(grid.columns):
        across = left + _AXIS + (index + 0.5) * grid.size
        canvas.add(Text(across, top + grid.height - 3, str(column), SMALL, MUTED, align="middle"))
    for index, row in enumerate(grid.rows):
        canvas.add(Text(left + _AXIS - 8, top + (index + 0.5) * grid.size + 7, str(row), SMALL, MUTED, align="end"))
    return left, top


def _contents(canvas: Canvas, seat: Seat, grid: _Grid, corner: tuple[float, float], x: float, width: float) -> None:
    canvas.add(*art.start_tile(*grid.corner(ORIGIN, *corner), grid.size))
    all_water, all_ripples = [], []
    for building in seat.owns.city:
        left, top = grid.corner(building.cell, *corner)
        canvas.add(art.tile(building.tile, left, top, grid.size))
        canvas.anchor(building.tile.id, left, top, grid.size, grid.size)
        water, ripples = art.moats(building.tile.moats, left, top, grid.size)
        all_water += water
        all_ripples += ripples
    canvas.add(*all_water, *all_ripples)
    y = corner[1] + grid.height + 6
    for label, tiles in _shelves(seat):
        canvas.add(Line(((x + _PADDING, y), (x + width - _PADDING, y)), RULE))
        canvas.add(Text(x + _PADDING, y + 22, label, SMALL, MUTED, bold=True))
        _shelf(canvas, tiles, x, y + _SHELF_LABEL, width, clickable=seat.is_reader)
        y += _SHELF_LABEL + _shelf_height(tiles, width)


def _per_shelf(width: float) -> int:
    return int((width - _PADDING) // _SHELF_STEP)


def _shelf_height(tiles: Sequence[Tile], width: float) -> float:
    return ceil(len(tiles) / _per_shelf(width)) * _SHELF_STEP + 2


def _shelf(canvas: Canvas, tiles: Sequence[Tile], x: float, y: float, width: float, *, clickable: bool) -> None:
    for index, tile in enumerate(tiles):
        row, column = divmod(index, _per_shelf(width))
        left, top = x + _PADDING + column * _SHELF_STEP, y + 2 + row * _SHELF_STEP
        canvas.add(*art.lone_tile(tile, left, top, _TILE))
        if clickable:
            canvas.anchor(tile.id, left, top, _TILE, _TILE)


def draw_dirk(canvas: Canvas, tiles: Sequence[Tile]) -> None:
    canvas.heading("Dirk", "the neutral collector takes places, but scores nothing")
    height = _shelf_height(tiles, INNER) + _PADDING
    canvas.add(Rect(MARGIN, canvas.y, INNER, height, PAPER, RULE, 1.5, radius=10))
    by_type = sorted(tiles, key=lambda tile: (tile.face.type, tile.face.price))
    _shelf(canvas, by_type, MARGIN, canvas.y + _PADDING - 2, INNER, clickable=False)
    canvas.y += height
