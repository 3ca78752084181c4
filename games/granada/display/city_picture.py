"""The cities in the picture: the reader's large, with the cells that can be built on, and the others side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from games.granada.display import art
from games.granada.display.art import (
    BRICK,
    GOLD,
    INK,
    INNER,
    MARGIN,
    MUTED,
    NIGHT,
    PALE_GOLD,
    RULE,
    SMALL,
    WHITE,
    WIDTH,
)
from games.granada.rules.city import ORIGIN, Building, Cell, Layout, Place, cell_name
from games.granada.rules.components import Tile
from games.granada.rules.money import Currency
from games.granada.rules.rebuilding import reserve_sites
from games.granada.rules.view import Offer, PlayerView, View
from pbem.engine import short_names
from pbem.engine.drawing import Canvas, Line, Point, Polygon, Rect, Text, text_width

LARGE_TILE = 104
_TILE = 66
_GAP = 8
_PADDING = 12
_TITLE = 40
_SHELF_STEP = _TILE + 11
_SHELF_LABEL = 32
_NARROWEST_FRAME = 224
_TALLEST_CITY = 6 * LARGE_TILE  # a city of more rows gets smaller tiles


@dataclass(frozen=True)
class _Grid:
    columns: range
    rows: range
    size: float

    @classmethod
    def around(cls, cells: Sequence[Cell], largest: float) -> "_Grid":
        """Its columns run from west to east, and its rows from north to south."""
        xs, ys = zip(*cells, strict=True)
        columns, rows = range(min(xs), max(xs) + 1), range(max(ys), min(ys) - 1, -1)
        by_width = (INNER - 2 * _PADDING) // len(columns)
        by_height = max(art.FULL_TILE, _TALLEST_CITY // len(rows))
        return cls(columns, rows, min(largest, by_width, by_height))

    @property
    def width(self) -> float:
        return len(self.columns) * self.size

    @property
    def height(self) -> float:
        return len(self.rows) * self.size

    def corner(self, cell: Cell, left: float, top: float) -> Point:
        return left + self.columns.index(cell[0]) * self.size, top + self.rows.index(cell[1]) * self.size


@dataclass(frozen=True)
class _City:
    """One seat's city, with the grid that it is drawn on."""

    seat: int
    player: PlayerView
    grid: _Grid


def _cells(player: PlayerView) -> list[Cell]:
    return [ORIGIN, *(building.cell for building in player.city)]


def _buildings(canvas: Canvas, city: Sequence[Building], grid: _Grid, corner: Point) -> None:
    canvas.add(*art.start_tile(*grid.corner(ORIGIN, *corner), grid.size))
    all_water, all_ripples = [], []
    for building in city:
        left, top = grid.corner(building.cell, *corner)
        canvas.add(art.tile(building.tile, left, top, grid.size))
        canvas.anchor(building.tile.id, left, top, grid.size, grid.size)
        water, ripples = art.moats(building.tile.moats, left, top, grid.size)
        all_water += water
        all_ripples += ripples
    canvas.add(*all_water, *all_ripples)


# The reader's city


def draw_readers_city(canvas: Canvas, view: View, offers: Sequence[Offer]) -> None:
    me, layout = view.me, Layout.of(view.me.city)
    if me.unplaced:
        canvas.heading("Your city", f"framed cells fit {' or '.join(tile.id for tile in me.unplaced)}")
    else:
        canvas.heading("Your city", "a coin: the tile sold for that colour fits here" if offers else "")
    market_sites = {offer.currency: layout.sites(offer.tile) for offer in offers}
    framed = {cell for tile in me.unplaced for cell in layout.sites(tile)}
    # A rebuild is judged without this turn's tiles, so its cells need not be among the open ones.
    rebuild_cells = [cell for tile in me.reserve for cell in reserve_sites(view, tile)]
    empty = list(dict.fromkeys([*layout.open_cells(), *rebuild_cells]))
    grid = _Grid.around([*_cells(me), *empty], LARGE_TILE)
    height = grid.height + 2 * _PADDING
    canvas.add(art.frame(MARGIN, canvas.y, INNER, height))
    corner = (WIDTH - grid.width) // 2, canvas.y + _PADDING
    for cell in empty:
        coins = [currency for currency, sites in market_sites.items() if cell in sites]
        _empty_cell(canvas, cell, grid.corner(cell, *corner), grid.size, coins, is_framed=cell in framed)
    _buildings(canvas, me.city, grid, corner)
    if corner[0] > MARGIN + 44:
        _compass(canvas, WIDTH - MARGIN - 22, canvas.y + _PADDING)
    canvas.y += height


