"""Matching words against a phrasing, so that each word is accounted for. Legality plays no part yet."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from pbem.engine.contract.phrasebook import Phrasing
from pbem.engine.reader import english, talk_signs
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.mentions import Mention, Mentions
from pbem.engine.reader.patterns import longest_at, occurs, pattern
from pbem.engine.reader.words import Word

_GAP = re.compile(r"\{(\w+)([?+*!]?)\}")
_LONGEST_ORDER = 70  # words
_MOST_PARTIAL_MATCHES = 200  # at one word; beyond that the words are too vague to be an order
_MOST_FILLINGS = 150
_LONGEST_SMALL_TALK = 3  # words, as in “go for it”; “put it where it fits” is an order
_MOST_SKIPPED = 3  # words of one order


@dataclass(frozen=True, slots=True)
class Candidate:
    """An order that some words may mean."""

    text: str
    phrasing: Phrasing | None = None
    """None for the order language itself."""
    has_verb: bool = True
    unsaid: int = 0
    """How many of its parts the words leave open."""
    subject: str = ""
    """Its first part, if that was left open: what “it” would stand for."""
    is_guess: bool = False
    skipped: int = 0
    """How many stray words it passes over. A name counts as two."""
    backwards: str = ""
    """For a ranking, the order with its list turned round."""

    @property
    def command(self) -> str:
        return self.text.partition(" ")[0]

    @property
    def lacks_verb(self) -> bool:
        return not self.has_verb and self.phrasing is not None and self.phrasing.needs_verb

    @property
    def is_ranking(self) -> bool:
        return self.phrasing is not None and self.phrasing.is_ranking


class _Part(NamedTuple):
    kind: str
    is_list: bool
    is_optional: bool
    must_be_said: bool


class _Partial(NamedTuple):
    """What the words so far have said of a phrasing."""

    said: tuple[tuple[str, ...], ...]
    """For each part."""
    unnamed: frozenset[int] = frozenset()
    """The parts of which only traits were said."""
    verb: str = ""
    is_after_and: bool = False
    """Here a thing is another thing, and not more about one that was mentioned."""
    skipped: int = 0
    is_closed: bool = False
    """A list that began before its verb cannot go on after it, as “the inn, keep the mine” is two orders."""
    has_loose_end: bool = False
    """Nothing has come of the words in “and use it” or “plus a unit”, so they may stand for another order."""


@lru_cache(maxsize=1024)
def _parts_of(order: str) -> list[_Part]:
    marks: dict[str, str] = {}
    for kind, mark in _GAP.findall(order):
        marks.setdefault(kind, mark)
    return [_Part(kind, mark in ("+", "*"), mark in ("?", "*"), mark in ("!", "+")) for kind, mark in marks.items()]


class Matcher:
    def __init__(
        self, lexicon: Lexicon, words: Sequence[Word], skippable: Collection[int], *, may_lack_verb: bool
    ) -> None:
        self._lexicon, self._words, self._mentions = lexicon, words, Mentions(lexicon, words)
        self._skippable, self._effort = skippable, lexicon.effort
        self._said = {form for word in words for form in word.forms}
        self._kinds_said: dict[str, bool] = {}
        self._phrasings = [
            phrasing
            for phrasing in lexicon.phrasings
            if (may_lack_verb or not phrasing.needs_verb or self._has_verb(phrasing)) and self._has_parts(phrasing)
        ]

    def _has_verb(self, phrasing: Phrasing) -> bool:
        return pattern(phrasing.verbs).may_be_among(self._said)

    def _has_parts(self, phrasing: Phrasing) -> bool:
        """Whether each part that cannot be filled in is mentioned somewhere."""
        return all(
            self._is_mentioned(part.kind)
            for part in _parts_of(phrasing.order)
            if part.must_be_said or not (part.is_optional or part.kind in self._lexicon.things)
        )

    def _is_mentioned(self, kind: str) -> bool:
        if kind not in self._kinds_said:
            self._kinds_said[kind] = any(self._mentions.of_kind(kind, at) for at in range(len(self._words)))
        return self._kinds_said[kind]

    def orders_from(self, start: int, ends: Collection[int]) -> dict[int, list[Candidate]]:
        """By each of `ends`, the orders that the words from `start` up to there may be."""
        found: dict[int, list[Candidate]] = {}
        for phrasing in self._phrasings:
            for end, partials in self._partials(phrasing, start):
                if end in ends and (candidates := self._best(phrasing, partials, self._words[start:end])):
                    found.setdefault(end, []).extend(candidates)
        return found

    def is_idle(self, start: int, end: int) -> bool:
        """Whether the words are only such as the phrasebook allows in any order."""
        reached = {start}
        for at in range(start, end):
            if at in reached:
                reached |= {at + 1} if not self._words[at].has_meaning else set()
                reached |= {idle.end for idle in self._mentions.of_pattern(self._lexicon.book.also, at)}
        return end in reached

    def _partials(self, phrasing: Phrasing, start: int) -> Iterator[tuple[int, dict[_Partial, int]]]:
        """Word by word, each way to account for the words so far, with how many of them it makes use of."""
        ahead = {start: {_Partial(((),) * len(_parts_of(phrasing.order))): 0}}
        while ahead:
            at = min(ahead)
            partials = ahead.pop(at)
            if len(partials) > _MOST_PARTIAL_MATCHES:
                return
            yield at, partials
            if at == min(len(self._words), start + _LONGEST_ORDER):
                return
            self._effort.spend(len(partials))
            for partial, used in partials.items():
                for end, longer, more in self._continuations(phrasing, partial, at, is_first_order=start == 0):
                    there = ahead.setdefault(end, {})
                    there[longer] = max(there.get(longer, 0), used + more)

    def _continuations(
        self, phrasing: Phrasing, partial: _Partial, at: int, *, is_first_order: bool
    ) -> Iterator[tuple[int, _Partial, int]]:
        word, mentions, parts = self._words[at], self._mentions, _parts_of(phrasing.order)
        if word.is_separator and partial.unnamed and not partial.verb and not self._leads_to_name(at):
            return  # “yellow 5, tile to reserve” is not about a yellow tile
        if word.is_separator:
            yield at + 1, partial._replace(is_after_and=word.text != ","), 0
        elif word.is_filler or (word.text == "first" and is_first_order and _is_about_sequence(phrasing, partial)):
            yield at + 1, partial, 0
        elif partial.skipped < _MOST_SKIPPED and (word.is_ornament or self._may_skip(at)):
            has_loose_end = partial.has_loose_end or (partial.is_after_and and any(partial.said))
            weight = 2 if self._lexicon.is_name(word) and not word.is_ornament else 1
            yield at + 1, partial._replace(skipped=partial.skipped + weight, has_loose_end=has_loose_end), 0
        # Only an order with a list can say its verb again: “take the blue 3 and take the green 2”.
        if (not partial.verb or any(part.is_list for part in parts)) and self._words[at - 1].text != "'s":
            for verb in mentions.of_pattern(phrasing.verbs, at):
                is_late = phrasing.needs_verb and not partial.verb and self._words[at - 1].is_separator
                has_list = any(part.is_list and said for part, said in zip(parts, partial.said, strict=True))
                is_closed = partial.is_closed or (is_late and has_list)
                is_loose = partial.is_after_and and any(partial.said)
                main = next(filter(self._lexicon.is_particular, self._words[at : verb.end]), word)
                longer = _Partial(
                    partial.said, partial.unnamed, main.forms[-1], False, partial.skipped, is_closed, is_loose
                )
                yield verb.end, longer, verb.words_used
        for source in (phrasing.also, self._lexicon.book.also, english.IF_STILL_THERE, english.LIKE_THE_LAST):
            for idle in mentions.of_pattern(source, at):
                yield idle.end, _after_idle_words(partial, idle), idle.words_used
        for index, part in enumerate(parts):
            for mention in mentions.longest(part.kind, at) if part.is_list else mentions.of_kind(part.kind, at):
                if partial.said[index][-1:] == (mention.text,) and self._is_said_again(at, mention.end):
                    yield mention.end, partial, mention.words_used
                elif fuller := _with_mention(partial, index, part, mention):
                    yield mention.end, fuller, mention.words_used
            if part.is_list and phrasing.is_ranking:
                for end in self._ranking_words(part.kind, partial.said[index], at):
                    yield end, partial, end - at

    def _leads_to_name(self, at: int) -> bool:
        """As the comma does in “at the very top, 2,3” and “on my grey plot, I3b”."""
        if self._words[at].text != ",":
            return False
        is_an_id = self._lexicon.is_id(self._words[at + 1]) and self._words[at + 2].is_separator
        return is_an_id or longest_at("[at] <number> , <number>", self._words, at + 1) > 0

    def _is_said_again(self, at: int, end: int) -> bool:
        """As the card is in “the highest, the yellow 5”, and the 11 in “2 over 11, and 11 over 15”."""
        if self._words[at - 1].is_separator and longest_at("over/before | ahead of", self._words, end):
            return True
        return at > 1 and self._words[at - 1].text == "the" and self._words[at - 2].text in (",", "-", ":", "(")

    def _may_skip(self, at: int) -> bool:
        word = self._words[at]
        is_object = at > 1 and self._words[at - 1].text == "the" and self._lexicon.is_verb(self._words[at - 2])
        is_essential = self._lexicon.is_telling(word) if is_object else self._lexicon.is_id(word)
        return at in self._skippable and not is_essential

    def _ranking_words(self, kind: str, ranked: Sequence[str], at: int) -> Iterator[int]:
        """They are accepted only where they agree with the order that the list is written in."""
        word = self._words[at]
        yield from (
            mention.end for mention in self._mentions.of_pattern(english.RANKING, at) if _may_rank(word, ranked)
        )
        if word.text in english.ORDINALS and english.ORDINALS.index(word.text) in (len(ranked), len(ranked) - 1):
            is_before_item = english.ORDINALS.index(word.text) == len(ranked)
            if not is_before_item or self._item_follows(kind, at + 1):
                yield at + 1
        end = longest_at(english.RANKED_LAST, self._words, at)
        if ranked and end and (len(ranked) > 1 or self._item_follows(kind, end)):
            yield end
        if not ranked and (end := longest_at("if i can/do not have/get", self._words, at)):
            yield end
        if word.text == "if" and ranked and at + 1 < len(self._words):
            for item in self._mentions.longest(kind, at + 1):
                if item.text in ranked[-2:] and (end := longest_at(english.AFTER_IF, self._words, item.end)):
                    yield end

    def _item_follows(self, kind: str, start: int) -> bool:
        """Within the same clause, so that “D16 second, D24 first” is not read in the order written."""
        for at in range(start, len(self._words)):
            if self._words[at].is_separator:
                return False
            if self._mentions.longest(kind, at):
                return True
        return False

    def _best(self, phrasing: Phrasing, partials: dict[_Partial, int], words: Sequence[Word]) -> list[Candidate]:
        """Those that pass over the least filler, since “for”, “to” and “my” often tell which part is which."""
        for most in sorted(set(partials.values()), reverse=True):
            best = [partial for partial, used in partials.items() if used == most and not partial.unnamed]
            best = [partial for partial in best if not partial.has_loose_end] or best
            if candidates := [one for partial in best for one in self._completed(phrasing, partial, most, words)]:
                return list(dict.fromkeys(candidates))
        return []

    def _completed(
        self, phrasing: Phrasing, partial: _Partial, words_used: int, words: Sequence[Word]
    ) -> Iterator[Candidate]:
        """With each part that must be said, and was not, filled in every possible way."""
        parts = _parts_of(phrasing.order)
        unsaid = [index for index, part in enumerate(parts) if not (partial.said[index] or part.is_optional)]
        is_small_talk = partial.verb in talk_signs.EVERYDAY and words_used <= _LONGEST_SMALL_TALK
        if not any(partial.said) and (not partial.verb or (unsaid and is_small_talk)):
            return
        if any(parts[index].must_be_said for index in unsaid):
            return
        is_a_choice = bool(parts) and len(self._lexicon.things.get(parts[0].kind, ())) > 1
        if is_a_choice and not (unsaid or any(partial.said)) and occurs("it/them/there", words):
            unsaid = [0]  # in “upgrade resources and work them”, the default will not do
        ways = [[" ".join(texts)] for texts in partial.said]
        for index in unsaid:
            ways[index] = list(dict.fromkeys(thing.text for thing in self._lexicon.things.get(parts[index].kind, ())))
        for texts in islice(product(*ways), _MOST_FILLINGS):
            self._effort.spend(1)
            gaps = {part.kind: text for part, text in zip(parts, texts, strict=True)}
            text, backwards = _written(phrasing.order, gaps), ""
            if phrasing.is_ranking:
                backwards = _written(phrasing.order, gaps | {parts[0].kind: " ".join(reversed(partial.said[0]))})
            subject = texts[0] if 0 in unsaid else ""
            is_guess = phrasing.is_guess or partial.has_loose_end or (not parts and self._has_object(phrasing, words))
            yield Candidate(
                text, phrasing, bool(partial.verb), len(unsaid), subject, is_guess, partial.skipped, backwards
            )

    def _has_object(self, phrasing: Phrasing, words: Sequence[Word]) -> bool:
        """“Finish it” is about some thing, though “finish” alone is an order too."""
        for at in range(len(words) - 1):
            is_pronoun = words[at + 1].text == "it" or longest_at("this/that", words, at + 1) == len(words)
            if is_pronoun and longest_at(phrasing.verbs, words, at) == at + 1:
                with_things = [one for one in self._lexicon.phrasings if self._must_name_a_thing(one)]
                return any(longest_at(one.verbs, words, at) for one in with_things)
        return False

    def _must_name_a_thing(self, phrasing: Phrasing) -> bool:
        return any(part.kind in self._lexicon.things and not part.is_optional for part in _parts_of(phrasing.order))


def _after_idle_words(partial: _Partial, idle: Mention) -> _Partial:
    """A set phrase such as “and discard the other” is known to add nothing. A single word is not."""
    is_loose = idle.words_used == 1 and (partial.has_loose_end or (partial.is_after_and and any(partial.said)))
    return partial._replace(is_after_and=False, has_loose_end=is_loose)


def _is_about_sequence(phrasing: Phrasing, partial: _Partial) -> bool:
    """As “first” is in “first take the blue 4” and in “take the blue 4 first”, but not in “best first”."""
    return not phrasing.is_ranking and (bool(partial.verb) or not any(partial.said))


def _may_rank(word: Word, ranked: Sequence[str]) -> bool:
    """“As a backup D16, but ...” puts the less wanted first."""
    return bool(ranked) or word.text not in ("backup", "fallback", "otherwise", "else", "failing", "than")


def _with_mention(partial: _Partial, index: int, part: _Part, mention: Mention) -> _Partial | None:
    before, unnamed = partial.said[index], partial.unnamed
    if part.is_list and before and partial.is_closed:
        return None
    if part.is_list or not before:
        texts = (*before, mention.text)
        unnamed = unnamed if mention.is_named else unnamed | {index}
    elif before == (mention.text,) and not partial.is_after_and:
        texts = before
        unnamed = unnamed - {index} if mention.is_named else unnamed
    else:
        return None
    said = (*partial.said[:index], texts, *partial.said[index + 1 :])
    is_loose = partial.has_loose_end and texts == before
    return partial._replace(said=said, unnamed=unnamed, is_after_and=False, has_loose_end=is_loose)


def _written(order: str, texts: dict[str, str]) -> str:
    return " ".join(_GAP.sub(lambda gap: texts[gap[1]], order).split()).replace(" ;", ";")
