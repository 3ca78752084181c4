"""Shapes as stamps. Those that differ only by whole pixels of position share one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any

from PIL import Image

from pbem.engine.bounded_cache import BoundedCache
from pbem.engine.drawing import Circle, Figure, Line, Placed, Polygon, Rect, Shape, Text
from pbem.engine.render.png import masks
from pbem.engine.render.png.masks import Patch
from pbem.engine.render.png.palette import rgba

Layers = Iterator[tuple[str, Patch]]
Recipe = tuple[Any, ...]
"""A function that gives a stamp's layers, and its arguments, with lengths in half pixels."""

_OBJECT_BYTES, _PATCH_BYTES = 500, 200
_serials = count()


class Stamp:
    __slots__ = ("_patches", "bottom", "colours", "serial", "top", "weight")

    def __init__(self, layers: Layers) -> None:
        painted = list(layers)
        patches = [patch for _, patch in painted]
        self._patches = [(rgba(colour)[0], *patch[:4], patch.mask and patch.mask.im) for colour, patch in painted]
        self.serial = next(_serials)
        self.colours = tuple({colour for colour, _ in painted})
        self.top = min((patch.top for patch in patches), default=0)
        self.bottom = max((patch.bottom for patch in patches), default=0)
        held = [_OBJECT_BYTES + patch.mask.width * patch.mask.height for patch in patches if patch.mask]
        self.weight = _OBJECT_BYTES + _PATCH_BYTES * len(patches) + sum(held)

    def press(self, image: Image.Image, x: int, y: int) -> None:
        paste = image.im.paste  # `Image.paste` takes longer over its checks than over a small patch
        for colour, left, top, right, bottom, mask in self._patches:
            if mask is None:
                paste(colour, (x + left, y + top, x + right, y + bottom))
            else:
                paste(colour, (x + left, y + top, x + right, y + bottom), mask)


class StampSet:
    """The stamps of a figure, which are pressed as one."""

    __slots__ = ("_marks", "bottom", "colours", "serial", "top", "weight")

    def __init__(self, figure: Figure) -> None:
        self._marks = marks = marks_of(figure.shapes)
        self.serial = next(_serials)
        self.colours: tuple[str, ...] = tuple({colour for stamp, _, _ in marks for colour in stamp.colours})
        self.top: int = min((y + stamp.top for stamp, _, y in marks), default=0)
        self.bottom: int = max((y + stamp.bottom for stamp, _, y in marks), default=0)
        self.weight = _OBJECT_BYTES + _PATCH_BYTES * len(marks)  # its stamps are shared, and weighed by themselves

    def press(self, image: Image.Image, x: int, y: int) -> None:
        above, below = -y, image.height - y
        for stamp, right, down in self._marks:
            if down + stamp.bottom > above and down + stamp.top < below:
                stamp.press(image, x + right, y + down)


Mark = tuple[Stamp | StampSet, int, int]
"""A stamp, and the pixel where it is pressed."""

known_stamps: BoundedCache[Stamp | StampSet] = BoundedCache(12_000_000, lambda stamp: stamp.weight)


def marks_of(shapes: Iterable[Shape]) -> list[Mark]:
    marks: list[Mark] = []
    for shape in shapes:
        if isinstance(shape, Placed):
            stamps = known_stamps.get(shape.figure) or known_stamps.keep(shape.figure, StampSet(shape.figure))
            marks.append((stamps, round(shape.x), round(shape.y)))
            continue
        recipe, x, y = _RECIPES[type(shape)](shape)
        stamp = known_stamps.get(recipe) or known_stamps.keep(recipe, Stamp(recipe[0](*recipe[1:])))
        marks.append((stamp, x >> 1, y >> 1))
    return marks


# Each shape's recipe, and its position in half pixels


def _rect(rect: Rect) -> tuple[Recipe, int, int]:
    x, y = round(2 * rect.x), round(2 * rect.y)
    width, height = round(2 * (rect.x + rect.width)) - x, round(2 * (rect.y + rect.height)) - y
    return (_box, x & 1, y & 1, width, height, rect.radius, rect.fill, rect.stroke, rect.stroke_width), x, y


def _circle(circle: Circle) -> tuple[Recipe, int, int]:
    radius = circle.radius
    x, y, size = round(2 * (circle.x - radius)), round(2 * (circle.y - radius)), round(4 * radius)
    return (_box, x & 1, y & 1, size, size, None, circle.fill, circle.stroke, circle.stroke_width), x, y


def _through_points(shape: Polygon | Line) -> tuple[Recipe, int, int]:
    first_x, first_y = shape.points[0]
    x, y = int(first_x) * 2, int(first_y) * 2
    points = tuple([(int(2 * a) - x, int(2 * b) - y) for a, b in shape.points])
    if isinstance(shape, Line):
        return (_path, points, None, shape.stroke, shape.stroke_width), x, y
    return (_path, (*points, points[0]), shape.fill, shape.stroke, shape.stroke_width), x, y


def _text(text: Text) -> tuple[Recipe, int, int]:
    x, y = int(text.x + 0.5), int(text.y + 0.5)  # on whole pixels, where it is sharpest
    return (_lettering, text.text, text.size, text.bold, text.align, text.fill), 2 * x, 2 * y


_RECIPES: dict[type[Shape], Callable[[Any], tuple[Recipe, int, int]]] = {
    Rect: _rect,
    Circle: _circle,
    Polygon: _through_points,
    Line: _through_points,
    Text: _text,
}


# Following a recipe


def _box(
    x: int, y: int, width: int, height: int, radius: float | None, fill: str | None, stroke: str | None, weight: float
) -> Layers:
    """Without a radius it is a circle. The stroke is centred on the edge, as in SVG."""
    for colour, rim in ((fill, 0), (stroke, _half_pixels(weight))):
        if colour:
            left, top = x - rim // 2, y - rim // 2
            bounds, alpha = (left, top, left + max(1, width) + rim, top + max(1, height) + rim), rgba(colour)[1]
            if radius is None:
                yield from _trimmed(colour, masks.disc(bounds, rim, alpha))
            else:
                corner = 2 * radius + rim / 2 if radius else 0
                yield from _trimmed(colour, *masks.box(bounds, corner, rim, alpha))


def _path(points: tuple[tuple[int, int], ...], fill: str | None, stroke: str | None, weight: float) -> Layers:
    if fill:
        yield from _trimmed(fill, masks.area(points, rgba(fill)[1]))
    if stroke:
        yield from _trimmed(stroke, masks.line(points, _half_pixels(weight), rgba(stroke)[1]))


def _lettering(text: str, size: float, bold: bool, align: str, fill: str) -> Layers:
    yield fill, masks.lettering(text, 2 * size, bold, align, rgba(fill)[1])


def _trimmed(colour: str, *patches: Patch) -> Layers:
    return ((colour, part) for patch in patches for part in masks.trimmed(patch))


def _half_pixels(width: float) -> int:
    return max(1, round(2 * width))
