"""A game's line of submissions: joining it, from any route, and leaving it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from pbem.celery import wake
from pbem.engine.language.message_reader import LONGEST_TEXT
from pbem.tables.models import Seat, Submission, Turn
from pbem.tables.moves.report import Report
from pbem.text import storable

_LONGEST_THOUGHT = timedelta(seconds=30)
_kept_for_this_worker: ContextVar[set[int] | None] = ContextVar("kept_for_this_worker", default=None)


def wake_game(game_id: int) -> None:
    if (kept := _kept_for_this_worker.get()) is None:
        wake("pbem.tables.tasks.play_game", game_id)
    else:
        kept.add(game_id)


@contextmanager
def keeping_woken_games() -> Iterator[set[int]]:
    """For a worker that will play them itself next, which saves a trip through the queue."""
    games: set[int] = set()
    reset = _kept_for_this_worker.set(games)
    try:
        yield games
    finally:
        _kept_for_this_worker.reset(reset)


def wake_thinker(submission_id: int, queue: str = "thinking") -> None:
    wake("pbem.tables.tasks.think", submission_id, queue=queue)


def add_submission(
    seat: Seat,
    turn: Turn | None,
    source: Submission.Source,
    text: str = "",
    *,
    key: str = "",
    question: Submission | None = None,
) -> Submission:
    """A repeat of the key returns the first submission."""
    try:
        with transaction.atomic():
            submission = Submission.objects.create(
                game_id=seat.game_id,
                seat=seat,
                turn=turn,
                source=source,
                player=seat.player if source == Submission.Source.WEB else None,
                text=storable(text),
                key=key,
                question=question,
            )
    except IntegrityError:
        return seat.submissions.get(key=key)
    wake_game(seat.game_id)
    return submission


def close_submission(
    submission: Submission, state: Submission.State, report: Report | None = None, *, began_at: datetime | None = None
) -> None:
    """Take it out of the line, and record what came of it.

    It counts as handled when its handling `began_at`, so that a turn which it closed is closed no earlier than that.
    """
    submission.state, submission.handled_at = state, began_at or timezone.now()
    if state != Submission.State.HELD:  # the rest was never read, and a submission is kept for good
        submission.text = submission.text[:LONGEST_TEXT]
    submission.report = report.stored() if report else {}
    submission.save()


def prompt_computer(turn: Turn, *, in_hand: Submission | None = None) -> None:
    """If a computer player owes this turn, put it in line, once. `in_hand` is being played and so does not count."""
    if not turn.is_owed or turn.seat.player_id is not None:
        return
    waiting = turn.submissions.filter(handled_at=None)
    if in_hand:
        waiting = waiting.exclude(pk=in_hand.pk)
    if waiting.exists():
        return
    seat, source = turn.seat, Submission.Source.COMPUTER
    if seat.level == "bot":  # it chooses at once, when its place in line comes
        add_submission(seat, turn, source)
    else:
        state = Submission.State.THINKING
        wake_thinker(seat.submissions.create(game_id=seat.game_id, turn=turn, source=source, state=state).pk)


def wake_waiting_games() -> None:
    """For the sweep. A thought that is overdue goes to the workers of moves, as no other may be running."""
    now, states = timezone.now(), Submission.State
    unhandled = Submission.objects.filter(handled_at=None)
    is_overdue = Q(state=states.THINKING, arrived_at__lte=now - _LONGEST_THOUGHT)
    found = list(
        unhandled.filter(Q(state=states.WAITING) | is_overdue).values_list("game_id", "state").distinct()[:200]
    )
    for game_id, state in found:
        if state == states.WAITING:
            wake_game(game_id)
            continue
        for overdue in unhandled.filter(is_overdue, game=game_id):
            unhandled.filter(is_overdue, pk=overdue.pk).update(arrived_at=now)
            wake_thinker(overdue.pk, queue="moves")
