"""A picture that grows downwards as it is drawn."""

from games.granada.art import BRICK, MUTED, SAND, SMALL
from pbem.engine.drawing import Anchor, Picture, Shape, Text

WIDTH = 720
MARGIN = 16
INNER = WIDTH - 2 * MARGIN


class Canvas:
    def __init__(self) -> None:
        self.y: float = 0
        """Where the next section begins."""
        self._shapes: list[Shape] = []
        self._anchors: list[Anchor] = []

    def add(self, *shapes: Shape) -> None:
        self._shapes += shapes

    def anchor(self, answer: str, x: float, y: float, width: float, height: float, *verbs: str) -> None:
        self._anchors.append(Anchor(answer, x, y, width, height, verbs))

    def heading(self, title: str, note: str = "") -> None:
        self.add(Text(MARGIN, self.y + 32, title.upper(), 22, BRICK, bold=True))
        if note:
            self.add(Text(WIDTH - MARGIN, self.y + 32, note, SMALL, MUTED, align="end"))
        self.y += 42

    def picture(self, description: str) -> Picture:
        return Picture(WIDTH, round(self.y + MARGIN), SAND, description, tuple(self._shapes), tuple(self._anchors))
