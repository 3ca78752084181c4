"""A small picture for each item. An icon is centred on a point and fills a square of its size."""

from collections.abc import Callable
from functools import lru_cache

from games.tenby.display.art import (
    BRICK,
    CLOUD,
    GOLD,
    GREEN,
    INK,
    NAVY,
    ORANGE,
    PAINT,
    PAPER,
    RED,
    ROSE,
    SKY,
    SLATE,
    TEAL,
    VIOLET,
    WHITE,
    WOOD,
)
from games.tenby.rules.components import COLOURS
from pbem.engine.drawing import Circle, Figure, Line, Placed, Point, Polygon, Rect, Shape, Text


class Pen:
    """Draws in a square that runs from -10 to 10 each way."""

    def __init__(self, x: float, y: float, size: float) -> None:
        self._x, self._y, self._unit = x, y, size / 20
        self.shapes: list[Shape] = []

    def _points(self, numbers: tuple[float, ...]) -> tuple[Point, ...]:
        x, y, unit = self._x, self._y, self._unit
        return tuple([(x + numbers[at] * unit, y + numbers[at + 1] * unit) for at in range(0, len(numbers), 2)])

    def box(self, fill: str, left: float, top: float, right: float, bottom: float, radius: float = 0) -> None:
        unit = self._unit
        x, y = self._x + left * unit, self._y + top * unit
        self.shapes.append(Rect(x, y, (right - left) * unit, (bottom - top) * unit, fill, radius=radius * unit))

    def dot(self, fill: str, x: float, y: float, radius: float) -> None:
        self.shapes.append(Circle(self._x + x * self._unit, self._y + y * self._unit, radius * self._unit, fill))

    def line(self, stroke: str, width: float, *numbers: float) -> None:
        self.shapes.append(Line(self._points(numbers), stroke, width * self._unit))

    def area(self, fill: str, *numbers: float) -> None:
        self.shapes.append(Polygon(self._points(numbers), fill))

    def letter(self, fill: str, text: str, size: float) -> None:
        self.shapes.append(
            Text(self._x, self._y + size * self._unit / 3, text, size * self._unit, fill, True, "middle")
        )


def _seagull(pen: Pen) -> None:
    pen.area(INK, -10, -1, -7, -5, -3, -5, 0, 0, 3, -5, 7, -5, 10, -1, 6, -2, 3, -1, 0, 6, -3, -1, -6, -2)


def cloud(pen: Pen, fill: str = CLOUD) -> None:
    pen.box(fill, -10, -1, 10, 7, 4)
    pen.dot(fill, -1, -1, 6)


def _chimney(pen: Pen) -> None:
    pen.box(BRICK, -4, -5, 4, 9)
    pen.box(INK, -6, -9, 6, -5)


def _shutter(pen: Pen) -> None:
    pen.box(TEAL, -9, -8, 9, 8)
    pen.box(SKY, -3, -6, 3, 6)


def _flower_box(pen: Pen) -> None:
    pen.area(WOOD, -10, 1, 10, 1, 7, 9, -7, 9)
    for x in (-6, 0, 6):
        pen.dot(ROSE, x, -3 if x else -5, 3.4)


def _porch(pen: Pen) -> None:
    pen.area(VIOLET, -8, 9, -8, -3, -10, -3, 0, -10, 10, -3, 8, -3, 8, 9, 4, 9, 4, -2, -4, -2, -4, 9)


def _bench(pen: Pen) -> None:
    pen.box(GREEN, -9, -7, 9, -2)
    pen.area(GREEN, -10, 0, 10, 0, 10, 3, 8, 3, 8, 9, 5, 9, 5, 3, -5, 3, -5, 9, -8, 9, -8, 3, -10, 3)


def _bin(pen: Pen) -> None:
    pen.area(SLATE, -7, -4, 7, -4, 5, 9, -5, 9)
    pen.box(INK, -8, -9, 8, -5.5, 1.5)


