"""The house sets of release 1, for orders that were recorded with them."""

import gzip
import json
from functools import cache
from pathlib import Path


@cache
def released_components(slug):
    file = Path(__file__).parent / "games-of-release-1" / f"{slug}.json.gz"
    return json.loads(gzip.decompress(file.read_bytes()))["components"]
