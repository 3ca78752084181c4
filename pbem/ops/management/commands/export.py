from typing import Any

from django.core.management import CommandError, CommandParser

from pbem.ops.backups.copies import has_games_table, run_on_a_copy
from pbem.ops.command import PbemCommand, progress
from pbem.ops.migrating import migrate_if_needed, needs_migrating
from pbem.tables.admin.repairs import RepairError, look_into
from pbem.tables.models import Game


class Command(PbemCommand):
    help = "Print a game's record as JSON. That of a running game shows all its secrets, so its table is told."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, metavar="NUMBER")
        parser.add_argument("--reason", default="none given", help="for the players of a running game")

    def handle(self, *, number: int, reason: str, **_: Any) -> None:
        statuses = Game.objects.filter(pk=number).values_list("status", flat=True)
        if not has_games_table() or not statuses:
            raise CommandError(f"There is no game {number}.")
        if statuses[0] == Game.Status.FINISHED and needs_migrating():
            with progress("rows") as show:
                run_on_a_copy(show, "export", str(number))
            return
        migrate_if_needed()  # for a running game, whose table must be told
        try:
            self.stdout.write(look_into(Game.objects.get(pk=number), by=None, reason=reason).encode())
        except RepairError as error:
            raise CommandError(str(error)) from None
