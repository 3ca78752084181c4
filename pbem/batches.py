"""Long work that must not hold up play. SQLite has one writer at a time, so a long transaction stops every move."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db import transaction

T = TypeVar("T")

_LONGEST_HOLD = 0.3  # seconds
_PAUSE = 0.15  # a writer that is kept waiting tries again every 0.1 s


def in_short_transactions(items: Iterable[T], act: Callable[[T], object]) -> None:
    """A fault undoes only the last few, so acting on all of them again must be harmless."""
    left = deque(items)
    while left:
        with transaction.atomic():
            until = time.monotonic() + _LONGEST_HOLD
            act(left.popleft())
            while left and time.monotonic() < until:
                act(left.popleft())
        if left:
            time.sleep(_PAUSE)
