from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from pbem.ops.models import Heartbeat
from pbem.tables.models import Outage

_BEAT_EVERY = timedelta(seconds=10)
_SILENT_FOR_TOO_LONG = timedelta(seconds=45)
_STARTED_AT = timezone.now()


def _has_beaten_since(moment: datetime) -> bool:
    return Heartbeat.objects.filter(at__gte=moment).exists()


def beat() -> None:
    """Note that the service is up. A long silence before it was an outage, which players' clocks must not count."""
    if _has_beaten_since(max(timezone.now() - _BEAT_EVERY, _STARTED_AT)):
        return
    with transaction.atomic():
        heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now()})
        now = timezone.now()
        if now - heartbeat.at > _SILENT_FOR_TOO_LONG:
            Outage.objects.create(begins=heartbeat.at, ends=now)
        heartbeat.at = now
        heartbeat.save()


def healthz(request: HttpRequest) -> HttpResponse:
    lately = timezone.now() - _SILENT_FOR_TOO_LONG
    if settings.PBEM_EMBEDDED_QUEUE:  # only this process's own worker counts
        lately = max(lately, _STARTED_AT)
    try:
        problem = None if _has_beaten_since(lately) else "no worker has run the sweep lately"
    except DatabaseError:
        problem = "the database does not answer"
    return HttpResponse(f"{problem or 'ok'}\n", status=503 if problem else 200, content_type="text/plain")
