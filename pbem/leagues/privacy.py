"""What leagues hold about a player."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from pbem.leagues.models import Entry, League, Season
from pbem.leagues.rulings import replace_departed
from pbem.outbox.models import Letter
from pbem.players.models import Player
from pbem.players.names import FORMER_PLAYER
from pbem.players.privacy import account_closing, data_wanted
from pbem.tokens import Purpose, new_token


@receiver(data_wanted)
def _entries_of(player: Player, **_: object) -> dict[str, Any]:
    entries = player.entries.select_related("season__league", "division")
    return {
        "leagues": [{"season": str(e.season), "division": str(e.division or ""), "state": e.state} for e in entries],
        "ratings": list(player.ratings.values("rules", "game", "at", "mu", "sigma")),
    }


@receiver(account_closing)
def _leave_leagues(player: Player, addresses: Sequence[str], **_: object) -> None:
    """Results stay, under no name. The games have given the seats to computer players already."""
    for entry in Entry.objects.filter(Q(player=player) | Q(address__in=addresses)).select_related("season"):
        if entry.state == Entry.State.CONFIRMED and entry.season.state == Season.State.RUNNING:
            entry.state = Entry.State.WITHDRAWN
            # Later, as its games are locked now and a season must be locked first.
            transaction.on_commit(partial(replace_departed, entry, "Their account was closed."))
        elif entry.season.started_at is None or entry.state not in (Entry.State.CONFIRMED, Entry.State.WITHDRAWN):
            entry.state = Entry.State.DECLINED
        entry.address, entry.name = f"deleted-{entry.pk}@pbem.invalid", FORMER_PLAYER
        entry.token, entry.remind_at = new_token(Purpose.ENTRY), None
        entry.save()
    Letter.objects.filter(composer="leagues.standings", details__to__in=list(addresses)).delete()
    player.organised_leagues.clear()
    League.objects.filter(deputy=player).update(deputy=None)
