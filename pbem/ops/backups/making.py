"""The backups that pbem makes by itself: each night, and before an upgrade or a restore."""

import logging
from contextlib import suppress
from datetime import datetime, time, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from pbem.club.current import the_club
from pbem.files import private_file
from pbem.ops import locks
from pbem.ops.backups import folder
from pbem.ops.backups.copies import restored_copy
from pbem.ops.backups.file_format import BackupError, write_backup
from pbem.ops.models import BackupRun
from pbem.players.models import Player
from pbem.text import one_line

logger = logging.getLogger(__name__)

NIGHT_BEGINS = time(3)  # in the club's time zone

_RETRY_AFTER = timedelta(hours=1)
_RUNS_REMEMBERED = timedelta(days=60)


def store_backup(kind: folder.Kind, *, was_running: bool) -> Path:
    """Raises OSError or BackupError."""
    path = folder.new_path(kind)
    with private_file(path) as file:
        write_backup(file, was_running=was_running)
    return path


def back_up_if_due() -> None:
    """A machine that was off in the night catches up when it starts."""
    with suppress(locks.Taken), locks.holding("backup"):
        if _is_due():
            run = BackupRun.objects.create(problem="It has not finished.")  # which stays if the process dies
            run.problem = _back_up()
            run.finished_at = timezone.now()
            run.save()
            BackupRun.objects.filter(began_at__lt=timezone.now() - _RUNS_REMEMBERED).delete()


def _is_due() -> bool:
    """An empty club is not backed up: after a database was deleted by mistake, that would rotate good backups away."""
    if not settings.PBEM_BACKUP_NIGHTS or not Player.objects.exists():
        return False
    if any(backup.made_at >= _last_night() for backup in folder.stored_backups(folder.Kind.NIGHTLY)):
        return False
    return not BackupRun.objects.filter(began_at__gt=timezone.now() - _RETRY_AFTER).exists()


def _last_night() -> datetime:
    now = timezone.now().astimezone(the_club().zone)
    day = now.date() if now.time() >= NIGHT_BEGINS else now.date() - timedelta(days=1)
    return datetime.combine(day, NIGHT_BEGINS, now.tzinfo)


def _back_up() -> str:
    """Returns what went wrong, if anything. A file gets its name, and old ones go, only once it has been restored."""
    try:
        path = folder.new_path(folder.Kind.NIGHTLY)
        for left_by_a_crash in path.parent.glob(f".{folder.Kind.NIGHTLY}-*"):
            left_by_a_crash.unlink()
        with private_file(path) as file:
            write_backup(file, was_running=True)
            file.flush()
            with restored_copy(file):
                pass
        folder.rotate()
    except OSError as error:
        problem = f"{error.filename or settings.PBEM_BACKUP_DIR} cannot be written: {error.strerror}."
    except Exception as error:
        problem = one_line(str(error), 300)
    else:
        logger.info("The club is backed up in %s.", path, extra={"event": "backup.made"})
        return ""
    logger.error("The nightly backup failed. %s", problem, extra={"event": "backup.failed"})
    return problem


def back_up_before_upgrade() -> None:
    """The way back to the last release. A failure must not keep the club from starting."""
    try:
        if settings.PBEM_BACKUP_NIGHTS:
            path = store_backup(folder.Kind.BEFORE_UPGRADE, was_running=True)
            logger.info("The club as it was before this upgrade is in %s.", path, extra={"event": "backup.made"})
    except (OSError, BackupError) as error:
        logger.error("No backup could be made before the upgrade: %s", error, extra={"event": "backup.failed"})
