"""A command is a short dialogue over a seat's view, then an effect.

The same dialogue reads typed orders, checks them, drives the move form and plays at random. It is also run on orders
for a future position, whose answers need not be legal. So which questions it asks may depend on earlier answers, but
it looks at the view only inside the functions that it hands to `ask`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from pbem.engine.contract.umpire import Umpire, who
from pbem.engine.contract.vocabulary import Names, Numbers, Vocabulary, handles, seat_name

T = TypeVar("T")
S = TypeVar("S")
V = TypeVar("V")
A = TypeVar("A")


def _allowed(*_: object) -> None:
    return None


def _no_questions(view: object, ask: "Ask") -> Any:
    return None


@dataclass(frozen=True, slots=True)
class Skip:
    """Makes a question optional: how the form words leaving it out, and when that is not allowed."""

    label: str | Callable[[], str]
    why_not: Callable[[], str | None] = _allowed


class Question(Struct, Generic[T]):
    prompt: str
    vocabulary: Vocabulary[T]
    candidates: Callable[[], Iterable[T]] | None = None
    why_not: Callable[[T], str | None] = _allowed
    label: Callable[[T], str] | None = None
    skip: Skip | None = None
    is_fixed: bool = False
    continues_list: bool = False

    def offered(self) -> list[T]:
        return list(dict.fromkeys((self.candidates or self.vocabulary.values)()))

    def legal(self) -> list[T]:
        return [value for value in self.offered() if self.why_not(value) is None]

    def can_skip(self) -> bool:
        return self.skip is not None and self.skip.why_not() is None


@cache
def _keyword(word: str) -> Names[str]:
    return Names(f"“{word}”", {word: word})


@lru_cache(maxsize=256)
def _players(seats: int, names: tuple[str, ...]) -> Names[int]:
    called = {name: seat for spelling in (names, handles(names)) for seat, name in enumerate(spelling)}
    return Names("a player's name", {seat_name(seat): seat for seat in range(seats)}, called)


class Ask(ABC):
    """Puts questions. `why_not` returns the reason that an answer is illegal now, or None."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self._names = tuple(names)
        self._said: list[tuple[Vocabulary[Any], object]] = []

    @abstractmethod
    def _answer(self, question: Question[T]) -> T | None:
        """None leaves an optional question out."""

    def _put(self, question: Question[T]) -> T | None:
        answer = self._answer(question)
        if answer is not None:
            self._said.append((question.vocabulary, answer))
        return answer

    def text(self, verb: str) -> str:
        """The canonical order so far."""
        return " ".join([verb, *[vocabulary.write(answer) for vocabulary, answer in self._said]])

    def one(
        self,
        prompt: str,
        vocabulary: Vocabulary[T],
        *,
        candidates: Callable[[], Iterable[T]] | None = None,
        why_not: Callable[[T], str | None] = _allowed,
        label: Callable[[T], str] | None = None,
    ) -> T:
        """One thing. `candidates` narrows what is offered; only `why_not` decides what is accepted."""
        answer = self._put(Question(prompt, vocabulary, candidates, why_not, label))
        assert answer is not None
        return answer

    def optional(
        self,
        prompt: str,
        vocabulary: Vocabulary[T],
        *,
        skip: Skip,
        candidates: Callable[[], Iterable[T]] | None = None,
        why_not: Callable[[T], str | None] = _allowed,
        label: Callable[[T], str] | None = None,
    ) -> T | None:
        """One thing or none. Asked in a loop over keywords, it gives clauses in any order."""
        return self._put(Question(prompt, vocabulary, candidates, why_not, label, skip))

    def some(
        self,
        prompt: str,
        vocabulary: Vocabulary[T],
        *,
        candidates: Callable[[], Iterable[T]] | None = None,
        why_not: Callable[[T, Sequence[T]], str | None] = _allowed,
        why_not_stop: Callable[[Sequence[T]], str | None] = _allowed,
        label: Callable[[T], str] | None = None,
    ) -> list[T]:
        """One or more things, in the order given, so also a ranking. Both checks get those chosen so far."""
        chosen: list[T] = []
        question = Question(prompt, vocabulary, candidates, lambda value: why_not(value, chosen), label)
        stop = Skip("That is all", lambda: why_not_stop(chosen))
        while (answer := self._put(question)) is not None:
            chosen.append(answer)
            question.skip, question.continues_list = stop, True
        return chosen

    def number(self, prompt: str, *, bounds: Callable[[], tuple[int, int]], why: Callable[[int], str]) -> int:
        """A number within `bounds`, both included. `why` explains one that is outside them."""

        def legal() -> range:
            low, high = bounds()
            return range(low, high + 1)

        return self.one(prompt, Numbers(), candidates=legal, why_not=lambda n: None if n in legal() else why(n))

    def player(self, prompt: str, *, seats: int, why_not: Callable[[int], str | None] = _allowed) -> int:
        """One of the table's `seats` players, by name or as `seat 2`."""
        return self.one(prompt, _players(seats, self._names), why_not=why_not, label=who)

    def word(self, keyword: str) -> None:
        """A word that must stand here, such as the `at` before a place."""
        self._put(Question(keyword, _keyword(keyword), is_fixed=True))

    def maybe(
        self,
        prompt: str,
        keyword: str,
        *,
        label: str | Callable[[], str],
        skip: Skip,
        why_not: Callable[[], str | None] = _allowed,
        offered: Callable[[], bool] = lambda: True,
    ) -> bool:
        """Whether a keyword such as `flip` stands here. Where it is not `offered`, it can still be typed."""
        answer = self.optional(
            prompt,
            _keyword(keyword),
            skip=skip,
            candidates=lambda: [keyword] if offered() else [],
            why_not=lambda _: why_not(),
            label=lambda _: worded(label),
        )
        return answer is not None


def worded(label: str | Callable[[], str]) -> str:
    return label if isinstance(label, str) else label()


@dataclass(frozen=True, eq=False, kw_only=True)
class Command(Generic[S, V, A]):
    verb: str
    label: str
    """On the form's button: "Buy a tile"."""
    usage: str = ""
    summary: str
    example: str = ""
    """This and `usage` are the bare verb unless they are given."""
    dialogue: Callable[[V, Ask], A] = _no_questions
    """Left out, the order is its verb alone, and the action is None."""
    effect: Callable[[S, int, A, Umpire], None]
    """Changes the state for a seat. It comes after the last answer and never refuses."""
    why_not: Callable[[V], str | None] = _allowed
    standing: bool = False
    """A standing order needs no turn, and works from any of the seat's mails."""
    answers_turn: bool = False
    """A standing order that is also what a turn asks for, so the form leads with it."""
    queues_itself: bool = False
    """Sent before the turn that can play it, it waits for that turn without `next`. This needs `coming_cases`."""
    fallbacks: Mapping[str, Callable[[A], str]] = field(default_factory=dict)
    """Short forms allowed after `else`, each with the whole order that it stands for."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "usage", self.usage or self.verb)
        object.__setattr__(self, "example", self.example or self.verb)

    @cached_property
    def is_aside(self) -> bool:
        return self.standing and not self.answers_turn
