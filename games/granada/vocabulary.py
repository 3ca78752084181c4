"""How orders name cards, tiles and places."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal

from games.granada.city import SIDE_NAMES, Building, Cell, cell_name, cell_of, neighbour
from games.granada.money import CARDS, CURRENCIES, Card
from games.granada.state import State
from games.granada.tiles import BUILDING_TYPES, START, TILE_IDS
from games.granada.view import View
from pbem.engine import Command, Names, Numbers, Vocabulary

GranadaCommand = Command[State, View, Any]

# "Buy the hospital" has no id, but passing over it as prose would play half a turn.
_DESCRIBED = rf"(?:take|buy|build|reserve|give|remove|swap) (?:the |an? )?(?:{'|'.join(BUILDING_TYPES + CURRENCIES)})"
_CELL = r"(?:\bat |^)\(?-?\d\d?, ?-?\d\d?\b"
ID_PATTERN = re.compile(rf"\b(?:t\d\d?|(?:[bgoy]|(?:{'|'.join(CURRENCIES)}) ?)[1-9]|{_DESCRIBED})\b|{_CELL}")
BEST: Final = "best"

CardOrBest = Card | Literal["best"]

_CARD_NAMES = {str(card): card for card in CARDS}
_CARD_ALIASES = {
    f"{currency}{space}{card.value}": card
    for card in CARDS
    for currency in (card.currency, card.currency[0])
    for space in ("", " ")
}

MONEY = Names("a card such as B4", _CARD_NAMES, _CARD_ALIASES)
MONEY_OR_BEST = Names[CardOrBest]("a card such as B4, or “best”", {**_CARD_NAMES, BEST: BEST}, _CARD_ALIASES)
TILES = Names("a tile such as T21", {name: name for name in (*TILE_IDS, START)})


@dataclass(frozen=True, slots=True)
class Beside:
    side: str
    tile_id: str


@dataclass(frozen=True, slots=True)
class Place:
    """A cell, by its coordinates or by the tile next to it."""

    where: Cell | Beside

    def __str__(self) -> str:
        if isinstance(self.where, Beside):
            return f"{SIDE_NAMES[self.where.side]} of {self.where.tile_id}"
        return f"at {cell_name(self.where)}"

    def cell_in(self, city: Iterable[Building]) -> Cell | None:
        """None if it is beside a tile that the city lacks."""
        if not isinstance(self.where, Beside):
            return self.where
        cell = cell_of(self.where.tile_id, city)
        return None if cell is None else neighbour(cell, self.where.side)


class _Places(Vocabulary[Place]):
    """`at` belongs to the place, since it reads well before `1,1` but not before `north of T19`."""

    noun = "a place such as “at 1,-2” or “north of T19”"
    spellings = ("at", *SIDE_NAMES.values())

    _sides = Names("a side", {f"{name} of": side for side, name in SIDE_NAMES.items()})
    _numbers = Numbers()

    def read(self, words: Sequence[str]) -> tuple[Place, int] | None:
        start = 1 if words and words[0] == "at" else 0
        rest = words[start:]
        if (side := self._sides.read(rest)) and (tile := TILES.read(rest[side[1] :])):
            return Place(Beside(side[0], tile[0])), start + side[1] + tile[1]
        if (x := self._numbers.read(rest)) and (y := self._numbers.read(rest[1:])):
            return Place((x[0], y[0])), start + 2
        return None

    def write(self, value: Place) -> str:
        return str(value)


PLACES = _Places()
