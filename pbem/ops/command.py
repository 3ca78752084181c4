"""What the management commands share."""

import shlex
import sqlite3
import sys
import time
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from pbem import environment
from pbem.engine.record import RecordError
from pbem.engine.registry import SetupError
from pbem.ops.backups import BackupError


class PbemCommand(BaseCommand):
    """Reports a user's mistake in one line."""

    requires_system_checks: list[str] = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if parser.called_from_command_line:

            def error(message: str) -> NoReturn:
                parser.exit(2, f"pbem {subcommand}: {message}\n")

            parser.error = error  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (SetupError, RecordError, BackupError) as error:
            raise CommandError(" ".join(str(error).split())) from None


def add_game_arguments(parser: CommandParser) -> None:
    parser.add_argument("game", metavar="GAME")
    parser.add_argument("--seed", metavar="TEXT", help="the same seed gives the same chance")
    parser.add_argument("--option", action="append", default=[], type=_option, metavar="KEY=VALUE")


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"“{text}” is not KEY=VALUE")
    return key.strip(), value.strip()


def whole_number(text: str, low: int, high: int) -> int:
    if not text.isdecimal() or not low <= int(text) <= high:
        raise ArgumentTypeError(f"“{text}” is not a number from {low} to {high}")
    return int(text)


def port_number(text: str) -> int:
    return whole_number(text, 1, 65535)


def as_typed(arguments: str) -> str:
    """A command of ours that works in any shell on this machine, where `pbem` may not be on the path."""
    folder = environment.text("PBEM_DATA_DIR") and f"PBEM_DATA_DIR={shlex.quote(str(settings.PBEM_DATA_DIR))} "
    return f"{folder}{shlex.quote(sys.executable)} -m pbem {arguments}"


def read_file(name: str) -> bytes:
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None


@contextmanager
def progress(unit: str) -> Iterator[Callable[[int, int], None]]:
    """A count on standard error: rewritten in place on a terminal, and elsewhere a line now and then."""
    is_terminal, shown_at = sys.stderr.isatty(), time.monotonic()

    def show(done: int, total: int) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at >= (0.1 if is_terminal else 10):
            shown_at = time.monotonic()
            print(f"{done:,} of {total:,} {unit}", end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print("\033[K" * is_terminal, end="", file=sys.stderr, flush=True)


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate_if_needed() -> None:
    """One process at a time. An empty SQLite file is a lock on every system, and one that dies with its holder."""
    if needs_migrating():
        with closing(sqlite3.connect(settings.PBEM_DATA_DIR / "migration.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            call_command("migrate", interactive=False, verbosity=0)
