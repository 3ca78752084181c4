"""The action ring, unrolled into rows, and the prices of resources and floors."""

from collections.abc import Sequence

from games.grinivil.display import art
from games.grinivil.display.art import CARD, HEADING, INK, INNER, MARGIN, MUTED, RED, RIGHT, SHADE, SMALL, WHITE
from games.grinivil.display.badges import Badges, holder_of, markers_on
from games.grinivil.display.wording import has_red_time, is_early, next_costs, next_proceeds, time_words
from games.grinivil.rules import ring
from games.grinivil.rules.components import PINK_TILES
from games.grinivil.rules.goods import KINDS
from games.grinivil.rules.state import LAP
from games.grinivil.rules.view import View
from pbem.engine.drawing import Canvas, Polygon, Rect, Text, text_width

_COLUMNS = 3
_STEP, _GAP = INNER // _COLUMNS, 4
_WIDTH = _STEP - 10
_HEIGHT_TO_READ, _HEIGHT_TO_TOUCH = 54, 84

_EASILY_CONFUSED = ("sell", "sale")
_HINTS = {
    "market": "buy resources",
    "sell": "resources",
    "sale": "a house",
    "resident": "take or swap",
    "discount": "3 coins off",
    "build+": "3 coins extra",
    "works": "explore, pave 2c",
    "auction": "5 resources",
    "warehouse": "10 coins",
    "trees": "3 for 3 coins",
    "optimize": "free resource",
    "import": "3 cheap items",
    "trade": "force swaps",
    "replant": "trees, 1 VP",
    "crowdfund": "a building",
    "ecologist": "a tree a turn",
    "banker": "3 coins a turn",
    "merchant": "a resource a turn",
    "architect": "build with any",
    "builder": "build for 1 less",
    "engineer": "resources 3 off",
    "manager": "no time",
    "follower": "copy a rival",
}


def spaces_ahead(view: View) -> list[int]:
    """The nearest first. Start is 0, and the last lap ends there."""
    spaces = [(view.me.space + step) % LAP for step in range(1, LAP + 1)]
    if view.table.has_moved:
        return [view.me.space]
    return spaces[: spaces.index(0) + 1] if view.table.sudden_death else spaces


def draw_way_ahead(canvas: Canvas, view: View, badges: Badges) -> None:
    art.heading(canvas, "Ahead of you", "in each corner, its time" if is_early(view) else "")
    bill = f"pay {ring.lap_bill(view.me)} coins"
    draw_spaces(canvas, view, badges, spaces_ahead(view), f"{bill} to end" if view.table.sudden_death else bill)


def draw_ring(canvas: Canvas, view: View, badges: Badges) -> None:
    art.heading(canvas, "The ring", "in each corner, its time")
    draw_spaces(canvas, view, badges, range(LAP), "tax and wages", is_whole_ring=True)


