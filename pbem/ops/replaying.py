"""Replaying a game to see that today's rules still lead to its position."""

import msgspec

from pbem.engine.play.match import Match
from pbem.engine.play.record import Record, RecordError, verify
from pbem.ops.backups.file_format import one_moment
from pbem.tables.models import Game
from pbem.tables.moves.matches import read_record


def replay_record(record: Record) -> Match:
    """Raises RecordError. Changed rules may fail in any way on an old game."""
    try:
        return verify(record)
    except RecordError:
        raise
    except Exception as error:
        raise RecordError(f"The rules broke down in the replay: {type(error).__name__}: {error}") from error


def replay_stored_game(number: int) -> Match:
    """Raises RecordError."""
    try:
        with one_moment():
            record = read_record(Game.objects.select_related("components").get(pk=number))
    except msgspec.DecodeError as error:
        raise RecordError(f"What is stored of it cannot be read: {error}") from None
    return replay_record(record)
