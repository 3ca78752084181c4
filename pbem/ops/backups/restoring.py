"""Putting a backup in place of whatever the database holds, without ever losing that."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from pbem.club.current import forget_club
from pbem.club.models import Club
from pbem.inbox.models import Restore
from pbem.ops import damage, locks
from pbem.ops.backups import folder
from pbem.ops.backups.file_format import BackupError, FromANewerRelease, Heading, Progress, load_backup, read_heading
from pbem.ops.backups.going_back import go_back
from pbem.ops.backups.making import store_backup
from pbem.ops.health import is_running
from pbem.ops.migrating import needs_migrating
from pbem.ops.models import BackupRun, Incident
from pbem.players.models import Player
from pbem.players.people import make_admin
from pbem.tables.models import Game


@dataclass(frozen=True)
class Restored:
    heading: Heading
    has_lost_play: bool
    former_data: Path | None
    """Where what the database held before is kept."""
    admins_without_password: list[str]


@dataclass(frozen=True)
class _Present:
    """What the database holds. `setup` leaves an admin and the club's settings, which are not yet a club."""

    is_a_club: bool = False
    is_damaged: bool = False
    is_missing: bool = False
    admins: list[tuple[str, str, str]] = field(default_factory=list)
    """Each one's address, name and password hash."""
    club_settings: Club | None = None


def restore_backup(source: IO[bytes], show: Progress, *, replace: bool, has_lost_play: bool | None) -> Restored:
    """If it fails, the database holds what it did. With `has_lost_play` None, that is judged from what is known."""
    heading, present = read_heading(source), _look_at_present()
    if present.is_a_club and not replace:
        raise BackupError("This database already holds a club. To put the backup in its place, add --replace.")
    if locks.is_held(locks.SERVING) or (present.is_a_club and is_running()):
        raise BackupError("pbem is running. Stop it, restore, and then start it again.")
    if has_lost_play is None:
        has_lost_play = _has_gone_on_since(heading, present)

    former_data = _keep(present)
    try:
        load_backup(source, show)
    except BaseException:
        if former_data:
            _put_back(former_data)
        raise
    forget_club()
    BackupRun.objects.all().delete()  # they tell of another time, and perhaps of another machine
    Incident.objects.filter(ended_at=None).update(ended_at=timezone.now())
    without_password = [] if present.is_a_club else _keep_what_setup_made(present)
    restore = Restore.objects.create(backup_made_at=heading.made_at or timezone.now())
    if has_lost_play:
        go_back(restore)
    return Restored(heading, has_lost_play, former_data, without_password)


def _look_at_present() -> _Present:
    try:
        damage.look_for_damage()
        if not {Player._meta.db_table, Game._meta.db_table} <= set(connection.introspection.table_names()):
            return _Present(is_missing=True)
    except DatabaseError as error:
        if damage.is_shown_by(error):
            return _Present(is_damaged=True)
        raise
    admins = list(Player.objects.filter(is_superuser=True).values_list("email", "name", "password"))
    if Game.objects.exists() or Player.objects.count() > len(admins):
        return _Present(is_a_club=True)
    return _Present(admins=admins, club_settings=None if needs_migrating() else Club.objects.first())


def _has_gone_on_since(heading: Heading, present: _Present) -> bool:
    last_start = locks.last_taken(locks.SERVING)
    was_deleted_here = present.is_missing and heading.made_at and last_start and last_start > heading.made_at
    return bool(heading.was_running or present.is_a_club or present.is_damaged or was_deleted_here)


def _keep(present: _Present) -> Path | None:
    if present.is_damaged:
        return _set_file_aside()
    if not present.is_a_club and not present.admins:
        return None
    try:
        return store_backup(folder.Kind.BEFORE_RESTORE, was_running=False)
    except FromANewerRelease:  # as when an upgrade is undone
        if connection.vendor != "sqlite":
            raise BackupError("A newer pbem has changed this database. Restore into an empty one.") from None
        return _set_file_aside()
    except OSError as error:
        why = f"{settings.PBEM_BACKUP_DIR} cannot be written to: {error.strerror}"
        raise BackupError(f"The present club could not be saved first, so nothing was restored. {why}.") from None


def _set_file_aside() -> Path:
    database = Path(connection.settings_dict["NAME"])
    aside = database.with_name(f"{database.name}.before-restore-{timezone.now():%Y-%m-%d-%H%M%S}")
    _move_database(database, aside)
    return aside


def _put_back(former_data: Path) -> None:
    if former_data.suffix == ".backup":
        with former_data.open("rb") as file:
            load_backup(file)
    else:
        _move_database(former_data, Path(connection.settings_dict["NAME"]))


def _move_database(source: Path, target: Path) -> None:
    connection.close()
    for suffix in ("", "-wal", "-shm"):  # SQLite would apply a log that was left behind to the wrong file
        Path(f"{target}{suffix}").unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            Path(f"{source}{suffix}").rename(f"{target}{suffix}")


def _keep_what_setup_made(present: _Present) -> list[str]:
    """Where the backup has its own, that wins. Returns the admins who have no password."""
    if present.club_settings and not Club.objects.exists():
        present.club_settings.save()
    without_password = []
    for address, name, password in present.admins:
        admin = make_admin(address, name)
        if not admin.has_usable_password():
            admin.password = password
            admin.save(update_fields=["password"])
        if not admin.has_usable_password():
            without_password.append(admin.email)
    return without_password
