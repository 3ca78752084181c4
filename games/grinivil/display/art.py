"""The palette, and the small pieces that several parts of the picture use.

A mail's weight is mostly the edges in its picture, so shapes are flat and few have outlines.
"""

import math
from collections.abc import Iterable

from games.grinivil.display.badges import Badge
from pbem.engine.drawing import Canvas, Circle, Figure, Placed, Polygon, Rect, Shape, Text, wrapped

WIDTH = 720
MARGIN = 12
INNER = WIDTH - 2 * MARGIN
RIGHT = WIDTH - MARGIN
SMALL = 22

PAPER = "#f7f2e4"
CARD = "#ffffff"
SHADE = "#e9e2cb"
INK = "#26302b"
MUTED = "#5a665d"
WHITE = "#ffffff"
HEADING = "#2f6b45"
RED = "#b82f27"
GOLD = "#ffc83d"
PINK = "#fbd9e7"
LEAF = "#2f7d43"
BARK = "#6b4a2b"
GOODS = ("#9aa2a8", "#b07a3c", "#3f5266")
ASPHALT, GRAVEL = "#4a4f55", "#f3dca0"
GRASS, OUTER_GRASS, OPEN_LAND = "#a8d482", "#98c973", "#dfe9c4"
UNBUILT, _COIN_RIM = "#a9a99c", "#d99a14"
FILLS = {"green": "#eefadc", "grey": "#d5d9dd", "house": "#e8c48f", "shop": "#a9d1f5", "public": "#fbe06a"}

TOWN_COLOUR = "#ee8a22"
_PLAYER_COLOURS = ("#1f5fb8", "#b3264b", "#22252a", "#7442ad", "#0b7d73", TOWN_COLOUR)
_COLOURS = frozenset(
    {PAPER, CARD, SHADE, INK, MUTED, WHITE, HEADING, RED, GOLD, PINK, LEAF, BARK, *GOODS, *_PLAYER_COLOURS}
    | {ASPHALT, GRAVEL, GRASS, OUTER_GRASS, OPEN_LAND, UNBUILT, _COIN_RIM, *FILLS.values()}
)


def new_canvas() -> Canvas:
    return Canvas(WIDTH, PAPER, MARGIN, colours=_COLOURS)


def heading(canvas: Canvas, title: str, note: str = "") -> None:
    canvas.add(Text(MARGIN, canvas.y + 34, title, 26, HEADING, bold=True))
    if note:
        canvas.add(Text(RIGHT, canvas.y + 34, note, SMALL, MUTED, align="end"))
    canvas.y += 44


def paragraph(canvas: Canvas, text: str, colour: str = INK) -> None:
    for line in wrapped(text, INNER, SMALL):
        canvas.y += 28
        canvas.add(Text(MARGIN, canvas.y - 4, line, SMALL, colour))


def at(x: float, y: float, shapes: Iterable[Shape]) -> Placed:
    """Shapes that were drawn around the origin, moved to a point."""
    return Placed(x, y, Figure(tuple(shapes)))


def colour_of(badge: Badge | None) -> str:
    return _PLAYER_COLOURS[badge.seat] if badge else TOWN_COLOUR


def ink_on(colour: str) -> str:
    return INK if colour == TOWN_COLOUR else WHITE


def centred(x: float, y: float, text: str, size: float = SMALL, fill: str = INK, *, bold: bool = True) -> Text:
    return Text(x, y + size * 0.33, text, size, fill, bold, "middle")


def disc(x: float, y: float, badge: Badge) -> list[Shape]:
    colour = colour_of(badge)
    return [Circle(x, y, 14, colour), centred(x, y, badge.letter, fill=ink_on(colour))]


def block(x: float, y: float, badge: Badge | None) -> list[Shape]:
    """A floor with its builder's letter, or a bar for the town."""
    colour = colour_of(badge)
    mark = centred(x, y, badge.letter, fill=ink_on(colour)) if badge else Rect(x - 5, y - 2, 10, 4, INK)
    return [Rect(x - 9, y - 10, 18, 20, colour), mark]


def worker(x: float, y: float, badge: Badge) -> list[Shape]:
    colour = colour_of(badge)
    body = ((x - 7, y + 11), (x - 3, y - 2), (x + 3, y - 2), (x + 7, y + 11))
    return [Polygon(body, colour), Circle(x, y - 6, 5, colour)]


def tree(x: float, y: float, size: float = 8) -> list[Shape]:
    crown = ((x, y - size * 1.2), (x + size * 0.85, y + size * 0.6), (x - size * 0.85, y + size * 0.6))
    return [Rect(x - size // 4, y, size // 4 * 2, round(size * 1.1), BARK), Polygon(crown, LEAF)]


def coin(x: float, y: float) -> list[Shape]:
    return [Circle(x, y, 13, _COIN_RIM), Circle(x, y, 9, GOLD)]


def resource(x: float, y: float, kind: int, size: int = 24) -> list[Shape]:
    """A slab of concrete, planks of wood or an iron girder."""
    left, top, third, colour = x - size // 2, y - size // 2, size // 3, GOODS[kind]
    if kind == 0:
        return [Rect(left, top, size, size, colour)]
    if kind == 1:
        return [Rect(left, top + row * third + 1, size, third - 2, colour) for row in range(3)]
    flanges = [Rect(left, edge, size, size // 4, colour) for edge in (top, top + size - size // 4)]
    return [*flanges, Rect(left + third, top, third, size, colour)]


def new_mark(x: float, y: float) -> Shape:
    """A star, for what has changed since the reader's last turn."""
    rays = ((5.5 if point % 2 else 13, math.radians(36 * point)) for point in range(10))
    star = tuple((length * math.sin(angle), -length * math.cos(angle)) for length, angle in rays)
    return at(x, y, [Polygon(star, GOLD, INK, 1.5)])


def pin(x: float, y: float, number: int) -> list[Shape]:
    """It ties a resident in hand to the place where they could live."""
    return [Circle(x, y, 14, INK), Circle(x, y, 12, GOLD), centred(x, y, str(number))]
