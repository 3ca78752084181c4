"""The rows that every kind of roster file is turned into."""

from collections.abc import Sequence

MOST_ROWS, MOST_COLUMNS = 20_000, 200

Row = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells."""


class RosterError(ValueError):
    pass


def cell_at(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def has_address(cells: Sequence[str]) -> bool:
    return any("@" in cell for cell in cells)
