"""Colours and small emblems. Every icon has a shape of its own, so that colour is never the only cue."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, pi, sin

from games.gilded_realms.rules.components import Side
from pbem.engine.drawing import Canvas, Circle, Figure, Line, Placed, Point, Polygon, Rect, Shape, Text

NIGHT, GOLD, PALE_GOLD = "#1f2a44", "#d4a12a", "#f6e3a8"
PARCHMENT, PAPER, RULE = "#efe5cf", "#fffaf0", "#cdbd9a"
INK, MUTED, WHITE = "#2b2420", "#6b5f54", "#ffffff"
GOOD, BAD, SKY = "#1d6b3c", "#a32d1f", "#dfeaf0"
HILL, NIGHT_HILL, PALE_GOOD, PALE_BAD = "#b9cfc0", "#2f3f66", "#dcecd2", "#f6d9d2"
SMALL = 22
WIDTH, MARGIN = 720, 16
INNER = WIDTH - 2 * MARGIN
WAITS = ("now", "in 1", "in 2", "in 3")
"""For each queue slot, the rounds until its cards are ready."""

TONES: dict[str, tuple[str, str]] = {
    "crown": ("#6a3d9a", "#e6d9f5"),
    "wheat": ("#8a6a00", "#f8eaa8"),
    "town": ("#b4491f", "#f9d9c6"),
    "ore": ("#226b73", "#cde8e8"),
    "tower": ("#3c4f76", "#d5ddf0"),
    "sword": ("#8c1f2f", "#f4d3d6"),
    "wild": ("#2c7a45", "#d5ecd2"),
    "foundation": ("#5c5248", "#e4ded4"),
    "core": ("#5c5248", "#e4ded4"),
    "capstone": ("#8a6a00", "#ffdf80"),
}
"""For each emblem, its ink and its ground."""
DIE_COLOURS = {"grey": "#77726c", "green": "#2c7a45", "blue": "#2563a8", "red": "#b3261e"}
BANNERS = ("#3b3f8f", "#2f6b3a", "#7a2a2a", "#8a5a14")

_OUTLINES: dict[str, list[list[Point]]] = {
    "crown": [[(-0.9, 0.7), (-1, -0.6), (-0.45, 0), (0, -0.85), (0.45, 0), (1, -0.6), (0.9, 0.7)]],
    "town": [[(-0.75, 0.85), (-0.75, 0), (-1.05, 0), (0, -0.95), (1.05, 0), (0.75, 0), (0.75, 0.85), (0.22, 0.85),
              (0.22, 0.25), (-0.22, 0.25), (-0.22, 0.85)]],
    "ore": [[(-1, 0.8), (-0.75, 0.1), (-0.2, 0.1), (-0.06, 0.8)], [(0.06, 0.8), (0.2, 0.1), (0.75, 0.1), (1, 0.8)],
            [(-0.5, -0.03), (-0.28, -0.75), (0.28, -0.75), (0.5, -0.03)]],
    "tower": [[(-0.65, 0.95), (-0.5, -0.3), (-0.75, -0.45), (-0.75, -0.95), (-0.42, -0.95), (-0.42, -0.68),
               (-0.16, -0.68), (-0.16, -0.95), (0.16, -0.95), (0.16, -0.68), (0.42, -0.68), (0.42, -0.95),
               (0.75, -0.95), (0.75, -0.45), (0.5, -0.3), (0.65, 0.95)]],
    "sword": [[(0, -1.1), (0.22, -0.8), (0.22, 0.3), (0.6, 0.3), (0.6, 0.55), (0.14, 0.55), (0.14, 1.05),
               (-0.14, 1.05), (-0.14, 0.55), (-0.6, 0.55), (-0.6, 0.3), (-0.22, 0.3), (-0.22, -0.8)]],
    "foundation": [[(-1, 0.8), (-1, 0.25), (-0.62, 0.25), (-0.62, -0.35), (0.62, -0.35), (0.62, 0.25),
                    (1, 0.25), (1, 0.8)]],
    "core": [[(-0.7, 0.9), (-0.7, 0.6), (-0.35, 0.5), (-0.35, -0.5), (-0.7, -0.6), (-0.7, -0.9), (0.7, -0.9),
              (0.7, -0.6), (0.35, -0.5), (0.35, 0.5), (0.7, 0.6), (0.7, 0.9)]],
    "capstone": [[(-1, 0.8), (0, -0.95), (1, 0.8)]],
    "shield": [[(-0.85, -0.8), (0, -1), (0.85, -0.8), (0.8, 0.25), (0, 1.05), (-0.8, 0.25)]],
    "gem": [[(-1, -0.25), (-0.55, -0.8), (0.55, -0.8), (1, -0.25), (0, 0.95)]],
    "mat": [[(-1, -0.6), (0.7, -0.6), (0.7, -0.08), (-1, -0.08)], [(-0.7, 0.08), (1, 0.08), (1, 0.6), (-0.7, 0.6)]],
    "sup": [[(-0.4, -0.95), (0.4, -0.95), (0.22, -0.55), (0.85, 0.2), (0.7, 0.9), (-0.7, 0.9), (-0.85, 0.2),
             (-0.22, -0.55)]],
    "det": [[(0.35, -1), (-0.7, 0.15), (-0.05, 0.15), (-0.35, 1), (0.7, -0.2), (0.08, -0.2)]],
    "flame": [[(0.1, -1.05), (0.45, -0.3), (0.7, -0.5), (0.85, 0.35), (0.4, 0.95), (-0.4, 0.95), (-0.85, 0.35),
               (-0.55, -0.4), (-0.3, -0.1)]],
}  # fmt: skip
_TOKEN_COLOURS = {"gem": "#b0308a", "mat": "#80522a", "sup": "#5d7f2a", "det": "#c2500f", "shield": "#3c4f76"}
_COLOURS = frozenset(
    [NIGHT, GOLD, PALE_GOLD, PARCHMENT, PAPER, RULE, INK, MUTED, WHITE, GOOD, BAD, SKY]
    + [HILL, NIGHT_HILL, PALE_GOOD, PALE_BAD, *BANNERS, *DIE_COLOURS.values(), *_TOKEN_COLOURS.values()]
    + [colour for tones in TONES.values() for colour in tones]
)


def new_canvas() -> Canvas:
    return Canvas(WIDTH, PARCHMENT, MARGIN, heading_colour=NIGHT, note_colour=MUTED, colours=_COLOURS)


def arrow(x: float, y: float, *, is_up: bool) -> Polygon:
    """Marks a number that has changed."""
    tip = -7 if is_up else 7
    return Polygon(((x - 7, y - tip), (x + 7, y - tip), (x, y + tip)), GOOD if is_up else BAD)


def _placed(points: Iterable[Point], x: float, y: float, size: float) -> tuple[Point, ...]:
    return tuple([(x + dx * size, y + dy * size) for dx, dy in points])


def star(x: float, y: float, size: float, colour: str, rays: int = 5) -> Polygon:
    reach = [(1.1 if n % 2 == 0 else 0.5, pi * n / rays) for n in range(2 * rays)]
    return Polygon(_placed(((r * sin(angle), -r * cos(angle)) for r, angle in reach), x, y, size), colour)


def emblem(name: str, x: float, y: float, size: float, colour: str | None = None) -> list[Shape]:
    """Centred on the point, and reaching `size` from it."""
    return [Placed(x, y, _emblem(name, size, colour))]


@lru_cache(maxsize=256)
def _emblem(name: str, size: float, colour: str | None) -> Figure:
    return Figure(tuple(_emblem_shapes(name, 0, 0, size, colour)))


def _emblem_shapes(name: str, x: float, y: float, size: float, colour: str | None) -> list[Shape]:
    ink = colour or _TOKEN_COLOURS.get(name) or TONES.get(name, (INK,))[0]
    if name == "wild":
        return [star(x, y, size, ink)]
    if name == "gold":
        return [Circle(x, y, size * 0.9, GOLD, "#8a6a00", 1.5), Circle(x, y, size * 0.5, None, "#8a6a00", 1.5)]
    if name == "pop":
        body = _placed(((-0.75, 1), (-0.45, 0), (0.45, 0), (0.75, 1)), x, y, size)
        return [Circle(x, y - size * 0.5, size * 0.42, ink), Polygon(body, ink)]
    if name == "wheat":
        ears = [
            Line(_placed(((-0.55, top - 0.4), (0, top), (0.55, top - 0.4)), x, y, size), ink, size * 0.3)
            for top in (-0.35, 0.1, 0.55)
        ]
        return [Line(_placed(((0, -0.95), (0, 1)), x, y, size), ink, size * 0.22), *ears]
    return [Polygon(_placed(outline, x, y, size), ink) for outline in _OUTLINES[name]]


def tone(side: Side) -> tuple[str, str]:
    return TONES[side.icon or "sword"]


def side_emblems(side: Side, x: float, y: float, size: float) -> list[Shape]:
    """Its icons, or its die and shields, centred on the point."""
    if side.die:
        left, right = x - size * 1.1, x + size * 1.1
        return [
            Rect(left - size, y - size, 2 * size, 2 * size, DIE_COLOURS[side.die], radius=size / 3),
            *emblem("sword", left, y, size * 0.75, WHITE),
            *emblem("shield", right, y, size * 1.15),
            Text(right, y + 6, str(side.shields), SMALL, WHITE, True, "middle"),
        ]
    places = [x + (index - (side.icons - 1) / 2) * size * 2.2 for index in range(side.icons)]
    return [shape for at in places for shape in emblem(side.icon or "", at, y, size)]
