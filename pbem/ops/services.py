"""The parts that `pbem serve` runs in threads beside the web server. Each stops when its block ends."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import celery.worker.state
from celery.beat import EmbeddedService
from django.conf import settings
from django.core.management import CommandError

from pbem.celery import app, new_app
from pbem.inbox import routing
from pbem.inbox.transport import imap_watcher
from pbem.inbox.transport.listener import Listener
from pbem.ops.sweeper import keep_sweeping
from pbem.ops.tasks import check_games
from pbem.outbox import sending

_THREADS = {"moves": 2, "mail": 3, "thinking": 1}
_SECONDS_TO_FINISH = 2


def port_error(host: str, port: int, flag: str, error: OSError) -> CommandError:
    reason = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
    return CommandError(f"Cannot listen on {host}:{port}: {reason}. Choose another port with {flag}.")


@contextmanager
def until_stopped() -> Iterator[None]:
    """SIGTERM ends the block as Ctrl-C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def mail_listener(host: str, port: int, flag: str, *, lmtp: bool = False) -> Iterator[None]:
    listener = Listener(host, port, lmtp=lmtp)
    try:
        # The listener would notice a taken port only after its start-up timeout.
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        listener.start()
    except OSError as error:
        raise port_error(host, port, flag, error) from None
    try:
        yield
    finally:
        listener.stop()


@contextmanager
def workers() -> Iterator[None]:
    if settings.PBEM_EMBEDDED_QUEUE:  # whatever was under way died with the last run
        routing.end_leases()
        sending.end_leases()
        imap_watcher.end_lease()
    threads = []
    for queue, size in _THREADS.items():
        own_app = new_app(set_as_current=False)  # the choice of queues belongs to an app
        own_app.loader.import_default_modules()
        controller: Any = own_app.WorkController(
            pool_cls="threads", concurrency=size, queues=[queue], hostname=f"{queue}@localhost"
        )
        threads.append(threading.Thread(target=controller.start, name=queue, daemon=True))
    for thread in threads:
        thread.start()
    check_games.delay()  # these workers do not send Celery's worker_ready signal
    imap_watcher.keep_watching()
    try:
        yield
    finally:
        celery.worker.state.should_stop = 0  # type: ignore[assignment]  # the exit status
        give_up = time.monotonic() + _SECONDS_TO_FINISH
        imap_watcher.stop_watching()
        for thread in threads:
            thread.join(max(0, give_up - time.monotonic()))


def exit_without_waiting() -> None:
    """Python would wait for a thread that hangs on a mail server. Its work is a row, which the next start takes up."""
    if any(thread.name in _THREADS for thread in threading.enumerate()):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


@contextmanager
def periodic_work() -> Iterator[None]:
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls="celery.beat:Scheduler")
    beat.start()
    stop = threading.Event()
    if settings.PBEM_EMBEDDED_QUEUE:
        threading.Thread(target=keep_sweeping, args=[stop], name="sweeper", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        beat.stop()
