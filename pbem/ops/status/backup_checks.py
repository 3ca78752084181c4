"""When the last backup was made, and what a recent restore leaves for the host to do."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from pbem.club.current import in_club_time
from pbem.inbox.models import Restore
from pbem.ops.backups.folder import Kind, stored_backups
from pbem.ops.findings import Caution, Skipped, Trouble
from pbem.ops.models import BackupRun
from pbem.ops.status.wording import ago, size_of

_TOO_OLD = timedelta(days=2)
_LONGEST_RUN = timedelta(minutes=30)
_TIME_TO_CATCH_UP = timedelta(hours=1)
_RESTORE_IS_NEWS_FOR = timedelta(days=2)


def backup() -> str:
    if not settings.PBEM_BACKUP_NIGHTS:
        raise Skipped("Nightly backups are off, as PBEM_BACKUP_NIGHTS is 0.")
    latest = next(iter(stored_backups(Kind.NIGHTLY)), None)
    over = BackupRun.objects.filter(Q(finished_at__isnull=False) | Q(began_at__lt=timezone.now() - _LONGEST_RUN))
    run = over.order_by("pk").last()
    last_good = f"The last good one was made {ago(latest.made_at)}." if latest else "There is no good one."
    remedy = f"Check that {settings.PBEM_BACKUP_DIR} is there and has room. pbem tries again every hour while it runs."
    if run and run.problem:
        raise Trouble(
            f"{run.problem} {last_good}", remedy, headline="The nightly backup failed", alert_after=timedelta()
        )
    is_overdue = timezone.now() - latest.made_at > _TOO_OLD if latest else run is not None
    if is_overdue:
        raise Caution(last_good, remedy, headline="There is no recent backup", alert_after=_TIME_TO_CATCH_UP)
    if latest is None:
        return "None has been made yet. The first is due ten minutes after the club starts."
    return f"The latest was made {ago(latest.made_at)}, and passed a trial restore ({size_of(latest.size)})."


def doubted_restore() -> Restore | None:
    """One that was taken for a move, though play has been lost."""
    latest = Restore.recent().last()
    return latest if latest and latest.doubted_at and not latest.has_lost_play else None


def restore() -> str:
    if (latest := Restore.recent().last()) is None:
        return "The club has not been restored lately."
    what = f"The club was restored {ago(latest.at)}, from its backup of {in_club_time(latest.backup_made_at)}."
    if doubted_restore():
        raise Caution(
            f"{what} That was taken for a move, but a player has answered a turn mail that the backup does not know.",
            "If the club was played after the backup, choose “Tell the tables” on the admin's status page. "
            "If the old machine still runs, stop it.",
            headline="Some play may have been lost in the restore",
            alert_after=timedelta(),
        )
    if latest.has_lost_play and timezone.now() - latest.at < _RESTORE_IS_NEWS_FOR:
        raise Caution(
            f"All that happened from then until {in_club_time(latest.at)} is lost. Each table is told where it stands, "
            "with fresh clocks and a reshuffle. Replies to lost mails get an explanation.",
            "Mail everyone: new games and new members of that time are gone, and nobody could be told of those. "
            "Then make any rulings, changes of settings and removals of that time again.",
            headline=f"The club went back to its backup of {in_club_time(latest.backup_made_at)}",
            alert_after=timedelta(),
        )
    return what
