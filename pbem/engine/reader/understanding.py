"""Reading a whole mail, in plain words, in the order language or in both. Start at `understand`.

passages    sorts its lines and sentences into orders, questions, talk and a signature
splitting   cuts the sentences into orders, with the candidates that the game's phrasebook gives for each
readings    tries the candidates, and keeps the legal ones
asking      words the question, where that leaves anything but one certain reading
rewording   and `topics`, `remarks` and `chat` give a sentence that was refused its further readings
outcomes    gives it a last one, without the words that only tell what its likeliest reading would do
guessing    finds the nearest legal readings of a mail that is refused, to offer with the question
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice, product

from msgspec import structs

from pbem.engine.contract.umpire import with_names
from pbem.engine.language.message import Message, ReadAs, Refusal, Refused
from pbem.engine.language.message_reader import read_if_exact, read_message
from pbem.engine.language.order_reader import Language
from pbem.engine.play.match import Match
from pbem.engine.play.submitting import OutOfTurn
from pbem.engine.reader import asking, denials, guessing, outcomes, rewording, signatures
from pbem.engine.reader.clauses import Leeway
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.passages import Aside, ExactOrder, Parts, Retry, passages_of
from pbem.engine.reader.readings import Draft, certain_and_distinct, distinct, drafts_of, legal_in_some_order
from pbem.engine.reader.splitting import A_FEW_WORDS_FEWER, ONE_ORDER_MORE, Piece, Splitter
from pbem.engine.reader.trials import Trials

_MOST_SPLITS = 8
_MOST_ASIDES = 20
_MOST_SIGNATURE_LINES = 12
_LATER_READINGS = (Leeway.REWORD, Leeway.DROP_REMARKS, Leeway.REWORD | Leeway.DROP_REMARKS | Leeway.DROP_CHAT)
_DENIED = "This seems to take back a part of your orders. Send just the orders that you mean."
_RULED_OUT = "This says what you do not want, and I cannot choose for you. Name what you do want."


def understand(
    match: Match, seat: int, text: str, *, names: Sequence[str] = (), sender: str = "", for_open_turn: bool = True
) -> Message:
    """Raises Refused unless the text has one certain reading. Exact orders are only read, and may still be illegal."""
    rules, view = match.rules, match.view(seat)
    if rules.phrasebook is None:
        return read_message(rules, view, text, names=names, sender=sender)
    message = read_if_exact(rules, view, text, names=names)
    if message is not None:
        steps = message.now.steps
        # An order that cannot be given at all now may be a plain word for another, as “bid” is at a crowdfunding.
        if len(steps) != 1 or steps[0].first.command.why_not(view) is None:
            return message
    mail = _Mail(match, seat, text, names, sender, for_open_turn=for_open_turn)
    try:
        return mail.message()
    except Refused as refused:
        if message := mail.read_again(refused.refusal):
            return message
        readings = mail.likeliest_readings(refused)
        if readings and (message := mail.read_by_outcome(refused, readings[0])):
            return message
        raise mail.with_readings(refused, readings) from None


def explained(
    refused: Refused, match: Match, seat: int, text: str, *, names: Sequence[str], sender: str = ""
) -> Refused:
    """The refusal of a mail's first illegal order, with all its other problems and any mended version of it."""
    if match.rules.phrasebook is None or isinstance(refused, OutOfTurn) or refused.refusal.line == "undo":
        return refused
    try:
        _Mail(match, seat, text, names, sender, for_open_turn=True).message()
    except Refused as fuller:
        if fuller.refusal.line and not isinstance(fuller, OutOfTurn):
            return fuller
    return refused


def plain_order_in_signature(match: Match, seat: int, signature: str, *, names: Sequence[str]) -> str | None:
    """The first line that begins with one of the game's verbs and reads as a legal move."""
    if match.rules.phrasebook is None:
        return None
    lexicon = Lexicon(match.rules, match.view(seat), seat, names, "")
    lines = [line for line in signature.splitlines()[:_MOST_SIGNATURE_LINES] if signatures.is_order(lexicon, line)]
    for line in lines:
        with suppress(Refused):
            if understand(match, seat, line, names=names).now:
                return line
    return None


class _ReadButIllegal(Refused):
    """Every word was accounted for, and the rules refuse the orders."""


