"""A large site against a nearly empty one. Both hold the same league, and the large one thousands of copies of it."""

import math
import shutil
import time
from collections.abc import Callable
from functools import partial
from statistics import median

from django.db import connection
from django.test import Client

from benchmarks import players
from benchmarks.bench import Bench
from benchmarks.copies import add_copies
from benchmarks.history import without_pictures
from benchmarks.report import print_table, yes
from pbem.inbox.models import IncomingMail
from pbem.leagues.running import start_season
from pbem.ops.tasks import sweep, sweep_outbox
from pbem.players.models import Player
from pbem.tables.models import Game, Move
from tests.leagues.seasons import NAMES, add, new_league, person, running_games

GAMES, MOVES = 10_000, 1_000_000
SAMPLES, SAMPLES_AT_A_TIME = 48, 4
MOST_TIMES = 1.25

Work = Callable[[], object]


def measure(bench: Bench) -> bool:
    people = players.Players(bench)
    with without_pictures():  # they cost the same in both, and would only hide a difference
        game, client = _play_most_of_a_season(people), Client(SERVER_NAME="localhost")
        client.force_login(Player.objects.get(name=NAMES[0]))
        databases = _small_and_large(bench)
        preparations: dict[str, Callable[[], Work]] = {
            "A move": lambda: partial(players.play_here, people.next_reply(game)),
            "The home page": lambda: partial(_visit, client, "/"),
            "Standings": lambda: partial(_visit, client, "/leagues/club/1/"),
            "An idle sweep": lambda: _sweep,
        }
        costs = {name: _medians(databases, prepare) for name, prepare in preparations.items()}
    players.check_that_all_was_played()
    print_table(
        [f"On {connection.display_name}", "Nearly empty, ms", "Large, ms", f"Times (aim {MOST_TIMES})"],
        [
            [
                name,
                f"{small * 1e3:.1f}",
                f"{large * 1e3:.1f}",
                f"{large / small:.2f}, {yes(large / small <= MOST_TIMES)}",
            ]
            for name, (small, large) in costs.items()
        ],
    )
    return all(large / small <= MOST_TIMES for small, large in costs.values())


def _play_most_of_a_season(people: players.Players) -> int:
    """Returns the game that is left running."""
    season = new_league()
    add(season, *NAMES[:4])
    start_season(season, by=person("Olga"))
    while Game.objects.filter(status=Game.Status.FINISHED).count() < 3:
        players.send_letters()
        playing = running_games(season)[0]
        while playing.owed_turns():
            players.play_here(people.next_reply(playing.pk))
        _sweep()
    game: int = running_games(season)[0].pk
    for _ in range(8):
        players.play_here(people.next_reply(game))
    IncomingMail.objects.update(raw=b"", is_emptied=True)  # as after the retention period
    return game


def _small_and_large(bench: Bench) -> tuple[str, str]:
    small = str(connection.settings_dict["NAME"])
    large = small.replace("small", "large") if bench.postgres else f"{small}-large"
    connection.close()
    if bench.postgres:
        bench.postgres.new_database(large, template=small)
    else:
        shutil.copy(small, large)
    _use(large)
    add_copies(math.ceil(max(GAMES / Game.objects.count(), MOVES / Move.objects.count())) - 1)
    for database in (small, large):
        _use(database)
        print(f"{Game.objects.count():,} games with {Move.objects.count():,} moves", flush=True)
        if bench.postgres:
            connection.cursor().execute("VACUUM ANALYZE").execute("CHECKPOINT")  # as it would have done by itself
    return small, large


def _use(database: str) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database


def _medians(databases: tuple[str, str], prepare: Callable[[], Work]) -> tuple[float, float]:
    """Turn about, so that a busy spell of the machine slows both. The first run on a new connection does not count."""
    seconds: tuple[list[float], list[float]] = ([], [])
    for _ in range(SAMPLES // SAMPLES_AT_A_TIME):
        for database, samples in zip(databases, seconds, strict=True):
            _use(database)
            samples += [_seconds_for(prepare()) for _ in range(1 + SAMPLES_AT_A_TIME)][1:]
    return median(seconds[0]), median(seconds[1])


def _seconds_for(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _visit(client: Client, path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}.")


def _sweep() -> None:
    sweep()
    sweep_outbox()
