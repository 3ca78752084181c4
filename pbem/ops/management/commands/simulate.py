import dataclasses
import json
from functools import partial
from typing import Any

from django.core.management import CommandError, CommandParser

from pbem.engine.contract.chance import new_seed
from pbem.engine.contract.registry import configure, find_game
from pbem.engine.contract.wording import listed
from pbem.engine.play.simulation import PLAYERS, Tally, simulate
from pbem.ops.arguments import add_game_arguments, whole_number
from pbem.ops.command import PbemCommand, progress


class Command(PbemCommand):
    help = "Play whole games between computer and random players, with no database. Seat order rotates."

    def add_arguments(self, parser: CommandParser) -> None:
        add_game_arguments(parser)
        parser.add_argument("--seats", required=True, metavar="strong,bot,easy,random")
        parser.add_argument("--games", type=partial(whole_number, low=1, high=1_000_000), default=100, metavar="K")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(
        self,
        *,
        game: str,
        seats: str,
        games: int,
        seed: str | None,
        option: list[tuple[str, str]],
        as_json: bool,
        **_: Any,
    ) -> None:
        kinds = [seat.strip().lower() for seat in seats.split(",")]
        if unknown := [kind for kind in kinds if kind not in PLAYERS]:
            raise CommandError(f"A seat is {listed(PLAYERS, 'or')}, not “{unknown[0]}”.")
        rules = configure(find_game(game), len(kinds), dict(option))
        with progress("games") as show:
            tally = simulate(rules, kinds, games, seed or new_seed(), lambda played: show(played, games))
        self.stdout.write(json.dumps(dataclasses.asdict(tally)) if as_json else _in_words(tally, kinds))


def _in_words(tally: Tally, kinds: list[str]) -> str:
    wins = ", ".join(f"{kind} {won / tally.games:.1%}" for kind, won in zip(kinds, tally.wins, strict=True))
    return "\n".join(
        [
            f"Finished: {tally.finished} of {tally.games} games in {tally.seconds:.1f} s",
            f"Decisions: {tally.decisions}, {tally.decisions / tally.seconds:.0f} a second",
            f"Wins: {wins}",
            f"Wins by seat: {', '.join(f'{won / tally.games:.1%}' for won in tally.wins_by_position)}",
            f"Mails per player: {tally.mails_per_player:.1f}",
            f"Never played: {', '.join(tally.unplayed) or 'nothing'}",
        ]
    )
