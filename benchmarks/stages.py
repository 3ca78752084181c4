"""Where a move's time goes: this process's CPU time and queries, stage by stage, on the late games of `moves`.

It leaves out the workers, and the database server's own time. It has no aim, and holds on a busy machine.
"""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

from django.db import connection

from benchmarks import players
from benchmarks.bench import Bench
from benchmarks.report import print_table
from pbem.engine.contract.registry import installed_games
from pbem.outbox import sending
from pbem.tables.mail import letter_parts, letters
from pbem.tables.seats.position import Position

GAMES, WARM_UP, MEASURED = 12, 4, 8

_STAGES: dict[str, tuple[object, str]] = {
    "Storing the mail": (players, "receive_mail"),
    "Reading it": (players, "handle"),
    "Playing, storing, deciding notices": (players, "play_waiting"),
    "Letters: leasing, and noting them sent": (players, "send"),
    "Letters: loading the position and news": (sending, "compose"),
    "Letters: ready moves": (Position, "ready_moves"),
    "Letters: the board as shapes and text": (letter_parts, "_turn_sight"),
    "Letters: the PNG": (letters, "to_png"),
    "Letters: templates and styles": (sending, "render_mail"),
    "Letters: MIME and SMTP": (sending, "_post"),
}


@dataclass
class Profile:
    """A stage that runs inside another is not counted in that one too."""

    seconds: dict[str, float] = field(default_factory=lambda: dict.fromkeys(_STAGES, 0.0))
    queries: Counter[str] = field(default_factory=Counter)
    running: list[str] = field(default_factory=list)

    def timed(self, stage: str, work: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            self.running.append(stage)
            began = time.thread_time()
            result = work(*arguments)
            took = time.thread_time() - began
            self.seconds[self.running.pop()] += took
            if self.running:
                self.seconds[self.running[-1]] -= took
            return result

        return run

    def count_query(self, execute: Callable[..., Any], sql: str, *rest: object) -> Any:
        if self.running and "SAVEPOINT" not in sql:
            self.queries[self.running[-1]] += 1
        return execute(sql, *rest)


def measure(bench: Bench) -> bool:
    people, moves = players.Players(bench), GAMES * MEASURED
    profiles = {game.title: _profile(game.slug, people) for game in installed_games()}
    players.check_that_all_was_played()

    def cell(seconds: float, queries: int) -> str:
        return f"{seconds / moves * 1000:.0f} ({queries / moves:.0f})"

    rows = [[stage, *(cell(one.seconds[stage], one.queries[stage]) for one in profiles.values())] for stage in _STAGES]
    totals = [cell(sum(one.seconds.values()), one.queries.total()) for one in profiles.values()]
    print_table(["CPU ms (queries)", *profiles], [*rows, ["All", *totals]])
    return True


def _profile(slug: str, people: players.Players) -> Profile:
    games = [players.late_game(slug, WARM_UP + MEASURED + 1 + n % 4) for n in range(GAMES)]
    players.send_letters()
    for game in games * WARM_UP:
        players.play_here(people.next_reply(game))
    profile = Profile()
    with connection.execute_wrapper(profile.count_query), ExitStack() as patches:
        for stage, (owner, name) in _STAGES.items():
            patches.enter_context(patch.object(owner, name, profile.timed(stage, getattr(owner, name))))
        for game in games * MEASURED:
            players.play_here(people.next_reply(game))
    return profile
