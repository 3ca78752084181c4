"""Whether a submission's sender may still act, and what hearing from a player changes.

A mail's token and address were checked when it was read, in `inbox/replies/seat_mail.py`.
"""

from pbem.engine.contract.umpire import who
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Submission, Turn
from pbem.tables.moves import pausing
from pbem.tables.moves.changes import Change

Source = Submission.Source

_FROM_A_PERSON = (Source.MAIL, Source.WEB)


def may_still_act(game: Game, submission: Submission) -> bool:
    if submission.source in _FROM_A_PERSON:
        return submission.player_id == submission.seat.player_id
    turn = submission.turn
    if turn is None or not turn.is_owed:
        return False
    if game.paused_for == Game.Pause.ADMIN:
        return False  # resuming the game restarts the clocks and prompts the computer players again
    return submission.source == Source.COMPUTER or _is_still_overdue(game, turn)


def _is_still_overdue(game: Game, turn: Turn) -> bool:
    """A submission ahead of the deadline in line may have stopped the clock or given it more time."""
    if turn.seat.player_id is None:
        return True
    if turn.wake_at is None and turn_clock.has_run_out(game, turn):
        return True
    turn_clock.look_again(game, turn)
    return False


def note_presence(game: Game, submission: Submission) -> list[Change]:
    """Any word from a player, even a refused one, shows that they are here."""
    if submission.source not in _FROM_A_PERSON:
        return []
    seat, changes = submission.seat, []
    if seat.misses_in_a_row:
        seat.misses_in_a_row = 0
        seat.save(update_fields=["misses_in_a_row"])
    if game.paused_for == Game.Pause.ABSENCE:
        changes.append(pausing.resume(game, f"{who(seat.index)} is back, so the game goes on.", speaker=seat))
    is_unchanged = submission.is_for_open_turn and not changes  # then the turn need not be fetched again
    if turn := submission.turn if is_unchanged else seat.open_turn():
        turn.seat = seat
        turn_clock.note_told(game, turn)
    return changes
