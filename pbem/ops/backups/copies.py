"""Working on a copy of the club, in another process. The copy is brought up to date, and can reach nobody."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from django.conf import settings
from django.db import connection

from pbem.ops.backups.file_format import BackupError, Progress, write_backup
from pbem.tables.models import Game

_WAYS_OUT = (
    "DATABASE_URL",
    "CELERY_BROKER_URL",
    "EMAIL_URL",
    "PBEM_MAIL_PROVIDER",
    "PBEM_IMAP_URL",
    "PBEM_OAUTH_FILE",
    "PBEM_DKIM_KEY",
    "PBEM_ALERT_URLS",
    "PBEM_BACKUP_DIR",
)
_PREFIX = ".copy-"
_LEFT_BY_A_CRASH_AFTER = 86400  # seconds


@dataclass(frozen=True)
class Copy:
    environment: dict[str, str]

    def run(self, *python_arguments: str) -> int:
        """Returns the status. What it prints goes where our own output does."""
        sys.stdout.flush()
        return subprocess.run([sys.executable, *python_arguments], env=self.environment).returncode


def has_games_table() -> bool:
    """False where pbem has never run. A missing SQLite file is not opened, as that would create it."""
    is_unopened_file = connection.vendor == "sqlite" and connection.connection is None
    if is_unopened_file and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return Game._meta.db_table in connection.introspection.table_names()


@contextmanager
def restored_copy(backup: IO[bytes]) -> Iterator[Copy]:
    """It holds every game's secrets, so it is private and deleted. It lies in the data folder, as /tmp may be small."""
    _delete_abandoned_copies()
    with TemporaryDirectory(dir=settings.PBEM_DATA_DIR, prefix=_PREFIX) as folder:
        own = {"PBEM_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "pbem.settings", "PBEM_LOG_LEVEL": "warning"}
        copy = Copy(os.environ | dict.fromkeys(_WAYS_OUT, "") | own)
        backup.seek(0)
        os.lseek(backup.fileno(), 0, os.SEEK_SET)  # Python may have moved only within its buffer
        restore = [sys.executable, "-m", "pbem", "restore", "--moving", "-"]
        done = subprocess.run(restore, env=copy.environment, stdin=backup, capture_output=True, text=True)
        if done.returncode:
            said = done.stderr.strip().rpartition("\n")[2].removeprefix("CommandError: ")
            raise BackupError(f"A trial restore into a copy failed. {said or 'It was killed.'}")
        yield copy


@contextmanager
def copy_of_the_club(show: Progress) -> Iterator[Copy]:
    with TemporaryFile(dir=settings.PBEM_DATA_DIR) as backup:
        write_backup(backup, show, was_running=False)
        with restored_copy(backup) as copy:
            yield copy


def run_on_a_copy(show: Progress, *arguments: str) -> None:
    """Run a pbem command, and fail if it fails."""
    print("The database is from an older release. It is left as it is, and a copy is read.", file=sys.stderr)
    with copy_of_the_club(show) as copy:
        if status := copy.run("-m", "pbem", *arguments):
            sys.exit(status)  # the command has said why


def _delete_abandoned_copies() -> None:
    for folder in settings.PBEM_DATA_DIR.glob(f"{_PREFIX}*"):
        if time.time() - folder.stat().st_mtime > _LEFT_BY_A_CRASH_AFTER:
            shutil.rmtree(folder, ignore_errors=True)
