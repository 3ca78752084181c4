"""From the candidates for each order to the readings of the whole mail, by what is legal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from msgspec import structs

from pbem.engine.contract.vocabulary import split_words
from pbem.engine.language.message import Refusal
from pbem.engine.reader import outcomes
from pbem.engine.reader.candidates import Candidate
from pbem.engine.reader.splitting import Piece
from pbem.engine.reader.trials import Trials

_MOST_DRAFTS = 4


@dataclass(frozen=True)
class Draft:
    """One reading of a mail, which need not be legal."""

    lines: tuple[str, ...] = ()
    pieces: tuple[Piece | None, ...] = ()
    """What each line was made from, or None for a line such as `next`."""
    is_guess: bool = False
    unsaid: int = 0
    skipped: int = 0
    verbs_supplied: int = 0
    """How many of its orders need a verb that the words do not have."""
    fault: Refusal | None = None
    """Why the plain reading is illegal, where a guess stands in for it."""
    left_out: tuple[str, ...] = ()
    """The clauses that a guess does without."""

    @property
    def is_spelled_out(self) -> bool:
        return not self.is_guess and all(piece.has_own_verb for piece in self.pieces if piece)

    def with_order(self, piece: Piece, candidate: Candidate) -> "Draft":
        lines, pieces = (*self.lines, candidate.text), (*self.pieces, piece)
        if piece.is_fallback and self.lines:
            lines, pieces = (*self.lines[:-1], f"{self.lines[-1]} else {candidate.text}"), self.pieces
        is_guess = self.is_guess or piece.is_guess or candidate.is_guess or self._is_undone_by(candidate)
        unsaid, skipped = self.unsaid + candidate.unsaid, self.skipped + candidate.skipped
        longer = replace(self, lines=lines, pieces=pieces, is_guess=is_guess, unsaid=unsaid, skipped=skipped)
        return replace(longer, verbs_supplied=self.verbs_supplied + candidate.lacks_verb)

    def _is_undone_by(self, candidate: Candidate) -> bool:
        """A second ranking of the same things would silently replace the first."""
        since_heading = takewhile(lambda pair: pair[0], zip(self.pieces[::-1], self.lines[::-1], strict=True))
        return candidate.is_ranking and any(_first_word(line) == candidate.command for _, line in since_heading)


def drafts_of(trials: Trials, parts: Sequence[Piece | str]) -> list[Draft]:
    drafts = [Draft()]
    for part in parts:
        if isinstance(part, str):
            drafts = [replace(one, lines=(*one.lines, part), pieces=(*one.pieces, None)) for one in drafts]
        elif part.candidates:
            drafts = _continued(trials, drafts, part)
    return drafts


def legal_in_some_order(trials: Trials, drafts: Sequence[Draft]) -> list[Draft]:
    as_written = certain_and_distinct(trials, drafts)
    return as_written or certain_and_distinct(trials, [_with_faults_later(trials, draft) for draft in drafts])


def _with_faults_later(trials: Trials, draft: Draft) -> Draft:
    """People list their orders as they think of them. One that the rules want later waits no longer than it must."""
    faults = trials.faults(draft.lines)
    if not all(draft.pieces):  # no order may slip under a `next` or an `if`
        return draft
    order = [index for index in range(len(draft.lines)) if index not in faults]
    for index in faults:
        earliest = max((at + 1 for at, other in enumerate(order) if other < index), default=0)
        orders = [[*order[:at], index, *order[at:]] for at in range(earliest, len(order) + 1)]
        order = next((one for one in orders if not trials.of([draft.lines[at] for at in one]).refused), orders[-1])
    is_guess = draft.is_guess or any(piece and piece.is_exact for piece in draft.pieces)
    lines, pieces = tuple(draft.lines[index] for index in order), tuple(draft.pieces[index] for index in order)
    typed = [structs.replace(fault, line=piece.typed) for at, fault in faults.items() if (piece := draft.pieces[at])]
    fault = next(iter(typed), None) if is_guess else None
    return replace(draft, lines=lines, pieces=pieces, is_guess=is_guess, fault=fault)


def certain_and_distinct(trials: Trials, drafts: Sequence[Draft]) -> list[Draft]:
    """The legal drafts that guess least and leave least unsaid."""
    legal = [draft for draft in drafts if not trials.of(draft.lines).refused]
    if len(legal) > 1:
        legal = [draft for draft in legal if not trials.is_barred(draft.lines)] or legal
    least = min(((draft.is_guess, draft.unsaid) for draft in legal), default=None)
    return distinct(trials, [draft for draft in legal if (draft.is_guess, draft.unsaid) == least])


def distinct(trials: Trials, drafts: Sequence[Draft]) -> list[Draft]:
    """Of those that come to the same thing, the first."""
    found: list[Draft] = []
    for draft in drafts:
        effect = trials.of(draft.lines).effect
        if all(effect != trials.of(one.lines).effect for one in found):
            found.append(draft)
    return found


def _continued(trials: Trials, drafts: Sequence[Draft], piece: Piece) -> list[Draft]:
    def extended(candidates: Sequence[Candidate]) -> list[Draft]:
        longer = (
            draft.with_order(piece, one) for draft in drafts for one in _in_context(piece, candidates, draft.lines)
        )
        return list({draft.lines: draft for draft in longer}.values())

    def legal(longer: Sequence[Draft]) -> list[Draft]:
        found = [draft for draft in longer if len(draft.lines) - 1 not in trials.faults(draft.lines)]
        if not piece.is_exact:
            doubted = [replace(draft, is_guess=True) for draft in found[:1]]
            found = [draft for draft in found if not trials.is_barred(draft.lines)] or doubted
        if len(found) > 1 and piece.points is not None:
            found = [draft for draft in found if outcomes.scores(trials.of(draft.lines).log, piece.points)] or found
        if len(found) > 1:
            found = [draft for draft in found if trials.suits_coming_turn(draft.lines)] or found
        return found

    meant = piece.candidates[:1] if piece.is_exact else [one for one in piece.candidates if not one.is_guess]
    others = piece.candidates[1:] if piece.is_exact else [one for one in piece.candidates if one.is_guess]
    longer = extended(meant)
    if len(longer) == 1 and not others:
        return longer
    found: list[Draft] = []
    for unsaid in sorted({one.unsaid for one in meant}):  # trials are dear, and the fuller readings would win anyway
        found = found or legal(extended([one for one in meant if one.unsaid == unsaid]))
    if not found and (found := legal(extended(others))) and longer:
        plain = next((one for one in longer if one.lines[-1] in found[0].lines[-1]), longer[0])
        fault = structs.replace(trials.faults(plain.lines)[len(plain.lines) - 1], line=piece.typed)
        found = [replace(one, fault=fault if one.is_guess else one.fault) for one in found]
    found = found or longer or extended(others)
    if len(found) > _MOST_DRAFTS:  # those left out might be legal too, so none of these is certain
        return [replace(one, is_guess=True) for one in found[:_MOST_DRAFTS]]
    return found


def _in_context(piece: Piece, candidates: Sequence[Candidate], earlier: Sequence[str]) -> Sequence[Candidate]:
    """“Next to that” is next to something that the order before it named."""
    if piece.is_plural and (for_all := _about_them(candidates, earlier)):
        return for_all
    candidates = _about_it(candidates, earlier)
    if piece.is_like_the_last:
        return _like(candidates, earlier[-1] if earlier else "")
    if piece.is_opposite:
        return _opposite(candidates, earlier[-1] if earlier else "")
    if piece.refers_back and earlier:
        named = [word for word in split_words(earlier[-1]) if not word.isalpha()]
        return [one for one in candidates if split_words(one.text)[-1] in named] or candidates
    return candidates


def _like(candidates: Sequence[Candidate], last: str) -> list[Candidate]:
    """“Same for T82” repeats all of the last order but its first thing. Any other reading is a guess."""
    words = split_words(last)
    repeated = words[-3:] if words[-3:-1] in (["left", "of"], ["right", "of"]) else [*words[:1], *words[2:]]
    alike = [one for one in candidates if last and set(repeated) <= set(split_words(one.text))]
    return alike or [replace(one, is_guess=True) for one in candidates]


def _opposite(candidates: Sequence[Candidate], last: str) -> list[Candidate]:
    """After “left of S2”, “the other end” is “right of S2”. Any other reading is a guess."""
    place = split_words(last)[-3:]
    other = [{"left": "right", "right": "left"}.get(word, word) for word in place]
    opposite = [one for one in candidates if other != place and split_words(one.text)[-3:] == other]
    return opposite or [replace(one, is_guess=True) for one in candidates]


def _about_them(candidates: Sequence[Candidate], earlier: Sequence[str]) -> list[Candidate]:
    """“Reserve them” is one order for each such thing that the mail named."""
    named = split_words(" ".join(earlier))
    by_subject = {one.subject: one for one in reversed(candidates) if _first_word(one.subject) in named}
    lines = {next(line for line in earlier if _first_word(subject) in split_words(line)) for subject in by_subject}
    if len(by_subject) < 2 or (
        len(lines) < 2 and not any(";" in line for line in lines)
    ):  # “build knights and rush them”
        return []
    orders = [by_subject[subject] for subject in sorted(by_subject, key=lambda one: named.index(_first_word(one)))]
    is_guess = len(orders) > 2 or any(one.unsaid > 1 or one.is_guess for one in orders)
    return [replace(orders[0], text="; ".join(one.text for one in orders), is_guess=is_guess)]


def _about_it(candidates: Sequence[Candidate], earlier: Sequence[str]) -> Sequence[Candidate]:
    """An order that does not say what it is about is about the last such thing that the mail named."""
    subjects = {one.subject for one in candidates if one.subject}
    for line in reversed(earlier):
        named = set(split_words(line))
        if meant := {subject for subject in subjects if _named_in(subject) <= named}:
            return [one for one in candidates if one.subject in meant or not one.subject]
    return candidates


def _named_in(subject: str) -> set[str]:
    return {word for word in split_words(subject) if not word.isdigit()} or set(split_words(subject))


def _first_word(text: str) -> str:
    return next(iter(split_words(text)), "")
