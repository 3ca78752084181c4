"""A cache that is bounded in bytes, and that threads can share."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class Memory(Generic[T]):
    """Keeps two generations, and forgets the older when the younger is full. So most hits take no lock."""

    def __init__(self, most_bytes: int, weigh: Callable[[T], int]) -> None:
        self._room, self._weigh = most_bytes // 2, weigh
        self._young: dict[Hashable, T] = {}
        self._old: dict[Hashable, T] = {}
        self._used = 0
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        value = self._young.get(key)
        if value is None and (value := self._old.get(key)) is not None:
            self.keep(key, value)
        return value

    def keep(self, key: Hashable, value: T) -> T:
        weight = self._weigh(value)
        if weight <= self._room:
            with self._lock:
                if self._used + weight > self._room:
                    self._old, self._young, self._used = self._young, {}, 0
                self._young[key] = value
                self._used += weight
        return value
