"""A position described once, as panels of facts. The text of a mail, its HTML and the picture's description come
from these, so a game writes no templates.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Section = Literal["holdings", "summary", "board", "unseen", "scoring"]
"""Where a panel is shown.

- holdings: what the reader needs in order to choose a move. A turn mail has these, and the reader's own board.
- summary: a row for each player, with the score if the game ended now.
- board: the rest of the position, for `board`.
- unseen: what is still in the piles, for `unseen`.
- scoring: detail under the final scores.
"""


@dataclass(frozen=True)
class Chip:
    """A small labelled piece. `kind` is a class in the game's `style.css`, which gives it its colours."""

    text: str
    kind: str = ""


@dataclass(frozen=True)
class Stressed:
    text: str
    tone: Literal["strong", "good", "bad", "muted"] = "strong"


Words = str | int | Chip | Stressed | Sequence["Words"]
"""Text, with some parts marked. The parts of a list are joined with nothing between them."""


@dataclass(frozen=True)
class Note:
    """A paragraph. An `aside` and a `tip` are left out of the picture's description."""

    words: Words
    tone: Literal["plain", "aside", "tip", "warning"] = "plain"


@dataclass(frozen=True)
class Item:
    """A card, tile or fact: what it is called, what matters most about it, and the small print."""

    label: Words
    words: Words
    details: Sequence[Words] = ()


@dataclass(frozen=True)
class Items:
    items: Sequence[Item]
    heading: str = ""


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it. Columns that hold only numbers are set to the right."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Words]]
    readers_row: int | None = None


@dataclass(frozen=True)
class Square:
    name: str
    caption: str = ""
    kind: str = ""
    """As for a `Chip`."""
    thick_edges: str = ""
    """Any of N, E, S and W."""


@dataclass(frozen=True)
class Grid:
    """A map. Its keys are x, which grows to the east, and y, which grows to the north."""

    squares: Mapping[tuple[int, int], Square]


Block = Note | Items | Table | Grid


@dataclass(frozen=True)
class Panel:
    """One subject under one heading. A panel with no blocks is not shown, and the title may be empty."""

    title: str
    blocks: Sequence[Block]
    section: Section = "board"
    owner: int | None = None
    """The seat whose board or holdings this is, if it is about just one."""
    describes_picture: bool = False
    """It is part of what stands in for the picture where that cannot be seen."""


def plain_text(words: Words) -> str:
    """Without their marks, as for a picture."""
    if isinstance(words, str | int):
        return str(words)
    if isinstance(words, Chip | Stressed):
        return words.text
    return "".join(plain_text(part) for part in words)


def spaced(parts: Sequence[Words], separator: str = " ") -> Words:
    """Like `str.join`, for parts that may be chips."""
    joined: list[Words] = []
    for part in parts:
        joined += [separator, part]
    return joined[1:]
