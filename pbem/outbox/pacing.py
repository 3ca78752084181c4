"""Staying under a mailbox's daily sending cap, which providers punish with a day's ban."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Max, Min
from django.utils import timezone

from pbem.outbox.models import Letter

WARN_AT = 0.7
SLOW_AT = 0.8

_DAY = timedelta(days=1)


def share_of_cap_used() -> float:
    cap: int = settings.PBEM_DAILY_MAIL_CAP
    return Letter.objects.filter(sent_at__gt=timezone.now() - _DAY).count() / cap if cap else 0


def not_before(letter: Letter) -> datetime | None:
    """When the letter may go, if not now. Near the cap, notices are spaced out to leave room for answers."""
    cap, now = settings.PBEM_DAILY_MAIL_CAP, timezone.now()
    if not cap:
        return None
    today = Letter.objects.filter(sent_at__gt=now - _DAY)
    sent = today.aggregate(count=Count("pk"), first=Min("sent_at"), last=Max("sent_at"))
    if sent["count"] >= cap:
        allowed: datetime = sent["first"] + _DAY
    elif sent["count"] >= cap * SLOW_AT and not letter.in_reply_to and not letter.topic.startswith("alert:"):
        allowed = sent["last"] + _DAY / cap
    else:
        return None
    return allowed if allowed > now else None
