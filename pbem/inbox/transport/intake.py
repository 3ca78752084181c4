"""Storing a raw mail. Every route in ends here."""

import hashlib
import logging
import re

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from pbem.celery import wake
from pbem.inbox.models import Confirmation, IncomingMail, Restore
from pbem.inbox.reading import MAX_MAIL_BYTES, Heading, failed_dmarc, read_heading
from pbem.inbox.reading.limits import MAX_MAIL_LINES
from pbem.inbox.transport import lanes
from pbem.inbox.transport.probes import is_probe_token
from pbem.leagues.models import Entry
from pbem.lobby.models import Invitation
from pbem.members.models import ClubInvitation
from pbem.outbox.addresses import is_own_address, token_in_address, written_token
from pbem.outbox.delivery import find_sent
from pbem.players.models import Player
from pbem.prepared import first, prepared
from pbem.tables.mail.digests import open_turns
from pbem.tables.models import Digest, DigestReply, RetiredToken, Seat, Submission, Turn
from pbem.tokens import TOKEN_PATTERN

logger = logging.getLogger(__name__)

HANDLE_TASK = "pbem.inbox.tasks.handle_mail"
TOO_LARGE = (
    f"The mail is larger than {MAX_MAIL_BYTES // 1_000_000} MB or {MAX_MAIL_LINES:,} lines. "
    "Send it again without its attachments."
)

_KEPT_OF_TOO_LARGE = 256_000  # enough for its headers


def accepts(recipient: str) -> bool:
    """Whether this is our address, or a reply address that we gave out."""
    token = token_in_address(recipient)
    return is_own_address(recipient) and (not token or may_be_our_token(token))


def may_be_our_token(token: str) -> bool:
    """After a restore we no longer know those that we gave out since the backup."""
    return is_known_token(token) or bool(re.fullmatch(TOKEN_PATTERN, token) and Restore.recent().exists())


def is_known_token(token: str) -> bool:
    if not re.fullmatch(TOKEN_PATTERN, token):
        return False
    if is_probe_token(token) or _find_seat(token):
        return True
    return any(
        found.exists()
        for found in (
            Confirmation.objects.filter(token=token),
            Invitation.objects.filter(token=token),
            ClubInvitation.objects.filter(token=token),
            Entry.objects.filter(token=token),
            Player.objects.filter(reply_token=token),
            Digest.objects.filter(reply_token=token),
            RetiredToken.objects.filter(token=token),
        )
    )


def token_of(heading: Heading, recipient: str = "") -> str:
    """From the reply address, or else the Subject, or else the mail of ours that this one answers."""
    if token := written_token((recipient, *heading.recipients), heading.subject):
        return token
    answered = find_sent(heading.references[:1])
    return answered.reply_token if answered else ""


def receive_mail(
    raw: bytes,
    route: IncomingMail.Route,
    *,
    recipient: str = "",
    has_return_path: bool = True,
    provider_saw_dmarc_fail: bool = False,
    is_too_large: bool = False,
) -> IncomingMail | None:
    """None for a mail that is stored already. Acknowledge the mail only after this returns. Raises LaneFull."""
    heading = read_heading(raw)
    is_too_large = is_too_large or len(raw) > MAX_MAIL_BYTES
    mail = IncomingMail(
        raw=raw[:_KEPT_OF_TOO_LARGE] if is_too_large else raw,
        problem=TOO_LARGE if is_too_large else "",
        route=route,
        sender=heading.sender,
        has_return_path=has_return_path,
        failed_dmarc=provider_saw_dmarc_fail or failed_dmarc(raw, settings.PBEM_TRUSTED_MAIL_SERVERS),
        token=token_of(heading, recipient),
        key=_key(heading, raw),
        message_id=heading.message_id,
    )
    try:
        with transaction.atomic():
            mail.received_at = timezone.now()
            if mail.token and not heading.is_automatic:
                _keep_places(mail, heading)
            if not (mail.submission or is_known_token(mail.token)):
                mail.lane = lanes.lane_of(bytes(mail.raw), heading.sender)
            is_next = lanes.admit(mail)
            mail.save()
    except IntegrityError:
        if IncomingMail.objects.filter(token=mail.token, key=mail.key).exists():
            return None
        raise
    if is_next:
        wake(HANDLE_TASK, mail.pk)
    logger.info("Mail %s was stored.", mail.pk, extra={"event": "mail.stored", "mail": mail.pk, "route": route})
    return mail


def _key(heading: Heading, raw: bytes) -> str:
    if heading.message_id:
        return hashlib.sha256(heading.message_id.encode()).hexdigest()
    # Not the whole mail, as each delivery adds headers of its own.
    headers, _, body = raw.replace(b"\r\n", b"\n").partition(b"\n\n")
    dates = b"".join(re.findall(rb"(?im)^date:.*$", headers))
    return hashlib.sha256(f"{heading.sender}\n{heading.subject}\n".encode() + dates + body).hexdigest()


def _find_seat(token: str) -> tuple[Seat, Turn | None] | None:
    if turn := first(_turns_with(token)):
        return turn.seat, turn
    seat = Seat.objects.filter(reply_token=token).first()
    return (seat, None) if seat else None


@prepared
def _turns_with(token: str) -> QuerySet[Turn]:
    return Turn.objects.filter(reply_token=token).select_related("seat")


def _keep_places(mail: IncomingMail, heading: Heading) -> None:
    """Mail to a seat takes its place in the game's line at once, so that nothing overtakes it while it is read."""
    if found := _find_seat(mail.token):
        mail.submission = _keep_place(mail, heading, *found)
    elif digest := Digest.objects.filter(reply_token=mail.token).first():
        mail.digest_reply = DigestReply.objects.create(digest=digest, message_id=heading.message_id)
        for turn in open_turns(digest):
            _keep_place(mail, heading, turn.seat, turn)


def _keep_place(mail: IncomingMail, heading: Heading, seat: Seat, turn: Turn | None) -> Submission:
    return Submission.objects.create(
        game_id=seat.game_id,
        seat=seat,
        turn=turn,
        player_id=seat.player_id,
        digest_reply=mail.digest_reply,
        source=Submission.Source.MAIL,
        state=Submission.State.UNREAD,
        sender_name=heading.sender_name,
        message_id=heading.message_id,
        arrived_at=mail.received_at,
    )
