"""The sheet that the board is drawn on."""

from games.tenby.icons import MUTED, NAVY, SAND, SMALL
from pbem.engine.drawing import Canvas, Text, fitted, text_width

WIDTH = 720
MARGIN = 16
INNER = WIDTH - 2 * MARGIN


class Sheet(Canvas):
    def __init__(self) -> None:
        super().__init__(WIDTH, SAND, MARGIN)

    def heading(self, title: str, note: str = "") -> None:
        room = INNER - text_width(title.upper(), 22, bold=True) - 20
        self.add(Text(MARGIN, self.y + 32, title.upper(), 22, NAVY, bold=True))
        self.add(Text(WIDTH - MARGIN, self.y + 32, fitted(note, room, SMALL), SMALL, MUTED, align="end"))
        self.y += 42
