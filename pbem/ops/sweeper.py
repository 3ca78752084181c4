"""When `pbem serve` sweeps: as soon as work is due, and otherwise only often enough to show that it is alive.

It cannot simply sleep until the next deadline, as a command in another process may add work at any time.
"""

import threading
import time
from datetime import datetime
from typing import Any

from django.db import DatabaseError, InterfaceError, connection
from django.db.models import QuerySet
from django.utils import timezone

from pbem.inbox.models import IncomingMail
from pbem.leagues.models import Entry, Nudge, UnratedResult
from pbem.lobby.models import Table
from pbem.ops.tasks import sweep, sweep_outbox
from pbem.outbox.models import Letter
from pbem.players.models import Player
from pbem.prepared import prepared
from pbem.tables.models import Submission, Turn

SECONDS_BETWEEN_LOOKS = 2
MOST_SECONDS_BETWEEN_SWEEPS = 20  # under half of the silence that counts as an outage
_SECONDS_IN_THE_QUEUE = 30


def keep_sweeping(stop: threading.Event) -> None:
    next_at_the_latest = time.monotonic()
    while not stop.is_set():
        if time.monotonic() >= next_at_the_latest or is_work_due():
            next_at_the_latest = time.monotonic() + MOST_SECONDS_BETWEEN_SWEEPS
            for task in (sweep, sweep_outbox):
                task.apply_async(expires=_SECONDS_IN_THE_QUEUE)
        stop.wait(SECONDS_BETWEEN_LOOKS)


def is_work_due() -> bool:
    """What is not looked for here, such as the end of a season, waits for the next sweep."""
    try:
        return bool(_due_work(timezone.now()))
    except (DatabaseError, InterfaceError):
        connection.close()
        return True  # the sweep reports the fault


@prepared
def _due_work(now: datetime) -> QuerySet[Any, Any]:
    kinds: list[QuerySet[Any]] = [
        IncomingMail.objects.filter(state=IncomingMail.State.WAITING, due_at__lte=now),
        Submission.objects.filter(handled_at=None),
        Letter.objects.filter(state=Letter.State.WAITING, due_at__lte=now),
        Turn.objects.filter(wake_at__lte=now),
        Player.objects.filter(next_digest_at__lte=now),
        Table.objects.filter(state=Table.State.GATHERING, expires_at__lte=now),
        Entry.objects.filter(remind_at__lte=now),
        UnratedResult.objects.all(),
        Nudge.objects.all(),
    ]
    one, *others = (rows.order_by().values_list("pk") for rows in kinds)
    return one.union(*others, all=True)[:1]
