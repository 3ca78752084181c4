"""The whole database as one file that SQLite and PostgreSQL both take.

It is gzipped JSON lines: a heading, then for each table an object that names it and an array for each row. The heading
lists the migrations applied, so a later release rebuilds that very schema, fills it, and migrates on from there.
"""

import gzip
import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from typing import IO, Annotated, Any

import msgspec
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from pbem.text import one_line

logger = logging.getLogger(__name__)

FORMAT = 1

_BATCH = 100  # rows; one may hold a whole mail
_LONGEST_HEADING = 1_000_000

Progress = Callable[[int, int], None]
Migration = tuple[str, str]


class BackupError(Exception):
    pass


class FromANewerRelease(BackupError):
    pass


class Heading(msgspec.Struct):
    pbem_backup: int
    address: str
    base_url: str
    migrations: list[Migration]
    rows: dict[str, int]

    # The first release wrote none of these.
    made_at: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    was_running: bool = False
    """The club went on after this backup."""
    own_apps: list[str] = []
    """The labels of pbem's own apps, without which the club is not whole. Any others are games'."""

    def summary(self) -> str:
        return f"games {self.rows['tables.game']:,}, players {self.rows['players.player']:,}"


class _Table(msgspec.Struct):
    model: str
    fields: list[str]


def quietly(done: int, total: int) -> None:
    """For work whose progress nobody watches."""


def write_backup(output: IO[bytes], show: Progress = quietly, *, was_running: bool) -> Heading:
    """Safe while the service runs: the file holds one moment."""
    with one_moment(), gzip.open(output, "wb", compresslevel=3) as file:
        loader, made_at = MigrationLoader(connection), timezone.now()
        migrations = _of_working_apps(loader, sorted(loader.applied_migrations))
        if not migrations:
            raise BackupError("There is nothing to back up here. Check PBEM_DATA_DIR and DATABASE_URL.")
        for app in sorted({app for app, _ in loader.applied_migrations} - loader.migrated_apps):
            logger.warning("The app %s is missing or broken, so any tables of its own are not in the backup.", app)
        models = _models(loader, migrations)
        rows = {label: model._base_manager.count() for label, model in models.items()}
        heading = Heading(FORMAT, settings.PBEM_ADDRESS, settings.PBEM_BASE_URL, migrations, rows)
        heading.made_at, heading.was_running, heading.own_apps = made_at, was_running, _own_apps()
        file.write(_line(heading))
        done, total = 0, sum(rows.values())
        for label, model in models.items():
            fields = [field.attname for field in model._meta.concrete_fields]
            file.write(_line(_Table(label, fields)))
            for row in model._base_manager.order_by("pk").values_list(*fields).iterator(_BATCH):
                file.write(_line(row))
                show(done := done + 1, total)
    return heading


def read_heading(source: IO[bytes]) -> Heading:
    """Also checks that the file is whole and that this release can take it. The database is not touched."""
    with _opened(source) as (heading, file):
        if heading.pbem_backup > FORMAT:
            raise BackupError("This backup is from a newer pbem. Upgrade first.")
        loader = MigrationLoader(None)
        if missing := {app for app, _ in heading.migrations if app in heading.own_apps} - loader.migrated_apps:
            raise BackupError(f"This backup is from a newer pbem: it has the app {min(missing)}. Upgrade first.")
        models = _models(loader, _of_working_apps(loader, heading.migrations))
        if not {"tables.game", "players.player"} <= set(models):
            raise ValueError("its heading does not say which release made it")
        if missing := set(models) - set(heading.rows):
            raise ValueError(f"it lacks the table {min(missing)}")
        found, stated = sum(1 for _ in file), len(heading.rows) + sum(heading.rows.values())
        if found != stated:
            raise ValueError(f"it has {found:,} lines of data, where its heading says {stated:,}")
        if heading.made_at is None and file.mtime:  # gzip notes when it wrote a file
            heading.made_at = datetime.fromtimestamp(file.mtime, UTC)
    return heading


