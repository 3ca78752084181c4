"""Somebody who has been invited, and is no player until they accept."""

from typing import NamedTuple

from pbem.leagues.models import Entry
from pbem.lobby.models import Invitation, Table
from pbem.members.letters import club_in_words
from pbem.members.models import ClubInvitation


class OpenInvitation(NamedTuple):
    to_what: str
    token: str


def open_invitation(address: str) -> OpenInvitation | None:
    """The latest to a table, or else to a league or the club."""
    invitations = Invitation.objects.filter(state=Invitation.State.SENT, table__state=Table.State.GATHERING)
    if invitation := invitations.filter(address=address).select_related("table").last():
        return OpenInvitation(str(invitation.table), invitation.token)
    entries = Entry.objects.filter(state=Entry.State.INVITED, season__closed_at=None)
    if entry := entries.filter(address=address).select_related("season__league").last():
        return OpenInvitation(str(entry.season), entry.token)
    if to_the_club := ClubInvitation.objects.unanswered().filter(address=address).first():
        return OpenInvitation(club_in_words(), to_the_club.token)
    return None
