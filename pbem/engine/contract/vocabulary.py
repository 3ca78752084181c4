"""The words of the order language: how a line is split, and what its words can name."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_WORD = re.compile(r"[^\s,:()\[\]\"'`*_&‘’‚“”„«»]+")
_PADDED_ID = re.compile(r"(?<=[a-z])0+(?=\d)")
_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")


def _regular(text: str) -> str:
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def plain(text: str) -> str:
    """The text in lower case, without the forms that keyboards and autocorrect substitute."""
    return _regular(text).casefold()


def cut_before_word(text: str, index: int) -> tuple[str, str]:
    """The text as it was typed, before and from one of its `split_words`."""
    text = _regular(text)
    starts = [word.start() for word in _WORD.finditer(text)]
    at = starts[index] if index < len(starts) else len(text)
    return text[:at].strip(), text[at:].strip()


def split_words(text: str) -> list[str]:
    """Commas, brackets and quotes separate words, and `T08` is `t8`."""
    text = plain(text)
    return _WORD.findall(_PADDED_ID.sub("", text) if "0" in text else text)


class Vocabulary(ABC, Generic[T]):
    """Everything an answer can name, whether or not it is legal now."""

    noun: str
    """Completes "expected ...", as in "a tile such as T21"."""

    spellings: Collection[str] = ()
    """The ordinary words it uses, which a typo can be corrected to."""

    @abstractmethod
    def read(self, words: Sequence[str]) -> tuple[T, int] | None:
        """The value that the words begin with, and how many of them it takes."""

    @abstractmethod
    def write(self, value: T) -> str:
        """The canonical text, which reads back as the same value."""

    def values(self) -> Iterable[T]:
        """What a question offers unless it lists candidates of its own."""
        return ()


class Names(Vocabulary[T]):
    """A fixed set of things, each with one canonical name and any number of aliases."""

    def __init__(self, noun: str, names: Mapping[str, T], aliases: Mapping[str, T] | None = None) -> None:
        self.noun = noun
        self._names = {value: name for name, value in names.items()}
        self._phrases = {tuple(split_words(name)): value for name, value in {**(aliases or {}), **names}.items()}
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(self._phrases, key=len) if phrase}
        self.spellings = sorted({word for phrase in self._phrases for word in phrase if word.isalpha() and word[1:]})

    def read(self, words: Sequence[str]) -> tuple[T, int] | None:
        if not words or words[0] not in self._longest:
            return None
        for length in range(min(self._longest[words[0]], len(words)), 0, -1):
            if (phrase := tuple(words[:length])) in self._phrases:
                return self._phrases[phrase], length
        return None

    def write(self, value: T) -> str:
        return self._names[value]

    def values(self) -> Iterable[T]:
        return self._names


def seat_name(seat: int) -> str:
    """A player in canonical text, which counts seats from 1."""
    return f"seat {seat + 1}"


def handles(names: Sequence[str]) -> list[str]:
    """What each player is called in orders: the first word of the name where that is unambiguous, or else the seat."""
    firsts = [next(iter(name.split()), "") for name in names]
    read = [split_words(first) for first in firsts]
    return [
        first if first.isalpha() and read.count(words) == 1 and words not in (["else"], ["seat"]) else seat_name(seat)
        for seat, (first, words) in enumerate(zip(firsts, read, strict=True))
    ]


def seat_called(words: Sequence[str], names: Sequence[str]) -> int | None:
    """The seat that these words name: by its player's whole name, its handle or its number."""
    for spellings in (names, handles(names), [seat_name(seat) for seat in range(len(names))]):
        for seat, name in enumerate(spellings):
            if split_words(name) == list(words):
                return seat
    return None


class Numbers(Vocabulary[int]):
    """Whole numbers. Any can be named; `low` to `high` are offered."""

    def __init__(self, noun: str = "a number", low: int = 0, high: int = 0) -> None:
        self.noun = noun
        self._offered = range(low, high + 1)

    def read(self, words: Sequence[str]) -> tuple[int, int] | None:
        return (int(words[0]), 1) if words and _NUMBER.fullmatch(words[0]) else None

    def write(self, value: int) -> str:
        return str(value)

    def values(self) -> Iterable[int]:
        return self._offered
