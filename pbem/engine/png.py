"""A picture as a small PNG for mail."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from pbem.engine.drawing import Circle, Line, Picture, Point, Polygon, Rect, Shape, Text, font

_SCALE = 2  # Pillow does not smooth shapes, so they are drawn larger and reduced
_TEXT_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


@lru_cache(maxsize=8)
def to_png(picture: Picture) -> bytes:
    image = Image.new("RGB", (picture.width * _SCALE, picture.height * _SCALE), picture.background)
    canvas = ImageDraw.Draw(image, "RGBA")
    for shape in picture.shapes:
        _draw(canvas, shape)
    small = image.reduce(_SCALE).quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    output = BytesIO()
    small.save(output, "PNG")
    return output.getvalue()


def _draw(canvas: ImageDraw.ImageDraw, shape: Shape) -> None:
    match shape:
        case Rect():
            _box(canvas, shape, shape.x, shape.y, shape.width, shape.height, shape.radius)
        case Circle(x, y, radius):
            _box(canvas, shape, x - radius, y - radius, 2 * radius, 2 * radius, radius)
        case Polygon():
            if shape.fill:
                canvas.polygon(_scaled(shape.points), shape.fill)
            if shape.stroke:
                _draw(canvas, Line((*shape.points, shape.points[0]), shape.stroke, shape.stroke_width))
        case Line():
            points, width = _scaled(shape.points), _pixels(shape.stroke_width)
            canvas.line(points, shape.stroke, width, joint="curve")
            for end in (points[0], points[-1]) if width > 3 else ():
                canvas.circle(end, (width - 1) / 2, shape.stroke)
        case Text():
            place, face = (shape.x * _SCALE, shape.y * _SCALE), font(shape.size * _SCALE, shape.bold)
            canvas.text(place, " ".join(shape.text.splitlines()), shape.fill, face, _TEXT_ANCHORS[shape.align])


def _box(
    canvas: ImageDraw.ImageDraw, shape: Rect | Circle, x: float, y: float, width: float, height: float, radius: float
) -> None:
    # SVG centres a stroke on the edge, and Pillow draws it inside.
    grow = shape.stroke_width / 2 if shape.stroke else 0
    left, top = round((x - grow) * _SCALE), round((y - grow) * _SCALE)
    right, bottom = round((x + width + grow) * _SCALE) - 1, round((y + height + grow) * _SCALE) - 1
    box = (left, top, max(left, right), max(top, bottom))
    if isinstance(shape, Circle):
        canvas.ellipse(box, shape.fill, shape.stroke, _pixels(shape.stroke_width))
    else:
        corner = (radius + grow) * _SCALE if radius else 0
        canvas.rounded_rectangle(box, corner, shape.fill, shape.stroke, _pixels(shape.stroke_width))


def _scaled(points: tuple[Point, ...]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]


def _pixels(width: float) -> int:
    return max(1, round(width * _SCALE))
