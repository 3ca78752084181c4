"""Measure one part of pbem's speed on throw-away servers. The status is 0 if its targets held."""

import argparse
import signal
import sys
from importlib import import_module

from benchmarks.bench import open_bench

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parts = ("moves", "stages", "workers", "scale", "history", "embedded", "flood", "rules", "reading")
parser.add_argument("part", choices=parts)
parser.add_argument("--sqlite", action="store_true", help="for `scale` and `history`, in place of PostgreSQL")
arguments = parser.parse_args()
signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its servers are stopped too
with open_bench(on_sqlite=arguments.sqlite) as bench:
    held = import_module(f"benchmarks.{arguments.part}").measure(bench)  # its models need Django set up first
sys.exit(0 if held else 1)
