"""The look of the picture: its measures and colours, and the emblems, tiles and cards."""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi, sin

from games.granada.rules.components import TYPE_CODES, BuildingType, Tile
from games.granada.rules.money import Card, Currency
from pbem.engine.drawing import Canvas, Circle, Figure, Line, Placed, Point, Polygon, Rect, Shape, Text, text_width

SAND = "#efe3c8"
PAPER = "#fbf6ea"
RULE = "#dccba6"
INK = "#2b2420"
MUTED = "#6b5f54"
WHITE = "#ffffff"
BRICK = "#8f3b22"
NIGHT = "#173f4a"
GOLD = "#f0bd3d"
PALE_GOLD = "#fdeeb8"
GOOD = "#1d6b3c"
PALE_GREEN = "#d3e8c2"
WATER = "#0f5fb3"
RIPPLE = "#8fd3ff"
_CARD_RIM, _TILE_RIM = "70", "80"  # how opaque they are

WIDTH = 720
MARGIN = 16
INNER = WIDTH - 2 * MARGIN
SMALL = 22  # the least text size that can be read on a phone

CURRENCY_COLOURS: dict[Currency, tuple[str, str]] = {
    "blue": ("#2563a8", WHITE),
    "green": ("#2c7a45", WHITE),
    "orange": ("#c2500f", WHITE),
    "yellow": ("#f2c737", INK),
}
"""The ground, and what is written on it."""

TYPE_COLOURS: dict[BuildingType, tuple[str, str]] = {
    "arena": ("#f5c99b", "#9a4a12"),
    "bath": ("#b5e6e0", "#11706b"),
    "hospital": ("#f8bdb8", "#ad2a25"),
    "hostel": ("#ddcab2", "#684626"),
    "library": ("#d7c5ee", "#5d3a96"),
    "market": ("#f8e392", "#8a6500"),
    "park": ("#c2e2a3", "#356f1e"),
    "residence": ("#f6cde4", "#9c3070"),
    "school": ("#c9d3e3", "#364b73"),
}
"""The ground, and the emblem."""

_COLOURS = frozenset(
    [SAND, PAPER, RULE, INK, MUTED, WHITE, BRICK, NIGHT, GOLD, PALE_GOLD, GOOD, PALE_GREEN, WATER, RIPPLE]
    + [colour for ground, ink in CURRENCY_COLOURS.values() for colour in (ground, ink, ink + _CARD_RIM)]
    + [colour for ground, ink in TYPE_COLOURS.values() for colour in (ground, ink, ink + _TILE_RIM)]
)

FULL_TILE = 84  # from this size a tile has room for a large emblem
_SMALL_TILE = 64  # and from this one for three lines


def blank_canvas() -> Canvas:
    return Canvas(WIDTH, SAND, MARGIN, heading_colour=BRICK, note_colour=MUTED, colours=_COLOURS)


def key(canvas: Canvas, text: str, colour: str = MUTED) -> None:
    """A line that explains the part above it."""
    canvas.add(Text(MARGIN, canvas.y + 26, text, SMALL, colour))
    canvas.y += 30


def frame(x: float, y: float, width: float, height: float) -> Rect:
    """The ground of a stall, a city or a table."""
    return Rect(x, y, width, height, PAPER, RULE, 1.5, radius=10)


def pill(middle: float, top: float, width: float, height: float, text: str, ground: str, ink: str) -> list[Shape]:
    size = max(SMALL, height * 0.62)
    return [
        Rect(middle - width / 2, top, width, height, ground, radius=height / 2),
        Text(middle, top + height / 2 + size * 0.3, text, size, ink, bold=True, align="middle"),
    ]


def new_mark(middle: float, top: float) -> list[Shape]:
    return pill(middle, top, 56, 22, "new", NIGHT, WHITE)


def up_arrow(x: float, y: float, colour: str) -> list[Shape]:
    return [Polygon(((x, y - 11), (x + 7, y - 1), (x - 7, y - 1)), colour), Rect(x - 2, y - 2, 4, 11, colour)]


def lettering_for(size: float) -> float:
    """On a tile of this size. Only a freakishly wide city gets under the least that can be read."""
    return min(SMALL, size / 2)


