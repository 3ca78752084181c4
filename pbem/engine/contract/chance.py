"""Chance that replays the same on every machine and Python version."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")


def new_seed(text: str | None = None) -> str:
    """256 bits as hex: random, or derived from a chosen text."""
    return secrets.token_hex(32) if text is None else hashlib.sha256(text.encode(errors="replace")).hexdigest()


def commitment(seed: str) -> str:
    """Can be published while the seed is secret, and shows afterwards that it was not changed."""
    return hashlib.sha256(seed.encode()).hexdigest()


@lru_cache(maxsize=2048)  # look-ahead deals from the same seed again and again
def _keyed_hash(key: bytes, purpose: str, count: int) -> int:
    return int.from_bytes(hmac.digest(key, f"{purpose}:{count}".encode(), "sha256"))


class Chance:
    """A keyed hash of the seed, a purpose and a counter, so that one purpose never shifts another's numbers."""

    def __init__(self, seed: str, counters: dict[str, int] | None = None) -> None:
        self._key = seed.encode()
        self._counters = {} if counters is None else counters

    def below(self, purpose: str, limit: int) -> int:
        count = self._counters.get(purpose, 0)
        self._counters[purpose] = count + 1
        return _keyed_hash(self._key, purpose, count) % limit  # 256 bits leave no measurable bias

    def shuffled(self, purpose: str, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            pick = self.below(purpose, last + 1)
            order[last], order[pick] = order[pick], order[last]
        return order
