"""Recognising a damaged SQLite file, as after a power cut or on a worn-out memory card."""

import sqlite3

from django.conf import settings
from django.db import DatabaseError, connection

from pbem.ops.backups.folder import stored_backups
from pbem.text import one_line


class Damaged(DatabaseError):
    pass


def is_shown_by(error: Exception) -> bool:
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF  # without the extended part
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def look_for_damage() -> None:
    """Raises DatabaseError. It reads the whole file, as SQLite notices a bad page only when it gets there."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict.splitlines()[-1])


def explanation(error: Exception) -> str:
    return f"The database {connection.settings_dict['NAME']} is damaged ({one_line(str(error), 100)})."


def remedy() -> str:
    if backups := stored_backups():
        return f"Stop pbem, and put the latest backup in its place: pbem restore {backups[0].path}"
    return f"Stop pbem, and put a backup in its place with “pbem restore FILE”. {settings.PBEM_BACKUP_DIR} has none."
