"""`pbem serve` alone on SQLite: what it uses while idle, and whether it grows as one batch of games follows another."""

import time
from collections.abc import Iterator
from statistics import mean, median

import psutil

from benchmarks.bench import Bench
from benchmarks.report import print_table, yes
from pbem.engine.contract.registry import installed_games
from tests.system.crowd import Crowd
from tests.system.post_office import PostOffice
from tests.system.servers import Installation

MOVES, IDLE_SECONDS = 5000, 60
MOST_CPU, MOST_MEGABYTES = 0.005, 200
MOST_GROWTH = 1.05  # from the second quarter of the run, when the bounded caches have filled, to the last


def measure(bench: Bench) -> bool:
    crowd, folder = Crowd(), bench.folder / "embedded"
    folder.mkdir()
    with PostOffice(crowd.deliver) as office, (pbem := Installation(folder, office)).serving() as server:
        process = psutil.Process(server.pid)
        idle = {"At the start": _idle(process)}
        crowd.start(pbem)
        sizes = []
        while len(crowd.acknowledged) < MOVES:
            seen = [_megabytes(process) for _ in _playing_one_of_each(pbem, crowd)]
            sizes.append(mean(seen))  # it rises and falls, as memory is given back twice a minute
            print(f"{len(crowd.acknowledged):,} moves: {sizes[-1]:.0f} MB, at most {max(seen):.0f}", flush=True)
            if len(crowd.acknowledged) >= MOVES * len(idle) / 2:  # halfway, and at the end
                idle[f"After {len(crowd.acknowledged):,} moves"] = _idle(process)
        crowd.stop()
    quarter = len(sizes) // 4
    growth = median(sizes[-quarter:]) / median(sizes[quarter : 2 * quarter])
    print_table(
        ["Idle", f"Share of a core (aim {MOST_CPU:.1%})", f"Resident MB (aim {MOST_MEGABYTES})"],
        [
            [when, f"{cpu:.2%}, {yes(cpu < MOST_CPU)}", f"{size:.0f}, {yes(size < MOST_MEGABYTES)}"]
            for when, (cpu, size) in idle.items()
        ],
    )
    print(f"Growth from the second quarter to the last: {growth:.3f} times, {yes(growth <= MOST_GROWTH)}")
    return growth <= MOST_GROWTH and all(cpu < MOST_CPU and size < MOST_MEGABYTES for cpu, size in idle.values())


def _idle(process: psutil.Process) -> tuple[float, float]:
    time.sleep(5)
    return process.cpu_percent(IDLE_SECONDS) / 100, _megabytes(process)


def _megabytes(process: psutil.Process) -> float:
    return float(process.memory_info().rss / 1e6)


def _playing_one_of_each(pbem: Installation, crowd: Crowd) -> Iterator[None]:
    results = len(crowd.results)
    for game in installed_games():
        pbem.run("newgame", game.slug, *(f"p{results + seat}@example.org" for seat in range(4)), check=True)
        results += 4
    while len(crowd.results) < results:
        if crowd.errors:
            raise crowd.errors[0]
        time.sleep(0.5)
        yield
