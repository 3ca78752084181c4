import time
from collections.abc import Callable


def wait_until(has_happened: Callable[[], bool], seconds: float) -> bool:
    """Give a worker a moment. It may be in another process, so all that can be done is to look again."""
    give_up, pause = time.monotonic() + seconds, 0.01
    while not has_happened():
        if time.monotonic() >= give_up:
            return False
        time.sleep(pause)
        pause = min(pause * 1.3, 0.2)
    return True
