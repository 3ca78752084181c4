"""How long a player waits for the answer to a move while strangers flood `pbem serve`, against a quiet moment."""

import time
from statistics import median

from benchmarks.bench import Bench
from benchmarks.report import print_table
from tests.mails import MAIN_ADDRESS, compose
from tests.system.servers import Installation, MailSink

FLOODS, RUNS = (60, 600), 3
_QUIET_MOVES = 6


def measure(bench: Bench) -> bool:
    rows = []
    for size in FLOODS:
        runs = [_waits(bench, size, run) for run in range(RUNS)]
        quiet, flooded = (median(waits) for waits in zip(*runs, strict=True))
        rows.append([str(size), f"{quiet * 1000:.0f}", f"{flooded * 1000:.0f}", f"{flooded / quiet:.1f}"])
    print_table(["Strangers' mails", "Quiet, ms", "Right after them, ms", "Times"], rows)
    return True


def _waits(bench: Bench, size: int, run: int) -> tuple[float, float]:
    """On a new installation, as one flood uses up most of the day's allowance."""
    folder = bench.folder / f"flood-{size}-{run}"
    folder.mkdir()
    with MailSink() as sink, (pbem := Installation(folder, sink).migrated()).serving():
        pbem.run("newgame", "granada", "ann@example.org", "bot", check=True)

        def seconds_for_a_move() -> float:
            letter, began = sink.wait_for(To="ann@example.org", X_PBEM_Kind="turn"), time.perf_counter()
            pbem.reply(letter, "take best")
            return time.perf_counter() - began

        quiet = median(seconds_for_a_move() for _ in range(_QUIET_MOVES))
        for number in range(size):
            pbem.mail(compose(f"stranger{number}@example.net", MAIN_ADDRESS, "help"))
        return quiet, seconds_for_a_move()
