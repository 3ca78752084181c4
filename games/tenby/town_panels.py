"""Towns: the reader's in large cards, a row to a street, and the others in compact ones."""

from games.tenby.card_art import COMPACT, LARGE, town_card
from games.tenby.facts import SeatFacts, StreetFacts
from games.tenby.icons import GREEN, INK, MUTED, NAVY, PAPER, RULE, SMALL, STONE, WHITE, WOOD, icon
from games.tenby.sheet import INNER, MARGIN, WIDTH, Sheet
from games.tenby.wording import counted
from pbem.engine.drawing import Polygon, Rect, Text, fitted, text_width

_END = 20  # the room beside a street for the mark of an open end
_LARGE_A_ROW = int((INNER - 2 * _END) // LARGE.width)
_COMPACT_A_ROW = int(INNER // COMPACT.width)
_BETWEEN_STREETS = 19
_BETWEEN_ROWS = 8


def draw_large(sheet: Sheet, seat: SeatFacts, *, is_playing: bool) -> None:
    _nameplate(sheet, seat, "Your town" if seat.is_reader else seat.name)
    for street in seat.streets:
        _street_heading(sheet, street)
        for first in range(0, len(street.cards), _LARGE_A_ROW):
            _large_row(sheet, street, first)
        _totals(sheet, street)
    if is_playing:
        _new_street(sheet)


def _nameplate(sheet: Sheet, seat: SeatFacts, title: str) -> None:
    top = sheet.y + 16
    note = f"{seat.summary}  ·  {counted(seat.score.total, 'point')}"
    room = INNER - 36 - text_width(note, 22)
    sheet.add(Rect(MARGIN, top, INNER, 38, NAVY, radius=8))
    sheet.add(Text(MARGIN + 12, top + 27, fitted(title, room, 24, bold=True), 24, WHITE, bold=True))
    sheet.add(Text(WIDTH - MARGIN - 12, top + 27, note, 22, WHITE, align="end"))
    sheet.y = top + 44


def _street_heading(sheet: Sheet, street: StreetFacts) -> None:
    baseline, title = sheet.y + 24, f"Street {street.name}"
    state = street.ends + (f"  ·  landmark {street.landmark}" if street.landmark else "")
    sheet.add(Text(MARGIN, baseline, title, 22, INK, bold=True))
    left = MARGIN + text_width(title, 22, bold=True) + 12
    sheet.add(Text(left, baseline, state, SMALL, GREEN if street.is_complete else MUTED, bold=street.is_complete))
    sheet.add(Text(WIDTH - MARGIN, baseline, counted(street.points, "point"), 22, NAVY, True, "end"))
    sheet.y += 32


def _large_row(sheet: Sheet, street: StreetFacts, first: int) -> None:
    row, top, half = street.cards[first : first + _LARGE_A_ROW], sheet.y, LARGE.width / 2
    height = LARGE.height([shown.card for shown in row])
    for index, shown in enumerate(row):
        x = MARGIN + _END + index * LARGE.width
        sheet.add(*town_card(shown, x, top, LARGE, height))
        sheet.anchor(shown.card.id, x, top, LARGE.width, height)
        sheet.anchor(f"before {shown.card.id}", x, top, half, height)
        sheet.anchor(f"after {shown.card.id}", x + half, top, half, height)
    right = MARGIN + _END + len(row) * LARGE.width
    if first:
        _continues(sheet, MARGIN + 4, top + LARGE.scene / 2)
    else:
        _open_end(sheet, row[0].card.left, MARGIN)
        sheet.anchor(f"left of {street.name}", MARGIN, top, _END + half, height)
    if first + len(row) < len(street.cards):
        _continues(sheet, right + 4, top + LARGE.scene / 2)
    else:
        _open_end(sheet, row[-1].card.right, right + 2)
        sheet.anchor(f"right of {street.name}", right - half, top, _END + half, height)
    sheet.y += height + 6


def _open_end(sheet: Sheet, edge: str, x: float) -> None:
    if edge != "sea":
        top = sheet.y + LARGE.scene - 60
        sheet.add(Rect(x, top, _END - 2, 60, STONE if edge == "terrace" else WOOD, radius=5))
        for line, mark in enumerate(("+", edge[0].upper())):
            sheet.add(Text(x + _END / 2 - 1, top + 25 + 24 * line, mark, SMALL, WHITE, True, "middle"))


def _continues(sheet: Sheet, x: float, y: float) -> None:
    sheet.add(Polygon(((x, y - 10), (x + 12, y), (x, y + 10)), MUTED))


def _totals(sheet: Sheet, street: StreetFacts) -> None:
    if len(street.cards) == 1:
        return
    sheet.add(Text(MARGIN + _END, sheet.y + 19, "in all", SMALL, MUTED))
    x = MARGIN + _END + 54.0
    for feature, total in street.totals.items():
        digits = text_width(str(total), SMALL, bold=True)
        sheet.add(Text(x, sheet.y + 19, str(total), SMALL, INK, bold=True))
        sheet.add(*icon(feature, x + digits + 13, sheet.y + 12, 21))
        x += digits + 38
    sheet.y += 28


def _new_street(sheet: Sheet) -> None:
    top = sheet.y + 8
    sheet.add(Rect(MARGIN, top, INNER, 40, PAPER, RULE, 1.5, radius=8))
    sheet.add(Text(WIDTH / 2, top + 27, "Any card can start a new street", SMALL, MUTED, align="middle"))
    sheet.anchor("new", MARGIN, top, INNER, 40)
    sheet.anchor("new sea left", MARGIN, top, INNER / 2, 40)
    sheet.anchor("new sea right", WIDTH / 2, top, INNER / 2, 40)
    sheet.y = top + 40


def draw_compact(sheet: Sheet, seat: SeatFacts) -> None:
    """Each street goes in the first row with room for it. A long one runs over several rows."""
    _nameplate(sheet, seat, seat.name)
    height = COMPACT.height([shown.card for street in seat.streets for shown in street.cards])
    free_from: list[float] = []
    for street in seat.streets:
        last_start = WIDTH - MARGIN - len(street.cards) * COMPACT.width
        row = next((row for row, x in enumerate(free_from) if x <= last_start), len(free_from))
        for first in range(0, len(street.cards), _COMPACT_A_ROW):
            if row == len(free_from):
                free_from.append(MARGIN)
            x, y = free_from[row], sheet.y + row * (height + _BETWEEN_ROWS)
            if first:
                _continues(sheet, x - 14, y + COMPACT.scene / 2)
            for shown in street.cards[first : first + _COMPACT_A_ROW]:
                sheet.add(*town_card(shown, x, y, COMPACT, height))
                x += COMPACT.width
            if first + _COMPACT_A_ROW < len(street.cards):
                _continues(sheet, x + 3, y + COMPACT.scene / 2)
            free_from[row] = x + _BETWEEN_STREETS
            row += 1
    sheet.y += len(free_from) * (height + _BETWEEN_ROWS) - _BETWEEN_ROWS
