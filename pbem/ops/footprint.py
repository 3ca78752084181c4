"""Keeping `pbem serve` small, as its many threads leave the memory of large mails and pictures in scattered pieces.

It calls glibc directly, so tests/ops/test_embedded.py checks that those calls still have their effect.
"""

import ctypes
import gc
import platform
import threading
import time

from pbem.engine.render.png import remember_less

_M_ARENA_MAX = -8  # from malloc.h
_SECONDS_BETWEEN = 30


def stay_small() -> None:
    """Call before any thread starts, or glibc gives each a heap of its own."""
    remember_less()
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        gc.freeze()  # what is loaded by now stays for good, so no collection needs to visit it
        threading.Thread(target=_give_memory_back, args=[libc], name="footprint", daemon=True).start()


def _give_memory_back(libc: ctypes.CDLL) -> None:
    while True:
        time.sleep(_SECONDS_BETWEEN)
        libc.malloc_trim(0)
