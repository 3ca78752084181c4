"""A turn's clock: a reminder at the deadline, some grace, then the game's default move."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from pbem.tables import notices
from pbem.tables.matches import lock_game
from pbem.tables.models import Game, Submission, Turn
from pbem.tables.submissions import add_submission

_GRACE_SHARE = 1 / 3
_LEAST_GRACE = timedelta(seconds=10)  # so that the reminder can go out first


def start(game: Game, turn: Turn) -> None:
    if game.turn_time and turn.seat.player_id:
        turn.deadline = turn.wake_at = timezone.now() + game.turn_time
        turn.reminded_at = None


def stop(turn: Turn) -> None:
    Turn.objects.filter(pk=turn.pk).update(deadline=None, wake_at=None)


def was_stopped_for(deadline: Submission) -> bool:
    """Whether the clock stopped, or began anew, while this deadline waited behind earlier arrivals."""
    turn = deadline.turn
    return deadline.seat.player_id is not None and turn is not None and (not turn.deadline or bool(turn.wake_at))


def due_at(turn: Turn) -> datetime | None:
    """The time to show to the player."""
    return (turn.wake_at if turn.reminded_at else None) or turn.deadline


def fire_due_clocks() -> None:
    for turn_id, game_id in Turn.objects.filter(wake_at__lte=timezone.now()).values_list("pk", "seat__game")[:200]:
        _fire(game_id, turn_id)


@transaction.atomic
def _fire(game_id: int, turn_id: int) -> None:
    game, now = lock_game(game_id), timezone.now()
    turn = Turn.objects.filter(pk=turn_id, wake_at__lte=now).first()
    if turn is None or game.turn_time is None:
        return
    if turn.reminded_at is None:
        turn.reminded_at, turn.wake_at = now, now + max(game.turn_time * _GRACE_SHARE, _LEAST_GRACE)
        notices.tell(turn.seat, notices.Occasion.REMINDER, turn=turn)
    else:
        turn.wake_at = None
        add_submission(turn.seat, turn, Submission.Source.DEADLINE)
    turn.save()
