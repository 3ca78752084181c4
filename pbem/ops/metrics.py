"""Prometheus metrics. They are read from the database, so any web process reports on all workers."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from pbem.inbox.models import IncomingMail
from pbem.ops.backups.folder import Kind, stored_backups
from pbem.ops.findings import Verdict
from pbem.ops.models import Heartbeat
from pbem.ops.status.backlog import failing_letters, parked, waiting_work
from pbem.ops.status.checks import look_at_status
from pbem.ops.status.machine_checks import free_bytes
from pbem.ops.status.mail_checks import unreached_addresses
from pbem.outbox import pacing
from pbem.outbox.holds import sending_hold
from pbem.outbox.models import Letter

_ANSWERS_OF = timedelta(hours=1)
_MOST_ANSWERS = 1000
_LEVELS = {Verdict.WARNING: 1, Verdict.FAILED: 2}


def _answer_times() -> list[float]:
    since = timezone.now() - _ANSWERS_OF
    mails = IncomingMail.objects.filter(is_emptied=False, received_at__gte=since).exclude(message_id="")
    received: dict[str, datetime] = dict(
        mails.order_by("-received_at").values_list("message_id", "received_at")[:_MOST_ANSWERS]
    )
    answers = Letter.objects.filter(sent_at__gte=since, in_reply_to__in=received).values_list("in_reply_to", "sent_at")
    return sorted((sent_at - received[mail]).total_seconds() for mail, sent_at in answers if sent_at)


def _gauge(name: str, meaning: str, label: str, values: dict[str, float] | dict[str, int]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"pbem_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


class _FromDatabase(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        work, times, now = waiting_work(), _answer_times(), timezone.now()
        yield _gauge("queue_length", "Rows that are due.", "stage", {name: one[0] for name, one in work.items()})
        ages = {name: one[1] for name, one in work.items()}
        yield _gauge("queue_age_seconds", "How long the oldest row has been due.", "stage", ages)
        quantiles = {
            f"{share:g}": times[math.ceil(share * len(times)) - 1] if times else math.nan for share in (0.5, 0.95, 1)
        }
        yield _gauge(
            "answer_seconds", "From a mail stored to its answer sent, in the last hour.", "quantile", quantiles
        )
        failing = {state: letters.count() for state, letters in failing_letters().items()}
        yield _gauge("failed_sends", "Letters whose last attempt failed.", "state", failing)
        hold = sending_hold()
        held_for = (now - hold.since).total_seconds() if hold else 0
        yield GaugeMetricFamily("pbem_outbox_held_seconds", "How long all mail has been held.", value=held_for)
        yield _gauge("parked", "What is parked after a fault.", "what", parked())
        beats = dict(Heartbeat.objects.values_list("pk", "at"))
        silence = {
            str(name): (now - beats[pk]).total_seconds() if pk in beats else math.inf
            for pk, name in Heartbeat.Queue.choices
        }
        yield _gauge("sweep_age_seconds", "Since a worker last swept the queue.", "queue", silence)


class _FromStatusChecks(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        levels = {one.check.name: _LEVELS.get(one.verdict, 0) for one in look_at_status()}
        yield _gauge("check_level", "0 is in order, 1 a warning and 2 a failure.", "check", levels)
        if use := pacing.cap_use():
            yield GaugeMetricFamily("pbem_mail_cap_used_ratio", "Of the daily cap, in 24 hours.", value=use.share)
        unreached = len(unreached_addresses())
        yield GaugeMetricFamily("pbem_unreached_addresses", "Addresses that our mail does not reach.", value=unreached)
        backups = stored_backups(Kind.NIGHTLY)
        age = (timezone.now() - backups[0].made_at).total_seconds() if backups else math.inf
        yield GaugeMetricFamily("pbem_backup_age_seconds", "Since the last good nightly backup.", value=age)
        yield GaugeMetricFamily("pbem_disk_free_bytes", "On the disk of the data folder.", value=free_bytes())


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.PBEM_METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.PBEM_METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    registry = CollectorRegistry()
    registry.register(_FromDatabase())
    registry.register(_FromStatusChecks())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
