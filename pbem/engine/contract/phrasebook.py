"""The plain words that people use for a game's orders. A game lists them as data, and the engine does the matching.

Words are given as patterns:

    take | pick up      either alternative
    north/above         either word
    turn [it] over      a word that may be left out
    with <card>         a thing or phrase of the kind “card”. `<card>+` is a list, and `<old:card>` names it “old”.

Case, plurals, “-ing”, number words, and small words such as “the”, “my” and “please” need no listing. Three kinds
come with the engine: “number”, “count” (a number, or “a” for 1) and “player” (any other player).
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

V = TypeVar("V")


def any_of(*names: object) -> str:
    """A pattern for any one of these names, taken word for word. Use it for names that come from a component set."""
    return " | ".join(re.sub(r"[|/<>\[\]]", " ", str(name)) for name in names)


@dataclass(frozen=True, slots=True)
class Thing:
    """Something in a position that words can name. Words that fit several things are settled by what is legal."""

    kind: str
    text: str
    """In the order language."""
    names: str = ""
    """A pattern. The player must use at least one of these, and may use several: “the hospital T27”."""
    traits: str = ""
    """A pattern for words that are true of it, but do not name it by themselves."""
    seat: int | None = None
    """A player whose name also names it, as in “Ada's offer”."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words in a fixed order that make up one part of an order, such as a place."""

    kind: str
    pattern: str
    text: str = ""
    """In the order language, with `{card}` for what `<card>` matched."""


@dataclass(frozen=True, eq=False)
class Phrasing:
    """One way to give an order. Its verb and its parts may come in any order."""

    order: str
    """In the order language, with a gap for each kind of part: `{tile}`, `{tile?}` if it may be left out, `{tile+}`
    for one or more, and `{tile*}` for any number. A `{tile}` that is not said is tried with every thing of its
    kind, and a `{tile!}` must be said."""
    verbs: str
    """A pattern."""
    also: str = ""
    """A pattern for words that may stand in this order and change nothing."""
    needs_verb: bool = True
    """False where the parts alone say enough, as “15” does at an auction."""
    is_ranking: bool = False
    """Its list runs from most to least wanted, so “first”, “otherwise” and “if that is taken” belong to it."""
    is_guess: bool = False
    """It goes beyond what was said, so it is only offered, and only where nothing else is legal."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Phrasebook(Generic[V]):
    phrasings: Sequence[Phrasing]
    phrases: Sequence[Phrase] = ()
    things: Callable[[V], Iterable[Thing]]
    """All that can be named in a view, legal or not. Include what an earlier order of the same mail could bring.

    Things and phrases of the kind “case” can follow “if I get”. Their text is a value of the game's `conditions`.
    """
    also: str = ""
    """A pattern for words that may stand in any order and change nothing."""
    vague: str = ""
    """A pattern for words that leave an amount open, such as “buy [some] wood”. Their reading is only offered."""
