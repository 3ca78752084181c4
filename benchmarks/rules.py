"""Random play against catanatron's, and the slowest hint of each game.

Times are process time on one core. Each round plays the same seeds in every engine, one engine after another, so that
a busy spell of the machine slows them alike.
"""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from random import Random
from statistics import median
from typing import Any

from benchmarks.bench import Bench
from benchmarks.report import print_table, yes
from pbem.engine.contract.chance import new_seed
from pbem.engine.contract.registry import configure, installed_games
from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import computer_player, play_out, simulate

ROUNDS = 5
HINTED_GAMES = 3
LEAST_RATIO = 0.2
LONGEST_HINT = 1.0  # seconds

_PEER = "catanatron"


def measure(_: Bench) -> bool:
    return all([_report_random_play(), _report_hints()])


def _report_random_play() -> bool:
    engines: dict[str, Callable[[], int]] = {_PEER: _catanatron_decisions}
    engines |= {game.title: partial(_decisions, game) for game in installed_games()}
    rounds = [{name: _per_second(play) for name, play in engines.items()} for _ in range(ROUNDS)]
    rates = {name: median(each[name] for each in rounds) for name in engines}
    ratios = {game.title: median(each[game.title] / each[_PEER] for each in rounds) for game in installed_games()}
    print_table(
        ["Random play, 4 players", "Decisions a second", f"Ratio to {_PEER}", f"At least {LEAST_RATIO}"],
        [[_PEER, f"{rates[_PEER]:,.0f}", "1", ""]]
        + [[name, f"{rates[name]:,.0f}", f"{ratio:.3f}", yes(ratio >= LEAST_RATIO)] for name, ratio in ratios.items()],
    )
    return min(ratios.values()) >= LEAST_RATIO


def _per_second(play: Callable[[], int]) -> float:
    began = time.process_time()
    return play() / (time.process_time() - began)


def _catanatron_decisions() -> int:
    """Every action counts, forced ones too."""
    catanatron = import_module(_PEER)  # it has no type hints, and only this benchmark needs it installed
    decisions = 0
    for seed in range(1, 21):
        game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed)
        game.play()
        decisions += len(game.state.actions)
    return decisions


def _decisions(game: type[AnyRules]) -> int:
    """Every order counts, but not `done` or what is played by default."""
    return simulate(configure(game, 4), ["random"] * 4, games=10, seed="1").decisions


def _report_hints() -> bool:
    hints = {game: _hint_seconds(game) for game in installed_games()}
    print_table(
        ["Hints", "Players", "Asked", "Median ms", "Slowest ms", f"Under {LONGEST_HINT:g} s"],
        [
            [
                game.title,
                str(game.player_counts[-1]),
                str(len(seconds)),
                f"{median(seconds) * 1000:.1f}",
                f"{max(seconds) * 1000:.0f}",
                yes(max(seconds) < LONGEST_HINT),
            ]
            for game, seconds in hints.items()
        ],
    )
    return all(max(seconds) < LONGEST_HINT for seconds in hints.values())


def _hint_seconds(game: type[AnyRules]) -> list[float]:
    """Every turn of whole games at the largest table, in which each hint is followed."""
    rules, seconds = configure(game, game.player_counts[-1]), []

    def timed_player(match: Match, seat: int, random: Random, _: Any) -> str:
        began = time.process_time()
        hint = computer_player(match, seat, random)
        seconds.append(time.process_time() - began)
        return hint

    for number in range(HINTED_GAMES):
        match, _ = Match.start(rules, new_seed(f"hints/{number}"))
        list(play_out(match, [timed_player] * rules.players, Random(number)))
    return seconds
