from datetime import timedelta

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from pbem.ops.models import Heartbeat

_BEAT_EVERY = timedelta(seconds=10)
_SILENT_FOR_TOO_LONG = timedelta(seconds=45)


def _has_beaten_within(period: timedelta) -> bool:
    return Heartbeat.objects.filter(at__gte=timezone.now() - period).exists()


def beat() -> None:
    if not _has_beaten_within(_BEAT_EVERY):
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        problem = None if _has_beaten_within(_SILENT_FOR_TOO_LONG) else "no worker has run the sweep lately"
    except DatabaseError:
        problem = "the database does not answer"
    return HttpResponse(f"{problem or 'ok'}\n", status=503 if problem else 200, content_type="text/plain")
