"""Whether the workers are alive, and the outages that players' clocks must not count."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from pbem.inbox.transport.imap import own_mailbox
from pbem.ops import locks
from pbem.ops.models import Heartbeat
from pbem.outbox import holds
from pbem.tables.models import Outage

SILENT_FOR_TOO_LONG = timedelta(seconds=45)

_BEAT_EVERY = timedelta(seconds=10)
_STARTED_AT = timezone.now()

Queue = Heartbeat.Queue


def has_beaten_since(queue: Queue, moment: datetime) -> bool:
    return Heartbeat.objects.filter(pk=queue, at__gte=moment).exists()


def is_running() -> bool:
    """For a command. With a broker, the workers may be on other machines, and only their heartbeat shows them."""
    if locks.is_held(locks.SERVING):
        return True
    has_heartbeats = (
        not settings.PBEM_EMBEDDED_QUEUE and Heartbeat._meta.db_table in connection.introspection.table_names()
    )
    return has_heartbeats and has_beaten_since(Queue.MOVES, timezone.now() - SILENT_FOR_TOO_LONG)


def _is_due(queue: Queue) -> bool:
    return not has_beaten_since(queue, max(timezone.now() - _BEAT_EVERY, _STARTED_AT))


def beat() -> None:
    """Note that the service is up. A long silence before it was an outage, which players' clocks must not count."""
    if not _is_due(Queue.MOVES):
        return
    with transaction.atomic():
        rows = Heartbeat.objects.select_for_update()
        heartbeat, _ = rows.get_or_create(pk=Queue.MOVES, defaults={"at": timezone.now()})
        now = timezone.now()
        if now - heartbeat.at > SILENT_FOR_TOO_LONG:
            Outage.objects.create(begins=heartbeat.at, ends=now)
        heartbeat.at = now
        heartbeat.save()
    watch_outbox()


def mailbox_unread_since() -> datetime | None:
    """None while the IMAP mailbox is being read, or if there is none."""
    if not settings.PBEM_IMAP_URL:
        return None
    mailbox = own_mailbox()
    since = mailbox.polled_at or mailbox.first_polled_at
    is_late = timezone.now() - since >= SILENT_FOR_TOO_LONG + timedelta(seconds=settings.PBEM_IMAP_SECONDS)
    return since if is_late else None


def watch_mailbox() -> None:
    """While the mailbox cannot be read, players' answers lie unseen in it, so that is an outage too."""
    if since := mailbox_unread_since():
        _prolong_outage(since)


def watch_outbox() -> None:
    """While all mail is held, players get no turns, reminders or answers, so that is an outage too."""
    if hold := holds.sending_hold():
        if timezone.now() - hold.since > SILENT_FOR_TOO_LONG:
            _prolong_outage(hold.since)
        holds.end_if_over()


def _prolong_outage(since: datetime) -> None:
    outage, now = Outage.objects.filter(begins=since), timezone.now()
    was_just_done = outage.filter(ends__gt=now + _BEAT_EVERY).exists()
    if not was_just_done and not outage.update(ends=now + SILENT_FOR_TOO_LONG):
        Outage.objects.create(begins=since, ends=now + SILENT_FOR_TOO_LONG)


def beat_for_mail() -> None:
    """Its silence is no outage, as a clock waits for its turn mail anyway."""
    if _is_due(Queue.MAIL):
        Heartbeat.objects.update_or_create(pk=Queue.MAIL, defaults={"at": timezone.now()})


def healthz(request: HttpRequest) -> HttpResponse:
    """The mail queue is left out, or a slow provider would take the site off its load balancer."""
    lately = timezone.now() - SILENT_FOR_TOO_LONG
    if settings.PBEM_EMBEDDED_QUEUE:  # only this process's own worker counts
        lately = max(lately, _STARTED_AT)
    try:
        problem = None if has_beaten_since(Queue.MOVES, lately) else "no worker has run the sweep lately"
    except (DatabaseError, InterfaceError):
        problem = "the database does not answer"
    return HttpResponse(f"{problem or 'ok'}\n", status=503 if problem else 200, content_type="text/plain")
