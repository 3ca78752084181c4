"""The words that mean something at one table in one position, and recognising them in what was typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from pbem.engine.contract.phrasebook import Phrase, Phrasebook, Thing
from pbem.engine.contract.rules import AnyRules
from pbem.engine.contract.vocabulary import seat_name
from pbem.engine.language.common_words import LONE_WORDS
from pbem.engine.reader import english, passives, talk_signs
from pbem.engine.reader.effort import Effort
from pbem.engine.reader.patterns import Alternative, end_of_run, is_marker, longest_at, occurs, opens_with, pattern
from pbem.engine.reader.rephrasing import rephrased
from pbem.engine.reader.words import Word, spellings, stems, words_of

_LONGEST_IDIOM = 8  # words
_SHORTEST_SLIP = 3  # letters
_SHORTEST_LONE_SLIP = 6  # a shorter word alone is more likely meant as written, unless two letters are swapped
_SHORTEST_DOUBTED_SLIP = 4
_HAVING = ("has", "have", "is", "are")
_BEFORE_DECISIONS = (*english.ORDINALS, "secret", "sealed", "final", "opening", "last", "top", "two", "three")
_LET_DO = "go/stay/sit/live/stand/wait/start/begin/become/move/join/work/toil"
_NEVER_SPENT = english.FILLER | {"going", "if"}
LONGEST_SENTENCE = 250  # words and commas
_MOST_SLIPS = 2  # in a clause; with more than one, its reading is only offered
_NEVER_SLIPS = english.NEVER_SLIPS | talk_signs.EVERYDAY | talk_signs.DAILY_LIFE
_NOT_SLIPPED_TO = frozenset([*english.UNITS, *english.TENS, *english.ORDINALS])


@dataclass(frozen=True)
class _Stock:
    """What a phrasebook gives in every position."""

    verbs: frozenset[str]
    """The first word of each."""
    all_verbs: str
    telling: frozenset[str]
    """The words of verbs and phrases, which show that a sentence is about the game."""
    words: frozenset[str]
    idioms: Sequence[Alternative]
    phrases: dict[str, list[Phrase]]


@lru_cache(maxsize=64)
def _stock(book: Phrasebook[Any]) -> _Stock:
    phrasings, phrases = [*book.phrasings, *english.PHRASINGS], [*book.phrases, *english.PHRASES]
    verbs = [pattern(phrasing.verbs) for phrasing in book.phrasings]
    telling = [*verbs, *(pattern(phrase.pattern) for phrase in book.phrases)]
    sources = [
        book.also,
        english.FALLBACKS,
        english.IF_STILL_THERE,
        english.LIKE_THE_LAST,
        *(phrase.pattern for phrase in phrases),
    ]
    sources += [source for phrasing in phrasings for source in (phrasing.verbs, phrasing.also)]
    if any(phrasing.is_ranking for phrasing in phrasings):
        sources += [english.RANKING, english.RANKED_LAST, english.AFTER_IF, "if", *english.ORDINALS]
    by_kind: dict[str, list[Phrase]] = {}
    for phrase in phrases:
        by_kind.setdefault(phrase.kind, []).append(phrase)
    return _Stock(
        verbs=frozenset(word for one in verbs for word in one.first_words if not is_marker(word)) - english.FILLER,
        all_verbs=" | ".join(dict.fromkeys(phrasing.verbs for phrasing in book.phrasings)),
        telling=frozenset(word for one in telling for word in one.words),
        words=frozenset(word for source in sources for word in pattern(source).words) | {"first"},
        idioms=list({idiom for source in sources for idiom in pattern(source).idioms}),
        phrases=by_kind,
    )


class Lexicon:
    def __init__(self, rules: AnyRules, view: object, seat: int, names: Sequence[str], sender: str) -> None:
        assert rules.phrasebook is not None
        self.rules, self.book, stock = rules, rules.phrasebook, _stock(rules.phrasebook)
        self.phrasings = [one for one in self.book.phrasings if one.order.split()[0] in (*rules.commands, *LONE_WORDS)]
        self.phrasings += english.PHRASINGS
        self.phrases, self.verbs, self._all_verbs = stock.phrases, stock.verbs, stock.all_verbs
        self.effort = Effort()
        self.things: dict[str, list[Thing]] = {}
        self._openings: dict[str, list[tuple[Thing, frozenset[str], frozenset[str]]]] = {}
        game_things = list(self.book.things(view))
        others = [Thing("player", seat_name(other), seat=other) for other in range(rules.players) if other != seat]
        for thing in [*game_things, *others]:
            self.things.setdefault(thing.kind, []).append(_with_player_names(thing, names))

        naming = [pattern(source) for source in {thing.names for thing in game_things}]
        describing = [pattern(source) for source in {thing.traits for thing in game_things}]
        self._telling = stock.telling.union(*(one.words for one in naming)) - talk_signs.EVERYDAY - english.FILLER
        self._names = frozenset().union(*(one.words for one in naming)) - talk_signs.EVERYDAY - english.FILLER
        self._names -= talk_signs.MARKERS
        game_words = stock.words.union(*(one.words for one in naming + describing))
        self._idioms = [*stock.idioms, *{idiom for one in naming + describing for idiom in one.idioms}]
        self.other_names = {word for index, name in enumerate(names) if index != seat for word in spellings(name)}
        self.own_names = set(spellings(" ".join([sender, *names[seat : seat + 1]]))) - self.other_names
        self._words = game_words | self.other_names | {"seat", "both"}
        self._slip_targets = [word for word in game_words if word.isalpha() and word[2:]]

    def recognised(self, typed: str) -> list[Word]:
        """The words of a sentence, with the filler and the known ones marked unless it is too long."""
        words = words_of(typed)
        if len(words) > LONGEST_SENTENCE:
            return words
        words = rephrased(self._respaced(words), self.other_names)
        return self._marked(self._with_caused_verb(passives.in_the_active(self, words)))

    def marked_anew(self, words: Sequence[Word]) -> list[Word]:
        """For words that have been moved or repeated."""
        return self._marked([Word(word.text, word.forms, is_filler=word.text in english.FILLER) for word in words])

    def _marked(self, words: list[Word]) -> list[Word]:
        for word in words:
            # A plural that a pattern spells out, such as “trees”, does not also count as “tree”.
            known = self._words if word.text not in self._words or word.text.endswith("ing") else self.verbs
            if not is_marker(word.text):
                word.forms = (*word.forms, *(one for one in stems(word.text) if one in known))
        for at, word in enumerate(words):
            is_a_place = word.text == "after" and at > 0 and not words[at - 1].is_separator  # “put it after that”
            for filler in words[at : 0 if is_a_place else longest_at(english.FILLER_PHRASES, words, at)]:
                filler.is_filler = not filler.is_separator
                filler.is_spent = filler.is_filler and filler.text not in _NEVER_SPENT
            word.begins_verb = self._begins_verb(words, at)
            word.is_filler |= self._is_filler_here(words, at)
            word.is_filler &= not longest_at("instead of | from now on", words, at)
        for at, word in enumerate(words):
            word.is_known = not word.has_meaning or self._is_known(words, at)
        return self._with_descriptions_joined(words)

    def _with_descriptions_joined(self, words: list[Word]) -> list[Word]:
        """“The day that has a ring” is “the day with a ring”, so long as all of the description is known."""
        for at in range(len(words) - 3, 0, -1):
            if words[at].text not in ("who", "which", "that") or words[at - 1].is_separator:
                continue
            verb_at = at + 1 + (words[at + 1].text in ("only", "just", "still"))
            verb, rest = words[verb_at], list(takewhile(lambda word: not word.is_separator, words[verb_at + 1 :]))
            is_known = all(word.is_known for word in rest) and (verb.is_known or verb.text in (*_HAVING, "needs"))
            if verb.text in english.DESCRIBING_VERBS and rest and is_known and not rest[0].text.startswith("exact"):
                joint = replace(Word.of("with"), is_known=True)
                verb.is_filler = verb.is_known = True  # it counts only where it tells things apart
                words = [*words[:at], joint, *words[verb_at + (verb.text in _HAVING) :]]
        return words

    def _respaced(self, words: Sequence[Word]) -> list[Word]:
        """“Bird watcher” is the Birdwatcher, and “watermill” the Water Mill."""
        respaced: list[Word] = []
        for word in words:
            text, is_new = word.text, word.text.isalpha() and word.text not in self._words
            cuts = [at for at in range(3, len(text) - 2) if {text[:at], text[at:]} <= self._names] if is_new else []
            if is_new and len(text) > 3 and respaced and respaced[-1].text + text in self._names:
                respaced[-1] = Word.of(respaced[-1].text + text)
            else:
                respaced += [Word.of(text[: cuts[0]]), Word.of(text[cuts[0] :])] if cuts else [word]
        return respaced

    def forgive_slips(self, clause: Sequence[Word]) -> None:
        """Let unknown words count as the known ones that are one letter away, if that leaves none unknown."""
        unknown = [word for word in clause if not word.is_known]
        is_a_subject = len(clause) > 1 and not clause[0].is_known and clause[1].text == "will"  # “Ben” is not “bin”
        if is_a_subject or not 0 < len(unknown) <= _MOST_SLIPS:
            return
        company = {word.text for word in clause if word.is_known and word.has_meaning}
        shortest = _SHORTEST_SLIP if company - self.other_names else _SHORTEST_LONE_SLIP - len(company)
        repairs = [self._meant_by(word, shortest) for word in unknown]
        if all(repairs):
            for word, meant in zip(unknown, repairs, strict=True):
                word.forms, word.is_known, word.is_slip = (*word.forms, *meant), True, True
                word.is_filler = not english.FILLER.isdisjoint(meant)
                word.begins_verb = not self.verbs.isdisjoint(meant)

    def as_if_mistyped(self, clause: Sequence[Word]) -> list[Word]:
        """The thing that a short word alone may be a slip for, as “bazar” is. That is too unsure to be played."""
        said = [word for word in clause if word.has_meaning]
        if len(said) != 1 or said[0].is_known:
            return []
        names = [one for one in self._meant_by(said[0], _SHORTEST_DOUBTED_SLIP) if one in self._names]
        return self.marked_anew([Word.of(name) for name in names[:1]])

    def with_long_slip_mended(self, word: Word) -> Word:
        """“Folower” can only be “follower”, whatever else is unknown beside it."""
        meant = [] if word.is_known or len(word.text) < _SHORTEST_LONE_SLIP else self._meant_by(word, 0)
        return Word.of(meant[0]) if len(meant) == 1 else word

    def _meant_by(self, word: Word, shortest: int) -> list[str]:
        text = word.text
        if not text.isalpha() or len(text) < _SHORTEST_SLIP or is_marker(text) or text in _NEVER_SLIPS:
            return []
        small = [one for one in _one_letter_away(text, english.FILLER) if one[4:] or _is_anagram(one, text)]
        meant = [one for one in _one_letter_away(text, self._slip_targets) if one not in english.FILLER]
        found = small + [one for one in meant if one not in _NOT_SLIPPED_TO and not is_marker(one)]
        return [one for one in found if len(text) >= shortest or _is_anagram(one, text)]

    def things_opening_with(self, kind: str, word: Word) -> list[Thing]:
        """Those whose names or traits can begin with the word."""
        if kind not in self._openings:
            self._openings[kind] = [
                (thing, pattern(thing.names).first_words, pattern(thing.traits).first_words)
                for thing in self.things.get(kind, ())
            ]
        forms = word.forms
        return [
            one
            for one, names, traits in self._openings[kind]
            if not (names.isdisjoint(forms) and traits.isdisjoint(forms))
        ]

    def is_verb(self, word: Word) -> bool:
        return word.begins_verb and not word.is_filler

    def in_the_present(self, word: Word) -> list[str]:
        """The game's verbs that it is a past form of."""
        text = word.text
        regular = [text[:-1], text[:-2], text[:-3], f"{text[:-3]}y"] if text.endswith("ed") else []
        return [verb for verb in (english.PRESENT_OF.get(text, ""), *regular) if verb in self.verbs]

    def _with_caused_verb(self, words: list[Word]) -> list[Word]:
        """“I'll get the park built” is “I'll get the park build”, which the matching takes for an order."""
        start = next((end for at in range(len(words)) if (end := longest_at(english.CAUSING, words, at))), len(words))
        for at, word in enumerate(takewhile(lambda word: not word.is_separator, words[start:]), start):
            if at > start and self.is_name(words[at - 1]) and (present := self.in_the_present(word)):
                return [*words[:at], Word.of(present[0]), *words[at + 1 :]]
        return words

    def is_whole_verb(self, words: Sequence[Word]) -> bool:
        """Whether the words are one of the game's verbs, and no more."""
        end = opens_with(self._all_verbs, words)
        return end > 0 and not any(word.has_meaning for word in words[end:])

    def opens_with_idiom(self, words: Sequence[Word]) -> bool:
        """With a verb of several words, such as “no thanks” or “I am in”."""
        return longest_at(self._all_verbs, words) > 1

    def _begins_verb(self, words: Sequence[Word], at: int) -> bool:
        if self.verbs.isdisjoint(words[at].forms):
            return False
        return longest_at(self._all_verbs, words, at, skips_filler=True) > 0

    def is_id(self, word: Word) -> bool:
        return not word.text.isalpha() and self.rules.id_pattern.fullmatch(word.text) is not None

    def has_id_among(self, words: Sequence[Word]) -> bool:
        """Also one of several words, such as the cell “at 1,-2”."""
        text = " ".join(word.forms[0] for word in words).replace(" ,", ",")
        return any(not found[0].replace(" ", "").isalpha() for found in self.rules.id_pattern.finditer(text))

    def has(self, word: Word) -> bool:
        return word.text in self._words

    def is_telling(self, word: Word) -> bool:
        """Whether the word belongs to this game more than to everyday talk."""
        if word.is_filler or word.number is not None or word.text in talk_signs.MARKERS:
            return False
        return self.is_id(word) or (
            not self._telling.isdisjoint(word.forms) and talk_signs.EVERYDAY.isdisjoint(word.forms)
        )

    def is_name(self, word: Word) -> bool:
        return self.is_id(word) or not self._names.isdisjoint(word.forms)

    def is_like_name(self, word: Word) -> bool:
        names = list(self._names)
        return process.extractOne(word.text, names, scorer=OSA.distance, score_cutoff=len(word.text) // 3) is not None

    def is_particular(self, word: Word) -> bool:
        """Whether the word is telling, and hardly ever about the writer's own life."""
        return self.is_telling(word) and talk_signs.DAILY_LIFE.isdisjoint(word.forms)

    def _is_known(self, words: Sequence[Word], at: int) -> bool:
        word = words[at]
        if not is_marker(word.text):
            return word.number is not None or not self._words.isdisjoint(word.forms) or self.is_id(word)
        if word.text not in self._words:
            return False
        idioms = [idiom for idiom in self._idioms if any(word.text in choice for choice in idiom)]  # type: ignore[operator]
        starts = range(max(0, at - _LONGEST_IDIOM), at + 1)
        return any((end_of_run(idiom, words, start) or 0) > at for idiom in idioms for start in starts)

    def _is_filler_here(self, words: Sequence[Word], at: int) -> bool:
        text, before = words[at].text, words[at - 1].text if at else ""
        if text in self.own_names:
            return text not in self._words
        if text in self.other_names:
            is_set_apart = before in ("", ",") and all(word.text == "," for word in words[at + 1 : at + 2])
            speaks_for_self = any(word.text in ("i", "me", "my") for word in words)
            return before in talk_signs.GREETINGS or (is_set_apart and speaks_for_self and not _is_commanded(words, at))
        if text in english.ADJECTIVES and text not in self._words:
            is_in_place = before in english.DETERMINERS or (before in english.ADJECTIVES and words[at - 1].is_filler)
            return is_in_place and at + 1 < len(words) and any(map(self.is_verb, words[:at]))
        if text in ("is", "are"):
            is_a_choice = before == "it" and (at == len(words) - 1 or (at == 1 and occurs("for me", words)))
            return is_a_choice or self._names_a_decision(words)
        if text in ("can", "should", "must", "may"):  # “T27 can go in my reserve”
            return at > 0 and before not in ("i", "we", "you") and longest_at(_LET_DO, words, at + 1) > 0
        if text == "both":  # “both the inn and the mine”
            return before in talk_signs.GREETINGS or any(word.text == "and" for word in words[at + 2 : at + 6])
        if text == "be":
            return before == "will"
        return False

    def _names_a_decision(self, words: Sequence[Word]) -> bool:
        """As “my bid is 14” and “the inn is my second build” do."""
        for at, word in enumerate(words):
            following = [one.text for one in words[at + 1 : at + 4] if one.text not in _BEFORE_DECISIONS][:2]
            if word.text in english.DECISIONS and following[:1] in (["is"], ["are"]) and word.text != "turn":
                return True
            if word.text == "my" or word.text in english.ORDINALS:
                if any(text in english.DECISIONS for text in following):
                    return True
                if word.text == "my" and any(text.removesuffix("s") in self.verbs for text in following[:1]):
                    return True
        return False


def _is_commanded(words: Sequence[Word], name_at: int) -> bool:
    """“Ben, take my advice.”"""
    return any(word.text not in ("i", "my") for word in words[name_at + 2 : name_at + 3])


def _with_player_names(thing: Thing, names: Sequence[str]) -> Thing:
    if (seat := thing.seat) is None:
        return thing
    called = [word for name in names[seat : seat + 1] for word in spellings(name) if word.isalnum()]
    called = [word for word in called if word not in english.FILLER]
    return replace(thing, names=" | ".join([thing.names, seat_name(seat), *called]))


def _one_letter_away(word: str, known: Iterable[str]) -> list[str]:
    return sorted(
        one for one, *_ in process.extract(word, list(known), scorer=OSA.distance, score_cutoff=1, limit=None)
    )


def _is_anagram(word: str, other: str) -> bool:
    return sorted(word) == sorted(other)
