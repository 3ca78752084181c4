"""Whole moves, from a mail stored to the last mail out, against the do-nothing pipeline on the same two workers."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import median, quantiles

from benchmarks import players
from benchmarks.bench import Bench
from benchmarks.floor import tasks as floor
from benchmarks.report import print_table, yes
from pbem.engine.registry import installed_games

GAMES, ROUNDS, BURSTS, SPACED = 50, 3, 2, 40
WARM_UP = 4  # moves in each game, so that every seat has had its first mail
MOVES_LEFT = WARM_UP + ROUNDS * (BURSTS + 1) + 1
LEAST_SHARE, MOST_TIMES = 0.25, 10

Sending = Callable[[], None]


@dataclass
class Pipeline:
    name: str
    games: Sequence[int]
    prepare: Callable[[int], Sending]
    rates: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)

    def seconds_for(self, bench: Bench, games: Sequence[int]) -> float:
        sendings = [self.prepare(game) for game in games]
        earlier, began = len(bench.mails), time.perf_counter()
        for send in sendings:
            send()
        return players.wait_for_workers(bench, earlier + len(games)) - began

    def run_round(self, bench: Bench) -> None:
        self.rates += [GAMES / self.seconds_for(bench, self.games) for _ in range(BURSTS)]
        self.waits += [self.seconds_for(bench, [game]) for game in self.games[:SPACED]]

    @property
    def p95(self) -> float:
        return quantiles(self.waits, n=20)[-1]


def measure(bench: Bench) -> bool:
    people = players.Players(bench)
    nothing = Pipeline("Do nothing", [floor.new_board() for _ in range(GAMES)], lambda b: partial(floor.receive, b))
    with bench.workers(2):
        ours = [
            Pipeline(
                game.title,
                [players.late_game(game.slug, MOVES_LEFT + n % 4) for n in range(GAMES)],  # not all at one seat
                lambda game_id: partial(players.post, people.next_reply(game_id)),
            )
            for game in installed_games()
        ]
        players.wait_for_workers(bench, 0)
        for pipeline in [nothing, *ours] * WARM_UP:
            pipeline.seconds_for(bench, pipeline.games)
        for pipeline in [nothing, *ours] * ROUNDS:
            pipeline.run_round(bench)
    players.check_that_all_was_played()
    shares = [median(pipeline.rates) / median(nothing.rates) for pipeline in ours]
    times = [pipeline.p95 / nothing.p95 for pipeline in ours]
    print_table(
        ["Pipeline", "Moves a second", f"Share (aim {LEAST_SHARE:.0%})", "p50, p95 ms", f"Times (aim {MOST_TIMES})"],
        [_row(nothing, "", "")]
        + [
            _row(pipeline, f"{share:.0%}, {yes(share >= LEAST_SHARE)}", f"{wait:.1f}, {yes(wait <= MOST_TIMES)}")
            for pipeline, share, wait in zip(ours, shares, times, strict=True)
        ],
    )
    return min(shares) >= LEAST_SHARE and max(times) <= MOST_TIMES


def _row(pipeline: Pipeline, share: str, times: str) -> list[str]:
    waits = f"{median(pipeline.waits) * 1000:.0f}, {pipeline.p95 * 1000:.0f}"
    return [pipeline.name, f"{median(pipeline.rates):.1f}", share, waits, times]
