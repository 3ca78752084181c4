"""The queue inside `pbem serve`: Kombu's in-memory transport, which here wakes its reader instead of being polled.

Polling often enough for a prompt move takes over 1% of a core. This overrides Kombu's private methods, so
tests/ops/test_embedded.py checks that they are still used.
"""

import threading
import time
from queue import Empty
from typing import Any

from kombu.transport import memory

_news = threading.Condition()


class Channel(memory.Channel):
    def _put(self, queue: str, message: object, **keywords: Any) -> None:
        with _news:
            super()._put(queue, message, **keywords)
            _news.notify_all()


class Transport(memory.Transport):
    Channel = Channel
    cycle: Any

    def drain_events(self, connection: object, timeout: float | None = None, **_: object) -> None:
        give_up = time.monotonic() + (timeout or 0)
        while True:
            with _news:
                try:
                    self.cycle.get(self._deliver)
                    return
                except Empty:
                    if not _news.wait(None if timeout is None else give_up - time.monotonic()):
                        raise TimeoutError from None
