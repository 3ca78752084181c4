"""A submission's report in words, for the answering mail and the seat's page alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from msgspec import structs

from pbem.engine.contract.umpire import Entry
from pbem.engine.contract.wording import RULE_ID, listed
from pbem.engine.language.message import Reading, Refusal
from pbem.prepared import prepared
from pbem.tables.mail.news import is_sealing, split_log
from pbem.tables.mail.news_lines import touches
from pbem.tables.mail.questions import with_facts
from pbem.tables.models import Move, Submission
from pbem.tables.moves.report import NO_ORDER, Offer, OfferKind, Report, load_report, said_aloud
from pbem.tables.seats.position import Position

DISCARDED = "The seat changed hands or the game was repaired before these orders could be played, so they were dropped."
_HELD = "These orders wait for you to confirm them. We have mailed you the question."
_FIRST_REMARK = re.compile(r"(?=; (?:say|note) )")
_MOST_LEGAL = 24  # shared among all the problems of a mail
_REASONS_BY_STATE: dict[str, str] = {Submission.State.DISCARDED: DISCARDED, Submission.State.HELD: _HELD}


@dataclass(frozen=True)
class Problem:
    line: str
    reason: str
    rule_link: str
    suggestion: str
    legal: str
    usage: str


@dataclass(frozen=True)
class Answer:
    headline: str
    """Says whether the turn is finished or still open."""
    is_refusal: bool
    report: Report
    played: list[str]
    """As `dropped` and `queued`: the report's orders, with players' names for seat numbers."""
    dropped: list[str]
    queued: list[str] | None
    refusal: Refusal | None
    problems: list[Problem]
    offer: Offer | None
    """What a “yes” or a number would play, with players' names."""
    wordings: list[str]
    """Each of the offer's choices, with the names of things in place of their ids."""
    talk: str
    """The order that would pass on the chat that stood round the orders."""
    effects: list[Entry]
    """What the reader's own orders did, or would do."""
    aftermath: list[Entry]
    """What else they set off that cannot wait for the reader's next turn. Names are not filled in."""
    log: list[Entry]
    """All that they set off, for programs."""
    hint: str
    ignored: str

    @property
    def readings(self) -> list[Reading]:
        return self.offer.choices if self.offer and self.offer.kind == OfferKind.READINGS else []

    @property
    def mended(self) -> str:
        """The whole of the orders on one line, with what was wrong put right or left out."""
        return self.offer.choices[0].orders if self.offer and self.offer.kind == OfferKind.MENDED else ""

    @property
    def left_out(self) -> str:
        return listed(f"“{line[:80]}”" for line in self.offer.left_out) if self.offer else ""

    @property
    def is_question(self) -> bool:
        """Nothing was against the rules: we only ask what was meant."""
        return bool(self.readings) or self.is_only_talk

    @property
    def is_only_talk(self) -> bool:
        return bool(self.talk) and self.refusal is not None and self.refusal.reason == NO_ORDER


def answer_to(submission: Submission, position: Position) -> Answer:
    report = load_report(submission.report)
    queued = None if report.queued is None else [position.named(order) for order in report.queued]
    if queued and not report.is_preview and not position.queue:
        queued = None  # the queued turn has come since, and the log tells what came of it
    refusal = report.refusal
    if reason := _REASONS_BY_STATE.get(submission.state):  # these were never played, so their reports are empty
        refusal = Refusal(reason)
    is_refusal = submission.state != Submission.State.ACCEPTED
    moves = _moves_made_by(submission.pk)
    own, aftermath = _own_and_aftermath(moves, position)
    offer = _offer_if_open(submission, report.offer, position)
    has_listener = any(seat.player_id and seat != position.seat for seat in position.seats)
    talk = report.talk_to_offer if has_listener else []
    return Answer(
        headline=_headline(submission, report, position, is_refusal=is_refusal),
        is_refusal=is_refusal,
        report=structs.replace(report, questions=with_facts(report.questions, position)),
        played=[position.named(position.rules.spelled_out(position.board.view, order)) for order in report.played],
        dropped=[_spelled_out(order, position) for order in report.dropped],
        queued=queued,
        refusal=refusal,
        problems=problems_of(refusal, position, has_offer=report.offer is not None) if refusal else [],
        offer=offer,
        wordings=[_spelled_out(one.orders, position) for one in report.offer.choices] if report.offer else [],
        talk=said_aloud(talk) if talk else "",
        ignored=_some_of([f"“{line[:120]}”" for line in report.ignored if not _is_among(line, talk)], 6),
        effects=position.readable(report.draft or own),
        aftermath=aftermath,
        log=position.readable(report.draft) or position.log(moves),
        hint=_hint(position) if "hint" in report.requests else "",
    )


