"""A player who has the seat's page open sees their turn come, so its mail waits for them to move."""

from datetime import timedelta

from django.utils import timezone

from pbem.tables.models import Game, Seat

TURN_MAIL_WAITS = timedelta(minutes=5)
COUNTS_AS_OPEN_FOR = timedelta(seconds=75)  # site.js reports every 30 seconds


def note_page_open(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(page_open_until=timezone.now() + COUNTS_AS_OPEN_FOR)


def wait_for_a_move(game: Game, seat: Seat) -> timedelta:
    """How long word of a new turn is kept back. It is never kept longer, as an open page may have no reader."""
    if seat.page_open_until is None or seat.page_open_until < timezone.now():
        return timedelta()
    turn_time = game.clock.turn_time
    return min(TURN_MAIL_WAITS, turn_time / 4) if turn_time else TURN_MAIL_WAITS
