"""Reading a stored mail and routing it. A second run changes nothing."""

import logging
import traceback
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Exists, F, QuerySet
from django.utils import timezone

from pbem.celery import wake
from pbem.inbox.correspondent import Correspondent
from pbem.inbox.echoes import is_echo
from pbem.inbox.models import IncomingMail, Restore
from pbem.inbox.reading import Bounce, OverLimit, Reading, read_heading, read_mail
from pbem.inbox.replies import (
    club_invitations,
    confirmations,
    invitations,
    league_entries,
    lost_in_restore,
    seat_mail,
    unsubscribing,
)
from pbem.inbox.requests.handling import take_requests
from pbem.inbox.transport import lanes
from pbem.inbox.transport.intake import HANDLE_TASK, is_known_token, may_be_our_token
from pbem.inbox.transport.probes import is_probe_token
from pbem.outbox.causes import Cause, cause_of_bounce
from pbem.outbox.delivery import note_alive, note_complaint
from pbem.outbox.failures import note_bounce, note_delay
from pbem.players.people import tell_admins
from pbem.prepared import prepared, prepared_update
from pbem.tables.models import RetiredToken, Submission
from pbem.tables.moves.retrying import retry_submission
from pbem.tables.moves.submissions import close_submission, wake_game
from pbem.tables.pipeline.handling import park, refuse_unread
from pbem.tokens import Purpose, masked

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)  # after a crash the mail is due again then
MOST_ATTEMPTS = 5  # a mail that kills its worker must not block its game for ever
_MOST_CUT_LINES = 100

State = IncomingMail.State


def handle(mail_id: int) -> None:
    now = timezone.now()
    if not _lease(mail_id, now, now + LEASE):
        return
    [mail] = _mail_to_route(mail_id, now - Restore.REPLIES_COME_FOR)
    try:
        if mail.attempts > MOST_ATTEMPTS:
            raise RuntimeError(f"No worker finished this mail in {MOST_ATTEMPTS} attempts.")
        reading = _read(mail)
        with transaction.atomic():
            if _is_still_waiting(mail):
                _close(mail, _route(mail, reading, follows_a_restore=mail.follows_a_restore))  # type: ignore[attr-defined]
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the mail: the sweep tries again
    except Exception:
        logger.exception("Mail %s could not be handled and is parked.", mail_id, extra={"event": "mail.parked"})
        _park(mail_id, masked(traceback.format_exc()))
    if mail.lane and (following := lanes.next_in(mail.lane)):
        wake(HANDLE_TASK, following)


@prepared_update
def _lease(mail_id: int, now: datetime, until: datetime) -> int:
    due = IncomingMail.objects.filter(pk=mail_id, state=State.WAITING, due_at__lte=now)
    return due.update(due_at=until, attempts=F("attempts") + 1)


@prepared
def _mail_to_route(mail_id: int, restored_since: datetime) -> QuerySet[IncomingMail]:
    mails = IncomingMail.objects.annotate(follows_a_restore=Exists(Restore.objects.filter(at__gt=restored_since)))
    return mails.select_related("submission__player").filter(pk=mail_id)


@transaction.atomic
def retry(mail: IncomingMail) -> bool:
    """For a mail that is parked, or whose orders are. False if there was nothing to try again."""
    submissions = mail.submissions()
    is_read = not IncomingMail.objects.filter(pk=mail.pk, state=State.PARKED).update(state=State.HANDLED)
    retried = [retry_submission(submission, is_read=is_read) for submission in submissions]
    if is_read or (submissions and not any(retried)):
        return any(retried)
    again = {"due_at": timezone.now(), "attempts": 0, "problem": "", "message_id": ""}
    IncomingMail.objects.filter(pk=mail.pk).update(state=State.WAITING, **again)
    wake(HANDLE_TASK, mail.pk)
    return True


def end_leases() -> None:
    """For when no other process can be reading."""
    IncomingMail.objects.filter(state=State.WAITING).update(due_at=timezone.now())


def wake_waiting_mail() -> None:
    """Of a lane only the first, as each mail there wakes the next."""
    due = IncomingMail.objects.filter(state=State.WAITING, due_at__lte=timezone.now()).order_by("lane", "due_at")
    woken_lanes = set()
    for mail_id, lane in due.values_list("pk", "lane")[:200]:
        if not lane or lane not in woken_lanes:
            wake(HANDLE_TASK, mail_id)
            woken_lanes.add(lane)


