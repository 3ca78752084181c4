"""Opening a table, filling its seats, and starting its game once it is full. Call inside a transaction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from pbem.engine.contract.registry import SetupError, configure, find_game
from pbem.engine.play.computer.levels import Level
from pbem.lobby import letters
from pbem.lobby.limits import check_may_invite, check_may_open_table
from pbem.lobby.models import Invitation, LobbyError, Table
from pbem.lobby.table_news import spread_the_word
from pbem.players.blocking import has_blocked
from pbem.players.models import Player
from pbem.tables.clocks.outages import allowing_for_outages
from pbem.tables.clocks.pace import Pace, read_pace
from pbem.tables.models import ComponentSet, Game
from pbem.tables.seats.starting import start_game
from pbem.tables.titles import installed_slugs

TIME_TO_GATHER = timedelta(days=7)


@dataclass(frozen=True)
class Seats:
    """Who is to sit with the host."""

    addresses: Sequence[str] = ()
    computers: Sequence[Level] = ()
    open: int = 0
    members: Sequence[Player] = ()
    """Those who are invited by name."""

    def __len__(self) -> int:
        return len(self.guests) + len(self.computers) + self.open

    @property
    def guests(self) -> list[str]:
        return [*(member.name for member in self.members), *self.addresses]


def open_table(
    host: Player,
    slug: str,
    seats: Seats,
    options: Mapping[str, str],
    pace: Pace,
    components: ComponentSet | None = None,
    *,
    is_public: bool = False,
    is_rated: bool = False,
    rematch_of: Game | None = None,
) -> Table:
    try:
        rules = configure(find_game(slug), 1 + len(seats), options)
    except SetupError as error:
        raise LobbyError(f"{error} You count as one player." if "players" in str(error) else str(error)) from None
    check_may_open_table(host)
    table = Table.objects.create(
        host=host,
        rules=rules.slug,
        options=rules.options,
        pace=str(pace),
        components=components,
        is_public=is_public,
        is_rated=is_rated,
        rematch_of=rematch_of,
        size=rules.players,
        expires_at=timezone.now() + TIME_TO_GATHER,
    )
    _assign(table, seats)
    return table


def lock_table(number: int) -> Table:
    table = Table.objects.select_for_update().filter(pk=number).first()
    if table is None:
        raise LobbyError(f"There is no table {number}.")
    if table.state == Table.State.STARTED:
        raise LobbyError(f"The game at {table} has begun.")
    if table.state == Table.State.CLOSED:
        raise LobbyError(f"The invitation to {table} has expired or was cancelled.")
    if table.rules not in installed_slugs():
        raise LobbyError(f"The game at {table} cannot be played for now, because of a fault on our side.")
    return table


def fill_seats(host: Player, number: int, seats: Seats) -> Table:
    """Give away seats that were declined, or else open ones, or else those of guests who have not answered."""
    table = _lock_own_table(host, number)
    free = table.size - table.seats_taken()
    if not 0 < len(seats) <= free:
        raise LobbyError(f"You named {len(seats)} for {table}, and it has room for {free}.")
    table.open_seats -= min(table.open_seats, max(0, len(seats) - table.seats_unassigned()))
    lacking = max(0, len(seats) - table.seats_unassigned())
    if 0 < lacking < table.invitations.filter(state=Invitation.State.SENT).count():
        raise LobbyError("Several guests have yet to answer. Name someone for each of their seats, or wait.")
    if lacking:
        is_starting = table.seats_taken() + len(seats.computers) == table.size
        why = "The game has begun without you." if is_starting else "Its host has given the seat to someone else."
        _end_invitations(table, Invitation.State.WITHDRAWN, why)
    _assign(table, seats)
    return table


def withdraw_invitation(host: Player, number: int, guest: str) -> None:
    table = _lock_own_table(host, number)
    invitation = next(
        (one for one in table.invitations.filter(state=Invitation.State.SENT) if one.guest == guest), None
    )
    if invitation is None:
        raise LobbyError(f"No invitation to {guest} is waiting for an answer.")
    _end_invitation(invitation, Invitation.State.WITHDRAWN, "Its host has withdrawn the invitation.")


def join(player: Player, number: int) -> Table:
    table = lock_table(number)
    invited = table.invitations.filter(state=Invitation.State.SENT, address__in=player.addresses.values("email"))
    for invitation in invited:
        letters.drop_invitation(invitation)
    if not invited.update(state=Invitation.State.ACCEPTED):
        if not table.open_seats or has_blocked(table.host, player):
            raise LobbyError(f"There is no open seat at {table}.")
        table.open_seats -= 1
    seat_guest(table, player)
    return table


def seat_guest(table: Table, player: Player) -> None:
    if player == table.host or table.guests.contains(player):
        raise LobbyError(f"You already have a seat at {table}.")
    table.guests.add(player)
    _start_if_full(table)


def leave(player: Player, number: int) -> Table:
    """The host's leaving cancels the table."""
    table = lock_table(number)
    if player != table.host and not table.guests.contains(player):
        raise LobbyError(f"You have no seat at {table}.")
    _leave(table, player)
    return table


