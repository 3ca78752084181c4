"""Which letters a game queues. `letters.py` writes them."""

from datetime import timedelta
from enum import StrEnum

from pbem.outbox.queue import count_recent, is_unwritten, queue_letter
from pbem.players.people import tell_admins
from pbem.tables.models import Seat, Submission, Turn

MOST_REFUSALS_AN_HOUR = 30  # past this a player's program is probably answering ours


class Occasion(StrEnum):
    """Waiting letters hold these values."""

    WELCOME = "welcome"
    TURN = "turn"
    REMINDER = "reminder"
    ANSWER = "answer"
    QUEUE_PLAYED = "queue-played"
    NEWS = "news"
    MISSED = "missed"
    RESULT = "result"


def tell(
    seat: Seat,
    occasion: Occasion,
    *,
    turn: Turn | None = None,
    submission: Submission | None = None,
    topic: str = "",
    in_reply_to: str = "",
) -> None:
    if seat.player_id is not None:
        queue_letter(
            "tables.seat",
            topic=topic,
            in_reply_to=in_reply_to,
            seat=seat.pk,
            occasion=occasion,
            turn=turn and turn.pk,
            submission=submission and submission.pk,
        )


def announce_turn(turn: Turn) -> None:
    """An answer that has not been written yet becomes the turn mail, so the player gets one mail and not two."""
    if not is_unwritten(f"answer:{turn.seat_id}"):
        tell(turn.seat, Occasion.TURN, turn=turn)


def answer(submission: Submission) -> None:
    seat = submission.seat
    topic = f"answer:{seat.pk}"
    if submission.state != Submission.State.ACCEPTED:
        topic = f"refusal:{seat.player_id}"
        if count_recent(topic, timedelta(hours=1)) >= MOST_REFUSALS_AN_HOUR:
            return
    tell(seat, Occasion.ANSWER, submission=submission, topic=topic, in_reply_to=submission.message_id)


def alert_admins(submission: Submission) -> None:
    game = submission.game
    tell_admins(
        f"{game}: orders were parked after a fault",
        f"Orders from {submission.seat} in {game} caused a fault in pbem. They are parked as submission "
        f"{submission.pk}, that seat's clock is stopped, and the game takes other orders as usual.",
        f"The admin shows the traceback. For a bug report, add the output of “pbem export {game.pk}”, "
        "which shows the game's secrets.",
        topic=f"fault:{game.pk}",
    )
