"""Work that is late, failing or parked."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from pbem.inbox.models import IncomingMail
from pbem.ops.findings import Trouble
from pbem.outbox.causes import Cause
from pbem.outbox.holds import sending_hold
from pbem.outbox.models import Letter
from pbem.tables.models import Submission

_TOO_OLD = 60  # seconds
_WORTH_AN_ALERT = timedelta(minutes=30)


def waiting_work() -> dict[str, tuple[int, float]]:
    """For each stage, how many rows are due, and for how many seconds the oldest has been."""
    now = timezone.now()
    stages: dict[str, tuple[QuerySet[Any], str]] = {
        "inbox": (IncomingMail.objects.filter(state=IncomingMail.State.WAITING), "received_at"),
        "moves": (Submission.objects.filter(handled_at=None), "arrived_at"),
        "outbox": (Letter.objects.filter(state=Letter.State.WAITING, due_at__lte=now, capped_at=None), "due_at"),
    }
    found = {name: rows.aggregate(count=Count("pk"), since=Min(since)) for name, (rows, since) in stages.items()}
    return {name: (one["count"], (now - (one["since"] or now)).total_seconds()) for name, one in found.items()}


def failing_letters() -> dict[str, QuerySet[Letter]]:
    return {
        "retrying": Letter.objects.filter(state=Letter.State.WAITING).exclude(problem=""),
        "given_up": Letter.objects.filter(state=Letter.State.FAILED),
    }


def parked() -> dict[str, int]:
    return {
        "mail": IncomingMail.objects.filter(state=IncomingMail.State.PARKED).count(),
        "orders": Submission.objects.filter(state=Submission.State.PARKED).count(),
    }


def backlog() -> str:
    """While all mail is held, the letters that wait are the business of the delivery check."""
    if any(parked().values()):
        what, remedy = "Mail or orders are parked after a fault.", "See Parked mail and Submissions in the admin."
        raise Trouble(what, remedy, headline="Some orders were not played")
    is_held = sending_hold() is not None
    for failing in [] if is_held else failing_letters().values():
        letters = failing.exclude(cause=Cause.FULL)  # only their readers can mend that
        if letter := letters.last():
            what = f"Letters that could not be sent: {letters.count()}. The latest met: {letter.problem}"
            remedy = "Mend that. Letters are retried for days, and after that from the admin."
            raise Trouble(what, remedy, headline="Some letters could not be sent")
    for stage, (count, age) in waiting_work().items():
        if age > _TOO_OLD and not (is_held and stage == "outbox"):
            what, remedy = f"{count} wait in the {stage}, for up to {age:.0f} s.", "Start the workers, or add more."
            raise Trouble(what, remedy, headline="Work is piling up", alert_after=_WORTH_AN_ALERT)
    return "Nothing is parked." if is_held else "Nothing is late, failing or parked."
