"""Words that tell what an order will do, as “for 2 gold” does in “Maps for 2 gold”. The order's log bears them out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.reader.english import word_set
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.ornaments import is_weighty
from pbem.engine.reader.patterns import is_marker, longest_at
from pbem.engine.reader.words import Word, stems, words_of

_POINTS = "<number> point/points/vp"
_SCORING = "gives/gets/scores/earns/makes <number>"
_OF_AMOUNTS = word_set("pay paying spend spending cost costing price fee coin coins point points vp earn gain")
"""Beside a number that is borne out, these add nothing."""


def told_by(log: Sequence[str]) -> Counter[str]:
    return Counter(_singular(word) for entry in log for word in words_of(entry))


def with_outcome_marked(lexicon: Lexicon, words: list[Word], told: Counter[str]) -> list[Word]:
    """As ornaments. A word that is said more often than the log has it may ask for something more."""
    said = Counter(map(_singular, words))
    true = {at for at, word in enumerate(words) if said[_singular(word)] <= told[_singular(word)]}
    if any(words[at].number is not None for at in true):
        true |= {at for at, word in enumerate(words) if word.text in _OF_AMOUNTS}
    true = {at for at in true if _may_be_idle(lexicon, words[at])}
    marked = [replace(word, is_known=True, is_ornament=True) if at in true else word for at, word in enumerate(words)]
    return marked if true else words


def points_named(words: Sequence[Word]) -> int | None:
    """The 15 of “P26 for 15 points”, which tells one place from another."""
    for at, word in enumerate(words):
        if word.number is not None and (longest_at(_POINTS, words, at) or (at and longest_at(_SCORING, words, at - 1))):
            return word.number
    return None


def scores(log: Sequence[str], points: int) -> bool:
    """Whether the last order does."""
    return bool(log) and points_named(words_of(log[-1])) == points


def _may_be_idle(lexicon: Lexicon, word: Word) -> bool:
    return word.has_meaning and not (lexicon.is_id(word) or is_marker(word.text) or is_weighty(word))


def _singular(word: Word) -> str:
    return next(iter(stems(word.text)), word.text) if word.text.endswith("s") else word.forms[0]
