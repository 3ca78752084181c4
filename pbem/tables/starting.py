"""Starting a game."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import timedelta

import msgspec
from django.db import transaction

from pbem.engine.chance import Chance, new_seed
from pbem.engine.match import Match
from pbem.engine.registry import SetupError, configure, find_game, house_components
from pbem.players.models import Player
from pbem.tables import notices
from pbem.tables.models import ComponentSet, Game, Move, Seat
from pbem.tables.progress import store_position

DEFAULT_TURN_TIME = timedelta(hours=72)

_COMPUTER_NAMES = ("Ada", "Bit", "Cog", "Dot", "Elm", "Fox")


@transaction.atomic
def start_game(
    slug: str,
    players: Sequence[Player | None],
    *,
    options: Mapping[str, str] | None = None,
    turn_time: timedelta | None = DEFAULT_TURN_TIME,
    seed_text: str | None = None,
) -> Game:
    """Raises SetupError. The first person hosts, None is a computer player, and no `turn_time` means no clock."""
    game_type = find_game(slug)
    components = house_components(game_type)
    rules = configure(game_type, len(players), options, components=components)
    for player in filter(None, players):
        if players.count(player) > 1:
            raise SetupError(f"{player.email} cannot have two seats in one game.")

    seed = new_seed(seed_text)
    match, entries = Match.start(rules, seed)
    digest = hashlib.sha256(components.encode()).hexdigest()
    component_set, _ = ComponentSet.objects.get_or_create(
        rules=rules.slug, digest=digest, defaults={"data": components}
    )
    game = Game.objects.create(
        rules=rules.slug,
        rules_version=rules.version,
        options=rules.options,
        components=component_set,
        seed=seed,
        turn_time=turn_time,
        host=next(filter(None, players), None),
    )
    seated = Chance(seed).shuffled("seats", players)
    seats = [
        Seat.objects.create(game=game, index=index, player=player, name=name)
        for index, (player, name) in enumerate(zip(seated, _table_names(seated), strict=True))
    ]
    Move.objects.create(game=game, number=0, entries=msgspec.to_builtins(entries))
    store_position(game, match)
    for seat in seats:
        if match.turn_of(seat.index) is None:
            notices.tell(seat, notices.Occasion.WELCOME)
    return game


def _table_names(players: Sequence[Player | None]) -> list[str]:
    """No two alike, as the log knows players only by name."""
    computers = iter(_COMPUTER_NAMES)
    names: list[str] = []
    for player in players:
        name = wanted = player.name if player else f"{next(computers)} (bot)"
        number = 1
        while name.casefold() in map(str.casefold, names):
            number += 1
            name = f"{wanted} {number}"
        names.append(name)
    return names
