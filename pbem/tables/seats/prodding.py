"""The order `nudge`: a player prods whoever the game is waiting for. It changes no clock."""

from datetime import timedelta

from pbem.engine.contract.umpire import who
from pbem.engine.contract.wording import listed
from pbem.outbox.delivery import can_reach
from pbem.outbox.queue import count_recent
from pbem.tables.models import Game, Seat, Turn
from pbem.tables.moves.matches import load_match
from pbem.tables.moves.notices import Notice, Occasion, queue_notice

_DAY = timedelta(days=1)


class NudgeError(ValueError):
    pass


def nudge(game: Game, sender: Seat) -> str:
    """Call with the game locked. Returns what to tell the sender, or raises NudgeError."""
    if game.status != Game.Status.RUNNING or game.fault:
        raise NudgeError(f"{game} is not running, so nobody is holding it up.")
    if sender.index in load_match(game).snapshot.resigned:
        raise NudgeError(f"You are no longer playing in {game}.")
    owed = [turn for turn in game.owed_turns() if turn.seat.player]
    if any(turn.seat == sender for turn in owed):
        raise NudgeError(f"{game} is waiting for you.")
    if not owed:
        raise NudgeError(f"{game} is waiting for no person.")
    outcomes: dict[str, list[str]] = {}
    for turn in owed:
        outcomes.setdefault(_prod(game, turn, sender), []).append(turn.seat.name)
    if any(turn.is_anonymous for turn in owed):  # the same words whoever owes, as that is a secret
        return f"Whoever has yet to answer in {game} is nudged, at most once a day."
    return " ".join(outcome.format(listed(names)) for outcome, names in outcomes.items())


def _prod(game: Game, turn: Turn, sender: Seat) -> str:
    """Returns what came of it, with a place for the name."""
    player, topic = turn.seat.player, f"nudged:{turn.seat_id}"
    assert player is not None
    if game.allows_vacation and player.away_until():
        return "We leave {} in peace while they are away."
    if turn.awaits_mail:
        return "The turn mail is still on its way to {}."
    if count_recent(topic, _DAY):
        return "{} had a nudge less than a day ago."
    if player.blocks.filter(blocked=sender.player_id).exists() or not can_reach(player.email):
        return "We cannot nudge {}."
    text = f"{who(sender.index)} sends a friendly nudge: the game is waiting for you."
    queue_notice(Notice(turn.seat, Occasion.REMINDER, turn, text=text), topic=topic)
    return "We have nudged {}."