def draw_spaces(
    canvas: Canvas, view: View, badges: Badges, spaces: Sequence[int], at_start: str, *, is_whole_ring: bool = False
) -> None:
    """The whole ring is on the seat's page, so it has the markers, and tiles that fit a finger."""
    height = _HEIGHT_TO_TOUCH if is_whole_ring else _HEIGHT_TO_READ
    for index, space in enumerate(spaces):
        row, column = divmod(index, _COLUMNS)
        x, y = MARGIN + column * _STEP, canvas.y + row * (height + _GAP)
        if space:
            hint, ink = _hint(view, badges, view.table.ring[space - 1]), MUTED
            _draw_tile(canvas, view, badges, space, x, y, height)
        else:
            hint, ink = at_start, WHITE
            _draw_step(canvas, x, y, height, HEADING)
            canvas.add(Text(x + 8, y + 23, "Start", SMALL, WHITE, True))
            canvas.anchor("start", x, y, _WIDTH, height, "finish", begins=("finish",))
        for place, badge in enumerate(markers_on(view, badges, space) if is_whole_ring else ()):
            canvas.add(*art.disc(x + 22 + 30 * place, y + height - 17, badge))
        if hint and text_width(hint, SMALL) < _WIDTH - 10:
            canvas.add(Text(x + 8, y + 46, hint, SMALL, ink))
    canvas.y += (height + _GAP) * ((len(spaces) + _COLUMNS - 1) // _COLUMNS)


def _hint(view: View, badges: Badges, tile: str) -> str:
    if holder := holder_of(view, badges, tile):
        return "yours" if holder.seat == view.seat else f"closed by {holder.letter}"
    if tile == "convert":
        return f"{view.table.die} coins a VP"
    is_unclear = tile in _EASILY_CONFUSED and not view.table.sudden_death  # the last lap's mails are the heaviest
    return _HINTS.get(tile, "") if is_early(view) or tile in PINK_TILES or is_unclear else ""


def _draw_step(canvas: Canvas, x: float, y: float, height: int, fill: str) -> None:
    middle = y + height // 2
    tip = ((x + _WIDTH - 1, middle - 9), (x + _WIDTH + 9, middle), (x + _WIDTH - 1, middle + 9))
    canvas.add(Rect(x, y, _WIDTH, height, fill), Polygon(tip, fill))


def _draw_tile(canvas: Canvas, view: View, badges: Badges, space: int, x: float, y: float, height: int) -> None:
    tile = view.table.ring[space - 1]
    holder = holder_of(view, badges, tile)
    fill = art.PINK if tile in PINK_TILES else CARD
    _draw_step(canvas, x, y, height, SHADE if holder else fill)
    canvas.add(Text(x + 8, y + 23, tile, SMALL, MUTED if holder else INK, bold=True))
    if (time := time_words(view, tile).replace(" or ", "–")) != "0":
        is_red, width = has_red_time(view, tile), round(text_width(time, SMALL)) + 12
        canvas.add(Rect(x + _WIDTH - width, y, width, 26, RED if is_red else SHADE))
        canvas.add(Text(x + _WIDTH - 6, y + 20, time, SMALL, WHITE if is_red else INK, is_red, "end"))
    verbs = ("take", "swap") if tile == "resident" else tuple(ring.actions_on(tile))
    canvas.anchor(tile, x, y, _WIDTH, height, "pass", "move", begins=verbs)
    canvas.anchor(f"at {tile}", x, y, _WIDTH, height, begins=verbs)


def draw_market(canvas: Canvas, view: View) -> None:
    art.heading(canvas, "Market", "next three prices" if is_early(view) else "")
    for kind, stock in enumerate(view.table.market):
        x, y = MARGIN + kind * _STEP, canvas.y
        canvas.add(Rect(x, y, _STEP - 6, 62, CARD), *art.resource(x + 22, y + 20, kind))
        canvas.add(Text(x + 44, y + 28, next_costs(view, kind) if stock else "sold out", 26, INK, bold=True))
        is_full = stock == len(view.config.sell_ladder)
        note = "full" if is_full else f"{stock} left, sells for {next_proceeds(view, kind)}"
        canvas.add(Text(x + 10, y + 54, note, SMALL, MUTED))
    canvas.y += 66


def draw_floor_costs(canvas: Canvas, view: View) -> None:
    art.heading(canvas, "Floors", "from the ground up" if is_early(view) else "")
    for name, floors in view.config.components.floors.items():
        y = canvas.y
        canvas.add(Rect(MARGIN, y, RIGHT - MARGIN - 6, 30, CARD), Rect(MARGIN, y, 84, 30, art.FILLS[name]))
        canvas.add(art.centred(MARGIN + 42, y + 15, name))
        for level, floor in enumerate(floors):
            x = MARGIN + 96 + 194 * level
            kinds = [kind for kind in KINDS for _ in range(floor.cost[kind])]
            step = min(26, 112 // len(kinds))
            for place, kind in enumerate(kinds):
                canvas.add(*art.resource(x + 14 + step * place, y + 15, kind, 21))
            canvas.add(Text(x + 8 + step * len(kinds), y + 22, f"{floor.vp} VP", SMALL, INK))
        canvas.y += 33