def star(x: float, y: float, radius: float, fill: str, *, points: int = 8, waist: float = 0.76) -> Polygon:
    corners = []
    for index in range(2 * points):
        reach, angle = radius * (waist if index % 2 else 1), index * pi / points
        corners.append((x + reach * sin(angle), y - reach * cos(angle)))
    return Polygon(tuple(corners), fill)


def coin(currency: Currency, x: float, y: float, radius: float, fill: str) -> Shape:
    """Each currency has a shape of its own."""
    match currency:
        case "blue":
            return Circle(x, y, radius * 0.88, fill)
        case "green":
            return star(x, y + radius * 0.2, radius * 1.15, fill, points=3, waist=0.5)
        case "orange":
            return star(x, y, radius * 1.05, fill, points=4, waist=0.7)
        case "yellow":
            return star(x, y + radius * 0.05, radius * 1.15, fill, points=5, waist=0.52)


def card(money: Card, x: float, y: float, width: float, height: float) -> Iterator[Shape]:
    ground, ink = CURRENCY_COLOURS[money.currency]
    middle = x + width / 2
    yield Rect(x, y, width, height, ground, radius=7)
    yield Rect(x + 4, y + 4, width - 8, height - 8, None, ink + _CARD_RIM, 1.5, radius=4)
    yield coin(money.currency, middle, y + height * 0.3, height * 0.14, ink)
    yield Text(middle, y + height * 0.82, str(money), max(SMALL, height * 0.37), ink, bold=True, align="middle")


def emblem(kind: BuildingType, x: float, y: float, size: float) -> list[Shape]:
    """Centred on x, y, and drawn on a grid of 20 by 20."""
    light, dark = TYPE_COLOURS[kind]
    unit = size / 20

    def at(*grid: float) -> tuple[Point, ...]:
        return tuple((x + (a - 10) * unit, y + (b - 10) * unit) for a, b in zip(grid[::2], grid[1::2], strict=True))

    def shape(*grid: float) -> Shape:
        return Polygon(at(*grid), dark)

    def box(left: float, top: float, width: float, height: float, fill: str = dark) -> Shape:
        return Rect(*at(left, top)[0], width * unit, height * unit, fill)

    def disc(across: float, down: float, radius: float, fill: str = dark) -> Shape:
        return Circle(*at(across, down)[0], radius * unit, fill)

    def arch(middle: float, top: float, width: float, bottom: float) -> list[Shape]:
        spring = top + width / 2
        return [disc(middle, spring, width / 2, light), box(middle - width / 2, spring, width, bottom - spring, light)]

    match kind:
        case "arena":
            lower = [part for middle in (4, 10, 16) for part in arch(middle, 12, 3.6, 19)]
            upper = [box(left, 7, 2, 2.6, light) for left in (3, 7, 11, 15)]
            flag = [box(9.4, 0, 1.2, 5), shape(10, 0, 15, 1.5, 10, 3)]
            return [shape(0, 5.5, 10, 4.2, 20, 5.5, 20, 19, 0, 19), *flag, *lower, *upper]
        case "bath":
            steam = [Line(at(a, 8, a - 1.2, 5.8, a + 1.2, 3.4, a, 1), dark, 1.6 * unit) for a in (5, 10, 15)]
            return [shape(0, 10.5, 20, 10.5, 18.5, 15, 14, 17.5, 15, 19.5, 5, 19.5, 6, 17.5, 1.5, 15), *steam]
        case "hospital":
            return [
                shape(1, 6, 10, 0.5, 19, 6, 19, 19, 1, 19),
                box(8.2, 6, 3.6, 11, light),
                box(4.5, 9.7, 11, 3.6, light),
            ]
        case "hostel":
            bed = [box(0, 4, 2.2, 15), box(0, 13, 20, 3), box(17.8, 11, 2.2, 8)]
            return [*bed, disc(5.6, 9.6, 2.4), shape(9, 7.4, 16, 7.4, 19, 9, 20, 12, 9, 12)]
        case "library":
            return [
                shape(0, 3, 5, 2.6, 9.2, 5, 9.2, 18, 5, 16, 0, 16),
                shape(20, 3, 15, 2.6, 10.8, 5, 10.8, 18, 15, 16, 20, 16),
            ]
        case "market":
            awning = [shape(3, 1.5, 17, 1.5, 20, 7, 0, 7), *(disc(middle, 7, 2.5) for middle in (2.5, 7.5, 12.5, 17.5))]
            return [*awning, box(2, 8, 1.6, 8), box(16.4, 8, 1.6, 8), box(1, 14, 18, 5)]
        case "park":
            return [
                disc(10, 5.5, 5),
                disc(5.6, 10, 4.4),
                disc(14.4, 10, 4.4),
                box(8.7, 9, 2.6, 10),
                box(4, 18, 12, 1.5),
            ]
        case "residence":
            house = shape(10, 1, 20, 10, 17, 10, 17, 19, 3, 19, 3, 10, 0, 10)
            return [house, box(14, 2, 2.6, 6), *arch(10, 10.5, 5, 19)]
        case "school":
            cap = [shape(4.5, 11, 10, 13.4, 15.5, 11, 15.5, 16, 10, 18, 4.5, 16), shape(10, 2, 20, 7, 10, 11.8, 0, 7)]
            return [*cap, box(17.8, 7, 1.2, 7), disc(18.4, 15, 1.4)]


