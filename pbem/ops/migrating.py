"""Bringing the database up to date."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from pbem.ops import locks


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate_if_needed() -> None:
    """One process at a time."""
    if needs_migrating():
        with locks.holding("migration", wait=3600):
            call_command("migrate", interactive=False, verbosity=0)
