"""Reading and changing the club's settings. Every mail and page reads them, so each process keeps a copy."""

import time
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from pbem.club.models import Club

SECONDS_KEPT = 5.0  # so long may another process go by the old settings

_kept: tuple[Club, float] | None = None


def the_club() -> Club:
    """Shared between threads, so only read it."""
    global _kept
    kept = _kept
    if kept is None or time.monotonic() - kept[1] > SECONDS_KEPT:
        kept = _kept = stored_club(), time.monotonic()
    return kept[0]


def last_known_club() -> Club:
    """Without asking the database."""
    kept = _kept
    return kept[0] if kept else Club()


def in_club_time(moment: datetime) -> str:
    local = moment.astimezone(the_club().zone)
    return f"{local:%A} {local.day} {local:%B, %H:%M %Z}"


def stored_club() -> Club:
    """A copy of one's own, fresh from the database. It has the defaults until something is saved."""
    return Club.objects.first() or Club()


@transaction.atomic
def change_club(**values: Any) -> None:
    Club.objects.update_or_create(defaults=values)


def forget_club() -> None:
    global _kept
    _kept = None


@receiver(post_save, sender=Club)
def _forget_old_settings(**_: object) -> None:
    forget_club()
    transaction.on_commit(forget_club)  # another thread may have read the old row meanwhile