class _Mail:
    def __init__(
        self, match: Match, seat: int, text: str, names: Sequence[str], sender: str, *, for_open_turn: bool
    ) -> None:
        view = match.view(seat)
        self._language = Language(match.rules, view, names)
        self._lexicon = Lexicon(match.rules, view, seat, names, sender)
        self._trials = Trials(match, seat, view, names, self._lexicon.effort, for_open_turn=for_open_turn)
        self._sort = partial(passages_of, self._lexicon, self._language, text, has_turn=match.turn_of(seat) is not None)
        self._passages = self._as_first_read = self._sort(Retry())
        self._offered: list[list[Draft]] = []
        """The readings of each refusal so far."""

    def read_again(self, refusal: Refusal) -> Message | None:
        """With more and more leeway for the sentences that were refused."""
        failed, tried = _refused_text(refusal), [self._passages]
        for leeway in _LATER_READINGS:
            if leeway == Leeway.REWORD and not self._can_reword(failed):
                continue
            try:
                self._passages = self._sort(Retry(failed, leeway))
                if self._passages not in tried:
                    tried.append(self._passages)
                    if (message := self.message()).has_moves:
                        return message
            except Refused as refused:
                failed += f"\n{_refused_text(refused.refusal)}"
        return None

    def _can_reword(self, failed: str) -> bool:
        sentences = [*self._passages.sentences, *(aside.sentence for aside in self._passages.asides)]
        refused = {one.typed: one.words for one in sentences if one.typed in failed}
        return any(rewording.reworded(self._lexicon, words) is not words for words in refused.values())

    def likeliest_readings(self, refused: Refused) -> list[Draft]:
        """Those of the first refusal, made up to three from those that account for most of the words."""
        first, *later = self._offered or [[]]
        if len(first) >= asking.MOST_READINGS or isinstance(refused, OutOfTurn):
            return first
        parts = guessing.loosened(self._lexicon, self._as_first_read, _refused_text(refused.refusal))
        if not guessing.is_worth_trying(parts, first):
            return first
        guesses: list[Draft] = []
        with suppress(Refused):  # too hard
            guesses = guessing.best_guesses(self._trials, self._splits(parts, slack=A_FEW_WORDS_FEWER))
        if isinstance(refused, _ReadButIllegal):  # the mended mail tells better what an illegal order costs
            guesses = [guess for guess in guesses if not (guess.skipped or guess.left_out)]
        guesses = self._not_ruled_out([*guesses, *chain(*later)])
        return distinct(self._trials, [*first, *guessing.near_the_best(guesses)])

    def _not_ruled_out(self, drafts: Sequence[Draft]) -> list[Draft]:
        """A guess passes over words, but “anything but D20” must not bring an offer of D20."""
        sentences = [*self._passages.sentences, *(aside.sentence for aside in self._passages.asides)]
        things = [thing for sentence in sentences for thing in denials.ruled_out(sentence.words)][:_MOST_ASIDES]
        is_ordered = partial(denials.is_ordered, self._lexicon)
        return [draft for draft in drafts if not any(is_ordered(thing, draft.lines) for thing in things)]

    def read_by_outcome(self, refused: Refused, likeliest: Draft) -> Message | None:
        """The likeliest reading, if it is certain once the words that its own log bears out may be passed over."""
        trial = self._trials.of(likeliest.lines)
        if isinstance(refused, _ReadButIllegal) or likeliest.unsaid or not trial.log:
            return None
        outcome = outcomes.told_by([with_names(entry, self._language.names) for entry in trial.log])
        with suppress(Refused):
            self._passages = self._sort(Retry(_refused_text(refused.refusal), _LATER_READINGS[-1], outcome))
            message = self.message()
            if self._trials.of(message.text.splitlines()).effect == trial.effect:
                return message
        return None

    def with_readings(self, refused: Refused, drafts: list[Draft]) -> Refused:
        if drafts == next(iter(self._offered), []):
            return refused
        readings, left_out = asking.readings_of(self._trials, drafts), asking.left_out(self._as_first_read.problems)
        return Refused(structs.replace(refused.refusal, readings=readings, left_out=left_out))

    def message(self) -> Message:
        splits = self._as_written() or self._splits(self._passages.parts)
        unreadable = self._unreadable(splits[0])
        problems = self._passages.problems + unreadable
        drafts = self._drafts(splits)
        legal = legal_in_some_order(self._trials, drafts)
        if unreadable and (guesses := self._without_stray_words({problem.line for problem in unreadable})):
            raise self._refused(problems, readings=guesses, left_out=asking.left_out(self._passages.problems))
        if not legal:
            others = [] if problems else self._split_otherwise()
            if len(others) != 1 or not others[0].is_spelled_out:
                raise self._illegal(drafts, problems, others)
            legal = others
        if len(legal) > 1 or legal[0].is_guess:
            question = asking.what_was_meant(self._passages.sentences, legal)
            is_said = any(problem.line == question.line for problem in problems)
            asked = problems if is_said else [*problems, question]
            raise self._refused(asked, readings=legal, left_out=asking.left_out(problems))
        if problems:
            kept = legal[0].lines[:-1] if legal[0].lines[-1:] == ("next",) else legal[0].lines
            raise self._refused(problems, mended=kept, left_out=asking.left_out(problems))
        for typed, denied in self._passages.denied[:_MOST_ASIDES]:
            if denials.is_ordered(self._lexicon, denied, legal[0].lines):
                raise self._refused([Refusal(_DENIED, typed)], readings=legal)
        for aside in self._passages.asides[:_MOST_ASIDES]:
            if others := self._if_an_order(aside, legal[0]):
                question = Refusal("I cannot tell whether this is an order or only talk.", aside.sentence.typed)
                raise self._refused([question], readings=[*others[: asking.MOST_READINGS - 1], legal[0]])
        return self._with_notes(legal[0])

    def _as_written(self) -> list[list[Piece | str]]:
        """Most mails hold only exact orders, and if those are legal there is nothing to match."""
        if not all(isinstance(sentence, ExactOrder) for sentence in self._passages.sentences):
            return []
        split: list[Piece | str] = []
        for part in self._passages.parts:
            split += [part] if isinstance(part, str) else [Piece.exact(sentence.typed) for sentence in part]
        return [] if self._trials.of(drafts_of(self._trials, split)[0].lines).refused else [split]

    def _splits(self, parts: Parts, *, slack: int = 0) -> list[list[Piece | str]]:
        choices: list[Sequence[Sequence[Piece | str]]] = []
        for part in parts:
            if isinstance(part, str):
                choices.append([[part]])
            else:
                ways = Splitter(self._lexicon, self._language, part).ways(slack)
                choices.append([[self._as_meant(piece) for piece in way] for way in ways])
        return [[piece for way in chosen for piece in way] for chosen in islice(product(*choices), _MOST_SPLITS)]

    def _drafts(self, splits: Sequence[Sequence[Piece | str]]) -> list[Draft]:
        return [draft for parts in splits for draft in drafts_of(self._trials, parts)]

    def _whole_readings(self, parts: Parts, *, slack: int = 0) -> list[Draft]:
        """The legal ones that leave nothing unread."""
        return certain_and_distinct(self._trials, self._whole_drafts(parts, slack=slack))

    def _whole_drafts(self, parts: Parts, *, slack: int = 0) -> list[Draft]:
        return self._drafts([split for split in self._splits(parts, slack=slack) if not any(map(_is_unread, split))])

    def _split_otherwise(self) -> list[Draft]:
        """The legal readings that have one order more than the plainest has."""
        try:
            return self._whole_readings(self._passages.parts, slack=ONE_ORDER_MORE)
        except Refused:  # too hard, but the mail's problems are known already
            return []

    def _without_stray_words(self, unread: set[str]) -> list[Draft]:
        """What the mail would mean if a word or two of these sentences were passed over."""
        parts: Parts = [
            part if isinstance(part, str) else [replace(one, may_skip=one.typed in unread) for one in part]
            for part in self._passages.parts
        ]
        try:
            return self._whole_readings(parts)
        except Refused:  # too hard, but the mail's problems are known already
            return []

    def _if_an_order(self, aside: Aside, without_it: Draft) -> list[Draft]:
        """The legal readings in which a remark is an order after all, and makes a difference."""
        if any(map(_is_unread, self._splits([[one for one in (aside.follows, aside.sentence) if one]])[0])):
            return []
        effect = self._trials.of(without_it.lines).effect
        drafts = self._whole_drafts(aside.put_into(self._passages.parts))
        drafts = [one for one in drafts if aside.sentence.may_lack_verb or not one.is_guess]
        readings = certain_and_distinct(self._trials, drafts) or self._surely_legal_in_another_order(drafts)
        compared = self._trials.moves if aside.is_reason else set
        new = [one for one in readings if compared(one.lines) != compared(without_it.lines)]
        return [one for one in new if self._trials.of(one.lines).effect != effect]

    def _surely_legal_in_another_order(self, drafts: Sequence[Draft]) -> list[Draft]:
        """Any order would pass if it were put after something hidden, as nothing is checked there."""
        moved = legal_in_some_order(self._trials, [one for one in drafts if not one.is_guess])
        return [one for one in moved if not self._trials.of(one.lines).is_blind]

    def _as_meant(self, piece: Piece) -> Piece:
        """An exact order keeps its meaning. Only where it cannot be given at all is it read as plain words."""
        if not piece.is_exact:
            return piece
        [step] = self._trials.message([piece.typed]).now.steps
        if step.first.command.why_not(self._language.view) and len(step.orders) == 1:
            return piece
        exact, *others = piece.candidates
        return replace(piece, candidates=[exact, *(replace(one, is_guess=True) for one in others)])

    def _unreadable(self, parts: Sequence[Piece | str]) -> list[Refusal]:
        """Words that fit no order are a problem, unless nothing in them is about the game."""
        pieces = [part for part in parts if isinstance(part, Piece) and not part.candidates and part.typed]
        self._passages.passed_over += [piece.typed for piece in pieces if piece.is_talk]
        unread = {piece.typed: piece.unread for piece in pieces if not piece.is_talk}
        sentences = [one for one in self._passages.sentences if one.typed in unread][: asking.MOST_PROBLEMS]
        return [asking.why_unreadable(self._lexicon, self._language, one, unread[one.typed]) for one in sentences]

    def _illegal(self, drafts: Sequence[Draft], problems: list[Refusal], readings: Sequence[Draft]) -> Refused:
        draft = min(drafts, key=lambda one: (len(self._trials.faults(one.lines)), one.is_guess, one.unsaid))
        refused = self._trials.of(draft.lines).refused
        if isinstance(refused, OutOfTurn) and not problems:
            return OutOfTurn(structs.replace(refused.refusal, talk=self._passages.talk))
        faults = self._trials.faults(draft.lines)
        mended = asking.mended(self._trials, draft, faults)
        causes = asking.first_causes(self._language, self._passages.sentences, draft, faults)
        left_out = asking.left_out(problems, draft.lines, mended) if mended and not readings else []
        refused = self._refused([*problems, *causes], readings=readings, mended=mended, left_out=left_out)
        return refused if problems or draft.is_guess else _ReadButIllegal(refused.refusal)

    def _refused(
        self,
        problems: Sequence[Refusal],
        *,
        readings: Sequence[Draft] = (),
        mended: Sequence[str] = (),
        left_out: Sequence[str] = (),
    ) -> Refused:
        wanted = self._not_ruled_out(readings)
        if len(wanted) < len(readings):
            problems = [Refusal(_RULED_OUT, problems[0].line), *problems[1:]]
        self._offered.append(wanted)
        first, *others = list({(one.line, one.reason): one for one in problems}.values())[: asking.MOST_PROBLEMS]
        refusal = structs.replace(
            first,
            others=others,
            readings=asking.readings_of(self._trials, wanted),
            mended=next(iter(asking.readings_of(self._trials, [Draft(tuple(mended))])), None),
            left_out=left_out,
            talk=self._passages.talk,
            is_in_plain_words=not all(isinstance(one, ExactOrder) for one in self._passages.sentences if one.is_needed),
        )
        return Refused(refusal)

    def _with_notes(self, draft: Draft) -> Message:
        message, passages = self._trials.message(draft.lines), self._passages
        message.ignored, message.talk = passages.passed_over, passages.talk
        for sentence in passages.questions:
            if question := asking.answered(self._lexicon, self._language.view, sentence):
                message.questions.append(question)
            else:
                message.talk.append(sentence.typed)
                message.ignored.append(sentence.typed)
        orders_by_words: dict[str, list[str]] = {}
        for line, piece in zip(draft.lines, draft.pieces, strict=True):
            if piece and not (piece.is_exact and line == piece.typed):
                orders_by_words.setdefault(piece.typed, []).append(line)
        message.read_as = [ReadAs(typed, "; ".join(lines)) for typed, lines in orders_by_words.items()]
        if passages.has_plain_heading and not message.read_as:
            exact = [sentence.typed for sentence in passages.sentences if isinstance(sentence, ExactOrder)]
            message.read_as = [ReadAs("; ".join(exact), message.text)]
        return message


def _refused_text(refusal: Refusal) -> str:
    return "\n".join(one.line for one in (refusal, *refusal.others))


def _is_unread(part: Piece | str) -> bool:
    return isinstance(part, Piece) and not (part.candidates or part.is_talk)
