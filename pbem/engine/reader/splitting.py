"""Splitting a run of sentences into as few orders as will account for all of their words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple, Self

from pbem.engine.contract.phrasebook import Phrasing
from pbem.engine.contract.vocabulary import split_words
from pbem.engine.language.command_reader import Misread
from pbem.engine.language.order_reader import Language, read_orders
from pbem.engine.reader import doubts, english, outcomes, pronouns
from pbem.engine.reader.candidates import Candidate, Matcher
from pbem.engine.reader.clauses import Sentence
from pbem.engine.reader.judging import looks_like_command, starts_like_order
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.passages import ExactOrder
from pbem.engine.reader.patterns import longest_at, occurs
from pbem.engine.reader.words import Word

# What counts against a way of splitting.
_ORDER = 10
_STEALING = _ORDER + 1
_RANKING_ON = 1
_NO_SEPARATOR = 3
_SKIPPED_WORD = 15
_NO_VERB = 30
_LEFT_OUT_WORD = 12
_TALK = 100
_UNREAD = 1_000
_UNREAD_WORD = 20

ONE_ORDER_MORE = _ORDER + _NO_SEPARATOR
A_FEW_WORDS_FEWER = 5 * _SKIPPED_WORD

_MOST_WAYS = 8
_PLURALS = "cards/ones"
_OPEN_RANKINGS = "lowest/highest/low/high first | going up/down | upwards/downwards"


@dataclass(frozen=True)
class Piece:
    """Words that give one order."""

    typed: str
    candidates: Sequence[Candidate]
    """Empty if they cannot be read."""
    is_exact: bool = False
    is_guess: bool = False
    is_fallback: bool = False
    is_talk: bool = False
    refers_back: bool = False
    """It has words such as “next to that”."""
    is_plural: bool = False
    """It has “them”."""
    is_like_the_last: bool = False
    """It has words such as “same end”."""
    is_opposite: bool = False
    """It has “the other end”."""
    points: int | None = None
    """What it says that the order will score."""
    has_own_verb: bool = True
    unread: str = ""
    """The words that fit no order, if they are only a part of what was typed."""

    @classmethod
    def exact(cls, typed: str, as_plain_words: Sequence[Candidate] = ()) -> Self:
        return cls(typed, (Candidate(typed), *as_plain_words), is_exact=True)


Ways = list[tuple[Piece, ...]]
_Verbs = frozenset[Phrasing | None]
"""The phrasings that an order may have, whose verb the next one can borrow."""


class _Way(NamedTuple):
    cost: int
    pieces: tuple[Piece, ...]


class Splitter:
    def __init__(self, lexicon: Lexicon, language: Language, sentences: Sequence[Sentence]) -> None:
        self._lexicon, self._language = lexicon, language
        self._words: list[Word] = []
        self._sentence_of: list[Sentence] = []
        for sentence in sentences:
            self._words += [*sentence.order_words, Word.of(".")]
            self._sentence_of += [sentence] * (len(sentence.order_words) + 1)
        skippable = {at for at, sentence in enumerate(self._sentence_of) if sentence.may_skip}
        may_lack_verb = any(sentence.may_lack_verb for sentence in sentences)
        self._matcher = Matcher(lexicon, self._words, skippable, may_lack_verb=may_lack_verb)
        self._ends = {at for at in range(len(self._words)) if self._is_boundary(at)}
        self._orders: dict[int, dict[int, list[Candidate]]] = {}

    def ways(self, slack: int) -> Ways:
        """The best ones, which are several only where it is unclear which order some words belong to.

        After them come those that cost up to `slack` more.
        """
        ahead: dict[int, dict[_Verbs, list[_Way]]] = {0: {frozenset(): [_Way(0, ())]}}
        while (start := min(ahead)) < len(self._words):
            for last_verbs, ways in ahead.pop(start).items():
                for end, cost, piece in self._pieces(start, last_verbs):
                    self._lexicon.effort.spend(1 + len(piece.candidates) // 4)
                    verbs = frozenset(one.phrasing for one in piece.candidates if one.has_verb and not one.is_guess)
                    there = ahead.setdefault(self._after_separators(end), {})
                    longer = [_Way(way.cost + cost, (*way.pieces, piece)) for way in ways]
                    there[verbs] = _cheapest([*there.get(verbs, ()), *longer], slack)
        return [way.pieces for way in _cheapest([way for ways in ahead[start].values() for way in ways], slack)]

    def _is_boundary(self, at: int) -> bool:
        word = self._words[at]
        if isinstance(self._sentence_of[at], ExactOrder):
            return word.text == "."
        is_verb = self._lexicon.is_verb(word) and self._words[at - 1].text not in english.DETERMINERS
        is_joint = word.is_separator or word.text in (":", "-", "i", "with") or is_verb
        return is_joint or longest_at(english.FALLBACKS, self._words, at) > 0

    def _after_separators(self, at: int) -> int:
        while at < len(self._words) and self._words[at].is_separator:
            if isinstance(self._sentence_of[at], ExactOrder) and self._words[at].text != ".":
                break
            at += 1
        return at

    def _pieces(self, start: int, last_verbs: _Verbs) -> Iterator[tuple[int, int, Piece]]:
        """Each piece that can begin here, with its end and its cost."""
        sentence = self._sentence_of[start]
        stop = next(at for at in range(start, len(self._words)) if self._words[at].text == ".")
        if not isinstance(sentence, ExactOrder) and self._matcher.is_idle(start, stop):
            yield stop, 0, Piece("", (), is_talk=True)
            return
        after_else = longest_at(english.FALLBACKS, self._words, start) if start else 0
        begin = after_else if after_else and not isinstance(sentence, ExactOrder) else start
        if begin not in self._orders:
            self._orders[begin] = self._matcher.orders_from(begin, self._ends)
        if isinstance(sentence, ExactOrder):
            others = [one for one in self._orders[begin].get(stop, ()) if one.has_verb and not one.skipped]
            yield stop, _ORDER, Piece.exact(sentence.typed, others)
        else:
            yield from self._unread(start, stop)
            next_stop = next(at for at in range(begin, len(self._words)) if self._words[at].is_separator)
            for end in {next_stop, stop} - self._orders[begin].keys():
                if order := self._in_order_language(begin, end):
                    self._orders[begin][end] = [order]
        for end, candidates in self._by_words_skipped(begin, is_loose=sentence.is_loose):
            spanned = list({id(one): one for one in self._sentence_of[start:end]}.values())
            exact = [one for one in spanned if isinstance(one, ExactOrder)]
            may_join = len(exact) < min(2, len(spanned)) and not (exact and any(one.is_doubtful for one in spanned))
            if may_join and (fitting := self._with_verb(candidates, last_verbs, start)):
                running_on = sum(word.text in english.FULL_STOPS for word in self._words[begin:end])
                is_cut = not self._words[end].is_separator and self._words[end].text not in (":", "-")
                # Running on costs as much as another order, so that both are tried. A ranking is expected to.
                is_ranking = any(one.is_ranking for one in fitting)
                cost = _ORDER + (_RANKING_ON if is_ranking else _ORDER) * running_on + _NO_SEPARATOR * is_cut
                swallowing = self._cost_of_swallowing(begin, end, fitting, last_verbs)
                cost += swallowing
                # If a late verb wins at this cost, it is only because the natural way cannot be read.
                if swallowing == _STEALING and not starts_like_order(self._lexicon, self._words[begin:end]):
                    fitting = [replace(one, is_guess=True) for one in fitting]
                if self._may_end_a_list(begin, end):
                    fitting = [replace(one, is_guess=True) for one in fitting]
                cost += _SKIPPED_WORD * fitting[0].skipped
                cost += _NO_VERB * (sentence.is_loose and not any(_needs_no_verb(one, last_verbs) for one in fitting))
                fitting = [_doubted_if_cut(one, is_trimmed=sentence.is_trimmed) for one in fitting]
                if begin > start and is_ranking and not starts_like_order(self._lexicon, self._words[begin:end]):
                    continue  # in a ranking, “otherwise” only goes on with the list
                yield end, cost, self._piece(spanned, fitting, self._words[begin:end], is_fallback=begin > start)

    def _may_end_a_list(self, begin: int, end: int) -> bool:
        """In “keep the inn, the court and the mine I build”, the last verb may be for the court too."""
        if end - begin < 3 or self._words[end - 2].text != "i" or self._words[begin - 1].text != "and":
            return False
        return self._lexicon.is_verb(self._words[end - 1]) and occurs(",", list(self._said_before(begin)))

    def _by_words_skipped(self, begin: int, *, is_loose: bool) -> Iterator[tuple[int, list[Candidate]]]:
        """The orders that skip fewest, with their end. In a loose sentence, those that skip more follow."""
        for end, candidates in self._orders[begin].items():
            for skipped in sorted({one.skipped for one in candidates})[: None if is_loose else 1]:
                yield end, [one for one in candidates if one.skipped == skipped]

    def _piece(
        self,
        sentences: Sequence[Sentence],
        candidates: Sequence[Candidate],
        words: Sequence[Word],
        *,
        is_fallback: bool,
    ) -> Piece:
        is_plural, is_first = any(word.text == "them" for word in words), words[0] is self._words[0]
        # “Draw a pier and a terrace, and place them” says something of an order before this one too.
        reaches_back = is_plural and not (is_first or starts_like_order(self._lexicon, words))
        candidates = pronouns.meant(self._lexicon, candidates, words, sentences[0].talk_before, is_first=is_first)
        if occurs(f"{_PLURALS} | {_OPEN_RANKINGS}", words):
            candidates = [replace(one, is_guess=True) if _is_cut_short(one, words) else one for one in candidates]
        if any(one.is_ranking for one in candidates) and doubts.may_rank_otherwise(self._lexicon, words):
            backwards = [replace(one, text=one.backwards) for one in candidates if one.is_ranking]
            candidates = [replace(one, is_guess=True) if one.is_ranking else one for one in (*backwards, *candidates)]
        return Piece(
            " ".join(one.typed for one in sentences),
            candidates,
            is_guess=reaches_back or any(one.is_doubtful for one in sentences),
            is_fallback=is_fallback,
            refers_back=_refers_back([word for word in words if not word.is_spent]),
            is_opposite=occurs(english.OTHER_END, words) and any(_is_at_an_end(one) for one in candidates),
            is_plural=is_plural,
            is_like_the_last=occurs(english.LIKE_THE_LAST, words),
            points=outcomes.points_named(words),
            has_own_verb=any(map(self._lexicon.is_verb, words)),
        )

    def _cost_of_swallowing(self, begin: int, end: int, fitting: Sequence[Candidate], last_verbs: _Verbs) -> int:
        """For an order whose first words would make another one by themselves.

        In “build the mine and the inn, discard c76” the inn goes with the verb before it, and “buy 2 material and
        make 2 forts” is two orders. Where it is less clear, the cost makes a tie, so that both ways are tried.
        """
        verb_at = next((at for at in range(begin, end) if self._lexicon.is_verb(self._words[at])), begin)
        own = {one.command for one in fitting if one.has_verb and not one.is_guess}
        # “Take T67 and put it right of T02” is one order, though “take T67” could stand alone.
        shares_verb = any(one.phrasing and longest_at(one.phrasing.verbs, self._words, verb_at) for one in fitting)
        costs = [0]
        for head_end, heads in self._orders[begin].items():
            if head_end >= end or (shares_verb and verb_at < head_end and occurs("it", self._words[head_end:end])):
                continue
            self._lexicon.effort.spend(len(heads) // 8)
            least = min(one.skipped for one in heads)
            whole = [one for one in heads if one.command not in own and not (one.unsaid or one.is_guess)]
            whole = [one for one in whole if one.skipped == least]
            verbless = whole if head_end <= verb_at else []
            can_borrow = any(one.phrasing in last_verbs for one in verbless)
            has_own_verb = any(one.has_verb for one in whole) and any(
                map(self._lexicon.is_verb, self._words[head_end:end])
            )
            if not self._words[head_end].is_separator:
                costs.append((_ORDER + _NO_SEPARATOR) * can_borrow)
            elif can_borrow or (own and has_own_verb):
                costs.append(_STEALING)
            elif any(one.phrasing and not one.phrasing.needs_verb for one in verbless):
                costs.append(_ORDER)
        return max(costs)

    def _unread(self, start: int, stop: int) -> Iterator[tuple[int, int, Piece]]:
        sentence = self._sentence_of[start]
        is_first = start == 0 or self._sentence_of[start - 1] is not sentence
        if not sentence.is_needed and (is_first or not any(word.has_meaning for word in self._said_before(start))):
            yield stop, _TALK, Piece(sentence.typed, (), is_talk=True)
            return
        for end in range(start + 1, stop + 1):
            if self._words[end].is_separator:
                words = "" if is_first and end == stop else " ".join(word.text for word in self._words[start:end])
                if sentence.is_loose and self._may_be_talk(start, end):
                    cost = _ORDER + _LEFT_OUT_WORD * sum(word.has_meaning for word in self._words[start:end])
                    yield end, cost, Piece(sentence.typed, (), unread=words, is_talk=True)
                else:
                    yield end, _UNREAD + _UNREAD_WORD * (end - start), Piece(sentence.typed, (), unread=words)

    def _may_be_talk(self, start: int, end: int) -> bool:
        """A guess keeps words that have the shape of an order, as the turn might end without it."""
        sentence, words = self._sentence_of[start], self._words[start:end]
        if sentence.typed.endswith("!") and not any(map(self._lexicon.is_id, words)):
            return True
        return not (looks_like_command(sentence.words) or starts_like_order(self._lexicon, words))

    def _said_before(self, start: int) -> Iterator[Word]:
        sentence = self._sentence_of[start]
        return (
            self._words[at] for at in takewhile(lambda at: self._sentence_of[at] is sentence, range(start - 1, -1, -1))
        )

    def _with_verb(self, candidates: Sequence[Candidate], last_verbs: _Verbs, start: int) -> list[Candidate]:
        """Words without a verb borrow the last one, as in “upgrade agriculture and township”."""
        if self._sentence_of[start].is_loose and any(one.has_verb for one in candidates):
            return [one for one in candidates if one.has_verb]
        if self._sentence_of[start].may_lack_verb:
            commands = self._language.rules.commands
            return [
                one for one in candidates if one.has_verb or not getattr(commands.get(one.command), "standing", True)
            ]
        is_cut = start > 0 and not self._words[start - 1].is_separator and self._words[start].text not in (":", "-")
        bare = [one for one in candidates if not one.has_verb and one.phrasing and not one.phrasing.needs_verb]
        if with_verb := [one for one in candidates if one.has_verb]:
            return with_verb + [replace(one, is_guess=True) for one in bare if not one.unsaid]
        if is_cut and not longest_at(english.FALLBACKS, self._words, start):
            return []
        borrowing = [replace(one, has_verb=True) for one in candidates if one.phrasing in last_verbs]
        fits_best = any(all(one.unsaid <= other.unsaid for other in bare) for one in borrowing)
        if fits_best and self._words[start - 1].text not in english.FULL_STOPS:
            return borrowing
        # A tile's name alone says neither what to do with it nor where.
        return borrowing + [replace(one, is_guess=True) if one.unsaid > bool(one.subject) else one for one in bare]

    def _in_order_language(self, start: int, stop: int) -> Candidate | None:
        """An exact order among plain words. It may name things that the phrasebook does not list here."""
        words = self._words[start:stop]
        first = next((at for at, word in enumerate(words) if word.has_meaning), len(words))
        typed = " ".join(word.forms[0] for word in words[first:] if word.text != "please")
        try:
            orders = [] if any(word.is_separator for word in words) else read_orders(self._language, split_words(typed))
        except Misread:
            return None
        return Candidate(orders[0].text) if len(orders) == 1 and len(words) > first + 1 else None


def _refers_back(words: Sequence[Word]) -> bool:
    ends_with_side = any(longest_at(english.ONLY_A_SIDE, words, at) == len(words) for at in range(len(words)))
    return ends_with_side or occurs(english.BESIDE_IT, words)


def _is_at_an_end(candidate: Candidate) -> bool:
    return " left of " in candidate.text or " right of " in candidate.text


def _needs_no_verb(candidate: Candidate, last_verbs: _Verbs) -> bool:
    return not candidate.lacks_verb or candidate.phrasing in last_verbs


def _is_cut_short(candidate: Candidate, words: Sequence[Word]) -> bool:
    """A list of one, where the words promise more: “the two lowest cards”, “lowest first, going up”."""
    is_list_of_one = "+}" in getattr(candidate.phrasing, "order", "") and len(candidate.text.split()) == 2
    promise = _OPEN_RANKINGS if candidate.is_ranking else _PLURALS
    return is_list_of_one and occurs(promise, words) and not occurs("of", words)


def _doubted_if_cut(candidate: Candidate, *, is_trimmed: bool) -> Candidate:
    """Words that were passed over may have made the choice that it leaves open."""
    is_open = candidate.unsaid > bool(candidate.subject)
    return replace(candidate, is_guess=True) if is_open and (is_trimmed or candidate.skipped) else candidate


def _cheapest(ways: list[_Way], slack: int) -> list[_Way]:
    ways.sort(key=lambda way: way.cost)
    return [way for way in ways[:_MOST_WAYS] if way.cost <= ways[0].cost + slack]