def _read(mail: IncomingMail) -> Reading | None:
    """None for a mail over a limit, which `mail.problem` then names."""
    if mail.problem:
        return None
    has_token = mail.submission is not None or may_be_our_token(mail.token)
    try:
        return read_mail(bytes(mail.raw), own_address=settings.PBEM_ADDRESS, has_token=has_token)
    except OverLimit as limit:
        mail.problem = str(limit)
        return None


def _is_still_waiting(mail: IncomingMail) -> bool:
    return _lock_if_waiting(mail.pk, mail.due_at) > 0


@prepared_update
def _lock_if_waiting(mail_id: int, due_at: datetime) -> int:
    return IncomingMail.objects.filter(pk=mail_id, state=State.WAITING).update(due_at=due_at)


def _route(mail: IncomingMail, reading: Reading | None, *, follows_a_restore: bool) -> State:
    heading = read_heading(bytes(mail.raw))
    if reading and reading.bounce:
        _take_bounce(reading.bounce)
        return State.BOUNCE
    if reading and reading.reported_as_spam:
        note_complaint(reading.reported_as_spam)
        return State.BOUNCE
    is_automatic = reading.kind == "auto" if reading else heading.is_list_mail and not mail.submission
    is_our_test = is_probe_token(mail.token)  # some providers drop the headers that say so
    if is_automatic or is_our_test or heading.is_automatic or not mail.has_return_path:
        has_stopped = heading.is_unsubscribe and unsubscribing.take(Correspondent.of(mail, heading))
        return State.HANDLED if has_stopped else State.AUTOMATIC

    writer = Correspondent.of(mail, heading)
    if reading is None:
        if mail.submission:
            refuse_unread(mail.submission, mail.problem)
        else:
            writer.refuse("Your mail was not read.", mail.problem)
        return State.REFUSED
    if is_echo(mail, heading, reading.lines) and not seat_mail.is_an_attempt(mail, reading.lines):
        return State.AUTOMATIC
    if follows_a_restore:
        restore = lost_in_restore.restore_that_lost(mail, heading, has_known_token=is_known_token(mail.token))
        if restore:
            return lost_in_restore.explain(restore, mail, heading, reading.lines)
    writer.cut = reading.cut[:_MOST_CUT_LINES]
    if mail.submission:
        seat_mail.take(writer, mail.submission, reading)
    elif mail.digest_reply:
        seat_mail.take_digest_reply(writer, mail.digest_reply, reading)
    elif retired := RetiredToken.objects.filter(token=mail.token).first():
        seat_mail.turn_away(writer, retired)
    elif mail.token.startswith(Purpose.CONFIRMATION):
        confirmations.take_reply(writer, reading.lines)
    elif mail.token.startswith(Purpose.INVITATION):
        invitations.take_reply(writer, reading.lines)
    elif mail.token.startswith(Purpose.MEMBERSHIP):
        club_invitations.take_reply(writer, reading.lines)
    elif mail.token.startswith(Purpose.ENTRY):
        league_entries.take_reply(writer, reading.lines)
    else:
        take_requests(writer, reading.lines)
    if writer.is_proven:
        note_alive(writer.address)
    return State.HANDLED


def _take_bounce(bounce: Bounce) -> None:
    cause = cause_of_bounce(bounce.explanation)
    if bounce.permanent or cause is Cause.LIMIT:
        note_bounce(bounce.message_ids, cause, bounce.reason, bounce.addresses)
    else:
        note_delay(bounce.message_ids, bounce.addresses)


def _close(mail: IncomingMail, state: State) -> None:
    _store_outcome(mail.pk, state, mail.problem, mail.prompt_words)
    for submission in mail.submissions():
        if submission.state == Submission.State.UNREAD:
            close_submission(submission, Submission.State.DISCARDED)
        if submission.state != Submission.State.WAITING:  # whatever lined it up has woken its game
            wake_game(submission.game_id)


@prepared_update
def _store_outcome(mail_id: int, state: str, problem: str, prompt_words: str) -> int:
    return IncomingMail.objects.filter(pk=mail_id).update(state=state, problem=problem, prompt_words=prompt_words)


@transaction.atomic
def _park(mail_id: int, fault: str) -> None:
    mail = IncomingMail.objects.get(pk=mail_id)
    if not _is_still_waiting(mail):
        return
    mail.problem = fault
    for submission in mail.submissions():
        park(submission, fault)
    if not mail.submissions():
        Correspondent(mail.sender, message_id=mail.message_id).refuse(
            "Something went wrong on our side.", "Your mail is kept, nothing was done, and the admins have been told."
        )
        tell_admins(
            "A mail was parked after a fault", f"The admin shows the traceback of mail {mail_id}.", topic="fault"
        )
    _close(mail, State.PARKED)
