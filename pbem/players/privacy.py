"""A player's own data: handing it over, and deleting it. Each app answers for what it holds."""

import json
from typing import Any, cast

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal

from pbem.club.current import the_club
from pbem.nudges.channels import stored_about
from pbem.outbox.composers import Draft, composer
from pbem.outbox.delivery import forget_addresses
from pbem.outbox.memos import stored_words
from pbem.outbox.models import Letter, Recipient
from pbem.players.blocking import blocked_by
from pbem.players.hosts import check_may_step_down
from pbem.players.models import Block, Player
from pbem.players.names import FORMER_PLAYER

data_wanted = Signal()
"""Sent with `player`. Each receiver returns a dict of sections for the download."""

account_closing = Signal()
"""Sent with `player`, who is no longer active but still has a name, and with their `addresses`."""


def data_of(player: Player) -> bytes:
    settings = ["name", "email", "joined_at", "time_zone", "quiet_from", "quiet_to", "digest_hour"]
    settings += ["is_volunteer", "wants_pictures", "is_asked_first", "wants_receipts"]
    settings += ["is_listed", "wants_table_news", "standing", "standing_reason", "suspended_until"]
    addresses = list(player.addresses.values_list("email", flat=True))
    data: dict[str, Any] = {
        "player": {name: getattr(player, name) for name in settings},
        "addresses": addresses,
        "aliases": list(player.aliases.values_list("email", flat=True)),
        "blocked": [other.name for other in blocked_by(player)],
        "absences": list(player.absences.values("begins", "ends")),
        "channels": stored_about(player.pk),
        "delivery": list(Recipient.objects.filter(email__in=addresses).values("email", "stopped_at", "failed_at")),
        "letters": [
            {"sent_at": letter.sent_at, "to": letter.to, "subject": letter.subject, "text": stored_words(letter)}
            for letter in Letter.objects.filter(to__in=addresses).order_by("pk")
        ],
    }
    for _, sections in data_wanted.send(Player, player=player):
        data |= cast(dict[str, Any], sections)
    return json.dumps(data, cls=DjangoJSONEncoder, indent=1, ensure_ascii=False).encode()


@composer("players.data")
def _letter_with_data(letter: Letter) -> Draft | None:
    player = Player.objects.filter(pk=letter.details["player"]).first()
    if player is None or not (player.is_active or player.is_barred):
        return None
    return Draft(
        to=player.email,
        kind="receipt",
        subject=f"{the_club()}: Your data",
        template="memo",
        context={"headline": "Your data.", "parts": [("str", "The attached file has all that we hold about you.")]},
        attachments={"pbem-data.json": data_of(player)},
        is_requested=True,
    )


@transaction.atomic
def close_account(player: Player) -> None:
    """The row stays, with nothing personal in it, so that past games keep their shape. Raises MemberError."""
    if Player.objects.filter(is_active=True).exclude(pk=player.pk).exists():
        check_may_step_down(player)
    addresses = list(player.addresses.values_list("email", flat=True))
    player.is_active = player.is_staff = player.is_superuser = False
    player.save()
    account_closing.send(Player, player=player, addresses=addresses)
    forget_addresses(addresses)
    player.addresses.all().delete()
    player.aliases.all().delete()
    player.absences.all().delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    player.channels.all().delete()
    player.groups.clear()
    blank = Player(pk=player.pk, email=f"deleted-{player.pk}@pbem.invalid", name=FORMER_PLAYER, is_active=False)
    blank.set_unusable_password()
    blank.save()
