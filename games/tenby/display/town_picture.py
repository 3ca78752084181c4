"""A town, street by street, and its residents."""

from collections.abc import Collection, Sequence

from games.tenby.display import wording
from games.tenby.display.art import GREEN, INK, INNER, MARGIN, MUTED, NAVY, PAPER, SEA, SMALL, STONE, WHITE, WIDTH, WOOD
from games.tenby.display.card_art import CARD_WIDTH, NARROW_WIDTH, SCENE, STRIP, badge, face, height_of, narrow_face
from games.tenby.display.icon_art import icon
from games.tenby.orders.labels import steps
from games.tenby.rules import points
from games.tenby.rules.components import Card, Edge, Resident
from games.tenby.rules.streets import Street, Town, is_complete
from games.tenby.rules.view import Neighbour
from pbem.engine import counted
from pbem.engine.drawing import Canvas, Placed, Polygon, Rect, Text, fitted, text_width

_END = 22  # the room beside a street for the mark of its end
_ROW = INNER - 2 * _END
_COLUMN = INNER // 2 - 8
_MOST_SHOWN_WHOLE = 8


def every_card(town: Town) -> set[str]:
    return {card.id for street in town for card in street}


def cards_in_play(town: Town) -> set[str]:
    """Those that a new card could stand near, or score for. A small town is shown whole."""
    if len(every_card(town)) <= _MOST_SHOWN_WHOLE:
        return every_card(town)
    cards: list[Card] = []
    for street in town:
        if street[0].left != "sea":
            cards += street[: points.LONGEST_RANGE]
        if street[-1].right != "sea":
            cards += street[-points.LONGEST_RANGE :]
        if not is_complete(street):
            cards += [card for card in street if card.is_landmark]
    return {card.id for card in cards}


def nameplate(canvas: Canvas, title: str, note: str, *, has_new: bool = False) -> None:
    top, right = canvas.y + 14, WIDTH - MARGIN - 12
    note_width = round(text_width(note, SMALL))
    canvas.add(Rect(MARGIN, top, INNER, 38, NAVY))
    canvas.add(Text(MARGIN + 12, top + 27, fitted(title, INNER - 60 - note_width, 24, bold=True), 24, WHITE, bold=True))
    canvas.add(Text(right, top + 27, note, SMALL, WHITE, align="end"))
    if has_new:
        canvas.add(*icon("new", right - note_width - 18, top + 19, 26))
    canvas.y = top + 40


def streets(canvas: Canvas, player: Neighbour, whole: Collection[str], new: Collection[str] = ()) -> None:
    """Cards that are not among `whole` are drawn narrow. Short streets come last, two to a row."""
    short = [cards for cards in player.town if sum(_widths(cards, whole)) + 2 * _END <= _COLUMN]
    for cards in player.town:
        if cards not in short:
            street(canvas, cards, player.name_of(cards), whole, new)
    for first in range(0, len(short), 2):
        top = bottom = canvas.y
        for left, cards in zip((MARGIN, WIDTH - MARGIN - _COLUMN), short[first : first + 2], strict=False):
            canvas.y = top
            street(canvas, cards, player.name_of(cards), whole, new, left)
            bottom = max(bottom, canvas.y)
        canvas.y = bottom


def street(
    canvas: Canvas, cards: Street, name: str, whole: Collection[str], new: Collection[str] = (), left: int = MARGIN
) -> None:
    baseline, title = canvas.y + 26, f"Street {name}"
    total = counted(points.street_points(cards), "point")
    note, colour = (f"{total}, complete", GREEN) if is_complete(cards) else (total, NAVY)
    canvas.add(Text(left, baseline, title, SMALL, INK, bold=True))
    canvas.add(Text(left + text_width(title, SMALL, bold=True) + 12, baseline, note, SMALL, colour))
    canvas.y += 34
    widths = _widths(cards, whole)
    for row in _rows(widths):
        _row(canvas, cards, name, {index: widths[index] for index in row}, new, left)


def _widths(cards: Street, whole: Collection[str]) -> list[int]:
    return [CARD_WIDTH if card.id in whole else NARROW_WIDTH for card in cards]


def _rows(widths: Sequence[int]) -> list[list[int]]:
    rows: list[list[int]] = [[]]
    for index, width in enumerate(widths):
        if sum(widths[other] for other in rows[-1]) + width > _ROW:
            rows.append([])
        rows[-1].append(index)
    return rows


