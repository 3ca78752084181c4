"""Locks between processes. An empty SQLite file is a lock on every system, and one that dies with its holder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

SERVING = "serve"


class Taken(Exception):
    """Another process holds the lock."""


@contextmanager
def holding(name: str, *, wait: float = 0) -> Iterator[None]:
    """Raises Taken after `wait` seconds."""
    path = settings.PBEM_DATA_DIR / f"{name}.lock"
    try:
        lock = sqlite3.connect(path, timeout=wait)
    except sqlite3.OperationalError as error:
        raise ImproperlyConfigured(f"{path} cannot be used: {error}. Check who owns the data folder.") from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode=OFF")  # so that it needs no room on the disk
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Taken from None
            raise ImproperlyConfigured(f"{path} cannot be used: {error}. Check who owns the data folder.") from None
        yield


def note_taken(name: str) -> None:
    os.utime(settings.PBEM_DATA_DIR / f"{name}.lock")


def last_taken(name: str) -> datetime | None:
    path = settings.PBEM_DATA_DIR / f"{name}.lock"
    return datetime.fromtimestamp(path.stat().st_mtime, UTC) if path.exists() else None


def is_held(name: str) -> bool:
    if not (settings.PBEM_DATA_DIR / f"{name}.lock").exists():
        return False
    try:
        with holding(name):
            return False
    except Taken:
        return True
