"""From stored games to the engine's objects."""

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from pbem.engine.contract.registry import SetupError, configure, find_game
from pbem.engine.play.events import Event
from pbem.engine.play.match import Match
from pbem.engine.play.record import Record
from pbem.prepared import first, prepared
from pbem.tables.models import Game


class GameHalted(Exception):
    """The installed rules cannot run this game. `halting.py` says what follows from that."""


def lock_game(game_id: int) -> Game:
    if game := first(_locked(game_id)):
        return game
    raise Game.DoesNotExist(f"There is no game {game_id}.")


@prepared
def _locked(game_id: int) -> QuerySet[Game]:
    # no_key lets mail and posts be stored for the game meanwhile.
    return Game.objects.select_for_update(of=["self"], no_key=True).select_related("components").filter(pk=game_id)


def load_match(game: Game, seats: int | None = None) -> Match:
    """Raises GameHalted. Give the number of `seats` if it is known, to save a query."""
    if game.fault:
        raise GameHalted(game.fault)
    seats = seats or game.seats.count()
    try:
        return decode_match(game, seats)
    except (SetupError, msgspec.DecodeError) as error:
        raise GameHalted(str(error)) from error


def decode_match(game: Game, seats: int) -> Match:
    rules = configure(
        find_game(game.rules),
        seats,
        game.options,
        components=game.components.data,
        version=game.rules_version,
    )
    return Match.decode(rules, game.seed, game.snapshot)


def events_of(game: Game) -> list[Event]:
    return msgspec.convert(list(game.moves.filter(event__isnull=False).values_list("event", flat=True)), list[Event])


@transaction.atomic
def record_of(game_id: int) -> Record:
    return read_record(lock_game(game_id))


def read_record(game: Game) -> Record:
    """The caller makes sure that the game does not move on meanwhile."""
    return Record(
        rules=game.rules,
        rules_version=game.rules_version,
        players=game.names(),
        options=game.options,
        seed=game.seed,
        events=events_of(game),
        components=msgspec.json.decode(game.components.data),
        snapshot=msgspec.json.decode(game.snapshot),
    )
