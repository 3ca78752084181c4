"""The legal readings that account for most of a mail that cannot be read. They are only ever offered."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from pbem.engine.language.message import Refused
from pbem.engine.reader import indirect
from pbem.engine.reader.asking import MOST_READINGS
from pbem.engine.reader.clauses import Sentence
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.passages import ExactOrder, Parts, Passages
from pbem.engine.reader.readings import Draft, distinct, drafts_of, legal_in_some_order
from pbem.engine.reader.splitting import Piece
from pbem.engine.reader.trials import Trials

_MOST_UNSAID = 1  # parts; with more, a guess has little to do with the words


def loosened(lexicon: Lexicon, passages: Passages, refused_text: str) -> Parts:
    """Each sentence that was refused may now lose words and clauses, and do without a verb."""

    def loose(sentence: Sentence) -> Sentence:
        if isinstance(sentence, ExactOrder) or sentence.typed not in refused_text:
            return sentence
        known = [word for word in indirect.reworded(lexicon, sentence.words) if word.is_known]
        return replace(sentence, order_words=known, is_needed=True, may_skip=True, may_lack_verb=True, is_loose=True)

    as_orders = {sentence.typed for sentence in passages.sentences}
    remarks = [
        one for one in passages.asides if one.sentence.typed in refused_text and one.sentence.typed not in as_orders
    ]
    parts = remarks[0].put_into(passages.parts) if remarks else passages.parts
    return [part if isinstance(part, str) else [loose(sentence) for sentence in part] for part in parts]


def is_worth_trying(parts: Parts, readings: Sequence[Draft]) -> bool:
    """Not if no plain words were refused, or if one of the readings accounts for them all."""
    loose = [sentence for part in parts if not isinstance(part, str) for sentence in part if sentence.is_loose]
    has_unknown_word = any(not word.is_known for sentence in loose for word in sentence.words)
    return bool(loose) and (has_unknown_word or all(reading.skipped for reading in readings))


def best_guesses(trials: Trials, splits: Iterable[Sequence[Piece | str]]) -> list[Draft]:
    """`splits` begins with the ways that lose the fewest words."""
    found: list[Draft] = []
    with suppress(Refused):  # too hard, but those found so far will do
        for split in splits:
            found = distinct(trials, [*found, *_legal_readings(trials, split)])
            if len(found) >= MOST_READINGS:
                break
    return found


def near_the_best(guesses: Sequence[Draft]) -> list[Draft]:
    """A guess that makes up more than the first one does would only puzzle the player."""
    best = next(iter(guesses), Draft())
    return [one for one in guesses if one.verbs_supplied <= best.verbs_supplied and one.unsaid <= best.unsaid]


def _legal_readings(trials: Trials, split: Sequence[Piece | str]) -> list[Draft]:
    unread = [piece for piece in split if isinstance(piece, Piece) and not piece.candidates and piece.typed]
    if not all(piece.is_talk for piece in unread):
        return []
    left_out = tuple(piece.unread or piece.typed for piece in unread)
    return [
        replace(draft, left_out=left_out)
        for draft in legal_in_some_order(trials, drafts_of(trials, split))
        if draft.unsaid <= _MOST_UNSAID and trials.message(draft.lines).has_moves and _can_follow_a_draw(trials, draft)
    ]


def _can_follow_a_draw(trials: Trials, draft: Draft) -> bool:
    """A preview stops at a draw, and so lets anything stand after one."""
    return not any(trials.is_barred(draft.lines[:end]) for end in range(2, len(draft.lines) + 1))
