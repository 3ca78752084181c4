"""Corrections in mid-sentence, such as “take the blue 4, no wait, the green 3”."""

from collections.abc import Iterator, Sequence

from pbem.engine.reader import talk_signs
from pbem.engine.reader.judging import speaks_of_game, starts_like_order
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.mentions import Mentions
from pbem.engine.reader.patterns import longest_at, pattern
from pbem.engine.reader.words import Word

_PAUSES = (",", "-", ":", "(", ")")


def corrected(lexicon: Lexicon, words: list[Word], *, follows_orders: bool) -> list[Word] | None:
    """The sentence as it was finally meant. None if it corrects itself, but what it replaces is unclear."""
    first_words = pattern(talk_signs.SELF_CORRECTIONS).first_words
    for at, word in enumerate(words):
        if at and word.text in first_words and (end := longest_at(talk_signs.SELF_CORRECTIONS, words, at)):
            before, after = _without_closing_pauses(words[:at]), _without_stumbling(words[end:])
            if not _holds_order(lexicon, before):
                return words
            return _mended(lexicon, before, after, follows_orders=follows_orders)
    return words


def _holds_order(lexicon: Lexicon, words: Sequence[Word]) -> bool:
    has_number = any(word.number is not None for word in words)
    is_mostly_known = sum(not word.is_known for word in words) < 2
    return is_mostly_known and (has_number or speaks_of_game(lexicon, words))


def _without_closing_pauses(words: list[Word]) -> list[Word]:
    while words and (words[-1].text in _PAUSES or longest_at(talk_signs.STUMBLES, words[-1:])):
        words = words[:-1]
    return words


def _without_stumbling(words: list[Word]) -> list[Word]:
    """“No wait, sorry, make that the green 3”."""
    while words and (end := int(words[0].text in _PAUSES) or longest_at(talk_signs.STUMBLES, words)):
        words = words[end:]
    return [word for word in words if word.text != "instead"]


def _mended(lexicon: Lexicon, before: list[Word], after: list[Word], *, follows_orders: bool) -> list[Word] | None:
    said = [word for word in after if word.has_meaning]
    if not said or not said[0].is_known:
        return None
    verbs = [at for at, word in enumerate(before) if lexicon.is_verb(word)]
    if starts_like_order(lexicon, after):
        if not follows_orders and not any(word.is_separator for word in before):
            return after
        same = [at for at in verbs if before[at].text == said[0].text]
        if same and same == verbs[-1:]:
            return [*before[: same[0]], *after]
        if longest_at("it", after, after.index(said[0]) + 1):  # “no wait, put it at 3,0” changes only the place
            return _mended(lexicon, before, after[after.index(said[0]) + 2 :], follows_orders=follows_orders)
        return None
    order_start = verbs[-1] if verbs else 0
    numbers = [at for at in range(order_start, len(before)) if before[at].number is not None]
    if len(said) == len(numbers) == 1 and said[0].number is not None:
        return [*before[: numbers[0]], said[0], *before[numbers[0] + 1 :]]
    parts = list(_replaced_parts(lexicon, before[order_start:], after))
    if not parts:
        return None
    _, start = min(parts)
    return [*before[: order_start + start], *after]


def _replaced_parts(lexicon: Lexicon, order: list[Word], after: list[Word]) -> Iterator[tuple[int, int]]:
    """The order's last words are replaced if they are its only thing of the kind that the correction begins with.

    For each such kind: how many words of the correction it leaves over, and where the replaced words begin.
    """
    old, new = Mentions(lexicon, order), Mentions(lexicon, after)
    first_said = next(at for at, word in enumerate(after) if word.has_meaning)
    for kind in sorted({*lexicon.things, *lexicon.phrases}):
        new_ends = [one.end for at in range(first_said + 1) for one in new.longest(kind, at) if one.end > first_said]
        spans = [(at, one.end) for at in range(len(order)) for one in old.longest(kind, at)] if new_ends else []
        start = min((at for at, end in spans if end == len(order)), default=None)
        if start is not None and all(end > start for _, end in spans):
            yield len(after) - max(new_ends), start
