"""Telling the admins at once why a letter did not arrive. Trouble with all mail is for status/alerts.py."""

from datetime import timedelta

from django.dispatch import receiver

from pbem.outbox.causes import REMEDIES, Cause
from pbem.outbox.delivery import address_suppressed
from pbem.outbox.failures import letter_failed
from pbem.outbox.models import Letter
from pbem.players.people import tell_admins

_DAY = timedelta(days=1)


@receiver(letter_failed)
def _tell_of_failure(letter: Letter, **_: object) -> None:
    if letter.kind == "alert":
        return
    if letter.cause == Cause.BLOCKED:
        tell_admins(
            "A mail server is blocking pbem's mail",
            f"Our mail to {letter.to} was refused. The server said: {letter.problem}",
            "It is tried again, and the clock of a turn stands still until its mail arrives. "
            "Letters in the admin lists everyone whose mail is blocked.",
            REMEDIES[Cause.BLOCKED],
            topic="blocked",
            at_most_every=_DAY,
        )
    elif letter.state == Letter.State.FAILED:
        tell_admins(
            "pbem has given up on a letter",
            f"Letter {letter.pk} has failed for days, while other mail leaves. The last attempt met: {letter.problem}",
            "If it is a turn mail, that player's clock stands still. Mend the cause, and retry it under Letters in "
            "the admin.",
            topic="given-up",
            at_most_every=_DAY,
        )


@receiver(address_suppressed)
def _tell_of_suppression(address: str, **_: object) -> None:
    tell_admins(
        f"Your mail provider will not write to {address}",
        f"{address} is on the provider's suppression list, after a bounce or a spam complaint. Its owner gets nothing "
        "from us, not even an answer to “start”.",
        REMEDIES[Cause.SUPPRESSED],
        topic=f"suppressed:{address}",
        at_most_every=_DAY,
    )
