"""How much of each pixel a shape covers. Pillow does not smooth shapes, so they are drawn at twice the size and halved.

Lengths here are in half pixels, and positions count from a whole pixel near the shape.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from pbem.engine.drawing import font

Bounds = tuple[int, int, int, int]

_TEXT_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_LARGE_BOX = 16_000  # in area; past this, filling the middle flat is worth the extra patches
_LARGE_MASK = 5_000  # in whole pixels
_SLICE = 32
_FEW_SHADES = 2
_LONG_EDGED = 2_500  # whole pixels of a polygon's or a line's mask


class Patch(NamedTuple):
    """In whole pixels. Without a mask it is covered fully."""

    left: int
    top: int
    right: int
    bottom: int
    mask: Image.Image | None


def box(bounds: Bounds, radius: float, stroke: int, alpha: int) -> Iterator[Patch]:
    """Filled, or with a `stroke` only its rim."""
    left, top, right, bottom = bounds
    cap = int(max(radius, stroke) + 3) // 2
    spare = (bottom - top) // 2 - 2 * cap - 2
    if spare <= 0 or (right - left) * (bottom - top) < _LARGE_BOX:
        yield _box(bounds, radius, stroke, alpha)
        return
    # All rows between the corners are alike, so a squat box is drawn and its middle row is stretched.
    squat = _box((left, top, right, bottom - 2 * spare), radius, stroke, alpha)
    if squat.mask is None:
        yield squat._replace(bottom=squat.bottom + spare)
        return
    width, height = squat.mask.size
    upper, lower = squat.top + cap, squat.bottom + spare - cap
    yield _patch(squat.left, squat.top, squat.mask.crop((0, 0, width, cap)))
    yield _patch(squat.left, lower, squat.mask.crop((0, height - cap, width, height)))
    x = squat.left
    for cover, pixels in groupby(squat.mask.crop((0, cap, width, cap + 1)).tobytes()):
        run = len(list(pixels))
        if cover:
            yield Patch(x, upper, x + run, lower, None if cover == 255 else Image.new("L", (run, lower - upper), cover))
        x += run


def _box(bounds: Bounds, radius: float, stroke: int, alpha: int) -> Patch:
    fill, outline = (None, alpha) if stroke else (alpha, None)
    return _smoothed(
        bounds, lambda pen, x, y: pen.rounded_rectangle(_moved(bounds, x, y), radius, fill, outline, stroke)
    )


def disc(bounds: Bounds, stroke: int, alpha: int) -> Patch:
    fill, outline = (None, alpha) if stroke else (alpha, None)
    return _smoothed(bounds, lambda pen, x, y: pen.ellipse(_moved(bounds, x, y), fill, outline, stroke))


def area(points: Sequence[tuple[int, int]], alpha: int) -> Patch:
    patch = _smoothed(_around(points, 1), lambda pen, x, y: pen.polygon([(a + x, b + y) for a, b in points], alpha))
    return _lighter_if_long(patch, alpha)


def line(points: Sequence[tuple[int, int]], stroke: int, alpha: int) -> Patch:
    def draw(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        moved = [(a + x, b + y) for a, b in points]
        pen.line(moved, alpha, stroke, joint="curve")
        for end in (moved[0], moved[-1]) if stroke > 3 else ():
            pen.circle(end, (stroke - 1) / 2, alpha)

    return _lighter_if_long(_smoothed(_around(points, stroke // 2 + 2), draw), alpha)


def _lighter_if_long(patch: Patch, alpha: int) -> Patch:
    if patch.mask is None or alpha < 255 or patch.mask.width * patch.mask.height < _LONG_EDGED:
        return patch
    return patch._replace(mask=patch.mask.point(_few_shades(alpha)))


def lettering(text: str, size: float, bold: bool, align: str, alpha: int) -> Patch:
    # This lays the text out once, where measuring it and then drawing it would do so twice.
    letters, (left, top) = font(size, bold).getmask2(" ".join(text.splitlines()), "L", anchor=_TEXT_ANCHORS[align])
    width, height = letters.size
    bitmap = Image.new("L", letters.size)
    bitmap.im.paste(letters, (0, 0, width, height))
    bounds = left, top, left + width + 1, top + height + 1
    patch = _smoothed(bounds, lambda pen, x, y: pen.bitmap((left + x, top + y), bitmap, 255))
    return patch._replace(mask=patch.mask.point(_few_shades(alpha))) if patch.mask else patch


@cache
def _few_shades(alpha: int) -> list[int]:
    """Letters and long slanting edges are most of a file's weight. Fewer shades weigh less, and look the same."""
    return [round(cover / 255 * _FEW_SHADES) * alpha // _FEW_SHADES for cover in range(256)]


def trimmed(patch: Patch) -> Iterator[Patch]:
    """A large patch as slices, without a mask where they are full and left out where they are empty."""
    if patch.mask is None or patch.mask.width * patch.mask.height < _LARGE_MASK:
        yield patch
        return
    width, height = patch.mask.size
    for y in range(0, height, _SLICE):
        rows = patch.mask.crop((0, y, width, min(y + _SLICE, height)))
        has_ink, has_gaps = rows.getprojection()[0], ImageChops.invert(rows).getprojection()[0]
        x = 0
        for (is_inked, _), columns in groupby(zip(has_ink, has_gaps, strict=True)):
            run = len(list(columns))
            if is_inked:
                yield _inked_part(patch.left + x, patch.top + y, rows.crop((x, 0, x + run, rows.height)))
            x += run


def _smoothed(bounds: Bounds, draw: Callable[[ImageDraw.ImageDraw, int, int], None]) -> Patch:
    """`draw` gets the shift that brings the bounds onto its sheet."""
    left, top, right, bottom = bounds[0] // 2, bounds[1] // 2, (bounds[2] + 1) // 2, (bounds[3] + 1) // 2
    sheet = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    draw(ImageDraw.Draw(sheet), -2 * left, -2 * top)
    return _inked_part(left, top, sheet.reduce(2))


def _inked_part(left: int, top: int, mask: Image.Image) -> Patch:
    inked = mask.getbbox() or (0, 0, 1, 1)
    return _patch(left + inked[0], top + inked[1], mask.crop(inked))


def _patch(left: int, top: int, mask: Image.Image) -> Patch:
    is_solid = mask.getextrema() == (255, 255)
    return Patch(left, top, left + mask.width, top + mask.height, None if is_solid else mask)


def _moved(bounds: Bounds, x: int, y: int) -> Bounds:
    """As Pillow takes a box, with its far edges included."""
    left, top, right, bottom = bounds
    return left + x, top + y, right + x - 1, bottom + y - 1


def _around(points: Sequence[tuple[int, int]], margin: int) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
