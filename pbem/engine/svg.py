"""A picture as SVG for the seat's page. It uses attributes only, as the page's policy forbids inline styles."""

from collections.abc import Mapping
from html import escape
from typing import assert_never

from pbem.engine.drawing import Circle, Line, Picture, Point, Polygon, Rect, Shape, Text


def to_svg(picture: Picture, links: Mapping[str, tuple[str, str]], *, verb: str = "") -> str:
    """`links` gives the address and label for each answer to `verb` that can be clicked now."""
    parts = [_tag("rect", width=picture.width, height=picture.height, fill=picture.background)]
    parts += map(_shape, picture.shapes)
    scene = _tag("g", "".join(parts), aria_hidden="true")
    for anchor in picture.anchors:
        if anchor.answer in links and (verb in anchor.verbs or not anchor.verbs):
            address, label = links[anchor.answer]
            area = _tag("rect", x=anchor.x, y=anchor.y, width=anchor.width, height=anchor.height, rx=8)
            scene += _tag("a", _tag("title", escape(label)) + area, href=address, aria_label=label, class_="choice")
    size = f"0 0 {picture.width} {picture.height}"
    return _tag("svg", scene, viewBox=size, role="group", aria_label=picture.description, class_="board-picture")


def _shape(shape: Shape) -> str:
    if isinstance(shape, Text):
        weight = 700 if shape.bold else None
        style = {"font_size": shape.size, "font_weight": weight, "text_anchor": shape.align, "fill": shape.fill}
        return _tag("text", escape(shape.text), x=shape.x, y=shape.y, **style)
    fill = None if isinstance(shape, Line) else shape.fill
    paint = {"fill": fill or "none", "stroke": shape.stroke, "stroke_width": shape.stroke and shape.stroke_width}
    match shape:
        case Rect(x, y, width, height):
            return _tag("rect", "", x=x, y=y, width=width, height=height, rx=shape.radius or None, **paint)
        case Circle(x, y, radius):
            return _tag("circle", "", cx=x, cy=y, r=radius, **paint)
        case Polygon(points):
            return _tag("polygon", "", points=_points(points), stroke_linejoin="round", **paint)
        case Line(points):
            return _tag(
                "polyline", "", points=_points(points), stroke_linejoin="round", stroke_linecap="round", **paint
            )
        case _:
            assert_never(shape)


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)


def _tag(name: str, content: str = "", /, **attributes: str | float | None) -> str:
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 1)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"
