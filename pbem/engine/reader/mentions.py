"""Finding the things and phrases that a run of words mentions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.engine.contract.phrasebook import Thing
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import Alternative, Gap, pattern
from pbem.engine.reader.words import Word

_LIST_JOINERS = (",", "and", "plus")
_MOST_LISTS = 40  # ways to read one list
_LONGEST_DESCRIPTION = 12  # words


class Mention(NamedTuple):
    end: int
    text: str
    """In the order language."""
    words_used: int
    """Not counting the filler that it passes over."""
    is_named: bool = True
    """False for a thing of which only traits were said."""


class _Match(NamedTuple):
    end: int
    gaps: dict[str, str]
    words_used: int


class Mentions:
    def __init__(self, lexicon: Lexicon, words: Sequence[Word]) -> None:
        self._lexicon, self._words = lexicon, words
        self._found: dict[tuple[str, int], list[Mention]] = {}
        self._longest: dict[tuple[str, int], list[Mention]] = {}
        self._matched: dict[tuple[str, int, str], list[Mention]] = {}

    def of_kind(self, kind: str, start: int) -> list[Mention]:
        """Every mention that begins with the word at `start`."""
        if (found := self._found.get((kind, start))) is None:
            found = self._found[kind, start] = list(dict.fromkeys(self._find(kind, start)))
        return found

    def longest(self, kind: str, start: int) -> list[Mention]:
        """So that “the orange 3” is one card, and never an orange card and a 3."""
        if (found := self._longest.get((kind, start))) is None:
            named = [mention for mention in self.of_kind(kind, start) if mention.is_named]
            end = max((mention.end for mention in named), default=0)
            found = self._longest[kind, start] = [mention for mention in named if mention.end == end]
        return found

    def of_pattern(self, source: str, start: int, text: str = "") -> list[Mention]:
        word, compiled = self._words[start], pattern(source)
        if word.is_spent or not compiled.may_open_with(word):
            return []
        key = source, start, text
        if key not in self._matched:
            self._matched[key] = [
                Mention(match.end, text.format_map(_Gaps(match.gaps)), match.words_used)
                for alternative in compiled.opening_with(word)
                if isinstance(alternative[0], frozenset) or self.longest(alternative[0].kind, start)
                for match in self._matches(alternative, _Match(start, {}, 0))
            ]
        return self._matched[key]

    def _find(self, kind: str, start: int) -> Iterator[Mention]:
        word = self._words[start]
        if word.is_spent:
            return
        if kind == "number" and word.number is not None:
            yield Mention(start + 1, str(word.number), 1)
        for phrase in self._lexicon.phrases.get(kind, ()):
            yield from self.of_pattern(phrase.pattern, start, phrase.text)
        for thing in self._lexicon.things_opening_with(kind, word):
            yield from self._descriptions(thing, start)

    def _descriptions(self, thing: Thing, start: int) -> list[Mention]:
        """Names and traits in a row. A word said twice, as in “B2 B2”, begins another thing."""
        found = [Mention(start, thing.text, 0, is_named=False)]
        for so_far in found:
            self._lexicon.effort.spend(1)
            said = {word.text for word in self._words[start : so_far.end]}
            for at in self._next_places(so_far.end, is_first=so_far.end == start):
                if self._words[at].text in said or self._words[at].is_spent or at > start + _LONGEST_DESCRIPTION:
                    continue
                for source, is_name in ((thing.names, True), (thing.traits, False)):
                    for end, used in pattern(source).ends(self._words, at):
                        longer = Mention(end, thing.text, so_far.words_used + used, so_far.is_named or is_name)
                        if longer not in found:
                            found.append(longer)
        return found[1:]

    def _next_places(self, at: int, *, is_first: bool = False) -> Iterator[int]:
        """Where the next word that matters may stand: here, or beyond some filler or ornaments."""
        while at < len(self._words):
            yield at
            if is_first or not (self._words[at].is_filler or self._words[at].is_ornament):
                return
            at += 1

    def _matches(self, rest: Alternative, so_far: _Match) -> Iterator[_Match]:
        self._lexicon.effort.spend(1)
        if not rest:
            yield so_far
            return
        part = rest[0]
        for at in self._next_places(so_far.end, is_first=not so_far.words_used):
            if isinstance(part, Gap):
                for mention in self._lists(part.kind, at) if part.is_list else self.longest(part.kind, at):
                    gaps = so_far.gaps | {part.name: mention.text}
                    yield from self._matches(
                        rest[1:], _Match(mention.end, gaps, so_far.words_used + mention.words_used)
                    )
            elif not part.isdisjoint(self._words[at].forms):
                yield from self._matches(rest[1:], _Match(at + 1, so_far.gaps, so_far.words_used + 1))

    def _lists(self, kind: str, start: int) -> list[Mention]:
        """A list takes every item that follows."""
        lists = self.longest(kind, start)
        while lists and (items := self._next_items(kind, lists[0].end)):
            lists = [
                Mention(item.end, f"{one.text} {item.text}", one.words_used + item.words_used)
                for one in lists
                for item in items
            ]
            if len(lists) > _MOST_LISTS:
                return []
        return lists

    def _next_items(self, kind: str, start: int) -> list[Mention]:
        for at in range(start, len(self._words)):
            word = self._words[at]
            if items := self.longest(kind, at):
                return items
            if word.text in ("for", "to", "from", "i", "at") or not (word.is_filler or word.text in _LIST_JOINERS):
                break
        return []


class _Gaps(dict[str, str]):
    """A gap in square brackets that was left out writes nothing."""

    def __missing__(self, key: str) -> str:
        return ""
