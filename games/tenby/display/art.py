"""The picture's measures and colours."""

from games.tenby.rules.components import Symbol
from pbem.engine.drawing import Canvas

WIDTH = 720
MARGIN = 8
INNER = WIDTH - 2 * MARGIN

SAND = "#f6ecd4"
PAPER = "#fffdf6"
RULE = "#d9c9a3"
INK = "#22303c"
MUTED = "#5d6670"
WHITE = "#ffffff"
NAVY = "#17456b"
SKY = "#d6edf8"
SEA = "#3b9cc9"
WOOD = "#96602f"
STONE = "#6f747c"
SLATE = "#566173"
RED = "#d6402f"
GOLD = "#f5bd2f"
PALE_GOLD = "#fdf0bd"
GREEN = "#1d7545"
ROOF_TILE = "#a4533c"
BRICK = "#b5482a"
BOARDS = "#d9a45f"
BORDER = "#a89a78"
CLOUD = "#7fa9cc"
TEAL = "#17807a"
ROSE = "#e0337a"
VIOLET = "#6b4aa8"
ORANGE = "#e06a1b"

SMALL = 22  # the least text size that can be read on a phone

PAINT = {
    "blue": "#7db7f0",
    "green": "#8fd492",
    "purple": "#bf9fe8",
    "pink": "#f9a3bd",
    "yellow": "#fadf63",
    "grey": "#c6c8cc",
    "white": WHITE,
}
SYMBOL_COLOURS: dict[Symbol, str] = {
    "terrace": "#a83d78",
    "pier": "#1f7aa8",
    "landmark": "#9a6a00",
    "resident": GREEN,
    "ring": "#b8371f",
}
_COLOURS = frozenset(
    {SAND, PAPER, RULE, INK, MUTED, WHITE, NAVY, SKY, SEA, WOOD, STONE, SLATE, RED, GOLD, PALE_GOLD, GREEN}
    | {ROOF_TILE, BRICK, BOARDS, BORDER, CLOUD, TEAL, ROSE, VIOLET, ORANGE, *PAINT.values(), *SYMBOL_COLOURS.values()}
)


def blank_canvas() -> Canvas:
    return Canvas(WIDTH, SAND, MARGIN, heading_colour=NAVY, note_colour=MUTED, colours=_COLOURS)
