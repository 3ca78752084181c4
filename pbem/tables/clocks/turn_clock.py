"""A turn's clock. Call with the game locked; each function saves the turn.

A clock is `time_left` counted from `clock_from`, which lies ahead while the clock is held and is None while it is
stopped. `wake_at` is only when to look again: absences and outages added since are noticed then.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet, Value
from django.utils import timezone

from pbem.players.models import Absence, Player
from pbem.prepared import prepared
from pbem.tables.clocks.counted_time import CountedTime
from pbem.tables.models import Game, Outage, Seat, Turn

WAIT_FOR_MAIL = timedelta(hours=6)  # then we look whether its letter is still on its way
LONGEST_HOLD_FOR_A_BOUNCE = timedelta(days=3)


def due_at(game: Game, turn: Turn) -> datetime | None:
    """For the player's eyes. A clock that waits for its mail is shown as if that left now."""
    return _Gaps(turn.seat.player, min(turn.clock_from, timezone.now())).due_at(game, turn) if turn.clock_from else None


def all_due_at(player: Player, turns: Sequence[Turn]) -> list[datetime | None]:
    """As `due_at`, in one query for any number of one player's turns."""
    gaps = _Gaps(player, min([timezone.now(), *(turn.clock_from for turn in turns if turn.clock_from)]))
    return [gaps.due_at(turn.seat.game, turn) for turn in turns]


def has_run_out(game: Game, turn: Turn) -> bool:
    return bool(turn.clock_from and not is_held(turn) and _left(game, turn) == timedelta())


def is_held(turn: Turn) -> bool:
    return turn.awaits_mail or bool(turn.clock_from and turn.clock_from > timezone.now())


def start(game: Game, turn: Turn, *, awaits_mail: bool) -> None:
    """For a turn that is newly owed. One that is asked again goes on with what it had left."""
    full = _full_time(game, turn)
    if full is None or turn.time_left is None:
        turn.time_left = full
    else:
        turn.time_left = max(turn.time_left, game.clock.grace)
    run(game, turn, awaits_mail=awaits_mail)


def start_afresh(game: Game, turn: Turn, *, awaits_mail: bool) -> None:
    """With its full time, or with what it had left if an extension has made that more."""
    full = _full_time(game, turn)
    turn.time_left = full and max(full, turn.time_left or full)
    turn.reminders, turn.was_held_for_bounce = 0, False
    run(game, turn, awaits_mail=awaits_mail)


def _full_time(game: Game, turn: Turn) -> timedelta | None:
    pace = game.clock
    if pace.turn_time is None or turn.seat.player_id is None:
        return None
    if pace.bank:
        return (pace.bank if turn.seat.time_saved is None else turn.seat.time_saved) + pace.turn_time
    return pace.turn_time


def run(game: Game, turn: Turn, *, awaits_mail: bool = False, hold: timedelta = timedelta()) -> None:
    """Count `time_left` from now, or from when the hold ends or the mail leaves."""
    is_running = turn.time_left is not None and turn.is_owed and game.status == Game.Status.RUNNING and not game.fault
    turn.awaits_mail = awaits_mail and is_running
    turn.clock_from = timezone.now() + (WAIT_FOR_MAIL if awaits_mail else hold) if is_running else None
    look_again(game, turn)


def look_again(game: Game, turn: Turn) -> None:
    turn.wake_at = None
    if turn.clock_from and turn.time_left is not None:
        turn.wake_at = turn.clock_from
        if not turn.awaits_mail:
            counted = _Gaps(turn.seat.player, turn.clock_from).counted_time(game)
            turn.wake_at = counted.after(turn.clock_from, turn.time_left)
    turn.save()


def stop(game: Game, turn: Turn) -> None:
    turn.time_left = _left(game, turn)
    turn.clock_from = turn.wake_at = None
    turn.awaits_mail = False
    turn.save()


def close(game: Game, turn: Turn) -> None:
    """Stop it for good, and put what is left in the seat's bank."""
    stop(game, turn)
    if game.clock.bank and turn.time_left is not None:
        turn.seat.time_saved = timedelta() if turn.reminders else min(turn.time_left, game.clock.bank)
        turn.seat.save(update_fields=["time_saved"])


def extend(game: Game, turn: Turn, amount: timedelta) -> None:
    """On top of all that the turn would have had anyway: the full time after a pause, or the rest of a hold."""
    if turn.time_left is None:
        return
    if game.status == Game.Status.PAUSED:
        start_afresh(game, turn, awaits_mail=False)
    elif turn.reminders:
        turn.time_left, turn.reminders = timedelta(), 0
        run(game, turn)
    turn.time_left += amount
    look_again(game, turn)


def hold_for_bounce(game: Game, turn: Turn) -> None:
    """Once a turn, so that a bouncing address cannot stall a table."""
    if turn.clock_from and game.clock.turn_time and not turn.was_held_for_bounce:
        stop(game, turn)
        turn.was_held_for_bounce = True
        run(game, turn, hold=min(game.clock.turn_time, LONGEST_HOLD_FOR_A_BOUNCE))


def stop_waiting_for_mail(game: Game, seat: Seat) -> None:
    """No mail is leaving for the seat now (it has a digest, quiet hours or a dead address), so its clock runs."""
    if turn := seat.turns.filter(closed_at=None, awaits_mail=True).first():
        run(game, turn)


def note_told(game: Game, turn: Turn) -> None:
    """The player has been sent the turn, or has shown that they know of it."""
    if is_held(turn):
        run(game, turn)


def _left(game: Game, turn: Turn) -> timedelta | None:
    if turn.time_left is None or turn.clock_from is None or turn.awaits_mail:
        return turn.time_left
    used = _Gaps(turn.seat.player, turn.clock_from).counted_time(game).between(turn.clock_from, timezone.now())
    return max(turn.time_left - used, timedelta())


@prepared
def _gaps_since(moment: datetime, player_id: int) -> QuerySet[Outage, tuple[datetime, datetime, str]]:
    outages = Outage.objects.filter(ends__gt=moment).values_list("begins", "ends", Value("outage"))
    absences = Absence.objects.filter(player=player_id, ends__gt=moment).values_list("begins", "ends", Value("absence"))
    return outages.union(absences, all=True)


class _Gaps:
    """Our outages and a player's absences, from some moment on."""

    def __init__(self, player: Player | None, since: datetime) -> None:
        self._zone = player.zone if player else None
        self._gaps = _gaps_since(since, player.pk if player else 0)

    def counted_time(self, game: Game) -> CountedTime:
        gaps = [(begins, ends) for begins, ends, kind in self._gaps if kind == "outage" or game.allows_vacation]
        return CountedTime(gaps, self._zone if game.clock.skips_weekends else None)

    def due_at(self, game: Game, turn: Turn) -> datetime | None:
        if turn.time_left is None or turn.clock_from is None:
            return None
        return self.counted_time(game).after(timezone.now() if turn.awaits_mail else turn.clock_from, turn.time_left)
