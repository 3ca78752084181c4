"""The reader's tiles that are not in their city: those just bought, and the reserve. Each says where it fits."""

from collections.abc import Sequence
from math import ceil

from games.granada.display import art
from games.granada.display.art import GOLD, INK, INNER, MARGIN, MUTED, PAPER, SMALL
from games.granada.display.prospects import Prospects
from games.granada.display.wording import where_it_fits
from games.granada.rules.city import Cell
from games.granada.rules.money import FLIP_FEE, flip_fee
from games.granada.rules.rebuilding import reserve_sites
from games.granada.rules.view import View
from pbem.engine.drawing import Canvas, Rect, Text, text_width

_GAP = 10
_NEW_TILE = 112
_RESERVE_TILE = 72


def draw_unplaced(canvas: Canvas, view: View) -> None:
    if not view.me.unplaced:
        return
    canvas.heading("To place", "with your place, and what it adds to the last scoring")
    flip_terms = f"Flipped, for {FLIP_FEE}" if flip_fee(view.hand) else "Flip: reserve only"
    for tile in view.me.unplaced:
        top = canvas.y
        canvas.add(Rect(MARGIN, top, INNER, _NEW_TILE + 62, PAPER, GOLD, 3, radius=10))
        faces = ((tile, "As it is"), (tile.flipped(), flip_terms))
        for index, (side, label) in enumerate(faces):
            x = MARGIN + 16 + index * INNER / 2
            canvas.add(*art.lone_tile(side, x, top + 14, _NEW_TILE))
            canvas.add(Text(x + _NEW_TILE + 18, top + 60, label, 24, MUTED))
            canvas.add(Text(x + _NEW_TILE + 18, top + 94, str(Prospects(view).of(side.face)), 28, INK, bold=True))
        canvas.anchor(tile.id, MARGIN, top, INNER, _NEW_TILE + 62)
        sites = _as_many_as_fit(view.sites_for(tile), INNER - 32)
        canvas.add(Text(MARGIN + 16, top + _NEW_TILE + 48, sites, SMALL, INK))
        canvas.y += _NEW_TILE + 62 + _GAP
    canvas.y -= _GAP


def draw_reserve(canvas: Canvas, view: View) -> None:
    if not view.me.reserve:
        return
    canvas.heading("Your reserve", "building one takes an action")
    width, height = (INNER - _GAP) / 2, _RESERVE_TILE + 20
    for index, tile in enumerate(view.me.reserve):
        row, column = divmod(index, 2)
        x, top = MARGIN + column * (width + _GAP), canvas.y + row * (height + _GAP)
        canvas.add(art.frame(x, top, width, height))
        canvas.add(*art.lone_tile(tile, x + 10, top + 10, _RESERVE_TILE))
        canvas.anchor(tile.id, x, top, width, height)
        sites = _as_many_as_fit(reserve_sites(view, tile), width - height - 8)
        title = f"{tile.face.type.title()}: {Prospects(view).of(tile.face)}"
        canvas.add(Text(x + height + 2, top + 39, title, SMALL, INK, bold=True))
        canvas.add(Text(x + height + 2, top + 68, "Bought this turn" if tile.id in view.bought else sites, SMALL, INK))
    canvas.y += ceil(len(view.me.reserve) / 2) * (height + _GAP) - _GAP


def _as_many_as_fit(cells: Sequence[Cell], width: float) -> str:
    words, shown = where_it_fits(cells), len(cells)
    while shown > 1 and text_width(words, SMALL) > width:
        shown -= 1
        words = f"{where_it_fits(cells[:shown])}, {len(cells) - shown} more"
    return words
