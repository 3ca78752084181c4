"""Finding, adding and reaching players."""

import re
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError

from pbem.nudges.host import alert_host_soon
from pbem.outbox.addresses import spellings
from pbem.outbox.memos import Memo, queue_memo
from pbem.outbox.queue import count_recent
from pbem.players.admission import lift_bars
from pbem.players.models import Player
from pbem.tokens import masked


def is_address(text: str) -> bool:
    """The one test for every address that is typed, imported or mailed in.

    The standard allows spellings that are delivered to another mailbox, past its owner's opt-out. Those pass only if a
    player has one already.
    """
    try:
        validate_email(text)
    except ValidationError:
        return False
    is_plain = len(text) <= 254 and '"' not in text and text.lower() in spellings(text)
    return is_plain or Player.objects.with_address(text) is not None


def read_person(text: str) -> tuple[str, str]:
    """The name and lower-case address in `address` or `Name <address>`. Raises ValueError."""
    named = re.fullmatch(r"(.*)<([^<>]*)>", text.strip(), re.DOTALL)
    name, address = (named[1].strip().strip('"'), named[2]) if named else ("", text)
    address = address.strip().lower()
    if not is_address(address):
        raise ValueError(f"“{' '.join(text.split())}” is not a mail address.")
    return name, address


def player_for(address: str, name: str = "") -> Player:
    """The owner of an address that counts as verified, added if new."""
    try:
        return Player.objects.with_address(address) or Player.objects.create_user(address, name=name)
    except IntegrityError:  # added by another process just now
        return Player.objects.get(addresses__email=address.lower())


def make_admin(address: str, name: str = "") -> Player:
    player = player_for(address, name)
    if player.is_barred:  # whoever runs the server has the last word
        restore_standing(player)
    player.is_staff = player.is_superuser = True
    player.save(update_fields=["is_staff", "is_superuser"])
    return player


def restore_standing(player: Player) -> None:
    player.standing, player.standing_reason, player.suspended_until = Player.Standing.MEMBER, "", None
    player.is_active = True
    player.save(update_fields=["standing", "standing_reason", "suspended_until", "is_active"])
    lift_bars(player)


def tell_admins(
    subject: str,
    *paragraphs: str,
    topic: str,
    at_most_every: timedelta = timedelta(hours=1),
    by_mail_only: bool = False,
) -> None:
    """By mail, and on the hosts' channels."""
    topic = f"alert:{topic}"
    if count_recent(topic, at_most_every) == 0:
        admins = Player.objects.filter(is_superuser=True, is_active=True)
        if admins and not by_mail_only:  # it is their letters that keep an alert from being repeated
            alert_host_soon(subject, masked("\n".join(paragraphs)))
        for admin in admins:
            memo = Memo(to=admin.email, kind="alert", subject=subject, headline=subject, parts=list(paragraphs))
            queue_memo(memo, topic=topic, at_once=True)
