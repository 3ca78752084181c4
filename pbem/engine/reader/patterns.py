"""The patterns of a phrasebook, taken apart, and matched where they hold only words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, product

from pbem.engine.reader import talk_signs
from pbem.engine.reader.words import Word, words_of

_ELEMENT = re.compile(r"\[?<[^>]+>\+?\]?|\S+")
_GAP = re.compile(r"<(?:(?P<name>\w+):)?(?P<kind>\w+)>(?P<list>\+)?")


@dataclass(frozen=True, slots=True)
class Gap:
    name: str
    kind: str
    is_list: bool


Choice = frozenset[str]
"""The words that can stand in one place."""
Alternative = tuple[Choice | Gap, ...]


class Pattern:
    def __init__(self, source: str) -> None:
        alternatives = [one for text in source.split("|") for one in _spelled_out(text) if one]
        self._by_first_word: dict[str, list[Alternative]] = {}
        self._opening_with_gap: list[Alternative] = []
        for alternative in alternatives:
            if isinstance(alternative[0], Gap):
                self._opening_with_gap.append(alternative)
            else:
                for word in alternative[0]:
                    self._by_first_word.setdefault(word, []).append(alternative)
        runs = {run for alternative in alternatives for run in _runs_of_words(alternative)}
        self.words = frozenset(word for run in runs for choice in run for word in choice)
        self.first_words = frozenset(self._by_first_word)
        self.idioms = [run for run in runs if any(is_marker(word) for choice in run for word in choice)]
        """Its runs of words that hold a word such as “not”."""

    def may_be_among(self, forms: set[str]) -> bool:
        """Whether some alternative has all of its words among these."""
        openers = (one for form in self.first_words & forms for one in self._by_first_word[form])
        return any(
            all(isinstance(part, Gap) or not part.isdisjoint(forms) for part in alternative)
            for alternative in (*openers, *self._opening_with_gap)
        )

    def may_open_with(self, word: Word) -> bool:
        return bool(self._opening_with_gap) or not self.first_words.isdisjoint(word.forms)

    def opening_with(self, word: Word) -> list[Alternative]:
        found = [one for form in word.forms for one in self._by_first_word.get(form, ())]
        return found + self._opening_with_gap

    def ends(self, words: Sequence[Word], start: int) -> Iterator[tuple[int, int]]:
        """For a pattern without gaps: where each match from `start` ends, and how many words it uses."""
        for alternative in self.opening_with(words[start]):
            if end := end_of_run(alternative, words, start):
                yield end, len(alternative)


@lru_cache(maxsize=8192)
def pattern(source: str) -> Pattern:
    return Pattern(source)


def is_marker(word: str) -> bool:
    return word in talk_signs.MARKERS or (word.endswith("ed") and len(word) > 4 and not word.endswith("eed"))


def end_of_run(run: Alternative, words: Sequence[Word], start: int, *, skips_filler: bool = True) -> int | None:
    at = start
    for index, choice in enumerate(run):
        if isinstance(choice, Gap):
            if at == len(words) or (choice.kind == "number" and words[at].number is None):
                return None
        else:
            while skips_filler and index and at < len(words) and words[at].is_filler and not _fits(words[at], choice):
                at += 1
            if at == len(words) or not _fits(words[at], choice):
                return None
        at += 1
    return at


def longest_at(source: str, words: Sequence[Word], start: int = 0, *, skips_filler: bool = False) -> int:
    """Where the longest match from `start` ends, or 0."""
    compiled = pattern(source)
    if start >= len(words) or not compiled.may_open_with(words[start]):
        return 0
    alternatives = compiled.opening_with(words[start])
    return max((end_of_run(one, words, start, skips_filler=skips_filler) or 0 for one in alternatives), default=0)


def opens_with(source: str, words: Sequence[Word]) -> int:
    """Where a match ends that has only filler before it, or 0."""
    for at, word in enumerate(words):
        if end := longest_at(source, words, at):
            return end
        if word.has_meaning:
            break
    return 0


def occurs(source: str, words: Sequence[Word]) -> bool:
    compiled = pattern(source)
    return any(longest_at(source, words, at) for at, word in enumerate(words) if compiled.may_open_with(word))


def _fits(word: Word, choice: Choice) -> bool:
    return not choice.isdisjoint(word.forms)


def _spelled_out(text: str) -> Iterator[Alternative]:
    """With and without each word in square brackets."""
    ways: list[list[Alternative]] = []
    for element in _ELEMENT.findall(text):
        parts = _parts(element.strip("[]"))
        ways.append([parts, ()] if element.startswith("[") else [parts])
    for chosen in product(*ways):
        yield tuple(part for parts in chosen for part in parts)


@lru_cache(maxsize=8192)
def _parts(element: str) -> Alternative:
    if gap := _GAP.fullmatch(element):
        return (Gap(gap["name"] or gap["kind"], gap["kind"], is_list=bool(gap["list"])),)
    if "/" in element[1:]:
        return (frozenset(element.lower().split("/")),)
    if element == "'s":
        return (frozenset([element]),)
    return tuple(frozenset([word.text]) for word in words_of(element))


def _runs_of_words(alternative: Alternative) -> Iterator[tuple[Choice, ...]]:
    for is_gap, parts in groupby(alternative, key=lambda part: isinstance(part, Gap)):
        if not is_gap:
            yield tuple(part for part in parts if not isinstance(part, Gap))
