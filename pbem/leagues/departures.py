"""Taking a suspended or removed member out of every league. The public trail is not told why."""

from collections.abc import Sequence

from django.db.models import Q

from pbem.leagues import entries
from pbem.leagues.models import Entry, League, Season, lock_season
from pbem.leagues.rulings import replace_departed
from pbem.players.models import Player

State = Entry.State


def leave_leagues(player: Player) -> list[Entry]:
    """Returns the entries that have games, for `find_substitutes` once their seats are vacant."""
    theirs = Entry.objects.filter(Q(player=player) | Q(address__in=player.addresses.values("email")))
    standing = theirs.filter(state__in=(*entries.UNANSWERED, State.CONFIRMED, State.WAITING), season__closed_at=None)
    withdrawn = []
    for entry in standing.order_by("season"):
        entry.season = lock_season(entry.season_id)
        if entry.state == State.CONFIRMED and entry.season.state == Season.State.RUNNING:
            entry.state = State.WITHDRAWN
            entry.save()
            withdrawn.append(entry)
        else:
            entries.decline(entry)
    player.organised_leagues.clear()
    League.objects.filter(deputy=player).update(deputy=None)
    return withdrawn


def find_substitutes(withdrawn: Sequence[Entry]) -> None:
    for entry in withdrawn:
        replace_departed(entry, "They are not a member of the club at present.")
