from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from pbem.ops.command import PbemCommand, add_game_arguments, migrate_if_needed
from pbem.players.people import player_for, read_person
from pbem.tables.starting import start_game
from pbem.text import read_duration


class Command(PbemCommand):
    help = "Start a game at once. The last line printed is its number."

    def add_arguments(self, parser: CommandParser) -> None:
        add_game_arguments(parser)
        parser.add_argument("seats", nargs="+", metavar="SEAT", help="an address, 'Name <address>' or bot")
        parser.add_argument("--turn-time", default="72h", help="such as 30m, 48h or 5d, or none for no clock")

    def handle(
        self, *, game: str, seats: list[str], seed: str | None, turn_time: str, option: list[tuple[str, str]], **_: Any
    ) -> None:
        try:
            people = [None if seat.strip().lower() == "bot" else read_person(seat) for seat in seats]
            duration = None if turn_time.lower() == "none" else read_duration(turn_time)
        except ValueError as error:
            raise CommandError(str(error)) from None
        migrate_if_needed()
        with transaction.atomic():
            players = [player_for(person[1], person[0]) if person else None for person in people]
            started = start_game(game, players, options=dict(option), turn_time=duration, seed_text=seed)
        self.stdout.write(f"{started} has begun, seated: {', '.join(started.names())}.\n{started.pk}")
