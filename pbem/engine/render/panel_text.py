"""Panels as the text part of a mail, and as the description of a picture."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import assert_never

from pbem.engine.contract.panels import Block, Grid, Item, Items, Note, Panel, Table, Words, plain_text
from pbem.engine.contract.vocabulary import split_words
from pbem.engine.render.grids import Strip, strips_of
from pbem.engine.render.wrapping import WIDTH, wrapped_lines

_INDENT = "  "
_WIDEST_LABEL_COLUMN = 16
_INSIDE_SQUARE = 6  # characters between a square's edges
_GRID_MARGIN = 4
_NOTE_OPENINGS = {"plain": "", "aside": "", "tip": "Tip: ", "warning": "! "}

_words_in = lru_cache(maxsize=1024)(split_words)


def to_text(panels: Iterable[Panel], verbs: Collection[str]) -> str:
    """No line can be played by being quoted in a reply, where an order begins with one of the `verbs`."""
    lines: list[str] = []
    for panel in panels:
        if panel.title and panel.blocks:
            lines += _wrapped(f"== {panel.title} ==", "")
        for block in panel.blocks:
            lines += [*_lines_of(block), ""]
    return "\n".join(_unplayable(line.rstrip(), verbs) for line in lines)


def _unplayable(line: str, verbs: Collection[str]) -> str:
    """An order may stand at the start of a line, or after a semicolon."""

    def begins_with_verb(text: str) -> bool:
        for typed in text.lstrip(" -+•·").split():
            if words := _words_in(typed):
                return words[0].strip(".!") in verbs
        return False

    first, *others = line.split(";")
    if begins_with_verb(first):
        indent = len(first) - len(first.lstrip())
        first = "| ".rjust(indent) + first.lstrip()
    return first + "".join(f",{other}" if begins_with_verb(other) else f";{other}" for other in others)


def _lines_of(block: Block) -> list[str]:
    match block:
        case Note(words, tone):
            return _wrapped(words, _INDENT + _NOTE_OPENINGS[tone])
        case Items(items, heading):
            return [*_wrapped(heading, _INDENT), *_item_lines(items)]
        case Table():
            return _table_lines(block)
        case Grid():
            return [line for strip in strips_of(block) for line in _strip_lines(strip)]
        case _:
            assert_never(block)


def _wrapped(words: Words, first: str, later: str | None = None) -> list[str]:
    """Later lines hang under the text of the first, unless they are given an indent."""
    return list(_remembered_lines(plain_text(words), first, " " * len(first) if later is None else later))


_remembered_lines = lru_cache(maxsize=2048)(wrapped_lines)  # most of a position is as it was in the mail before


def _item_lines(items: Sequence[Item]) -> Iterator[str]:
    """Short labels make a column. Long ones are followed by a colon."""
    label_width = max((len(plain_text(item.label)) for item in items), default=0)
    for item in items:
        label = plain_text(item.label)
        if label_width <= _WIDEST_LABEL_COLUMN:
            first = f"{_INDENT}{label:<{label_width}}  "
            later = " " * len(first)
            yield from _wrapped(item.words, first) or [first]
        else:
            later = _INDENT * 3
            yield from _wrapped(_labelled(item), _INDENT, later)
        for detail in item.details:
            yield from _wrapped(detail, later, later + _INDENT)


def _labelled(item: Item) -> str:
    return ": ".join(filter(None, [plain_text(item.label), plain_text(item.words)]))


def _table_lines(table: Table) -> list[str]:
    """In columns, or an item for each row if those would be too wide."""
    rows = [list(table.columns), *([plain_text(cell) for cell in row] for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if sum(width + len(_INDENT) for width in widths) > WIDTH:
        return list(_item_lines(_rows_as_items(table)))
    to_the_right = number_columns(table)
    lines = []
    for row in rows:
        cells = [
            cell.rjust(widths[index]) if index in to_the_right else cell.ljust(widths[index])
            for index, cell in enumerate(row)
        ]
        lines.append(_INDENT + _INDENT.join(cells))
    return lines


def number_columns(table: Table) -> set[int]:
    def is_number(cell: Words) -> bool:
        return not plain_text(cell).strip("0123456789+-–½ ")

    return {index for index in range(1, len(table.columns)) if all(is_number(row[index]) for row in table.rows)}


def _rows_as_items(table: Table) -> list[Item]:
    items = []
    for name, *cells in table.rows:
        named = zip(table.columns[1:], map(plain_text, cells), strict=True)
        items.append(Item(name, ", ".join(f"{column} {cell}".strip() for column, cell in named if cell)))
    return items


def _strip_lines(strip: Strip) -> list[str]:
    """Boxes, with # for a thick edge."""
    step = _INSIDE_SQUARE + 1
    lines = [[" "] * (_GRID_MARGIN + len(strip.columns) * step + 1) for _ in range(3 * len(strip.rows) + 2)]

    def write(line: int, column: int, text: str) -> None:
        lines[line][column : column + len(text)] = text

    write(0, _GRID_MARGIN - 2, "y")
    for index, x in enumerate(strip.columns):
        write(0, _GRID_MARGIN + index * step + 1, f"x={x}".center(_INSIDE_SQUARE))
    for index, y in enumerate(strip.rows):
        write(3 * index + 2, 0, str(y).rjust(_GRID_MARGIN - 1))
    for (x, y), square in strip.squares.items():
        north, south = ("#" if side in square.thick_edges else "-" for side in "NS")
        west, east = ("#" if side in square.thick_edges else "|" for side in "WE")
        box = [
            f"+{north * _INSIDE_SQUARE}+",
            f"{west}{square.name[:_INSIDE_SQUARE]:<{_INSIDE_SQUARE}}{east}",
            f"{west}{square.caption[:_INSIDE_SQUARE]:<{_INSIDE_SQUARE}}{east}",
            f"+{south * _INSIDE_SQUARE}+",
        ]
        for offset, text in enumerate(box, 1):
            write(3 * strip.rows.index(y) + offset, _GRID_MARGIN + strip.columns.index(x) * step, text)
    return ["".join(line) for line in lines]


def to_description(panels: Iterable[Panel]) -> str:
    """A sentence for each panel that describes the picture, without its small print."""
    sentences = []
    for panel in panels:
        facts = [fact.rstrip(".") for block in panel.blocks for fact in _main_facts(block)]
        if panel.describes_picture and facts:
            sentences.append(_labelled(Item(panel.title, "; ".join(facts))) + ".")
    return " ".join(sentences)


def _main_facts(block: Block) -> list[str]:
    match block:
        case Note(words, tone):
            return [] if tone in ("aside", "tip") else [plain_text(words)]
        case Items(items):
            return [f"{plain_text(item.label)} {plain_text(item.words)}".strip() for item in items]
        case Table():
            return _main_facts(Items(_rows_as_items(block)))
        case Grid(squares):
            return [f"{square.name} at {x},{y}" for (x, y), square in squares.items()]
        case _:
            assert_never(block)
