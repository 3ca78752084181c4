"""Queueing nudges, and sending them on threads of their own, so that no worker ever waits for a chat service."""

import logging
import threading
from datetime import datetime, timedelta

from django.db import connections
from django.db.models import F, QuerySet
from django.utils import timezone

from pbem.celery import wake
from pbem.club.current import the_club
from pbem.nudges import delivery
from pbem.nudges.addresses import ChannelError, check_players_address
from pbem.nudges.models import Channel, Nudge

logger = logging.getLogger(__name__)

RETRIES = (timedelta(minutes=1), timedelta(minutes=10))
_LEASE = timedelta(seconds=3 * delivery.LONGEST_DELIVERY)
_senders = threading.BoundedSemaphore(2)  # so one slow service does not hold up the rest

# Chat services act on these: a player called “@everyone” must not ring a whole server, nor a name become a link.
_INERT = str.maketrans({"@": "＠", "<": "‹", ">": "›", "[": "(", "]": ")"})


def queue_nudge(
    channel: Channel,
    title: str,
    body: str,
    *,
    turn_id: int | None = None,
    due_at: datetime | None = None,
    is_test: bool = False,
) -> Nudge:
    title, body, due_at = title.translate(_INERT), body.translate(_INERT), due_at or timezone.now()
    nudge = channel.nudges.create(title=title, body=body, turn_id=turn_id, due_at=due_at, is_test=is_test)
    wake("pbem.nudges.tasks.send_nudges", nudge.pk)
    return nudge


def start_sending() -> threading.Thread | None:
    """Returns at once."""
    if not _due().exists() or not _senders.acquire(blocking=False):
        return None
    thread = threading.Thread(target=_send_in_background, name="nudges", daemon=True)
    thread.start()
    return thread


def _send_in_background() -> None:
    try:
        send_due_nudges()
    except Exception:
        logger.exception("Nudges could not be sent.")
    finally:
        _senders.release()
        connections.close_all()


def send_due_nudges() -> None:
    """Several may run at once. Channels that have been failing go last."""
    while nudge := _due().select_related("channel", "turn").order_by("channel__failures", "due_at", "pk").first():
        if _due().filter(pk=nudge.pk).update(due_at=timezone.now() + _LEASE, attempts=F("attempts") + 1):
            _send(nudge)


def _due() -> QuerySet[Nudge]:
    return Nudge.objects.filter(due_at__lte=timezone.now())


def _send(nudge: Nudge) -> None:
    row, channel = Nudge.objects.filter(pk=nudge.pk), Channel.objects.filter(pk=nudge.channel_id)
    if nudge.turn and not nudge.turn.is_owed:
        row.delete()
        return
    problem = _try(nudge)
    if problem:
        channel.update(problem=problem, failures=F("failures") + 1)
        facts = {"event": "nudge.failed", "channel": nudge.channel_id}
        logger.warning("A nudge to channel %s was not sent. %s", nudge.channel_id, problem, extra=facts)
    else:
        channel.update(problem="", failures=0, worked_at=timezone.now())
    if problem and not nudge.is_test and nudge.attempts < len(RETRIES):
        row.update(due_at=timezone.now() + RETRIES[nudge.attempts])
    else:
        row.delete()


def _try(nudge: Nudge) -> str:
    url, is_hosts = nudge.channel.url, nudge.channel.player_id is None
    if not is_hosts:
        try:
            check_players_address(url)  # the hosts may have disallowed its service since
        except ChannelError as error:
            return str(error)
    return delivery.deliver(url, nudge.title, nudge.body, sender=str(the_club()), is_trusted=is_hosts)
