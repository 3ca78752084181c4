"""A game's last moves against its first, pictures aside."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import mean, median
from unittest.mock import patch

from benchmarks import players
from benchmarks.bench import Bench
from benchmarks.report import print_table, yes
from pbem.engine.drawing import Picture
from pbem.engine.registry import installed_games
from pbem.tables.models import Game

GAMES, MOVES = 3, 8  # twice round the table, as a turn that closes a round costs more than the others
MOST_TIMES = 1.25


@contextmanager
def without_pictures() -> Iterator[None]:
    blank = Picture(width=4, height=4, background="#ffffff", shapes=(), description="")
    with patch("pbem.tables.position.Board.picture", blank):
        yield


def measure(bench: Bench) -> bool:
    people, rows, ratios = players.Players(bench), [], []
    with without_pictures():
        for game in installed_games():
            costs = [seconds_of_each_move(people, players.new_game(game.slug)) for _ in range(1 + GAMES)][1:]
            first = median(mean(seconds[:MOVES]) for seconds in costs)
            last = median(mean(seconds[-MOVES - 1 : -1]) for seconds in costs)
            ending = median(seconds[-1] for seconds in costs)
            ratios.append(ratio := last / first)
            milliseconds = [f"{seconds * 1000:.0f}" for seconds in (first, last, ending)]
            rows.append([game.title, *milliseconds[:2], f"{ratio:.2f}, {yes(ratio <= MOST_TIMES)}", milliseconds[2]])
    players.check_that_all_was_played()
    print_table(["Game", "First moves, ms", "Last moves, ms", f"Times (aim {MOST_TIMES})", "Ending move, ms"], rows)
    return max(ratios) <= MOST_TIMES


def seconds_of_each_move(people: players.Players, game: Game) -> list[float]:
    players.send_letters()
    seconds = []
    while game.owed_turns():
        reply, began = people.next_reply(game.pk), time.perf_counter()
        players.play_here(reply)
        seconds.append(time.perf_counter() - began)
    return seconds
