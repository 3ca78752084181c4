"""How our commands speak: errors in one line, progress, and commands to type next."""

import shlex
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.base import OutputWrapper

from pbem import environment
from pbem.engine.contract.registry import SetupError
from pbem.engine.play.record import RecordError
from pbem.ops.backups.file_format import BackupError
from pbem.ops.findings import Check


class PbemCommand(BaseCommand):
    """Reports a user's mistake in one line."""

    requires_system_checks: list[str] = []

    def get_version(self) -> str:
        return version("pbem")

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


def print_findings(checks: Iterable[Check], output: OutputWrapper | None = None) -> list[str]:
    """A line for each check as it runs. Returns the names of those that failed."""
    output, failed = output or OutputWrapper(sys.stdout), []
    for check in checks:
        output.write(f"{check.name:<9}", ending="")
        output.flush()
        finding = check.look()
        output.write(f"{finding.verdict.upper() if finding.has_failed else finding.verdict:<9}{finding.text}")
        if finding.remedy:
            output.write(f"{'':18}{finding.remedy}")
        if finding.has_failed:
            failed.append(check.name)
    return failed


def as_typed(arguments: str) -> str:
    """A command of ours that works in any shell on this machine, where `pbem` may not be on the path."""
    command = f"{shlex.quote(sys.executable)} -m pbem {arguments}"
    if environment.text("PBEM_DATA_DIR"):
        return f"PBEM_DATA_DIR={shlex.quote(str(settings.PBEM_DATA_DIR))} {command}"
    return command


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
        if is_terminal:
            print("\033[K", end="", file=sys.stderr, flush=True)