def leave_for_good(player: Player, number: int) -> None:
    """For an account that is being closed. Unlike `leave`, it is never refused, not even if the game is uninstalled."""
    if table := Table.objects.select_for_update().filter(pk=number, state=Table.State.GATHERING).first():
        _leave(table, player)


def close_expired_tables() -> None:
    expired = Table.objects.filter(state=Table.State.GATHERING, expires_at__lte=timezone.now())
    for number in expired.values_list("pk", flat=True)[:100]:
        with transaction.atomic():
            if table := expired.select_for_update().filter(pk=number).first():
                _close_or_prolong(table)


def _close_or_prolong(table: Table) -> None:
    table.expires_at = allowing_for_outages(table.created_at, table.created_at + TIME_TO_GATHER)
    if table.expires_at > timezone.now():
        table.save(update_fields=["expires_at"])
    else:
        _close(table, f"It did not fill within {TIME_TO_GATHER.days} days.", tell_host=True)


def _lock_own_table(host: Player, number: int) -> Table:
    table = lock_table(number)
    if table.host != host:
        raise LobbyError(f"Only its host can fill the seats of {table}.")
    return table


def _leave(table: Table, player: Player) -> None:
    if player == table.host:
        _close(table, "Its host has cancelled it.", tell_host=False)
    else:
        _unseat(table, player)


def _unseat(table: Table, guest: Player) -> None:
    """The seat becomes what it was before: the host's to give away, or open to anyone."""
    table.guests.remove(guest)
    theirs = table.invitations.filter(state=Invitation.State.ACCEPTED, address__in=guest.addresses.values("email"))
    if theirs.update(state=Invitation.State.LEFT):
        letters.tell_host_of_free_seat(table, f"{guest} has left")
    else:
        table.open_seats += 1
        table.save(update_fields=["open_seats"])
        letters.tell_host_of_reopened_seat(table, guest)


def _assign(table: Table, seats: Seats) -> None:
    if table.is_rated and seats.computers:
        raise LobbyError("A rated game can have no computer players.")
    table.computers += seats.computers
    table.open_seats += seats.open
    invitations = [Invitation(table=table, address=member.email, called=member.name) for member in seats.members]
    for invitation in [*invitations, *(Invitation(table=table, address=address) for address in seats.addresses)]:
        check_may_invite(invitation)
        invitation.save()
        letters.send_invitation(invitation)
    _start_if_full(table)
    if seats.open:
        spread_the_word(table)


def _start_if_full(table: Table) -> None:
    if table.seats_taken() == table.size:
        players = [table.host, *table.guests.order_by("pk"), *table.computers]
        table.game = start_game(
            table.rules,
            players,
            options=table.options,
            pace=read_pace(table.pace),
            components=table.components,
            is_public=table.is_public,
            allows_hints=not table.is_rated and (table.rematch_of is None or table.rematch_of.allows_hints),
        )
        table.state = Table.State.STARTED
    table.save()


def _end_invitations(table: Table, state: Invitation.State, why: str) -> None:
    for invitation in table.invitations.filter(state=Invitation.State.SENT):
        _end_invitation(invitation, state, why)


def _end_invitation(invitation: Invitation, state: Invitation.State, why: str) -> None:
    """Whenever an invitation ends without its guest's answer, the guest is told."""
    invitation.state = state
    invitation.save(update_fields=["state"])
    letters.take_invitation_back(invitation, why)


def _close(table: Table, why: str, *, tell_host: bool) -> None:
    table.state = Table.State.CLOSED
    table.save()
    _end_invitations(table, Invitation.State.LAPSED, f"The game is off. {why}")
    readers = list(table.guests.all())
    if tell_host:
        readers.append(table.host)
    for player in readers:
        letters.tell_of_closing(table, player, why)
