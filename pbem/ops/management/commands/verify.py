from typing import Any

import msgspec
from django.core.management import CommandError, CommandParser

from pbem.engine.contract.chance import commitment
from pbem.engine.play.match import Match
from pbem.engine.play.record import Record, RecordError, decode_record, verify
from pbem.ops.arguments import read_file
from pbem.ops.backups.copies import has_games_table, run_on_a_copy
from pbem.ops.backups.file_format import one_moment
from pbem.ops.command import PbemCommand, progress
from pbem.ops.migrating import needs_migrating
from pbem.tables.models import Game
from pbem.tables.moves.matches import read_record


def _verify(record: Record) -> Match:
    """Changed rules may fail in any way on an old game."""
    try:
        return verify(record)
    except RecordError:
        raise
    except Exception as error:
        raise RecordError(f"The rules broke down in the replay: {type(error).__name__}: {error}") from error


def _stored_record(number: int) -> Record:
    try:
        with one_moment():
            return read_record(Game.objects.select_related("components").get(pk=number))
    except msgspec.DecodeError as error:
        raise RecordError(f"What is stored of it cannot be read: {error}") from None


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
        match = _verify(record)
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
                    _verify(_stored_record(number))
                except RecordError as error:
                    self.stdout.write(f"Game {number}: {error}")
                    differing.append(str(number))
        if differing:
            raise CommandError(f"Of {len(numbers)} games, these differ: {', '.join(differing)}.")
        self.stdout.write(f"All games agree ({len(numbers)}).")
