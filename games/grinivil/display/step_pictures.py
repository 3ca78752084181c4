"""The small pictures of the sealed steps: an auction, a crowdfunding and the start of sudden death."""

from collections.abc import Sequence

from games.grinivil.display import art, ring_picture
from games.grinivil.display.art import CARD, INK, INNER, MARGIN, MUTED, SMALL, WHITE, centred
from games.grinivil.display.badges import Badges
from games.grinivil.display.wording import crowdfunding_facts, lot_facts
from games.grinivil.rules import ring
from games.grinivil.rules.components import HEIGHTS, TYPE_OF, building_name
from games.grinivil.rules.goods import KIND_NAMES, KINDS, Goods
from games.grinivil.rules.sealed_bids import AUCTION_VP
from games.grinivil.rules.state import LAP
from games.grinivil.rules.view import View
from pbem.engine import ordinal
from pbem.engine.drawing import Canvas, Circle, Polygon, Rect, Text

_CRATE = INNER // 6
_FLOOR = 56


def draw_lot(canvas: Canvas, lot: Goods) -> None:
    top, kinds = canvas.y, [kind for kind in KINDS for _ in range(lot[kind])]
    canvas.add(Rect(MARGIN, top, INNER, 140, CARD))
    for index, kind in enumerate(kinds):
        x = MARGIN + _CRATE * index + _CRATE // 2
        canvas.add(*art.resource(x, top + 56, kind, 72), centred(x, top + 116, KIND_NAMES[kind]))
    x = MARGIN + _CRATE * len(kinds) + _CRATE // 2
    canvas.add(Circle(x, top + 56, 40, art.HEADING), centred(x, top + 56, f"+{AUCTION_VP}", 40, WHITE))
    canvas.add(centred(x, top + 116, "VP"))
    canvas.y += 146


def draw_auction(canvas: Canvas, view: View) -> None:
    art.heading(canvas, "Up for auction", "only the highest bid is paid")
    draw_lot(canvas, view.table.lot)
    for fact in lot_facts(view):
        art.paragraph(canvas, fact)


def draw_crowdfunding(canvas: Canvas, view: View) -> None:
    assert view.table.project is not None
    site, kind = view.table.project
    art.heading(canvas, f"A {building_name(kind)} at {site}", "you pay only if you place a block")
    height, top, colour = HEIGHTS[TYPE_OF[kind]], canvas.y + 56, art.FILLS[TYPE_OF[kind]]
    canvas.add(Rect(MARGIN, canvas.y, INNER, _FLOOR * height + 72, CARD))
    canvas.add(Polygon(((36, top - 2), (136, top - 44), (236, top - 2)), art.BARK))
    for level in range(height):
        y = top + _FLOOR * (height - 1 - level)
        canvas.add(Rect(50, y, 172, _FLOOR - 3, colour), *(Rect(x, y + 13, 28, 26, WHITE) for x in (72, 122, 172)))
        canvas.add(Text(256, y + 24, f"{ordinal(level + 1)} offer" if level else "Highest offer", 24, INK, bold=True))
        if level and view.config.has_municipality:
            canvas.add(Text(256, y + 47, "if it matches the town's; else the town", SMALL, MUTED))
    canvas.y += _FLOOR * height + 78
    for fact in crowdfunding_facts(view):
        art.paragraph(canvas, fact)


def draw_sudden_death(canvas: Canvas, view: View, badges: Badges) -> None:
    here = view.me.space
    art.heading(canvas, f"Jump: all {LAP - 1} tiles again", "no tax or wages for the jump")
    _draw_lap(canvas, badges, view.own_seat, range(1, LAP))
    art.heading(
        canvas, f"Stay: {ring.steps_to_start(view.me) - 1} of them are left", "finish sooner, then 5 coins a round"
    )
    _draw_lap(canvas, badges, view.own_seat, range(here + 1, LAP))
    ring_picture.draw_spaces(canvas, view, badges, [*range(here + 1, LAP), 0], "your game ends")


def _draw_lap(canvas: Canvas, badges: Badges, seat: int, ahead: Sequence[int]) -> None:
    step, y = INNER // LAP, canvas.y
    for space in range(LAP):
        x = MARGIN + step * space
        canvas.add(
            Rect(x, y + 2, step - 3, 36, art.HEADING) if space in ahead else Rect(x, y + 16, step - 3, 8, art.SHADE)
        )
    canvas.add(*art.disc(MARGIN + step * (LAP - 1 - len(ahead)) + 15, y + 20, badges[seat]))
    canvas.y += 48
