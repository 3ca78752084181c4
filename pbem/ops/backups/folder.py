"""The folder of the backups that pbem makes by itself. A file's name says why and when it was made."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

WEEKS_KEPT = 4
_KEPT_OF_OTHER_KINDS = 3
_TIME_IN_A_NAME = "%Y-%m-%d-%H%M%S"


class Kind(StrEnum):
    NIGHTLY = "nightly"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


@dataclass(frozen=True)
class StoredBackup:
    path: Path
    kind: Kind
    made_at: datetime
    size: int


def new_path(kind: Kind) -> Path:
    """The folder's parent is not made: if it is a drive that is not plugged in, that must show."""
    folder: Path = settings.PBEM_BACKUP_DIR
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{kind}-{timezone.now():{_TIME_IN_A_NAME}}.backup"


def stored_backups(*kinds: Kind) -> list[StoredBackup]:
    """The latest first. Files with other names are the host's own."""
    found = [backup for kind in kinds or Kind for backup in _of_kind(kind)]
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def _of_kind(kind: Kind) -> Iterator[StoredBackup]:
    for path in settings.PBEM_BACKUP_DIR.glob(f"{kind}-*.backup"):
        with suppress(ValueError, FileNotFoundError):
            made_at = datetime.strptime(path.name, f"{kind}-{_TIME_IN_A_NAME}.backup").replace(tzinfo=UTC)
            yield StoredBackup(path, kind, made_at, path.stat().st_size)


def rotate() -> None:
    """Keep the latest nights, and one from each of some weeks before those. Files are counted, not days, so a club
    that was switched off for a month loses none by it."""
    nightly = stored_backups(Kind.NIGHTLY)
    older = nightly[settings.PBEM_BACKUP_NIGHTS :]
    first_of_each_week = {backup.made_at.isocalendar()[:2]: backup for backup in older}
    weekly = list(first_of_each_week.values())[:WEEKS_KEPT]
    spare = [backup for backup in older if backup not in weekly]
    for kind in (Kind.BEFORE_UPGRADE, Kind.BEFORE_RESTORE):
        spare += stored_backups(kind)[_KEPT_OF_OTHER_KINDS:]
    for backup in spare:
        backup.path.unlink(missing_ok=True)
