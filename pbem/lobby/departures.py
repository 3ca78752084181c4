"""Taking a suspended or removed member away from the tables that are gathering."""

from django.db.models import Q

from pbem.lobby import gathering, invitations
from pbem.lobby.models import Table
from pbem.players.models import Player


def leave_the_lobby(player: Player) -> None:
    tables = Table.objects.filter(Q(host=player) | Q(guests=player), state=Table.State.GATHERING)
    for number in sorted(set(tables.values_list("pk", flat=True))):
        gathering.leave_for_good(player, number)
    for invitation in invitations.unanswered_by(player):
        invitations.lapse(invitation, f"{invitation.guest} cannot come")
