"""Whether the database, the workers, the games' rules and the disk are in order."""

import os
import shutil
from collections import defaultdict
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone

from pbem import game_apps
from pbem.ops import damage
from pbem.ops.findings import Caution, Trouble
from pbem.ops.health import SILENT_FOR_TOO_LONG, Queue, has_beaten_since
from pbem.ops.migrating import needs_migrating
from pbem.ops.models import Heartbeat
from pbem.ops.status.wording import size_of
from pbem.tables.models import Game
from pbem.tables.seats.halting import find_fault

LITTLE_ROOM, NO_ROOM = 500 * 2**20, 20 * 2**20  # bytes

_LONGER_THAN_A_RESTART = timedelta(minutes=5)


def database(*, thorough: bool) -> str:
    try:
        if thorough:
            damage.look_for_damage()
            if needs_migrating():
                what = "The database is empty, or is from an older release."
                raise Trouble(what, "Run “pbem migrate”, or start pbem.")
        Heartbeat.objects.exists()
    except (DatabaseError, InterfaceError) as error:
        what, remedy = f"It cannot be used: {error}", "Check DATABASE_URL, and that its server runs."
        if damage.is_shown_by(error):
            what, remedy = damage.explanation(error), damage.remedy()
        raise Trouble(
            what, remedy, headline="The database cannot be used", alert_after=_LONGER_THAN_A_RESTART
        ) from None
    return f"{connection.display_name} answers{', and is up to date' if thorough else ''}."


def games(*, thorough: bool) -> str:
    """A quick look goes by the games that have been halted. A thorough one tries each."""
    remedy = "Install or mend the game's app, and start pbem afresh. Its games then go on. The admin can cancel them."
    problems = [f"The app {name} could not be started: {why}" for name, why in game_apps.failures.items()]
    numbers_by_fault = defaultdict(list)
    unfinished = Game.objects.filter(finished_at=None).select_related("components").order_by("pk")
    for game in (unfinished if thorough else unfinished.exclude(fault="")).iterator(100):
        if fault := find_fault(game, thorough=bool(game.fault)) if thorough else game.fault:
            numbers_by_fault[fault].append(str(game.pk))
    problems += [f"Cannot be played: game {', '.join(numbers)}. {fault}" for fault, numbers in numbers_by_fault.items()]
    if problems:
        raise Trouble(" ".join(problems), remedy, headline="Some games cannot be played")
    return "The installed rules can run every unfinished game."


def worker(queue: Queue) -> str:
    if has_beaten_since(queue, timezone.now() - SILENT_FOR_TOO_LONG):
        return f"The {queue.label} queue is being worked."
    start = "“pbem serve”" if settings.PBEM_EMBEDDED_QUEUE else f"“celery -A pbem worker -Q {queue.label}” and a beat"
    raise Trouble(
        f"Nothing has worked the {queue.label} queue lately.",
        f"Start {start}. If it runs, read its log.",
        headline="No moves are being played" if queue is Queue.MOVES else "No letters are being written",
        alert_after=_LONGER_THAN_A_RESTART,
    )


def free_bytes() -> int:
    return shutil.disk_usage(settings.PBEM_DATA_DIR).free


def disk() -> str:
    folder, free = settings.PBEM_DATA_DIR, free_bytes()
    what = f"{size_of(free)} is free on the disk of {folder}."
    remedy = "Make room there. To keep the backups on another disk, set PBEM_BACKUP_DIR."
    if not os.access(folder, os.W_OK) and connection.vendor == "sqlite":
        raise Trouble(
            f"{folder} cannot be written to, so no move or mail can be stored.",
            "Check who owns it. A worn-out memory card turns read-only: copy the backups off it, and replace it.",
            headline="The disk cannot be written to",
            alert_after=timedelta(),
        )
    if free < NO_ROOM:
        what = f"{what} Without room, no move or mail can be stored."
        raise Trouble(what, remedy, headline="The disk is full", alert_after=timedelta())
    if free < LITTLE_ROOM:
        raise Caution(what, remedy, headline="The disk is nearly full", alert_after=timedelta())
    return what
