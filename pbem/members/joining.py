"""Inviting people to the club itself, and their answers."""

from collections.abc import Sequence
from enum import StrEnum

from django.utils import timezone

from pbem.batches import in_short_transactions
from pbem.leagues.roster import Entrant
from pbem.members import letters
from pbem.members.models import TIME_TO_ACCEPT, ClubInvitation
from pbem.outbox.addresses import is_own_address
from pbem.outbox.delivery import may_be_approached, restart_mail, stop_mail
from pbem.players.admission import lift_bars_on, why_barred
from pbem.players.directory import MemberError
from pbem.players.models import Player
from pbem.players.people import player_for


class Prospect(StrEnum):
    """What becomes of one row of a roster."""

    NEW = "New"
    MEMBER = "Is a member already"
    INVITED = "Is invited already"
    BARRED = "Is suspended or removed, and stays so"
    UNREACHABLE = "Has stopped our mail, or it bounces"
    OUR_OWN = "Is the club's own address"


def prospect_of(address: str, *, has_agreed: bool) -> Prospect:
    if player := Player.objects.with_address(address):
        return Prospect.BARRED if player.is_barred else Prospect.MEMBER
    if is_own_address(address):
        return Prospect.OUR_OWN
    if not may_be_approached(address):
        return Prospect.UNREACHABLE
    is_invited = ClubInvitation.objects.unanswered().filter(address=address).exists()
    return Prospect.INVITED if is_invited and not has_agreed else Prospect.NEW


def invite_people(people: Sequence[Entrant], *, by: Player | None, have_agreed: bool = False) -> list[Prospect]:
    """Each newcomer gets one mail: an invitation or, if they have agreed, a welcome. Nobody else is written to."""
    prospects: list[Prospect] = []
    in_short_transactions(people, lambda person: prospects.append(_invite(person, by, has_agreed=have_agreed)))
    return prospects


def _invite(person: Entrant, by: Player | None, *, has_agreed: bool) -> Prospect:
    prospect = prospect_of(person.address, has_agreed=has_agreed)
    if prospect is Prospect.NEW:
        lift_bars_on(person.address)  # of an account that was deleted since
        if has_agreed:
            letters.send_welcome(player_for(person.address, person.name), by=by)
        else:
            ClubInvitation.objects.filter(address=person.address).delete()
            letters.send_invitation(ClubInvitation.objects.create(address=person.address, name=person.name), by=by)
    return prospect


def invite_again(invitation: ClubInvitation, *, by: Player) -> None:
    invitation.sent_at = timezone.now()
    invitation.save(update_fields=["sent_at"])
    letters.drop_invitation(invitation)
    letters.send_invitation(invitation, by=by)


def withdraw(invitation: ClubInvitation) -> None:
    letters.drop_invitation(invitation)
    invitation.delete()


def accept(invitation: ClubInvitation, name: str) -> Player:
    """Also after declining, as whoever changes their mind still has the mail."""
    if why := why_barred(invitation.address):
        raise MemberError(why)
    letters.drop_invitation(invitation)
    restart_mail(invitation.address)
    return player_for(invitation.address, name)


def decline(invitation: ClubInvitation) -> str:
    """Returns a sentence for whoever was invited."""
    if Player.objects.with_address(invitation.address):
        raise MemberError("You have joined already. To leave the club, send “delete account”.")
    ClubInvitation.objects.filter(pk=invitation.pk).update(is_declined=True)
    stop_mail(invitation.address)
    return "You will not hear from us again, unless you send “start”."


def delete_old_invitations() -> None:
    ClubInvitation.objects.filter(sent_at__lte=timezone.now() - TIME_TO_ACCEPT).delete()
