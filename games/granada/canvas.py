"""The sheet that the board is drawn on."""

from games.granada.art import BRICK, MUTED, SAND, SMALL
from pbem.engine import drawing
from pbem.engine.drawing import Text

WIDTH = 720
MARGIN = 16
INNER = WIDTH - 2 * MARGIN


class Canvas(drawing.Canvas):
    def __init__(self) -> None:
        super().__init__(WIDTH, SAND, MARGIN)

    def heading(self, title: str, note: str = "") -> None:
        self.add(Text(MARGIN, self.y + 32, title.upper(), 22, BRICK, bold=True))
        if note:
            self.add(Text(WIDTH - MARGIN, self.y + 32, note, SMALL, MUTED, align="end"))
        self.y += 42
