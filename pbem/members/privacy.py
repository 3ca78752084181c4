"""What membership holds about a player: their invitation, and their messages to the hosts."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from pbem.members.correspondence import messages_of
from pbem.members.models import ClubInvitation
from pbem.outbox.memos import stored_words
from pbem.players.models import Player
from pbem.players.privacy import account_closing, data_wanted


@receiver(data_wanted)
def _invitations_and_messages(player: Player, **_: object) -> dict[str, Any]:
    invitations = ClubInvitation.objects.filter(address__in=player.addresses.values("email"))
    messages = [{"at": letter.created_at, "text": stored_words(letter)} for letter in messages_of(player)]
    return {
        "invitations_to_the_club": list(invitations.values("address", "name", "sent_at")),
        "messages_to_hosts": messages,
    }


@receiver(account_closing)
def _forget(player: Player, addresses: Sequence[str], **_: object) -> None:
    messages_of(player).delete()
    ClubInvitation.objects.filter(address__in=addresses).delete()
