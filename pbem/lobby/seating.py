"""Who sits where at a table that is gathering, for its page and for mails."""

from dataclasses import dataclass

from pbem.lobby.computers import described
from pbem.lobby.models import Invitation, Table
from pbem.players.models import Player

_NOT_COMING = {
    Invitation.State.DECLINED.value: "Has declined.",
    Invitation.State.LEFT.value: "Accepted, and then left.",
    Invitation.State.WITHDRAWN.value: "You withdrew the invitation.",
    Invitation.State.LAPSED.value: "The invitation has lapsed.",
}


@dataclass(frozen=True)
class Place:
    who: str
    standing: str
    is_taken: bool = False
    invited: str = ""
    """The name or address whose answer is awaited."""


def places_at(table: Table, reader: Player) -> list[Place]:
    """One for each seat. Only the host, who typed them, is shown addresses."""
    places = [Place(table.host.name, "Host.", is_taken=True)]
    places += [Place(guest.name, "Seated.", is_taken=True) for guest in table.guests.order_by("pk")]
    places += [Place(described(level), "Seated.", is_taken=True) for level in table.computers]
    for invitation in table.invitations.filter(state=Invitation.State.SENT).order_by("pk"):
        guest = invitation.guest if reader == table.host else ""
        places.append(Place(guest or "A friend of the host", "Invited, no answer yet.", invited=guest))
    places += [Place("An open seat", "Any player may take it.")] * table.open_seats
    whose = "Yours" if reader == table.host else "The host's"
    return places + [Place("A free seat", f"{whose} to give away.")] * table.seats_unassigned()


def not_coming(table: Table, reader: Player) -> list[Place]:
    """Those whose latest invitation came to nothing. For the host alone."""
    if reader != table.host:
        return []
    latest = {invitation.address: invitation for invitation in table.invitations.order_by("pk")}
    return [Place(one.guest, _NOT_COMING[one.state]) for one in latest.values() if one.state in _NOT_COMING]
