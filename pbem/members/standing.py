"""Suspending and removing members, and letting them back in. Their results stay, under their names."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from pbem.leagues import departures
from pbem.lobby.departures import leave_the_lobby
from pbem.members import letters
from pbem.players.admission import bar_mailboxes
from pbem.players.directory import MemberError
from pbem.players.models import Player
from pbem.players.people import restore_standing
from pbem.tables.seats.departures import give_up_seats
from pbem.text import one_line
from pbem.tokens import Purpose, new_token


@transaction.atomic
def shut_out(player: Player, reason: str, *, until: datetime | None) -> None:
    """Suspend them, or with no `until` remove them."""
    player = _lock(player)
    if player.is_superuser:
        raise MemberError(f"{player} is a host. End that first.")
    player.standing = Player.Standing.SUSPENDED if until else Player.Standing.REMOVED
    player.standing_reason, player.suspended_until = one_line(reason, 400), until
    player.is_active = player.is_staff = False
    player.reply_token = new_token(Purpose.PLAYER)  # so that no session outlasts a suspension
    player.save()
    bar_mailboxes(player)
    withdrawn = departures.leave_leagues(player)  # first, as seasons and tables are locked before games
    leave_the_lobby(player)
    had_seats = give_up_seats(player, f"A host has {player.standing} you")
    letters.tell_of_barring(player, had_seats=had_seats)
    departures.find_substitutes(withdrawn)


@transaction.atomic
def let_back_in(player: Player) -> None:
    """Their seats stay with whoever took them."""
    if (player := _lock(player)).is_barred:
        restore_standing(player)
        letters.tell_of_return(player)


def end_suspensions() -> None:
    for player in Player.objects.filter(suspended_until__lte=timezone.now()):
        let_back_in(player)


def _lock(player: Player) -> Player:
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if not (player.is_active or player.is_barred):
        raise MemberError("That account has been deleted.")
    return player
