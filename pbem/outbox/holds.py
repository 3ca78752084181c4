"""Holding the whole outbox while our own sending is refused. One letter at a time tries whether it still is."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from pbem.outbox.causes import REMEDIES, Cause
from pbem.outbox.models import Hold, Letter

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(minutes=30)
LONGEST_WAIT_FOR_A_SERVER = timedelta(minutes=2)  # such tries annoy nobody
TIME_TO_BOUNCE = timedelta(minutes=3)
_SAME_TROUBLE_WITHIN = timedelta(hours=1)
_ONLY_ROW = 1

_SUMMARIES = {
    Cause.BLOCKED: "Other mail servers are blocking our mail.",
    Cause.LIMIT: "Our mail account is over its sending limit.",
    Cause.ACCOUNT: "Our mail server refuses the club's account.",
    Cause.NO_SERVER: "Our mail server cannot be reached.",
}


@dataclass(frozen=True)
class SendingHold:
    cause: Cause
    since: datetime
    server_said: str
    next_try_at: datetime

    @property
    def summary(self) -> str:
        return _SUMMARIES[self.cause]

    @property
    def remedy(self) -> str:
        return REMEDIES[self.cause]


def sending_hold() -> SendingHold | None:
    """The state of our own sending: None while mail leaves."""
    row = in_force().first()
    return _described(row) if row else None


def in_force() -> QuerySet[Hold]:
    return Hold.objects.filter(ended_at=None)


@transaction.atomic
def hold(cause: Cause, server_said: str, *, tried_at: datetime, by_bounce: bool) -> None:
    """A letter that was handed over at `tried_at` has been refused, at once or by a bounce."""
    now = timezone.now()
    row, is_first = Hold.objects.select_for_update().get_or_create(pk=_ONLY_ROW)
    if not is_first and tried_at < row.refused_at:
        return  # it left before the last refusal, so it tells nothing new
    if row.ended_at:
        row.since = now
        if not by_bounce or now - row.ended_at > _SAME_TROUBLE_WITHIN:
            row.refusals = 0
    row.refusals += 1
    longest = LONGEST_WAIT_FOR_A_SERVER if cause is Cause.NO_SERVER else LONGEST_WAIT
    row.cause, row.server_said, row.by_bounce = cause, server_said, by_bounce
    row.refused_at, row.next_try_at = now, now + min(FIRST_WAIT * 2 ** min(row.refusals - 1, 20), longest)
    row.ended_at, row.is_on_trial = None, False
    row.save()
    logger.error("The outbox is held. %s It said: %s", _SUMMARIES[cause], server_said, extra={"event": "outbox.held"})


def claim_try(lease: timedelta) -> bool:
    """Whether the caller's letter may be the one that tries."""
    now = timezone.now()
    return in_force().filter(next_try_at__lte=now, is_on_trial=False).update(next_try_at=now + lease) > 0


def pass_try_on(*, claimed_at: datetime) -> None:
    """The letter was dropped, or failed for a reason of its own, so the next one may try."""
    in_force().filter(refused_at__lt=claimed_at, is_on_trial=False).update(next_try_at=claimed_at)


def try_now() -> None:
    now = timezone.now()
    if in_force().filter(is_on_trial=False).update(next_try_at=now):
        _held_letters().update(due_at=now)


def note_accepted() -> None:
    """The letter that tried has left. That proves little where servers take every mail and bounce it later."""
    bounces_again = in_force().filter(by_bounce=True, refusals__gt=1)
    if not bounces_again.update(is_on_trial=True, next_try_at=timezone.now() + TIME_TO_BOUNCE):
        _end(in_force())


def end_if_over() -> None:
    """If the last try has not come back, or no letter is left to try with."""
    now = timezone.now()
    has_letters = Letter.objects.filter(Q(due_at__lte=now) | ~Q(cause=""), state=Letter.State.WAITING).exists()
    ripe = in_force().filter(next_try_at__lte=now)
    _end(ripe.filter(is_on_trial=True) if has_letters else ripe)


def _end(holds: QuerySet[Hold]) -> None:
    if holds.update(ended_at=timezone.now()):
        _held_letters().update(due_at=timezone.now())
        logger.info("The outbox is no longer held.", extra={"event": "outbox.released"})


def _held_letters() -> QuerySet[Letter]:
    ours = (Cause.LIMIT, Cause.ACCOUNT, Cause.NO_SERVER)
    return Letter.objects.filter(state=Letter.State.WAITING, cause__in=ours).exclude(problem="")


def _described(row: Hold) -> SendingHold:
    return SendingHold(Cause(row.cause), row.since, row.server_said, row.next_try_at)
