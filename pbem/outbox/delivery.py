"""Whether our mail reaches an address, and whether its owner wants it."""

import re
from collections.abc import Collection
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from pbem.outbox.addresses import spellings
from pbem.outbox.causes import Cause
from pbem.outbox.models import Letter, LocalMail, Recipient
from pbem.prepared import first, prepared, prepared_update
from pbem.text import one_line
from pbem.tokens import masked

address_lost = Signal()
"""Sent with `address` when mail to it has bounced for good, or was reported as spam."""

address_regained = Signal()
"""Sent with `address` when it takes our mail again."""

address_suppressed = Signal()
"""Sent with `address` when our provider refuses to write to it."""

_SUPPRESSED = (
    "The club's mail provider has this address on its suppression list. “start” cannot lift that, and only an admin "
    "can. The admins have been told."
)


def recipient(address: str) -> Recipient:
    return first(_recipients_at(address)) or Recipient.objects.get_or_create(email=address)[0]


@prepared
def _recipients_at(address: str) -> QuerySet[Recipient]:
    return Recipient.objects.filter(email=address)


def failed() -> QuerySet[Recipient]:
    """Mail to these has bounced for good."""
    return Recipient.objects.filter(failed_at__isnull=False)


def unreachable() -> QuerySet[Recipient]:
    return failed() | Recipient.objects.filter(stopped_at__isnull=False)


def can_reach(address: str) -> bool:
    return not unreachable().filter(email=address).exists()


def player_is_unreachable() -> Exists:
    """To annotate rows that have a `player`."""
    return Exists(unreachable().filter(email=OuterRef("player__email")))


def suppressed_recipients() -> QuerySet[Recipient]:
    refused = Letter.objects.filter(cause=Cause.SUPPRESSED).values("to")
    return failed().filter(email__in=refused)


def returned_letters(address: str) -> QuerySet[Letter]:
    """Those that wait for another try after the address, or its server, turned them down."""
    turned_down = Q(cause__in=(Cause.FULL, Cause.BLOCKED)) | Q(cause=Cause.UNEXPLAINED, sent_at__isnull=False)
    return Letter.objects.filter(turned_down, state=Letter.State.WAITING, to=address)


def is_bouncing(address: str) -> bool:
    """For good, or for now."""
    return failed().filter(email=address).exists() or returned_letters(address).exists()


def has_stopped(address: str) -> bool:
    return Recipient.objects.filter(email=address, stopped_at__isnull=False).exists()


def has_stopped_under_another_spelling(address: str) -> bool:
    return any(map(has_stopped, spellings(address) - {address}))


def same_mailbox(field: str, address: str) -> Q:
    """With any +tag or none. It is for refusals and caps only, as two such addresses may be different players."""
    found = Q()
    for spelling in {address} | spellings(address):
        local, _, domain = spelling.rpartition("@")
        base = local.partition("+")[0]
        found |= Q(**{field: f"{base}@{domain}"})
        found |= Q(**{f"{field}__startswith": f"{base}+", f"{field}__endswith": f"@{domain}"})
    return found


def may_be_approached(address: str) -> bool:
    """For a first mail to someone who has not asked for it."""
    return not unreachable().filter(same_mailbox("email", address)).exists()


def stop_mail(address: str) -> None:
    Recipient.objects.filter(pk=recipient(address).pk, stopped_at=None).update(stopped_at=timezone.now())


def last_restart(address: str) -> datetime | None:
    """When the mailbox's owner last asked for our mail."""
    restarted = Recipient.objects.filter(same_mailbox("email", address), restarted_at__isnull=False)
    return restarted.order_by("-restarted_at").values_list("restarted_at", flat=True).first()


def restart_mail(address: str) -> None:
    Recipient.objects.filter(pk=recipient(address).pk).update(restarted_at=timezone.now())
    if unreachable().filter(email=address).update(stopped_at=None, failed_at=None, problem=""):
        address_regained.send(Recipient, address=address)


def note_alive(address: str) -> None:
    """Its owner has written from it, or has fixed it, so a bounce no longer counts."""
    if _forget_failure(address):
        address_regained.send(Recipient, address=address)


@prepared_update
def _forget_failure(address: str) -> int:
    return Recipient.objects.filter(email=address, failed_at__isnull=False).update(failed_at=None, problem="")


def mentions(text: str, addresses: Collection[str]) -> bool:
    return any(re.search(rf"(?i)(?<![\w.+-]){re.escape(address)}(?!\.?[\w-])", text) for address in addresses)


def forget_addresses(addresses: Collection[str]) -> None:
    """All but the wish to get no mail, which must outlive an account."""
    Letter.objects.filter(Q(to__in=addresses) | Q(details__memo__to__in=list(addresses))).delete()
    sent_memos = Letter.objects.filter(composer="outbox.memo").exclude(state=Letter.State.WAITING)
    naming = [
        pk for pk, details in sent_memos.values_list("pk", "details").iterator() if mentions(str(details), addresses)
    ]
    Letter.objects.filter(pk__in=naming).delete()  # our copies of letters to others, such as invitations
    LocalMail.objects.filter(to__in=addresses).delete()
    Recipient.objects.filter(email__in=addresses, stopped_at=None).delete()


def find_sent(message_ids: Collection[str]) -> Letter | None:
    """The letter with one of these ids, ours or its provider's. Nobody can guess one to forge a report."""
    bare = {message_id.strip("<>") for message_id in message_ids} - {""}
    if not bare:
        return None
    bracketed = {f"<{message_id}>" for message_id in bare}
    # Amazon SES and Postmark make the Message-ID from their own id and a domain.
    provider_ids = bare | bracketed | {message_id.partition("@")[0] for message_id in bare} - {""}
    return Letter.objects.filter(Q(message_id__in=bracketed) | Q(provider_id__in=provider_ids)).exclude(to="").first()


def fail_address(letter: Letter, reason: str, *, is_suppressed: bool = False) -> None:
    problem = _SUPPRESSED if is_suppressed else masked(one_line(reason, 300))
    cause = Cause.SUPPRESSED if is_suppressed else Cause.GONE
    row = Letter.objects.filter(pk=letter.pk).exclude(state=Letter.State.BOUNCED)
    if not row.update(state=Letter.State.BOUNCED, cause=cause, problem=problem):
        return  # the same report again, perhaps after the address was mended
    found = Recipient.objects.filter(pk=recipient(letter.to).pk)
    if is_suppressed:
        found.update(problem=problem)
        address_suppressed.send(Recipient, address=letter.to)
    if found.filter(failed_at=None).update(failed_at=timezone.now(), problem=problem):
        address_lost.send(Recipient, address=letter.to)


def note_complaint(message_ids: Collection[str]) -> None:
    letter = find_sent(message_ids)
    if letter and not has_stopped(letter.to):
        stop_mail(letter.to)
        Recipient.objects.filter(email=letter.to).update(problem="One of our mails was reported as spam.")
        address_lost.send(Recipient, address=letter.to)
