"""Putting letters in the outbox. Call inside the transaction that makes them true."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from pbem.celery import wake
from pbem.outbox.models import Letter
from pbem.prepared import prepared_update

_SEND = "pbem.outbox.tasks.send_letter"
_held_back: ContextVar[list[int] | None] = ContextVar("held_back", default=None)

_ASKED_FOR_BY_STRANGERS = ("stranger:", "sign-up:")
_AWAITED = ("player:", "proven:", "invited:", "alert:")


def queue_letter(
    composer: str,
    *,
    topic: str = "",
    in_reply_to: str = "",
    priority: Letter.Priority = Letter.Priority.OTHER,
    delay: timedelta = timedelta(),
    **details: object,
) -> Letter:
    """With `at_once=True` among the details, it does not wait for the end of its reader's quiet hours."""
    letter = Letter.objects.create(
        composer=composer,
        details=details,
        topic=topic,
        in_reply_to=in_reply_to,
        priority=_priority_shown_by(topic, in_reply_to) or priority,
        due_at=timezone.now() + delay,
        message_id=f"<pbem.{secrets.token_hex(16)}@{settings.PBEM_ADDRESS.partition('@')[2]}>",
    )
    if delay:
        return letter  # the sweep finds it
    if (held_back := _held_back.get()) is None:
        wake(_SEND, letter.pk)
    else:
        held_back.append(letter.pk)
    return letter


def _priority_shown_by(topic: str, in_reply_to: str) -> Letter.Priority | None:
    """Answers are rationed under a topic that says who asked, so no sender of one need rank it."""
    if topic.startswith(_ASKED_FOR_BY_STRANGERS):
        return Letter.Priority.STRANGER
    return Letter.Priority.ANSWER if in_reply_to or topic.startswith(_AWAITED) else None


@contextmanager
def sending_afterwards() -> Iterator[None]:
    """Wake the senders only at the end, so that letters can tell of all that happens inside."""
    letters: list[int] = []
    reset = _held_back.set(letters)
    try:
        yield
    finally:
        _held_back.reset(reset)
        for letter in letters:
            wake(_SEND, letter)


def is_unwritten(topic: str) -> bool:
    """Whether such a letter waits, and so will be written only after this transaction."""
    return _lock_unwritten(topic) > 0


@prepared_update
def _lock_unwritten(topic: str) -> int:
    return Letter.objects.filter(topic=topic, state=Letter.State.WAITING, attempts=0).update(attempts=0)


def drop_unsent(topic: str) -> bool:
    """Whether a letter on the topic was still waiting for its first try."""
    unsent = Letter.objects.filter(topic=topic, state=Letter.State.WAITING, attempts=0)
    return unsent.update(state=Letter.State.DROPPED) > 0


def count_recent(topic: str, period: timedelta, *, as_prefix: bool = False) -> int:
    recent = Letter.objects.filter(created_at__gte=timezone.now() - period)
    return (recent.filter(topic__startswith=topic) if as_prefix else recent.filter(topic=topic)).count()
