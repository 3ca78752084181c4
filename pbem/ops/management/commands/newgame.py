from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from pbem.engine.contract.registry import find_game
from pbem.lobby.computers import level_called
from pbem.ops.arguments import add_game_arguments
from pbem.ops.command import PbemCommand
from pbem.ops.migrating import migrate_if_needed
from pbem.players.people import player_for, read_person
from pbem.tables.clocks.pace import read_pace
from pbem.tables.component_sets import named_set
from pbem.tables.seats.starting import start_game


class Command(PbemCommand):
    help = "Start a game at once. The last line printed is its number."

    def add_arguments(self, parser: CommandParser) -> None:
        add_game_arguments(parser)
        parser.add_argument(
            "seats",
            nargs="+",
            metavar="SEAT",
            help="an address, 'Name <address>', or a computer player: easy, bot or strong",
        )
        parser.add_argument("--turn-time", default="72h", help="a pace: 48h, 5d+12h, '3d no weekends', none")
        parser.add_argument("--components", default="house", metavar="NAME", help="a set uploaded in the admin")

    def handle(
        self,
        *,
        game: str,
        seats: list[str],
        seed: str | None,
        turn_time: str,
        components: str,
        option: list[tuple[str, str]],
        **_: Any,
    ) -> None:
        try:
            people = [level_called(seat) or read_person(seat) for seat in seats]
            pace = read_pace(turn_time)
        except ValueError as error:
            raise CommandError(str(error)) from None
        migrate_if_needed()
        with transaction.atomic():
            players = [player_for(one[1], one[0]) if isinstance(one, tuple) else one for one in people]
            chosen = named_set(find_game(game), components)
            started = start_game(game, players, options=dict(option), pace=pace, components=chosen, seed_text=seed)
        self.stdout.write(f"{started} has begun, seated: {', '.join(started.names())}.\n{started.pk}")
