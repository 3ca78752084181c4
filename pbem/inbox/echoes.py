"""Noticing an absence note by its habits, in any language: the same words again and again, right after our mail.

A program writes only when written to. Whoever writes again after a mail that got no answer is a person.
"""

import hashlib
from collections.abc import Sequence
from datetime import timedelta

from pbem.inbox.models import IncomingMail
from pbem.inbox.reading import Heading
from pbem.inbox.reading.boilerplate import names_a_piece
from pbem.outbox.delivery import find_sent

REPEATS_ANSWERED = 2

_FEWEST_CHARACTERS = 40  # people do repeat “status” or “ok”
_PROMPTLY = timedelta(minutes=1)
_REMEMBERED_FOR = timedelta(days=14)


def is_echo(mail: IncomingMail, heading: Heading, lines: Sequence[str]) -> bool:
    """Sets `mail.prompt_words`, for the caller to save. Words that have made a move never count."""
    words = "\n".join(lines)
    if len(words) < _FEWEST_CHARACTERS or names_a_piece(lines[0]):  # refused orders may be sent until they are legal
        return False
    answered = find_sent(heading.references[:1])
    if answered is None or (answered.sent_at and mail.received_at - answered.sent_at > _PROMPTLY):
        return False
    mail.prompt_words = hashlib.sha256(f"{heading.sender}\n{words}".encode()).hexdigest()
    same = IncomingMail.objects.filter(
        is_emptied=False, received_at__gt=mail.received_at - _REMEMBERED_FOR, prompt_words=mail.prompt_words
    ).exclude(pk=mail.pk)
    if answered.sent_at and same.filter(state=IncomingMail.State.AUTOMATIC, received_at__gte=answered.sent_at).exists():
        return False
    have_moved = same.filter(submission__moves__isnull=False) | same.filter(
        digest_reply__submissions__moves__isnull=False
    )
    return same.count() >= REPEATS_ANSWERED and not have_moved.exists()
