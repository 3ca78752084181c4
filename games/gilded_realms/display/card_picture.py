"""Cards as players see them, and panels of short facts drawn as rows."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil

from games.gilded_realms.display import art
from games.gilded_realms.display.art import GOLD, INK, INNER, MARGIN, MUTED, NIGHT, PALE_GOLD, PAPER, SMALL, WHITE
from games.gilded_realms.rules.components import Side
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.log_words import abilities_text
from pbem.engine import Item, plain_text
from pbem.engine.drawing import Canvas, Rect, Shape, Text, text_width, wrapped

_GAP = 4
_IN_ROW = 6
_WIDTH = (INNER - _GAP * (_IN_ROW - 1)) // _IN_ROW
_FACE_HEIGHT = 58
_HEIGHT = 32 + 2 * _FACE_HEIGHT
_VERBS = ("build", "draft", "keep", "discard", "offer", "swap")
_FINGER = 86  # 44 px on a phone
_LINE = 27


def paragraph(canvas: Canvas, text: str, ink: str = INK) -> None:
    for line in wrapped(text, INNER, SMALL):
        canvas.add(Text(MARGIN, canvas.y + 21, line, SMALL, ink))
        canvas.y += _LINE


def _label_width(items: Sequence[Item]) -> int:
    return 22 + round(max(text_width(plain_text(item.label), SMALL, bold=True) for item in items))


def rows(canvas: Canvas, items: Sequence[Item]) -> None:
    indent = _label_width(items)
    texts: list[Shape] = []
    y = canvas.y + 4
    for item in items:
        texts.append(Text(MARGIN + 10, y + 21, plain_text(item.label), SMALL, NIGHT, bold=True))
        for line in wrapped(plain_text(item.words), INNER - indent - 8, SMALL):
            texts.append(Text(MARGIN + indent, y + 21, line, SMALL, INK))
            y += _LINE
    canvas.add(Rect(MARGIN, canvas.y, INNER, y + 6 - canvas.y, PAPER, radius=8), *texts)
    canvas.y = y + 6


def choice_rows(canvas: Canvas, items: Sequence[Item]) -> None:
    """Each in a box of its own, which a finger can hit. Its label is the answer that it gives."""
    indent = _label_width(items)
    for item in items:
        top, answer = canvas.y, plain_text(item.label)
        lines = wrapped(plain_text(item.words), INNER - indent - 8, SMALL)
        height = max(_FINGER, len(lines) * _LINE + 10)
        first = top + (height - len(lines) * _LINE) // 2 + 21
        canvas.add(Rect(MARGIN, top, INNER, height, PAPER, radius=8))
        canvas.add(Text(MARGIN + 10, first, answer, SMALL, NIGHT, bold=True))
        canvas.add(*(Text(MARGIN + indent, first + row * _LINE, line, SMALL, INK) for row, line in enumerate(lines)))
        canvas.anchor(answer, MARGIN, top, INNER, height)
        canvas.y += height + _GAP


def cards(canvas: Canvas, config: RealmsConfig, notes: Mapping[str, str], new: Collection[str] = ()) -> None:
    """Each card comes with a note. Under them stands what their starred sides do."""
    for index, (card, note) in enumerate(notes.items()):
        row, column = divmod(index, _IN_ROW)
        x, y = MARGIN + column * (_WIDTH + _GAP), canvas.y + row * (_HEIGHT + _GAP)
        canvas.add(Rect(x, y, _WIDTH, _HEIGHT, NIGHT, radius=10), Text(x + 7, y + 23, card, SMALL, PALE_GOLD, True))
        if card in new:
            canvas.add(Rect(x + _WIDTH - 54, y + 4, 50, 23, GOLD, radius=8))
            canvas.add(Text(x + _WIDTH - 29, y + 22, "new", SMALL, NIGHT, True, "middle"))
        elif text_width(f"{card} {note}", SMALL) < _WIDTH - 18:
            canvas.add(Text(x + _WIDTH - 8, y + 23, note, SMALL, WHITE, align="end"))
        _faces(canvas, config.sides_of(card), x, y + 30)
        canvas.anchor(card, x, y, _WIDTH, _HEIGHT, *_VERBS)
    canvas.y += ceil(len(notes) / _IN_ROW) * (_HEIGHT + _GAP) - _GAP + 4
    starred = {side.name: side.abilities for card in notes for side in config.sides_of(card) if side.abilities}
    for name, abilities in starred.items():
        paragraph(canvas, f"* {name}: {abilities_text(abilities)}", MUTED)


def _faces(canvas: Canvas, sides: Sequence[Side], x: float, y: float) -> None:
    each = 2 * _FACE_HEIGHT // len(sides)
    for index, side in enumerate(sides):
        top, (ink, ground) = y + index * each, art.tone(side)
        middle = top + each // 2
        name = f"{side.name}*" if side.abilities else side.name
        lines = wrapped(name, _WIDTH - 4, SMALL) if len(sides) == 1 else [name]
        canvas.add(Rect(x + 2, top, _WIDTH - 4, each - 2, ground, radius=7))
        for above, line in enumerate(reversed(lines)):
            canvas.add(Text(x + _WIDTH // 2, middle - 7 - 24 * above, line, SMALL, INK, align="middle"))
        canvas.add(Text(x + 7, middle + 19, art.WAITS[side.slot - 1], SMALL, ink))
        canvas.add(*art.side_emblems(side, x + _WIDTH - 32, middle + 12, 11))
