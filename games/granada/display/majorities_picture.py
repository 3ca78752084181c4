"""The picture's table of majorities: a row for each owner, and a column for each type of building."""

from collections.abc import Sequence

from games.granada.display import art
from games.granada.display.art import BRICK, GOLD, INK, INNER, MARGIN, MUTED, PALE_GOLD, RULE, SMALL, WIDTH
from games.granada.display.prospects import place_in
from games.granada.display.wording import PAYOUTS
from games.granada.rules.components import BUILDING_TYPES, TYPE_CODES, BuildingType
from games.granada.rules.scoring import Holding, rankings, type_value
from games.granada.rules.state import FINAL_SCORING
from games.granada.rules.view import View
from pbem.engine import ordinal, short_names
from pbem.engine.drawing import Canvas, Circle, Line, Rect, Shape, Text

_HEAD = 70
_ROW = 40
_COLUMN = 60
_LEFT = WIDTH - MARGIN - 4 - _COLUMN * len(BUILDING_TYPES)


def draw_majorities(canvas: Canvas, view: View, names: Sequence[str], earlier: View | None) -> None:
    canvas.heading(
        "Majorities", "star: 1st  ·  ring: 2nd  ·  tie: dearest tile" + ("  ·  arrow: grew" if earlier else "")
    )
    short = short_names(names)
    labels: dict[int | None, str] = {seat: "You" if seat == view.seat else short[seat] for seat in view.turn_order}
    if view.config.has_dirk:
        labels[None] = "Dirk"
    tops = {owner: canvas.y + _HEAD + _ROW * row for row, owner in enumerate(labels)}
    foot = canvas.y + _HEAD + _ROW * len(labels)
    totals = {"All built: N": [str(type_value(ranking)) for ranking in rankings(view).values()]}
    if view.seat is not None:
        places = [place_in(ranking, view.seat) for ranking in rankings(view).values()]
        totals["Your place"] = [ordinal(place) if place else "–" for place in places]
    height = _HEAD + _ROW * (len(labels) + len(totals))
    canvas.add(art.frame(MARGIN, canvas.y, INNER, height))
    for owner, y in tops.items():
        if owner is not None and owner == view.seat:
            canvas.add(Rect(MARGIN + 1, y, INNER - 2, _ROW, PALE_GOLD))
        canvas.add(_rule(y, RULE), Text(MARGIN + 10, y + 28, labels[owner], SMALL, INK, bold=True))
    before = rankings(earlier or view)
    for index, (kind, ranking) in enumerate(rankings(view).items()):
        _column(canvas, kind, ranking, before[kind], _middle_of(index), tops)
    canvas.add(_rule(foot, MUTED))
    for row, (label, cells) in enumerate(totals.items()):
        y = foot + _ROW * row + 27
        canvas.add(Text(MARGIN + 10, y, label, SMALL, MUTED))
        for index, cell in enumerate(cells):
            canvas.add(Text(_middle_of(index), y, cell, SMALL, INK, bold=cell == "1st", align="middle"))
    canvas.y += height
    if view.phase != "over":
        number = view.next_scoring
        when = ", when the bag runs out" if number == FINAL_SCORING else " of 3, hidden in the money deck"
        art.key(canvas, f"Scoring {number}{when}, pays {PAYOUTS[number]}.")


def _middle_of(column: int) -> float:
    return _LEFT + _COLUMN * (column + 0.5)


def _rule(y: float, colour: str) -> Shape:
    return Line(((MARGIN, y), (WIDTH - MARGIN, y)), colour)


def _column(
    canvas: Canvas,
    kind: BuildingType,
    ranking: Sequence[Holding],
    before: Sequence[Holding],
    x: float,
    tops: dict[int | None, float],
) -> None:
    light, dark = art.TYPE_COLOURS[kind]
    canvas.add(Rect(x - 27, canvas.y + 6, 54, 59, light, radius=6), *art.emblem(kind, x, canvas.y + 25, 28))
    canvas.add(Text(x, canvas.y + 60, TYPE_CODES[kind], SMALL, dark, bold=True, align="middle"))
    counts_before = {holding.seat: holding.buildings for holding in before}
    for place, holding in enumerate(ranking, 1):
        y = tops[holding.seat] + _ROW / 2
        if place == 1:
            canvas.add(art.star(x, y, 19, GOLD))
        elif place == 2:
            canvas.add(Circle(x, y, 15, None, MUTED, 1.5))
        canvas.add(Text(x, y + 7, str(holding.buildings), SMALL, INK, bold=place == 1, align="middle"))
        if holding.buildings > counts_before.get(holding.seat, 0):
            canvas.add(*art.up_arrow(x + 25, y, BRICK))
