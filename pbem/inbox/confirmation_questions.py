"""Asking an address to confirm something, and how long the question stands."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.utils import timezone

from pbem.inbox.models import Confirmation
from pbem.nudges.addresses import without_addresses
from pbem.outbox.addresses import link
from pbem.outbox.memos import Excerpt, Link, Part, Reply
from pbem.tables.clocks.outages import allowing_for_outages

LIFETIME = timedelta(days=7)
SIGN_IN_LIFETIME = timedelta(hours=1)

_MOST_LINES_SHOWN = 30


def ask_to_confirm(
    matter: Confirmation.Matter, address: str, question: str, lines: Sequence[str], details: Mapping[str, object]
) -> tuple[Confirmation, list[Part]]:
    """The stored question, and the parts of the mail that asks it."""
    shown = [without_addresses(line)[:200] for line in lines[:_MOST_LINES_SHOWN]]
    if len(lines) > len(shown):
        shown.append(f"… and {len(lines) - len(shown)} more lines")
    confirmation = Confirmation.objects.create(
        matter=matter, address=address, question=question, lines=shown, details=details
    )
    excerpt = [Excerpt(shown)] if shown else []
    by_web = Link("Or confirm on the web", link("confirm", confirmation.token))
    return confirmation, [question, *excerpt, Reply("Yes, go ahead", "confirm"), by_web]


def is_open(confirmation: Confirmation) -> bool:
    if confirmation.matter == Confirmation.Matter.SIGN_IN:
        expires_at = confirmation.asked_at + SIGN_IN_LIFETIME
    else:
        expires_at = allowing_for_outages(confirmation.asked_at, confirmation.asked_at + LIFETIME)
    return confirmation.answered_at is None and timezone.now() < expires_at


def use_up(confirmation: Confirmation) -> None:
    confirmation.answered_at = timezone.now()
    confirmation.save()
