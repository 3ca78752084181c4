import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from pbem.ops.backups import restore_backup
from pbem.ops.command import PbemCommand, progress


class Command(PbemCommand):
    help = "Fill an empty database, SQLite or PostgreSQL, from a backup of either."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or - for standard input")

    def handle(self, *, file: str, **_: Any) -> None:
        try:
            with (
                nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as source,
                progress("rows") as show,
            ):
                heading = restore_backup(source, show)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        self.stdout.write(f"Restored: {heading.summary()}.")
        for name, was in (("PBEM_ADDRESS", heading.address), ("PBEM_BASE_URL", heading.base_url)):
            if was and getattr(settings, name) != was:
                self.stdout.write(f"Mails already sent lead to {was}. For them to go on working, set {name}={was}")