def _lobster_box(pen: Pen) -> None:
    pen.area(ORANGE, -10, 8, -10, -1, -6, -7, 6, -7, 10, -1, 10, 8)
    for x in (-5, 2):
        pen.box(PAPER, x, -3, x + 3, 5)


def _binoculars(pen: Pen) -> None:
    pen.area(INK, -9, 2, -6, -8, 6, -8, 9, 2)
    for x in (-5, 5):
        pen.dot(INK, x, 3, 5)
        pen.dot(SKY, x, 3, 2.6)


def _shield(pen: Pen, fill: str) -> None:
    pen.area(fill, -9, -10, 9, -10, 9, 4, 0, 11, -9, 4)


def _home(pen: Pen) -> None:
    _shield(pen, RED)
    pen.area(WHITE, 0, -3, -3, -6, -6, -4.5, -6, -1, 0, 6, 6, -1, 6, -4.5, 3, -6)


def _business(pen: Pen) -> None:
    _shield(pen, INK)
    pen.letter(WHITE, "£", 18)


def _pier(pen: Pen) -> None:
    _shield(pen, NAVY)
    pen.area(WHITE, -7, -5, 7, -5, 7, -2, 5, -2, 5, 4, 2, 4, 2, -2, -2, -2, -2, 4, -5, 4, -5, -2, -7, -2)


def _different_colours(pen: Pen) -> None:
    pen.box(INK, -10, -9, 10, 9, 2)
    for index, colour in enumerate(COLOURS):
        pen.box(PAINT[colour], -9 + 3.6 * index, -8, -5.4 + 3.6 * index, 8)


def _one_colour(pen: Pen) -> None:
    pen.area(SLATE, -9, 9, -9, -2, 0, -10, 9, -2, 9, 9)


def _card(pen: Pen) -> None:
    pen.box(SLATE, -7, -9, 7, 9, 2)


def _landmark(pen: Pen) -> None:
    pen.dot(NAVY, 0, 0, 11)
    pen.area(GOLD, 0, -9, 2.6, -3, 8.6, -2.8, 4, 1.4, 5.3, 7.3, 0, 4, -5.3, 7.3, -4, 1.4, -8.6, -2.8, -2.6, -3)


def _ring(pen: Pen) -> None:
    pen.dot(RED, 0, 0, 10)
    pen.box(WHITE, -9, -2, 9, 2)
    pen.box(WHITE, -2, -9, 2, 9)
    pen.dot(NAVY, 0, 0, 4.6)


def _sea(pen: Pen) -> None:
    for y in (-7, 1, 9):
        pen.line(WHITE, 2, -8, y, -4, y - 4, 0, y, 4, y - 4, 8, y)


def _new(pen: Pen) -> None:
    pen.dot(RED, 0, 0, 10)
    pen.area(WHITE, 0, -8, 2.2, -2.2, 8, 0, 2.2, 2.2, 0, 8, -2.2, 2.2, -8, 0, -2.2, -2.2)


_ICONS: dict[str, Callable[[Pen], None]] = {
    "seagull": _seagull,
    "cloud": cloud,
    "chimney": _chimney,
    "shutter": _shutter,
    "flower box": _flower_box,
    "porch": _porch,
    "bench": _bench,
    "bin": _bin,
    "lobster box": _lobster_box,
    "binoculars": _binoculars,
    "home": _home,
    "business": _business,
    "pier": _pier,
    "different colours": _different_colours,
    "one colour": _one_colour,
    "card": _card,
    "landmark": _landmark,
    "ring": _ring,
    "sea": _sea,
    "new": _new,
}


def icon(name: str, x: float, y: float, size: float) -> list[Shape]:
    return [Placed(x, y, _icon(name, size))]


@lru_cache(maxsize=256)
def _icon(name: str, size: float) -> Figure:
    pen = Pen(0, 0, size)
    _ICONS.get(name, _one_colour)(pen)
    return Figure(tuple(pen.shapes))
