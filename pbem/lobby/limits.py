"""What keeps invitations from becoming unwanted mail."""

from datetime import timedelta

from django.utils import timezone

from pbem.lobby.models import Invitation, InvitationRefused, LobbyError
from pbem.outbox.addresses import is_own_address
from pbem.outbox.delivery import can_reach, last_restart, may_be_approached, same_mailbox
from pbem.players.admission import may_bring_newcomers, why_barred
from pbem.players.blocking import has_blocked
from pbem.players.models import Player

TABLES_A_DAY = 20
INVITATIONS_A_DAY = 20
UNANSWERED_INVITATIONS_TO_A_STRANGER = 2
INVITATIONS_TO_A_PLAYER_A_DAY = 10

_DAY = timedelta(days=1)


def check_may_open_table(host: Player) -> None:
    if host.hosted_tables.filter(created_at__gte=timezone.now() - _DAY).count() >= TABLES_A_DAY:
        raise LobbyError(f"You can start {TABLES_A_DAY} games a day. Please try again tomorrow.")


def check_may_invite(invitation: Invitation) -> None:
    table, address = invitation.table, invitation.address
    guest = Player.objects.with_address(address)
    addresses = list(guest.addresses.values_list("email", flat=True)) if guest else [address]
    if guest == table.host:
        whose = "name" if invitation.called else "address"
        raise InvitationRefused(f"{invitation.guest} is your own {whose}, and you already have a seat.")
    if guest is None and not may_bring_newcomers(table.host):
        raise InvitationRefused(f"No member has the address {address}, and only a host can bring in new people.")
    is_invited = table.invitations.filter(address__in=addresses, state=Invitation.State.SENT).exists()
    if is_invited or (guest and table.guests.contains(guest)):
        raise InvitationRefused(f"{invitation.guest} cannot have two seats at one table.")
    today = Invitation.objects.filter(sent_at__gte=timezone.now() - _DAY)
    if today.filter(table__host=table.host).count() >= INVITATIONS_A_DAY:
        raise InvitationRefused(f"You can invite {INVITATIONS_A_DAY} people a day. Please try again tomorrow.")

    if guest:
        is_enough = today.filter(address__in=addresses).count() >= INVITATIONS_TO_A_PLAYER_A_DAY
    else:
        unanswered = Invitation.objects.filter(same_mailbox("address", address))
        if restarted_at := last_restart(address):
            unanswered = unanswered.filter(sent_at__gt=restarted_at)
        is_enough = (
            unanswered.count() >= UNANSWERED_INVITATIONS_TO_A_STRANGER
            or is_own_address(address)
            or not may_be_approached(address)
        )
    # One wording for every cause, so that a host learns nothing more about the address.
    is_unwelcome = why_barred(address) or (guest and has_blocked(guest, table.host))
    if is_enough or is_unwelcome or not can_reach(guest.email if guest else address):
        advice = "" if invitation.called else " They can send us “start” themselves."
        raise InvitationRefused(f"We may not send an invitation to {invitation.guest}.{advice}")
