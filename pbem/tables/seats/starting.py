"""Starting a game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec
from django.db import transaction

from pbem.engine.contract.chance import Chance, new_seed
from pbem.engine.contract.registry import SetupError, configure, find_game
from pbem.engine.contract.umpire import Entry
from pbem.engine.play.computer.levels import Level
from pbem.engine.play.match import Match
from pbem.players.models import Player
from pbem.players.names import COMPUTER_NAMES
from pbem.tables.clocks.pace import DEFAULT_PACE, Pace
from pbem.tables.component_sets import house_set
from pbem.tables.models import ComponentSet, Game, Move, Ruling, Seat, Tenure
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.storing import store_position

_CHOSEN_SEED = "The seed was chosen rather than random, so whoever started this game can know every draw."


@transaction.atomic
def start_game(
    slug: str,
    players: Sequence[Player | Level],
    *,
    options: Mapping[str, str] | None = None,
    pace: Pace = DEFAULT_PACE,
    components: ComponentSet | None = None,
    seed_text: str | None = None,
    keep_seat_order: bool = False,
    allows_hints: bool = True,
    allows_vacation: bool = True,
    is_organised: bool = False,
    is_public: bool = False,
    host: Player | None = None,
) -> Game:
    """Raises SetupError. A level stands for a computer player. With no `host`, the first person hosts."""
    game_type = find_game(slug)
    components = components or house_set(game_type)
    if components.rules != game_type.slug:
        raise SetupError(f"The component set {components} is not for {game_type.title}.")
    rules = configure(game_type, len(players), options, components=components.data)
    people = [player for player in players if isinstance(player, Player)]
    for player in people:
        if people.count(player) > 1:
            raise SetupError(f"{player.email} cannot have two seats in one game.")
        if player.is_barred:
            raise SetupError(f"{player} is {player.standing}, and can have no seat.")

    seed = new_seed(seed_text)
    match, entries = Match.start(rules, seed)
    game = Game.objects.create(
        rules=rules.slug,
        rules_version=rules.version,
        options=rules.options,
        components=components,
        seed=seed,
        has_chosen_seed=seed_text is not None,
        pace=str(pace),
        allows_hints=allows_hints,
        allows_vacation=allows_vacation,
        is_organised=is_organised,
        is_public=is_public,
        host=host or next(iter(people), None),
    )
    seats = _seat(game, players if keep_seat_order else Chance(seed).shuffled("seats", players))
    if game.has_chosen_seed:
        Ruling.objects.create(game=game, act="choose seed", reason=_CHOSEN_SEED, after_move=0)
        entries.append(Entry(_CHOSEN_SEED, headline=True))
    Move.objects.create(game=game, number=0, entries=msgspec.to_builtins(entries))
    tell_players(game, replace(store_position(game, match), newcomers=[seat.index for seat in seats]))
    return game


def _seat(game: Game, players: Sequence[Player | Level]) -> list[Seat]:
    computers = iter(COMPUTER_NAMES)
    seats: list[Seat] = []
    for index, player in enumerate(players):
        taken = [seat.name for seat in seats]
        if isinstance(player, Player):
            seat = game.seats.create(index=index, player=player, name=unused_name(player.name, taken))
            Tenure.objects.create(game=game, seat=seat, player=player)
        else:
            name = f"{next(computers)} ({'bot' if player == 'bot' else f'{player} bot'})"
            seat = game.seats.create(index=index, level=player, name=unused_name(name, taken))
        seats.append(seat)
    return seats


def unused_name(wanted: str, taken: Sequence[str]) -> str:
    """No two at a table are alike, as the log knows players only by name."""
    name, number = wanted, 1
    while name.casefold() in map(str.casefold, taken):
        number += 1
        name = f"{wanted} {number}"
    return name
