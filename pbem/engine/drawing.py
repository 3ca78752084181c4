"""A board as simple shapes, drawn once for both the mail's PNG and the page's SVG.

Units are pixels of the PNG, with y growing downwards. Colours are `#rrggbb` or `#rrggbbaa`. The font has no
pictographs, so icons are drawn as shapes.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from font_source_sans_pro import font_files_ttf
from msgspec import Struct
from PIL import ImageFont

__all__ = [
    "Anchor",
    "Canvas",
    "Circle",
    "Figure",
    "Line",
    "Picture",
    "Placed",
    "Point",
    "Polygon",
    "Rect",
    "Shape",
    "Text",
    "fitted",
    "text_width",
    "wrapped",
]

Point = tuple[float, float]

_HEADING_SIZE = 22
_NOTE_SIZE = 22

FONT_FILES: dict[bool, str] = {False: font_files_ttf["SourceSansPro"], True: font_files_ttf["SourceSansProBold"]}


class Rect(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 1
    radius: float = 0


class Circle(Struct, frozen=True):
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 1


class Polygon(Struct, frozen=True):
    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float = 1


class Line(Struct, frozen=True):
    """Through all its points, with round ends and corners."""

    points: tuple[Point, ...]
    stroke: str
    stroke_width: float = 1


class Text(Struct, frozen=True):
    """One line, with `y` on its baseline."""

    x: float
    y: float
    text: str
    size: float
    fill: str
    bold: bool = False
    align: Literal["start", "middle", "end"] = "start"


class Figure(Struct, frozen=True, cache_hash=True):
    """A piece of many shapes, drawn from 0, 0. One that is kept and placed again costs little more than one shape."""

    shapes: tuple["Shape", ...]


class Placed(Struct, frozen=True):
    """A figure moved to the whole pixel nearest to `x`, `y`."""

    x: float
    y: float
    figure: Figure


Shape = Rect | Circle | Polygon | Line | Text | Placed


@dataclass(frozen=True, slots=True)
class Anchor:
    """An area of the board that stands for an answer, in its canonical text, so that the form can be clicked there."""

    answer: str
    x: float
    y: float
    width: float
    height: float
    verbs: tuple[str, ...] = ()
    """The only commands that it answers, where the same name stands in several places."""
    begins: tuple[str, ...] = ()
    """Where it stands for an action: the commands that touching it begins. Its answer is given once it is asked for."""


@dataclass(frozen=True, slots=True)
class Picture:
    width: int
    height: int
    background: str
    description: str
    """Stands in for the picture where it cannot be seen."""
    shapes: tuple[Shape, ...]
    anchors: tuple[Anchor, ...] = ()
    colours: frozenset[str] = frozenset()
    """All that the game's pictures may use. Given these, its PNGs share a palette, and so the rows that are alike."""


@lru_cache(maxsize=128)
def font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[bold], size)


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    measure = _remembered_width if len(text) <= _LONGEST_REMEMBERED else _width
    return measure(text, bold) * size / 100


def _width(text: str, bold: bool) -> float:
    return font(100, bold).getlength(text)


_LONGEST_REMEMBERED = 200
_remembered_width = lru_cache(maxsize=4096)(_width)


def fitted(text: str, width: float, size: float, *, bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    if text_width(text, size, bold=bold) <= width:
        return text
    while text and text_width(text + "…", size, bold=bold) > width:
        text = text[:-1]
    return text + "…"


def wrapped(text: str, width: float, size: float, *, bold: bool = False) -> list[str]:
    """The text as lines no wider than `width`, broken only between words."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold=bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Canvas:
    """A picture that grows downwards as it is drawn."""

    def __init__(
        self,
        width: int,
        background: str,
        margin: int = 16,
        *,
        heading_colour: str = "#222222",
        note_colour: str = "#666666",
        colours: frozenset[str] = frozenset(),
    ) -> None:
        self.y: float = 0
        """Where the next section begins."""
        self._width, self._background, self._margin = width, background, margin
        self._heading_colour, self._note_colour, self._colours = heading_colour, note_colour, colours
        self._shapes: list[Shape] = []
        self._anchors: list[Anchor] = []

    def add(self, *shapes: Shape) -> None:
        self._shapes += shapes

    def heading(self, title: str, note: str = "") -> None:
        """Begin a section: its title on the left, and on the right as much of the note as there is room for."""
        title, baseline = title.upper(), self.y + 32
        left, right = self._margin, self._width - self._margin
        self.add(Text(left, baseline, title, _HEADING_SIZE, self._heading_colour, bold=True))
        if note:
            room = right - left - text_width(title, _HEADING_SIZE, bold=True) - 20
            shortened = fitted(note, room, _NOTE_SIZE)
            self.add(Text(right, baseline, shortened, _NOTE_SIZE, self._note_colour, align="end"))
        self.y += 42

    def anchor(
        self, answer: str, x: float, y: float, width: float, height: float, *verbs: str, begins: tuple[str, ...] = ()
    ) -> None:
        self._anchors.append(Anchor(answer, x, y, width, height, verbs, begins))

    def picture(self, description: str = "") -> Picture:
        """Left without a description, it gets one from the game's panels."""
        height = round(self.y + self._margin)
        shapes, anchors = tuple(self._shapes), tuple(self._anchors)
        return Picture(self._width, height, self._background, description, shapes, anchors, self._colours)
