"""Sending one letter, at least once. A repeat carries the same Message-ID."""

import logging
from datetime import datetime, timedelta

from anymail.exceptions import AnymailUnsupportedFeature
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Exists, F, QuerySet
from django.utils import timezone

from pbem.outbox import delivery, holds, pacing, quiet_hours, send_errors
from pbem.outbox.causes import Cause
from pbem.outbox.composers import Draft, compose
from pbem.outbox.failures import note_failure
from pbem.outbox.models import Letter, Recipient
from pbem.outbox.rendering import render_mail
from pbem.prepared import first, prepared, prepared_update
from pbem.text import one_line

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)  # longer than a send may take; after a crash the letter is due again then
_LONGEST_SWEEP = timedelta(seconds=10)  # the next one goes on

State = Letter.State


class _Refused(Exception):
    """By our mail server or provider, as opposed to a fault in writing the letter."""

    def __init__(self, cause: Cause, said: str) -> None:
        super().__init__(said)
        self.cause = cause


def send(letter_id: int) -> None:
    now = timezone.now()
    if (letter := first(_due_with_hold(letter_id, now))) is None:
        return
    if (has_room := pacing.has_room()) and not _due(letter_id, now).filter(has_room).exists():
        pacing.note_held(_due(letter_id, now))
        return
    if is_held := letter.is_held:  # type: ignore[attr-defined]
        holds.end_if_over()
    is_a_try = is_held and holds.in_force().exists()
    if is_a_try and not holds.claim_try(LEASE):
        return
    if not _lease(letter_id, now, now + LEASE):
        return
    letter.attempts += 1
    has_left = _attempt(letter)
    if is_a_try and has_left:
        holds.note_accepted()
    elif is_a_try:
        holds.pass_try_on(claimed_at=now)


def _due(letter_id: int, now: datetime) -> QuerySet[Letter]:
    return Letter.objects.filter(pk=letter_id, state=State.WAITING, due_at__lte=now)


@prepared
def _due_with_hold(letter_id: int, now: datetime) -> QuerySet[Letter]:
    return _due(letter_id, now).annotate(is_held=Exists(holds.in_force()))


@prepared_update
def _lease(letter_id: int, now: datetime, until: datetime) -> int:
    return _due(letter_id, now).update(due_at=until, attempts=F("attempts") + 1)


def send_due_letters() -> None:
    """For the sweep. Several may run at once. It works the letters off itself, so a backlog never floods the queue."""
    began = timezone.now()
    due = Letter.objects.filter(state=State.WAITING, due_at__lte=began).order_by("priority", "due_at")
    while timezone.now() - began < _LONGEST_SWEEP:
        must_wait = Exists(holds.in_force().filter(next_try_at__gt=timezone.now()))
        has_room = pacing.has_room()
        if (letter_id := due.filter(has_room, ~must_wait).values_list("pk", flat=True).first()) is None:
            if has_room:
                pacing.note_held(due.exclude(has_room))
            return
        send(letter_id)


def end_leases() -> None:
    """For when no other process can be sending. A letter that has often failed may be what killed the last one."""
    Letter.objects.filter(state=State.WAITING, attempts__range=(1, 3)).update(due_at=timezone.now())
    holds.try_now()  # the settings may have been mended


def send_again(letter: Letter) -> None:
    """Try a failing letter now, and give it another few days."""
    failing = Letter.objects.filter(pk=letter.pk, state__in=(State.FAILED, State.WAITING)).exclude(problem="")
    failing.update(state=State.WAITING, due_at=timezone.now(), failed_at=None)


def _attempt(letter: Letter) -> bool:
    """Whether the letter has left."""
    try:
        return _write_and_send(letter)
    except Exception as error:
        facts = {"event": "letter.failed", "letter": letter.pk, "attempt": letter.attempts}
        is_ours = not isinstance(error, _Refused) or not isinstance(error.__cause__, OSError)
        logger.warning("Letter %s was not sent: %s", letter.pk, error, exc_info=is_ours, extra=facts)
        if isinstance(error, _Refused):
            note_failure(letter, error.cause, str(error))
        else:
            note_failure(letter, Cause.UNEXPLAINED, f"{type(error).__name__}: {error}")
        return False


def _write_and_send(letter: Letter) -> bool:
    draft = compose(letter)
    if draft is None:
        Letter.objects.filter(pk=letter.pk).update(state=State.DROPPED)
        return False
    if later := quiet_hours.held_until(letter, draft):  # which does not count as an attempt
        Letter.objects.filter(pk=letter.pk).update(to=draft.to, due_at=later, attempts=letter.attempts - 1)
        return False
    letter.to, letter.kind, letter.reply_token = draft.to, draft.kind, draft.reply_token
    letter.subject, letter.problem, letter.sent_at = one_line(draft.subject, 150), "", None
    recipient = delivery.recipient(draft.to)
    has_stopped = recipient.stopped_at or delivery.has_stopped_under_another_spelling(draft.to)
    if (has_stopped or recipient.failed_at) and not draft.is_requested:
        letter.state, letter.problem = State.DROPPED, recipient.problem or "Its reader has stopped our mail."
    # Before it leaves, as a reply or a bounce may come back at once.
    letter.save(update_fields=["to", "kind", "reply_token", "subject", "state", "problem", "sent_at", "details"])
    if letter.state == State.DROPPED:
        return False
    provider_id = _hand_over(letter, draft, recipient)
    sent_at = timezone.now()
    with transaction.atomic():
        if draft.on_sent:  # first, as it may lock a game, and games are locked before letters
            draft.on_sent()
        is_back_already = not _mark_sent(letter.pk, sent_at, provider_id)
        if is_back_already:
            transaction.set_rollback(True)  # its reader has been told nothing
    if is_back_already:
        Letter.objects.filter(pk=letter.pk).update(sent_at=sent_at, provider_id=provider_id)
    logger.info("Letter %s was sent.", letter.pk, extra={"event": "letter.sent", "letter": letter.pk})
    return not is_back_already


@prepared_update
def _mark_sent(letter_id: int, sent_at: datetime, provider_id: str) -> int:
    untroubled = Letter.objects.filter(pk=letter_id, state=State.WAITING, problem="")
    return untroubled.update(state=State.SENT, sent_at=sent_at, provider_id=provider_id)


def _hand_over(letter: Letter, draft: Draft, recipient: Recipient) -> str:
    """Returns the provider's id for the mail, if there is one."""
    try:
        return _post(render_mail(letter, draft, recipient))
    except _Refused as refused:
        if not isinstance(refused.__cause__, AnymailUnsupportedFeature):  # raised before anything is sent
            raise
    return _post(render_mail(letter, draft, recipient, inline=False))


def _post(mail: EmailMessage) -> str:
    try:
        mail.send()
    except Exception as error:
        raise _Refused(*send_errors.explain(error, mail)) from error
    status = getattr(mail, "anymail_status", None)
    return str(status.message_id or "")[:300] if status else ""