@prepared
def _moves_made_by(submission_id: int) -> QuerySet[Move]:
    return Move.objects.filter(submission=submission_id)


def _offer_if_open(submission: Submission, offer: Offer | None, position: Position) -> Offer | None:
    """None once its turn has ended, or its buttons would play in the next."""
    if offer is None:
        return None
    closed_at, handled_at = submission.turn and submission.turn.closed_at, submission.handled_at
    if closed_at and handled_at and closed_at >= handled_at:
        return None
    left_out = [_spelled_out(line, position) for line in offer.left_out]
    return structs.replace(offer, choices=named_readings(offer.choices, position), left_out=left_out)


def _spelled_out(orders: str, position: Position) -> str:
    moves, *remarks = _FIRST_REMARK.split(orders, maxsplit=1)
    spelled = "; ".join(position.rules.spelled_out(position.board.view, one) for one in moves.split("; "))
    return position.named(spelled) + "".join(remarks)


def problems_of(refusal: Refusal, position: Position, *, has_offer: bool) -> list[Problem]:
    """Where a whole mail is offered, it takes the place of the nearest order and of the order's form."""
    problems = {(one.line, one.reason): one for one in (refusal, *refusal.others)}.values()
    return [
        Problem(
            line=one.line,
            reason=position.named(one.reason),
            rule_link=position.rule_link(one.reason) if RULE_ID.search(one.reason) or one.usage else "",
            suggestion="" if has_offer else position.named(one.suggestion),
            legal="" if refusal.readings else _some_of(_named(one.legal, position), _MOST_LEGAL // len(problems)),
            usage="" if has_offer or one.suggestion else one.usage,
        )
        for one in problems
    ]


def _named(answers: Sequence[str], position: Position) -> list[str]:
    return [_spelled_out(answer, position) for answer in answers]


def named_readings(readings: Sequence[Reading], position: Position) -> list[Reading]:
    return [Reading(position.named(one.orders), position.named(one.label)) for one in readings]


def _own_and_aftermath(moves: Sequence[Move], position: Position) -> tuple[list[Entry], list[Entry]]:
    own: list[Entry] = []
    aftermath: list[Entry] = []
    for move in moves:
        mine, others = split_log(move, position.seat)
        own += mine
        aftermath += [one for one in others if is_sealing(move) or one.headline or touches(one, position.seat.index)]
    return own, aftermath


def _is_among(line: str, talk: Sequence[str]) -> bool:
    return any(line in sentence for sentence in talk)


def _some_of(items: Sequence[str], most: int) -> str:
    return " · ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")


def _headline(submission: Submission, report: Report, position: Position, *, is_refusal: bool) -> str:
    is_same_turn = position.turn is not None and position.turn.pk == submission.turn_id
    if position.result:
        standing = "The game is over."
    elif position.has_resigned:
        return "You have resigned from this game."
    elif position.is_owed:
        standing = "Your turn is still open." if is_same_turn else "It is your turn."
    elif position.turn:
        standing = "Your orders are sealed, and you can still replace them."
    else:
        standing = "It is not your turn."
    if is_refusal:
        return f"Nothing was played. {standing}"
    if report.is_preview:
        return f"This is only a preview. {standing}"
    if report.dropped:
        return f"Only part of your orders was played. {standing}"
    answered = next((turn for turn in position.latest_turns if turn.pk == submission.turn_id), None) or submission.turn
    closed_at, handled_at = answered and answered.closed_at, submission.handled_at
    if report.played and not position.result and closed_at and handled_at and closed_at >= handled_at:
        return "Your turn is finished, and it is your turn again." if position.is_owed else "Your turn is finished."
    return standing


def _hint(position: Position) -> str:
    if hint := position.hint():
        why = position.why_suggested(hint)
        return f"The computer player would send “{position.named('; '.join(hint.splitlines()))}”. {why}".strip()
    return "Hints come on your turn." if position.game.allows_hints else "This table plays without hints."
