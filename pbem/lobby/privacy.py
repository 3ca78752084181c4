"""What the lobby holds about a player."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from pbem.lobby import gathering, letters
from pbem.lobby.letters import terms_of
from pbem.lobby.models import Invitation, Table
from pbem.players.models import Player
from pbem.players.privacy import account_closing, data_wanted


def _tables_of(player: Player) -> QuerySet[Table]:
    return Table.objects.filter(Q(host=player) | Q(guests=player)).distinct().order_by("pk")


@receiver(data_wanted)
def _tables_and_invitations(player: Player, **_: object) -> dict[str, Any]:
    tables = [
        {
            "table": table.pk,
            "rules": table.rules,
            "terms": terms_of(table),
            "role": "host" if table.host_id == player.pk else "guest",
            "state": table.state,
            "opened_at": table.created_at,
            "game": table.game_id,
        }
        for table in _tables_of(player).select_related("components")
    ]
    invitations = Invitation.objects.order_by("pk").values("table", "address", "state", "sent_at")
    sent = invitations.filter(table__host=player)
    sent_by_name = sent.exclude(called="").values("table", "called", "state", "sent_at")
    return {
        "tables": tables,
        "invitations_sent": [*sent.filter(called=""), *sent_by_name],
        "invitations_received": list(invitations.filter(address__in=player.addresses.values("email"))),
    }


@receiver(account_closing)
def _leave_tables(player: Player, addresses: Sequence[str], **_: object) -> None:
    """A table that became a game stays, as it says whether that game is rated."""
    received = Invitation.objects.filter(address__in=addresses)
    for table in _tables_of(player).filter(state=Table.State.GATHERING):
        gathering.leave_for_good(player, table.pk)
    for invitation in received.filter(state=Invitation.State.SENT, table__state=Table.State.GATHERING):
        letters.tell_host_of_free_seat(invitation.table, "Someone you invited has closed their account")
    received.delete()
    Invitation.objects.filter(table__host=player).delete()
    player.hosted_tables.filter(game=None).delete()
    player.joined_tables.clear()
