import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from pbem.ops.backups.restoring import Restored, restore_backup
from pbem.ops.command import PbemCommand, as_typed, progress

_WENT_BACK = (
    "The club went on after this backup, so some play is lost. When pbem starts, each table is told where it stands, "
    "and gets fresh clocks and a reshuffle. If nothing was lost, restore again with --replace --moving before that."
)
_MOVED = (
    "The games go on undisturbed, as after a move to another machine. "
    "If the club was played after this backup, restore again with --replace --older, so that the tables are told."
)


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    """A backup is read twice, so one that comes through a pipe is stored first."""
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as source:
        if source.seekable():
            yield source
            return
        with TemporaryFile(dir=settings.PBEM_DATA_DIR) as stored:
            shutil.copyfileobj(source, stored)
            yield stored


class Command(PbemCommand):
    help = "Fill the database, SQLite or PostgreSQL, from a backup of either. Stop pbem first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or - for standard input")
        parser.add_argument("--replace", action="store_true", help="in place of the club here, which is saved first")
        since = parser.add_mutually_exclusive_group()
        since.add_argument("--older", action="store_true", help="the club went on after the backup: tell the tables")
        since.add_argument("--moving", action="store_true", help="nothing happened after the backup: disturb no game")

    def handle(self, *, file: str, replace: bool, older: bool, moving: bool, **_: Any) -> None:
        has_lost_play = older if older or moving else None
        try:
            with _opened(file) as source, progress("rows") as show:
                restored = restore_backup(source, show, replace=replace, has_lost_play=has_lost_play)
        except OSError as error:
            raise CommandError(f"{error.filename or file} cannot be used: {error.strerror}.") from None
        self.stdout.write("\n".join(_report(restored)))


def _report(restored: Restored) -> Iterator[str]:
    heading = restored.heading
    yield f"Restored: {heading.summary()}."
    if restored.former_data:
        yield f"What was here before is kept in {restored.former_data}"
    yield _WENT_BACK if restored.has_lost_play else _MOVED
    for name, was in (("PBEM_ADDRESS", heading.address), ("PBEM_BASE_URL", heading.base_url)):
        if was and getattr(settings, name) != was:
            yield f"Mails already sent lead to {was}. For them to go on working, set {name}={was}"
    for address in restored.admins_without_password:
        yield f"{address} is still an admin. To choose a password, run: {as_typed(f'makeadmin {address}')}"
