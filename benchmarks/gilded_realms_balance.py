"""How a set of The Gilded Realms plays with one level of computer player in every seat: wins by realm and by seat."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.report import print_table
from benchmarks.strength import share_with_interval
from games.gilded_realms.game import GildedRealms
from pbem.engine.contract.chance import new_seed
from pbem.engine.contract.registry import configure
from pbem.engine.contract.results import Standing
from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.computer.levels import LEVELS
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import PLAYERS, play_out

_GAMES_A_REPORT = 40
_NEWS = {"trades": " traded ", "raids": " raided ", "sieges": " besieged ", "caravan trips": "the caravan home"}


class _Tally:
    def __init__(self) -> None:
        self.games = self.most_mails = 0
        self.standings: dict[str, list[Standing]] = defaultdict(list)
        self.upgrades: list[int] = []
        self.news: Counter[str] = Counter()

    def play(self, rules: AnyRules, level: str, seed: str) -> None:
        match, _ = Match.start(rules, new_seed(seed))
        mails: Counter[int] = Counter()
        for seat, _, outcome in play_out(match, [PLAYERS[level]] * rules.players, Random(seed)):
            mails[seat] += 1
            log = " ".join(entry.text for one in outcome.happenings for entry in one.entries if entry.only_for is None)
            self.news.update({name: log.count(words) for name, words in _NEWS.items()})
        result = match.result()
        assert result is not None
        for standing in result.standings:
            realm = match.state.players[standing.seat].realm
            self.standings[rules.config.factions[realm.faction].name].append(standing)
            self.standings[f"Seat {standing.seat + 1}"].append(standing)
            self.upgrades.append(sum(realm.levels.values()))
        self.games += 1
        self.most_mails = max(self.most_mails, *mails.values())

    def report(self) -> None:
        rows = [
            [
                name,
                share_with_interval(fmean(one.place == 1 for one in standings), len(standings)),
                f"{fmean(one.score for one in standings):.1f}",
            ]
            for name, standings in sorted(self.standings.items(), key=lambda row: (row[0].startswith("Seat"), row[0]))
        ]
        print_table([f"{self.games} games", "Wins", "Score"], rows)
        print(f"Upgrades, with the quest's: {fmean(self.upgrades):.1f}. Most mails: {self.most_mails}.")
        print(
            "In a game:", ", ".join(f"{count / self.games:.2f} {name}" for name, count in self.news.items()), flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--level", default="strong", choices=LEVELS)
    parser.add_argument("--players", type=int, default=4, choices=GildedRealms.player_counts)
    parser.add_argument("--mode", default="standard", choices=("standard", "epic"))
    parser.add_argument("--components", type=Path, metavar="FILE", help="in place of the house set")
    parser.add_argument("--seed", default="published", help="never try changes on the default, which the docs quote")
    arguments = parser.parse_args()
    components = arguments.components.read_text(encoding="utf-8") if arguments.components else None
    rules, tally = configure(GildedRealms, arguments.players, {"mode": arguments.mode}, components=components), _Tally()
    for number in range(1, arguments.games + 1):
        tally.play(rules, arguments.level, f"{arguments.seed}/{number}")
        if number % _GAMES_A_REPORT == 0 or number == arguments.games:
            tally.report()


if __name__ == "__main__":
    main()