def _row(canvas: Canvas, cards: Street, name: str, widths: dict[int, int], new: Collection[str], left: int) -> None:
    top, x, half = canvas.y, left + _END, CARD_WIDTH // 2
    whole = [cards[index] for index, width in widths.items() if width == CARD_WIDTH]
    height = height_of(whole) if whole else SCENE + STRIP
    for index, width in widths.items():
        card, score = cards[index], str(points.card_points(cards, index))
        if width == NARROW_WIDTH:
            canvas.add(Placed(x, top, narrow_face(card, height)))
            canvas.add(Text(x + width // 2, top + SCENE + 21, score, SMALL, NAVY, True, "middle"))
        else:
            canvas.add(Placed(x, top, face(card, height)), *badge(score, NAVY, x + width, top))
        if card.id in new:
            canvas.add(*icon("new", x + 15, top + 39, 26))
        canvas.anchor(card.id, x, top, width, height)
        canvas.anchor(f"before {card.id}", x, top, width / 2, height)
        canvas.anchor(f"after {card.id}", x + width / 2, top, width / 2, height)
        x += width
    if 0 in widths:
        _street_end(canvas, cards[0].left, left)
        canvas.anchor(f"left of {name}", left, top, _END + half, height)
    else:
        _continues(canvas, left + 5)
    if len(cards) - 1 in widths:
        _street_end(canvas, cards[-1].right, x)
        canvas.anchor(f"right of {name}", x - half, top, _END + half, height)
    else:
        _continues(canvas, x + 5)
    canvas.y += height + 4


def _street_end(canvas: Canvas, edge: Edge, x: float) -> None:
    top = canvas.y + SCENE - 62
    if edge == "sea":
        canvas.add(Rect(x, top + 24, _END, 38, SEA), *icon("sea", x + _END // 2, top + 43, 20))
        return
    canvas.add(Rect(x, top, _END, 62, STONE if edge == "terrace" else WOOD))
    for line, mark in enumerate(("+", edge[0].upper())):
        canvas.add(Text(x + _END / 2, top + 26 + 24 * line, mark, SMALL, WHITE, True, "middle"))


def _continues(canvas: Canvas, x: float) -> None:
    y = canvas.y + SCENE - 30
    canvas.add(Polygon(((x, y - 12), (x + 12, y), (x, y + 12)), MUTED))


def new_street(canvas: Canvas) -> None:
    top = canvas.y + 8
    canvas.add(Rect(MARGIN, top, INNER, 40, PAPER))
    canvas.add(Text(WIDTH / 2, top + 27, "Any card can start a new street", SMALL, MUTED, align="middle"))
    canvas.anchor("new", MARGIN, top, INNER, 40)
    canvas.anchor("new sea left", MARGIN, top, INNER / 2, 40)
    canvas.anchor("new sea right", WIDTH / 2, top, INNER / 2, 40)
    canvas.y = top + 40


def resident_card(canvas: Canvas, resident: Resident, town: Town, ground: str = PAPER) -> None:
    """With what it is worth in the town, if there is one."""
    top, left = canvas.y, MARGIN + 52
    title = f"{resident.id} {resident.name}"
    canvas.add(Rect(MARGIN, top, INNER, 86, ground), *icon(resident.item, MARGIN + 26, top + 43, 36))
    canvas.add(Text(left, top + 25, title, SMALL, INK, bold=True))
    for line, text in enumerate((wording.resident_wish(resident), wording.resident_pay(resident))):
        canvas.add(Text(left, top + 51 + 26 * line, fitted(text, INNER - 60, SMALL), SMALL, INK))
    if town:
        canvas.add(Text(WIDTH - MARGIN - 48, top + 25, f"you have {_most(resident, town)}", SMALL, MUTED, align="end"))
        canvas.add(*badge(str(points.resident_points(resident, town)), NAVY, WIDTH - MARGIN - 4, top + 4))
    canvas.anchor(resident.id, MARGIN, top, INNER, 86)
    canvas.y += 90


def resident_row(canvas: Canvas, resident: Resident, town: Town) -> None:
    """One line, for a resident whose card the reader has already seen."""
    top, baseline = canvas.y, canvas.y + 25
    scope = "" if resident.scope == "single street" else " a street"
    wish = f"{steps(resident.at_least)} {wording.wanted_items(resident)}{scope}: have {_most(resident, town)}"
    pay = f"{steps(resident.incomplete)} or {steps(resident.complete)}"
    canvas.add(Rect(MARGIN, top, INNER, 36, PAPER), *icon(resident.item, MARGIN + 20, top + 18, 26))
    canvas.add(Text(MARGIN + 42, baseline, fitted(wish, INNER - 104 - text_width(pay, SMALL), SMALL), SMALL, INK))
    canvas.add(Text(WIDTH - MARGIN - 50, baseline, pay, SMALL, MUTED, align="end"))
    canvas.add(*badge(str(points.resident_points(resident, town)), NAVY, WIDTH - MARGIN - 4, top + 5))
    canvas.y += 39


def _most(resident: Resident, town: Town) -> int:
    return max(points.count(resident.item, cards) for cards in town)
