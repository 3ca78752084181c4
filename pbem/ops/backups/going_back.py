"""What follows a restore that has lost some play: every table starts again from the backup."""

import logging

from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from pbem.inbox.models import Restore
from pbem.tables.models import Game, Turn
from pbem.tables.moves.matches import GameHalted
from pbem.tables.seats.after_restore import restart_table

logger = logging.getLogger(__name__)

_LEAST_LEAP = 1000


def go_back(restore: Restore) -> None:
    with transaction.atomic():
        if not Restore.objects.filter(pk=restore.pk, has_lost_play=False).update(has_lost_play=True):
            return
        restore.games_to_restart.set(Game.objects.exclude(status=Game.Status.FINISHED))
        _leap_over_lost_turns(restore)
    restart_tables()


def restart_tables() -> None:
    """A game that its rules cannot run stays on the list until they can."""
    for restore in Restore.objects.filter(games_to_restart__isnull=False).distinct():
        for game_id in list(restore.games_to_restart.order_by("pk").values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    waiting = Restore.games_to_restart.through.objects.filter(restore=restore, game=game_id)
                    if waiting.delete()[0]:  # or another worker has it
                        restart_table(game_id, restore.backup_made_at)
            except GameHalted:
                continue
            except Exception:  # the other tables must still be told
                logger.exception("Game %s could not be restarted after the restore.", game_id)


def _leap_over_lost_turns(restore: Restore) -> None:
    """Pages and programs name a turn by its id, so no lost turn's id may be given out again.

    No club opens a turn each second. Counting by the clock also serves if the same backup is restored twice.
    """
    seconds = int((timezone.now() - restore.backup_made_at).total_seconds())
    latest = (Turn.objects.aggregate(latest=Max("pk"))["latest"] or 0) + _LEAST_LEAP + max(seconds, 0)
    table = Turn._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, latest])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, latest])
