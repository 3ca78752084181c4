from typing import Any

from django.core.management import CommandError, CommandParser

from pbem.engine.contract.chance import commitment
from pbem.engine.play.record import RecordError, decode_record
from pbem.ops.arguments import read_file
from pbem.ops.backups.copies import has_games_table, run_on_a_copy
from pbem.ops.command import PbemCommand, progress
from pbem.ops.migrating import needs_migrating
from pbem.ops.replaying import replay_record, replay_stored_game
from pbem.tables.models import Game


class Command(PbemCommand):
    help = "Replay a record, or every stored game, and compare it with the position that it states."

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("file", nargs="?", metavar="FILE")
        what.add_argument("--all", action="store_true", help="every game in the database, which is only read")

    def handle(self, *, file: str | None, **_: Any) -> None:
        if file is None:
            self._verify_stored_games()
            return
        record = decode_record(read_file(file))
        match = replay_record(record)
        state = "finished" if match.result() else "running"
        self.stdout.write(f"The record agrees: {match.rules.title}, {len(record.events)} events, {state}.")
        for seed in record.seeds:
            self.stdout.write(f"Fingerprint of its seed, to compare with the mails: {commitment(seed)}")

    def _verify_stored_games(self) -> None:
        if not has_games_table():
            self.stdout.write("All games agree (0). There is no club here: check PBEM_DATA_DIR and DATABASE_URL.")
            return
        if needs_migrating():
            with progress("rows") as show:
                run_on_a_copy(show, "verify", "--all")
            return
        numbers, differing = list(Game.objects.order_by("pk").values_list("pk", flat=True)), []
        with progress("games") as show:
            for done, number in enumerate(numbers):
                show(done, len(numbers))
                try:
                    replay_stored_game(number)
                except RecordError as error:
                    self.stdout.write(f"Game {number}: {error}")
                    differing.append(str(number))
        if differing:
            raise CommandError(f"Of {len(numbers)} games, these differ: {', '.join(differing)}.")
        self.stdout.write(f"All games agree ({len(numbers)}).")
