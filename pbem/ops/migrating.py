"""Bringing the database up to date."""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate_if_needed() -> None:
    """One process at a time. An empty SQLite file is a lock on every system, and one that dies with its holder."""
    if needs_migrating():
        with closing(sqlite3.connect(settings.PBEM_DATA_DIR / "migration.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            call_command("migrate", interactive=False, verbosity=0)
