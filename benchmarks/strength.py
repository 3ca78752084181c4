"""How often each kind of computer player wins, and what its turns cost. The seating rotates from game to game."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from benchmarks.report import print_table
from benchmarks.self_play import PlayedGame, play_game, rotated, rules_from, table_parser
from pbem.engine.play.simulation import PLAYERS

_GAMES_A_REPORT = 100
_Z = 1.96  # for intervals of 95%


def share_with_interval(share: float, games: int) -> str:
    """Wilson's interval, which stays sound near 0 and 100%."""
    spread = _Z * sqrt(share * (1 - share) / games + (_Z / games / 2) ** 2)
    low, high = ((share + _Z**2 / games / 2 + sign * spread) / (1 + _Z**2 / games) for sign in (-1, 1))
    return f"{share:.1%} ({abs(low):.1%} to {high:.1%})"


def _row(name: str, places: Sequence[tuple[PlayedGame, int]]) -> list[str]:
    """One seat of each game, so that the samples are independent."""
    leads = [game.lead(seat) for game, seat in places]
    seconds = [turn for game, seat in places for turn in game.seconds[seat]]
    return [
        name,
        share_with_interval(fmean(game.wins[seat] for game, seat in places), len(places)),
        f"{fmean(game.scores[seat] for game, seat in places):.1f}",
        f"{fmean(leads):+.1f} ± {_Z * stdev(leads) / sqrt(len(leads)):.1f}",
        f"{len(seconds) / len(places):.1f}",
        f"{fmean(seconds):.3f} s",
        f"{max(seconds):.2f} s",
    ]


def _report(seats: Sequence[str], games: Sequence[PlayedGame]) -> None:
    """By player, or by place in the turn order where all are alike."""
    count = len(seats)
    if len(set(seats)) == 1:
        rows = [
            _row(f"Position {place + 1}", [(game, (game.starter + place) % count) for game in games])
            for place in range(count)
        ]
    else:
        rows = [
            _row(name, [(game, (entry - number) % count) for number, game in enumerate(games)])
            for entry, name in enumerate(seats)
        ]
    print_table([f"{len(games)} games", "Wins", "Score", "Lead", "Turns", "CPU a turn", "At worst"], rows)


def main() -> None:
    parser = table_parser("strength", __doc__, seats="strong,bot,bot,bot")
    parser.add_argument("--seed", default="published", help="never try changes on the default, which the docs quote")
    arguments = parser.parse_args()
    rules, games = rules_from(arguments), []
    for number in range(arguments.games):
        players = [PLAYERS[name] for name in rotated(arguments.seats, number)]
        games.append(play_game(rules, f"strength/{arguments.seed}/{number}", players))
        if len(games) % _GAMES_A_REPORT == 0 or len(games) == arguments.games:
            _report(arguments.seats, games)


if __name__ == "__main__":
    main()