def tile(piece: Tile, x: float, y: float, size: float) -> Shape:
    """Without its moats, which are drawn over all the tiles of a city."""
    return Placed(x, y, _tile(piece, size))


@lru_cache(maxsize=768)
def _tile(piece: Tile, size: float) -> Figure:
    return Figure(tuple(_tile_shapes(piece, size)))


def _tile_shapes(piece: Tile, size: float) -> Iterator[Shape]:
    kind, price = piece.face.type, str(piece.face.price)
    light, dark = TYPE_COLOURS[kind]
    middle = size / 2
    yield Rect(1, 1, size - 2, size - 2, light, dark + _TILE_RIM, 1, radius=4)
    if size >= FULL_TILE:
        text, inset = max(SMALL, size * 0.18), size * 0.09
        name = kind.title() if text_width(kind.title(), text) < size - 8 else TYPE_CODES[kind]
        is_bold = text_width(name, text, bold=True) < size - 14
        yield from emblem(kind, middle, size * 0.52, size * 0.33)
        yield Text(inset, inset + text * 0.75, piece.id, text, INK)
        yield Text(size - inset, inset + text * 0.9, price, max(24, size * 0.24), INK, bold=True, align="end")
        yield Text(middle, size * 0.89, name, text, INK, bold=is_bold, align="middle")
    elif size >= _SMALL_TILE:
        yield from emblem(kind, size * 0.28, size * 0.23, size * 0.27)
        yield Text(size * 0.69, size * 0.35, price, SMALL, INK, bold=True, align="middle")
        yield Text(middle, size * 0.63, TYPE_CODES[kind], SMALL, dark, bold=True, align="middle")
        yield Text(middle, size * 0.9, piece.id, SMALL, INK, align="middle")
    else:
        yield from emblem(kind, middle, size * 0.3, size * 0.4)
        yield Text(middle, size * 0.88, piece.id, lettering_for(size), INK, align="middle")


def moats(sides: str, x: float, y: float, size: float) -> tuple[list[Shape], list[Shape]]:
    """The water and, to go over all water so that corners join, its ripple."""
    right, bottom, width = x + size, y + size, max(7, size * 0.095)
    edges = {
        "N": ((x, y), (right, y)),
        "E": ((right, y), (right, bottom)),
        "S": ((x, bottom), (right, bottom)),
        "W": ((x, y), (x, bottom)),
    }
    return [Line(edges[side], WATER, width) for side in sides], [Line(edges[side], RIPPLE, width / 5) for side in sides]


def lone_tile(piece: Tile, x: float, y: float, size: float) -> list[Shape]:
    water, ripples = moats(piece.moats, x, y, size)
    return [tile(piece, x, y, size), *water, *ripples]


def start_tile(x: float, y: float, size: float) -> Iterator[Shape]:
    """A courtyard with a fountain."""
    middle, centre = x + size / 2, y + size * 0.39
    yield Rect(x + 1, y + 1, size - 2, size - 2, BRICK, radius=4)
    yield star(middle, centre, size * 0.3, PALE_GOLD)
    yield Circle(middle, centre, size * 0.16, NIGHT)
    yield Circle(middle, centre, size * 0.07, RIPPLE)
    yield Text(middle, y + size * 0.91, "start", lettering_for(size), WHITE, bold=True, align="middle")
