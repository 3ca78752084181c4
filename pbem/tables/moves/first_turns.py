"""A season can open several of a player's games at once. With receipts off, their first turns share one mail."""

from datetime import timedelta

from pbem.outbox.models import Letter
from pbem.outbox.queue import queue_letter
from pbem.players.models import Player
from pbem.tables.models import Digest, Game, Turn

GATHERED_FOR = timedelta(seconds=30)  # a large season's games start over several sweeps


def is_gathered(game: Game, player: Player) -> bool:
    """Only where all seats open together. Elsewhere a player is seldom first in two games."""
    return game.is_organised and game.last_move == 0 and not player.gets_receipts and len(game.owed_turns()) > 1


def topic_of(player: Player) -> str:
    return f"first-turns:{player.pk}"


def join_waiting_letter(turn: Turn, player: Player) -> bool:
    """Put a digest in the place of the letter about their other first turns. False if there is none with room."""
    unwritten = Letter.objects.filter(topic=topic_of(player), state=Letter.State.WAITING, attempts=0)
    if (letter := unwritten.last()) is None:
        return False
    turns = [*letter.details.get("turns", [letter.details.get("turn")]), turn.pk]
    if len(turns) > Digest.MOST_GAMES or not unwritten.filter(pk=letter.pk).update(state=Letter.State.DROPPED):
        return False
    digest = Digest.objects.create(player=player)
    digest.turns.set(turns)
    joint = queue_letter(
        "tables.digest",
        topic=letter.topic,
        priority=Letter.Priority.TURN,
        delay=GATHERED_FOR,
        digest=digest.pk,
        turns=turns,
    )
    Letter.objects.filter(pk=joint.pk).update(reply_token=digest.reply_token)  # by which the clocks know to wait for it
    return True
