import json
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from pbem.inbox.reading import OverLimit, read_mail
from pbem.ops.arguments import read_file
from pbem.ops.command import PbemCommand


class Command(PbemCommand):
    help = "Print what the service reads in a raw mail."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def handle(self, *, file: str, **_: Any) -> None:
        try:
            reading = read_mail(read_file(file), own_address=settings.PBEM_ADDRESS)
        except OverLimit as limit:
            raise CommandError(str(limit)) from None
        self.stdout.write(json.dumps({"kind": reading.kind, "lines": reading.lines}, ensure_ascii=False))
