import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from pbem.files import private_file
from pbem.ops.backups.file_format import write_backup
from pbem.ops.command import PbemCommand, progress
from pbem.ops.health import is_running


class Command(PbemCommand):
    help = "Write the whole database to one file, also while pbem runs. The file holds every game's secrets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="or - for standard output")

    def handle(self, *, file: str, **_: Any) -> None:
        if Path(file).exists() and not Path(file).is_file():
            raise CommandError(f"{file} is not a file. Name one, such as {Path(file) / 'club.backup'}.")
        try:
            opened = nullcontext(sys.stdout.buffer) if file == "-" else private_file(Path(file))
            with opened as output, progress("rows") as show:
                heading = write_backup(output, show, was_running=is_running())
        except OSError as error:
            raise CommandError(f"{file} cannot be written: {error.strerror}.") from None
        if file != "-":
            self.stdout.write(f"Saved in {file}: {heading.summary()}.")
