"""What the management commands share."""

from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any, NoReturn

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from pbem.engine.record import RecordError
from pbem.engine.registry import SetupError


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
        except (SetupError, RecordError) as error:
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


def read_file(name: str) -> bytes:
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"{name} cannot be read: {error.strerror}.") from None


def migrate_if_needed() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