def load_backup(source: IO[bytes], show: Progress = quietly) -> None:
    """In place of all that the database holds. `read_heading` must have passed the file."""
    with _opened(source) as (heading, file):
        loader = MigrationLoader(connection)
        migrations = _of_working_apps(loader, heading.migrations)
        for app in sorted({app for app, _ in heading.migrations} - loader.migrated_apps):
            logger.warning("The app %s is missing or broken, so any tables of its own are not restored.", app)
        _build_schema(migrations)
        _fill(_models(loader, migrations), heading, file, show)
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _opened(source: IO[bytes]) -> Iterator[tuple[Heading, gzip.GzipFile]]:
    source.seek(0)
    try:
        with gzip.open(source) as file:
            yield msgspec.json.decode(file.readline(_LONGEST_HEADING), type=Heading), file
    except (BackupError, OperationalError):
        raise
    except Exception as error:  # a file that was edited can fail in any way
        why = one_line(f"it names {error}, which is unknown" if isinstance(error, KeyError) else str(error), 200)
        raise BackupError(f"This is not a whole pbem backup, so nothing was restored: {why}") from None


def _line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


@contextmanager
def one_moment() -> Iterator[None]:
    """A transaction for reading. Unlike SQLite's usual IMMEDIATE transaction, it holds up no writer."""
    with connection.cursor() as cursor:
        if connection.in_atomic_block:
            yield
            return
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                yield
            return
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _own_apps() -> list[str]:
    return [name.removeprefix("pbem.") for name in settings.INSTALLED_APPS if name.startswith("pbem.")]


def _of_working_apps(loader: MigrationLoader, migrations: list[Migration]) -> list[Migration]:
    """A game's app may have been removed, or be broken. Its games are in our own tables, and so lose nothing."""
    return [(app, name) for app, name in migrations if app in loader.migrated_apps]


def _models(loader: MigrationLoader, migrations: list[Migration]) -> dict[str, type[Model]]:
    """As they were after these migrations."""
    if unknown := [f"{app}.{name}" for app, name in migrations if (app, name) not in loader.graph.nodes]:
        raise FromANewerRelease(f"This data is from a newer pbem or game: it has {unknown[0]}. Upgrade first.")
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    stored = [model for model in models if model._meta.app_label in loader.migrated_apps and not model._meta.proxy]
    return {model._meta.label_lower: model for model in stored}


def _build_schema(migrations: list[Migration]) -> None:
    executor = MigrationExecutor(connection)
    applied = _of_working_apps(executor.loader, sorted(executor.loader.applied_migrations))
    if applied == migrations:
        return
    with connection.schema_editor() as editor:
        for model in _models(executor.loader, applied).values():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(model._meta.db_table)})
    if applied:
        executor.recorder.migration_qs.filter(app__in=executor.loader.migrated_apps).delete()
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(migrations, [step for step in everything if (step[0].app_label, step[0].name) in migrations])


@transaction.atomic
def _fill(models: dict[str, type[Model]], heading: Heading, file: gzip.GzipFile, show: Progress) -> None:
    with connection.cursor() as cursor:
        for emptied in models.values():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(emptied._meta.db_table)}")
        done, total = 0, sum(heading.rows.values())
        for label, count in heading.rows.items():
            table = msgspec.json.decode(file.readline(), type=_Table)
            if (model := models.get(label)) is None:  # its app is missing
                deque(islice(file, count), maxlen=0)
                continue
            rows = _rows(model, table.fields, file, count)
            while batch := list(islice(rows, _BATCH)):
                try:
                    model._base_manager.bulk_create(batch)
                except DataError as error:
                    raise BackupError(f"A row of {label} does not fit, so nothing was restored: {error}") from None
                show(done := done + len(batch), total)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _rows(model: type[Model], names: list[str], file: gzip.GzipFile, count: int) -> Iterator[Model]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for _ in range(count):
        values = zip(names, msgspec.json.decode(file.readline(), type=list[Any]), strict=True)
        yield model(**{name: fields[name].to_python(value) for name, value in values})
