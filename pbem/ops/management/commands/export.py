from typing import Any

from django.core.management import CommandError, CommandParser

from pbem.ops.command import PbemCommand, migrate_if_needed
from pbem.tables.matches import record_of
from pbem.tables.models import Game


class Command(PbemCommand):
    help = "Print a game's record as JSON. That of a running game shows all its secrets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, metavar="NUMBER")

    def handle(self, *, number: int, **_: Any) -> None:
        migrate_if_needed()
        try:
            self.stdout.write(record_of(number).encode())
        except Game.DoesNotExist:
            raise CommandError(f"There is no game {number}.") from None