def _empty_cell(
    canvas: Canvas, cell: Cell, corner: Point, size: float, coins: Sequence[Currency], *, is_framed: bool
) -> None:
    x, y = corner
    ground, edge = (PALE_GOLD, BRICK) if is_framed else (WHITE, RULE)
    canvas.add(Rect(x + 5, y + 5, size - 10, size - 10, ground, edge, 4 if is_framed else 1.5, radius=8))
    text = max(art.lettering_for(size), size // 4)
    canvas.add(Text(x + size / 2, y + size * 0.5, cell_name(cell), text, INK, bold=True, align="middle"))
    step = size * 0.2
    for index, currency in enumerate(coins):
        across = x + size / 2 + step * (index - (len(coins) - 1) / 2)
        canvas.add(art.coin(currency, across, y + size * 0.7, step * 0.45, art.CURRENCY_COLOURS[currency][0]))
    canvas.anchor(str(Place(cell)), x, y, size, size)


def _compass(canvas: Canvas, x: float, y: float) -> None:
    canvas.add(Polygon(((x, y), (x + 8, y + 20), (x, y + 15), (x - 8, y + 20)), MUTED))
    canvas.add(Text(x, y + 41, "N", SMALL, MUTED, bold=True, align="middle"))


# Cities in frames, with their owners' names


def draw_cities(
    canvas: Canvas, view: View, seats: Sequence[int], names: Sequence[str], tile_size: float = _TILE
) -> None:
    rows: list[list[_City]] = []
    for seat in seats:
        city = _City(seat, view.players[seat], _Grid.around(_cells(view.players[seat]), tile_size))
        if rows and _spare_width([*rows[-1], city]) >= 0:
            rows[-1].append(city)
        else:
            rows.append([city])
    for row in rows:
        widths = [_least_width(city) + _spare_width(row) / len(row) for city in row]
        height = max(_frame_height(city, width) for city, width in zip(row, widths, strict=True))
        x: float = MARGIN
        for city, width in zip(row, widths, strict=True):
            canvas.add(art.frame(x, canvas.y, width, height))
            _title(canvas, view, city.seat, names, x, width)
            _contents(canvas, city, x, width)
            x += width + _GAP
        canvas.y += height + _GAP
    canvas.y -= _GAP


def _least_width(city: _City) -> float:
    return max(_NARROWEST_FRAME, city.grid.width + 10)


def _spare_width(row: Sequence[_City]) -> float:
    return INNER - sum(_least_width(city) for city in row) - _GAP * (len(row) - 1)


def _shelves(city: _City) -> list[tuple[str, Sequence[Tile]]]:
    shelves = (("To place", city.player.unplaced), ("Reserve", city.player.reserve))
    return [(label, tiles) for label, tiles in shelves if tiles]


def _frame_height(city: _City, width: float) -> float:
    shelves = sum(_SHELF_LABEL + _shelf_height(tiles, width) for _, tiles in _shelves(city))
    return _TITLE + 2 * _PADDING + city.grid.height + shelves


def _title(canvas: Canvas, view: View, seat: int, names: Sequence[str], x: float, width: float) -> None:
    top, colour = canvas.y, BRICK if seat == view.seat else NIGHT
    canvas.add(Rect(x, top, width, _TITLE, colour, radius=10), Rect(x, top + _TITLE - 10, width, 10, colour))
    note = "resigned" if view.players[seat].resigned else f"{view.score(seat)} pts"
    start = x + _PADDING
    if view.is_current(seat):
        canvas.add(Polygon(((start, top + 11), (start + 14, top + 20), (start, top + 29)), GOLD))
        start += 22
    room = x + width - start - text_width(note, SMALL) - 2 * _PADDING
    name = names[seat] if text_width(names[seat], 24, bold=True) <= room else short_names(names)[seat]
    canvas.add(Text(start, top + 28, name, 24, WHITE, bold=True))
    canvas.add(Text(x + width - _PADDING, top + 28, note, SMALL, PALE_GOLD, align="end"))


def _contents(canvas: Canvas, city: _City, x: float, width: float) -> None:
    top = canvas.y + _TITLE + _PADDING
    _buildings(canvas, city.player.city, city.grid, (x + (width - city.grid.width) // 2, top))
    y = top + city.grid.height + _PADDING
    for label, tiles in _shelves(city):
        canvas.add(Line(((x + _PADDING, y), (x + width - _PADDING, y)), RULE))
        canvas.add(Text(x + _PADDING, y + 23, label, SMALL, MUTED, bold=True))
        _shelf(canvas, tiles, x, y + _SHELF_LABEL, width)
        y += _SHELF_LABEL + _shelf_height(tiles, width)


def _per_shelf(width: float) -> int:
    return int((width - _PADDING) // _SHELF_STEP)


def _shelf_height(tiles: Sequence[Tile], width: float) -> float:
    return ceil(len(tiles) / _per_shelf(width)) * _SHELF_STEP + 2


def _shelf(canvas: Canvas, tiles: Sequence[Tile], x: float, y: float, width: float) -> None:
    for index, tile in enumerate(tiles):
        row, column = divmod(index, _per_shelf(width))
        canvas.add(*art.lone_tile(tile, x + _PADDING + column * _SHELF_STEP, y + 2 + row * _SHELF_STEP, _TILE))


def draw_dirk(canvas: Canvas, tiles: Sequence[Tile]) -> None:
    canvas.heading("Dirk", "the neutral collector takes places, but scores nothing")
    height = _shelf_height(tiles, INNER) + _PADDING
    canvas.add(art.frame(MARGIN, canvas.y, INNER, height))
    by_type = sorted(tiles, key=lambda tile: (tile.face.type, tile.face.price))
    _shelf(canvas, by_type, MARGIN, canvas.y + _PADDING - 2, INNER)
    canvas.y += height
