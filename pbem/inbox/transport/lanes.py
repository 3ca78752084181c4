"""Keeping mail that anybody could send from crowding out the players' moves, or filling the disk.

Mail with one of our tokens, or about one of our letters, is in no lane and has no limit. All other mail is in the
members' lane or the strangers', by its From address, which can be forged. Each lane has its own allowance, and its
mail is read one at a time.
"""

import re
from datetime import timedelta

from django.db.models import Count, Q, Sum
from django.db.models.functions import Length
from django.utils import timezone

from pbem.inbox.models import IncomingMail
from pbem.outbox.delivery import find_sent
from pbem.players.models import Player

MAILS_A_DAY = 1_000
BYTES_A_DAY = 50_000_000
_READ_AT_ONCE = 3

_OUR_MESSAGE_ID = re.compile(rb"<pbem\.[0-9a-f]{32}@[!-=?-~]{1,254}>")

Lane = IncomingMail.Lane


class LaneFull(Exception):
    """The mail was not stored. Its sender's server should try again later."""


def lane_of(raw: bytes, sender: str) -> str:
    """For a mail with no known token. A bounce or a complaint quotes the letter that it is about."""
    quoted = _OUR_MESSAGE_ID.search(raw)
    if quoted and find_sent([quoted[0].decode()]):
        return ""
    return Lane.MEMBERS if Player.objects.with_address(sender) else Lane.STRANGERS


def admit(mail: IncomingMail) -> bool:
    """Whether a worker may be woken for it now. If not, its turn comes after those ahead of it. Raises LaneFull."""
    if not mail.lane:
        return True
    today = IncomingMail.objects.filter(lane=mail.lane, received_at__gt=timezone.now() - timedelta(days=1))
    used = today.aggregate(
        mails=Count("pk"), size=Sum(Length("raw"), default=0), unread=Count("pk", Q(state=IncomingMail.State.WAITING))
    )
    if used["mails"] >= MAILS_A_DAY or used["size"] + len(mail.raw) > BYTES_A_DAY:
        raise LaneFull(f"The day's allowance of mail from {mail.lane} is used up.")
    return bool(used["unread"] < _READ_AT_ONCE)


def next_in(lane: str) -> int | None:
    due = IncomingMail.objects.filter(lane=lane, state=IncomingMail.State.WAITING, due_at__lte=timezone.now())
    return due.order_by("due_at").values_list("pk", flat=True).first()
