"""Playing a game's submissions, each exactly once and in order of arrival."""

import logging
import traceback

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from pbem.engine.match import Match
from pbem.engine.play import Outcome, OutOfTurn, miss_turn, submit
from pbem.engine.reader import read_message, read_what_can_be
from pbem.engine.script import Message, Refusal, Refused
from pbem.outbox.queue import sending_afterwards
from pbem.tables import clocks, notices
from pbem.tables.matches import load_match, lock_game
from pbem.tables.models import Game, Remark, Submission
from pbem.tables.progress import store_moves
from pbem.tables.report import Report, report_on
from pbem.tables.submissions import add_submission

logger = logging.getLogger(__name__)

Source = Submission.Source
State = Submission.State


def play_waiting(game_id: int) -> None:
    with sending_afterwards():
        while _play_next(game_id):
            pass


@transaction.atomic
def _play_next(game_id: int) -> bool:
    game = lock_game(game_id)
    submission = game.submissions.filter(handled_at=None).order_by("arrived_at", "pk").first()
    if submission is None or submission.state == State.UNREAD:  # whoever reads that mail wakes the game again
        return False
    try:
        with transaction.atomic():
            _handle(game, submission)
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the orders: the sweep tries again
    except Exception:
        logger.exception("Submission %s crashed game %s and is parked.", submission.pk, game_id)
        park(submission, traceback.format_exc())
    return True


def settle(submission: Submission, state: State, report: Report | None = None) -> None:
    """Close a submission, and answer it if it came by mail."""
    submission.state, submission.handled_at = state, timezone.now()
    submission.report = (report or Report()).stored()
    submission.save()
    if submission.source == Source.MAIL and state not in (State.DISCARDED, State.HELD):
        notices.answer(submission)


def park(submission: Submission, fault: str) -> None:
    submission.fault = fault
    reason = (
        "Something went wrong on our side, through no fault of yours. Your orders are kept but were not played, "
        "your clock is stopped, and the admins have been told. You may send other orders meanwhile."
    )
    settle(submission, State.PARKED, Report(refusal=Refusal(reason)))
    notices.alert_admins(submission)
    if turn := submission.seat.open_turn():
        clocks.stop(turn)
        if submission.source == Source.COMPUTER:
            add_submission(turn.seat, turn, Source.DEADLINE)


def _handle(game: Game, submission: Submission) -> None:
    match, seat, turn = load_match(game), submission.seat, submission.turn
    if submission.source in (Source.COMPUTER, Source.DEADLINE) and not (turn and turn.is_owed):
        settle(submission, State.DISCARDED)
        return
    if submission.source == Source.DEADLINE:
        if clocks.was_stopped_for(submission):
            settle(submission, State.DISCARDED)
            return
        outcome, report = miss_turn(match, seat.index, _last_refused(match, submission)), Report()
    else:
        if submission.source == Source.COMPUTER:
            submission.text = match.rules.suggest(match.view(seat.index))
        try:
            outcome, report = _play(match, submission)
        except Refused as refused:
            if submission.source == Source.COMPUTER:
                raise
            state = State.STALE if isinstance(refused, OutOfTurn) else State.REFUSED
            settle(submission, state, Report(refusal=refused.refusal))
            return
    settle(submission, State.ACCEPTED, report)  # first, so that a new turn's notice can ride on the answer
    Remark.objects.bulk_create(
        [Remark(seat=seat, text=text) for text in report.chat]
        + [Remark(seat=seat, text=text, is_note=True) for text in report.notes]
    )
    store_moves(game, match, outcome.happenings, submission)


def _play(match: Match, submission: Submission) -> tuple[Outcome, Report]:
    seat, turn = submission.seat, submission.turn
    view = match.view(seat.index)
    names, sender = submission.game.names(), f"{seat.name} {submission.sender_name}"
    message = read_message(match.rules, view, submission.text, names=names, sender=sender)
    _check_signature(match, view, submission.cut_text)
    if message.is_empty:
        raise Refused(_no_orders(message))
    outcome = submit(match, seat.index, message, for_open_turn=turn is not None and turn.closed_at is None)
    return outcome, report_on(message, outcome)


def _last_refused(match: Match, deadline: Submission) -> Message | None:
    """The latest script that was sent for this turn in earnest, and refused."""
    refused = deadline.seat.submissions.filter(turn=deadline.turn, state=State.REFUSED).order_by("-arrived_at", "-pk")
    view, names = match.view(deadline.seat.index), deadline.game.names()
    messages = (read_what_can_be(match.rules, view, one.text, names=names) for one in refused[:10])
    return next((message for message in messages if message.now.needs_turn and not message.preview), None)


def _check_signature(match: Match, view: object, cut_text: str) -> None:
    """An order typed below `-- ` or a tagline is neither played nor passed over in silence."""
    for line in cut_text.splitlines():
        try:
            script = read_message(match.rules, view, line).now
        except Refused:
            continue
        if script:
            reason = "This looks like an order, but it stands in your signature. Send it again at the top of a reply."
            raise Refused(Refusal(reason, line))


def _no_orders(message: Message) -> Refusal:
    if message.ignored:
        return Refusal(
            "I found no order in what you wrote. To talk to the table, begin with “say”.", message.ignored[0]
        )
    return Refusal("I found no orders. In a reply, type them at the very top, above the quoted mail.")
