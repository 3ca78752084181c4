"""How an invitation ends. Accepting and declining each return a sentence for the guest."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from pbem.lobby import letters
from pbem.lobby.gathering import lock_table, seat_guest
from pbem.lobby.models import Invitation, LobbyError, Table
from pbem.outbox.delivery import stop_mail
from pbem.players.admission import may_bring_newcomers, why_barred
from pbem.players.models import Player
from pbem.players.people import player_for


@transaction.atomic
def accept(invitation: Invitation, name: str) -> str:
    table = _settle(invitation, Invitation.State.ACCEPTED)
    if why := why_barred(invitation.address):
        raise LobbyError(why)
    if not (may_bring_newcomers(table.host) or Player.objects.with_address(invitation.address)):
        raise LobbyError("Since you were invited, the club has come to take new people only through its hosts.")
    guest = player_for(invitation.address, name)
    seat_guest(table, guest)
    return letters.progress_of(table, guest)


def decline(invitation: Invitation) -> str:
    is_stranger = Player.objects.with_address(invitation.address) is None
    if is_stranger:
        stop_mail(invitation.address)  # one refusal is final, also of an invitation that has expired
    with transaction.atomic():
        table = _settle(invitation, Invitation.State.DECLINED)
        letters.tell_host_of_free_seat(table, f"{invitation.guest} has declined")
    if is_stranger:
        return f"We have told {table.host}. You will not hear from us again, unless you send “start”."
    return f"We have told {table.host}."


def lapse(invitation: Invitation, why: str) -> None:
    """For a guest who will not answer. `why` is said to the host."""
    with suppress(LobbyError), transaction.atomic():  # it was answered meanwhile, or its table has closed
        table = _settle(invitation, Invitation.State.LAPSED)
        letters.tell_host_of_free_seat(table, why)


def unanswered_by(player: Player) -> QuerySet[Invitation]:
    theirs = Invitation.objects.filter(address__in=player.addresses.values("email"))
    return theirs.filter(state=Invitation.State.SENT).order_by("table")


def _settle(invitation: Invitation, state: Invitation.State) -> Table:
    table = lock_table(invitation.table_id)
    if not Invitation.objects.filter(pk=invitation.pk, state=Invitation.State.SENT).update(state=state):
        raise LobbyError("This invitation has been answered or withdrawn.")
    letters.drop_invitation(invitation)
    return table
