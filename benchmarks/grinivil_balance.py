"""How Welcome to Grinivil plays with one level of computer player in every seat: wins by seat, and how games go."""

import argparse
from collections import Counter
from random import Random

from benchmarks.report import print_table
from benchmarks.strength import share_with_interval
from games.grinivil.game import Grinivil
from pbem.engine.contract.chance import new_seed
from pbem.engine.contract.registry import configure
from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.computer.levels import LEVELS
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import PLAYERS, play_out

_GAMES_A_REPORT = 20


class _Tally:
    def __init__(self, players: int) -> None:
        self.games, self.players = 0, players
        self.wins, self.scores = [0.0] * players, [0] * players
        self.sums: Counter[str] = Counter()
        self.verbs: Counter[str] = Counter()
        self.openings: Counter[str] = Counter()

    def play(self, rules: AnyRules, level: str, seed: str) -> None:
        match, _ = Match.start(rules, new_seed(seed))
        mails = [outcome.played for _, _, outcome in play_out(match, [PLAYERS[level]] * self.players, Random(seed))]
        verbs = [order.split()[0] for orders in mails for order in orders]
        self.verbs.update(verbs)
        self.openings[next(verb for verb in verbs if verb != "prefer")] += 1
        table, result = match.state.table, match.result()
        assert result is not None
        winners = sum(standing.place == 1 for standing in result.standings)
        for standing in result.standings:
            self.wins[standing.seat] += (standing.place == 1) / winners
            self.scores[standing.seat] += standing.score
        self.sums.update(mails=len(mails), residents=len(table.residents), rounds=table.round)
        self.sums["ended by blocks"] += table.sudden_death == "blocks"
        self.games += 1

    def report(self) -> None:
        games, sums = self.games, self.sums
        rows = [
            [f"Seat {seat + 1}", share_with_interval(wins / games, games), f"{self.scores[seat] / games:.1f}"]
            for seat, wins in enumerate(self.wins)
        ]
        print_table([f"{games} games", "Wins", "Score"], rows)
        print(f"Ended by low blocks: {sums['ended by blocks'] / games:.1%}. Rounds: {sums['rounds'] / games:.1f}.")
        print(f"Residents moved in: {sums['residents'] / games:.1f}.")
        print(f"Mails per player: {sums['mails'] / games / self.players:.1f}.")
        print("Openings:", ", ".join(f"{count / games:.0%} {verb}" for verb, count in self.openings.most_common()))
        orders = ", ".join(f"{count / games:.1f} {verb}" for verb, count in self.verbs.most_common())
        print("In a game:", orders, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", type=int, default=500)
    parser.add_argument("players", nargs="?", type=int, default=4, choices=Grinivil.player_counts)
    parser.add_argument("ring", nargs="?", default="random")
    parser.add_argument("--level", default="strong", choices=LEVELS)
    parser.add_argument("--seed", default="published", help="never try changes on the default, which the docs quote")
    arguments = parser.parse_args()
    rules, tally = configure(Grinivil, arguments.players, {"ring": arguments.ring}), _Tally(arguments.players)
    for number in range(1, arguments.games + 1):
        tally.play(rules, arguments.level, f"{arguments.seed}/{number}")
        if number % _GAMES_A_REPORT == 0 or number == arguments.games:
            tally.report()


if __name__ == "__main__":
    main()
