"""Staying under a mailbox's daily sending cap, which providers punish with a day's ban.

Each priority may fill the cap only so far, which keeps room for those above it. A letter that must wait stays due,
so it leaves with the first sweep after room is made, whether by time passing or by a higher cap.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from pbem.engine.contract.wording import counted, listed
from pbem.outbox.models import Letter

Priority = Letter.Priority

TURNS_UP_TO = 0.95
OTHERS_UP_TO = WARN_AT = 0.7
OVERDUE_UP_TO = 0.85  # or a club that is always busy would never get its results and invitations
OVERDUE_AFTER = timedelta(hours=12)
STRANGERS_SHARE = 0.1
STRANGERS_WAIT_AT_MOST = timedelta(days=2)  # or one flood would use up their share for weeks

_DAY = timedelta(days=1)
_NOUNS = {
    Priority.ANSWER: ("answer", "answers"),
    Priority.TURN: ("turn mail", "turn mails"),
    Priority.OTHER: ("notice", "notices"),
    Priority.STRANGER: ("mail to a stranger", "mails to strangers"),
}


@dataclass(frozen=True)
class CapUse:
    cap: int
    sent: int
    """In the last 24 hours."""
    held: dict[Priority, int]
    turns_held_since: datetime | None
    """Of the answers and turn mails that are held, which hold up games. Other mail waits so that these need not."""

    @property
    def share(self) -> float:
        return self.sent / self.cap

    @property
    def holds_turns(self) -> bool:
        return self.turns_held_since is not None

    @property
    def summary(self) -> str:
        used = f"{self.sent} of the {self.cap} mails allowed in 24 hours have gone."
        held = listed(counted(count, *_NOUNS[priority]) for priority, count in sorted(self.held.items()))
        return f"{used} The cap holds back {held}." if self.held else used


def cap_use() -> CapUse | None:
    """None if there is no cap."""
    if not settings.PBEM_DAILY_MAIL_CAP:
        return None
    groups = held_letters().values("priority").annotate(count=Count("pk"), since=Min("capped_at"))
    held = {Priority(group["priority"]): group["count"] for group in groups}
    since = min((group["since"] for group in groups if group["priority"] <= Priority.TURN), default=None)
    return CapUse(settings.PBEM_DAILY_MAIL_CAP, _sent_today().count(), held, since)


def held_letters() -> QuerySet[Letter]:
    return Letter.objects.filter(state=Letter.State.WAITING, due_at__lte=timezone.now(), capped_at__isnull=False)


def has_room() -> Q:
    """The condition that a letter must meet to leave now. It is empty if all may."""
    cap = settings.PBEM_DAILY_MAIL_CAP
    if not cap:
        return Q()
    sent = _sent_today().aggregate(all=Count("pk"), strangers=Count("pk", filter=Q(priority=Priority.STRANGER)))
    used = sent["all"] / cap
    if used >= 1:
        return Q(priority__lt=Priority.ANSWER)  # none
    if used >= TURNS_UP_TO:
        return Q(priority=Priority.ANSWER)
    if used >= OVERDUE_UP_TO:
        return Q(priority__lte=Priority.TURN)
    if used >= OTHERS_UP_TO:
        is_overdue = Q(priority=Priority.OTHER, created_at__lte=timezone.now() - OVERDUE_AFTER)
        return Q(priority__lte=Priority.TURN) | is_overdue
    return Q(priority__lte=Priority.OTHER) if sent["strangers"] / cap >= STRANGERS_SHARE else Q()


def note_held(letters: QuerySet[Letter]) -> None:
    newly_held = letters.filter(capped_at=None)
    if newly_held.exists():  # so that a sweep with nothing new takes no write lock
        newly_held.update(capped_at=timezone.now())


def drop_stale_mail_to_strangers() -> None:
    stale = held_letters().filter(priority=Priority.STRANGER, capped_at__lt=timezone.now() - STRANGERS_WAIT_AT_MOST)
    stale.update(state=Letter.State.DROPPED)


def _sent_today() -> QuerySet[Letter]:
    return Letter.objects.filter(sent_at__gt=timezone.now() - _DAY)
