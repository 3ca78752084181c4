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
from pbem.engine.contract.registry import installed_games

GAMES, ROUNDS, BURSTS, SPACED = 50, 3, 2, 40
WARM_UP = 4  # moves in each game, so that every seat has had its first mail
MOVES_LEFT = WARM_UP + ROUNDS * (BURSTS + 1) + 1
LEAST_SHARE, MOST_TIMES = 0.3, 6

Sending = Callable[[], None]


@dataclass
class Pipeline:
    name: str
    games: Sequence[int]
    prepare: Callable[[int], Sending]
    rates: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    waits_for_answer: list[float] = field(default_factory=list)

    def seconds_for(self, bench: Bench, games: Sequence[int]) -> tuple[float, float]:
        """Until the last mail, and until the last answer to a mover. The floor's one mail is both."""
        sendings = [self.prepare(game) for game in games]
        earlier, began = len(bench.mails), time.perf_counter()
        for send in sendings:
            send()
        ended = players.wait_for_workers(bench, earlier + len(games))
        return ended - began, (bench.last_answer_at if bench.last_answer_at > began else ended) - began

    def run_round(self, bench: Bench) -> None:
        self.rates += [GAMES / self.seconds_for(bench, self.games)[0] for _ in range(BURSTS)]
        for game in self.games[:SPACED]:
            last, answer = self.seconds_for(bench, [game])
            self.waits.append(last)
            self.waits_for_answer.append(answer)


def _p95(seconds: Sequence[float]) -> float:
    return quantiles(seconds, n=20)[-1]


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
    return _report(nothing, ours)


def _report(nothing: Pipeline, ours: Sequence[Pipeline]) -> bool:
    rate, wait = median(nothing.rates), _p95(nothing.waits)
    rows, held = [[nothing.name, f"{rate:.1f}", "", *[_spread(nothing.waits), ""] * 2]], []
    for pipeline in ours:
        held.append((share := median(pipeline.rates) / rate) >= LEAST_SHARE)
        rows.append([pipeline.name, f"{median(pipeline.rates):.1f}", f"{share:.0%}, {yes(held[-1])}"])
        for waits in (pipeline.waits_for_answer, pipeline.waits):
            held.append((times := _p95(waits) / wait) <= MOST_TIMES)
            rows[-1] += [_spread(waits), f"{times:.1f}, {yes(held[-1])}"]
    aim = f"Times (aim {MOST_TIMES})"
    waiting = ["Answer: p50, p95 ms", aim, "Last mail: p50, p95 ms", aim]
    print_table(["Pipeline", "Moves a second", f"Share (aim {LEAST_SHARE:.0%})", *waiting], rows)
    return all(held)


def _spread(seconds: Sequence[float]) -> str:
    return f"{median(seconds) * 1000:.0f}, {_p95(seconds) * 1000:.0f}"
