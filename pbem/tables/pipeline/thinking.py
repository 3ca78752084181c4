"""The turns of computer players that search. They think outside the game's line and its lock, so nobody waits for them.

Their submission is `THINKING` until it has its orders. It then joins the line like any other.
"""

import logging

from django.utils import timezone

from pbem.engine.play.computer.levels import computer_orders
from pbem.engine.play.computer.search import seed_of
from pbem.engine.play.match import Match
from pbem.tables.models import Submission
from pbem.tables.moves.matches import load_match
from pbem.tables.moves.submissions import wake_game, wake_thinker

logger = logging.getLogger(__name__)

State = Submission.State


def think(submission_id: int) -> None:
    thinking = Submission.objects.filter(pk=submission_id, state=State.THINKING)
    submission = thinking.select_related("seat", "game__components").first()
    if submission is None:
        return
    seat, orders, for_view = submission.seat, "", ""
    try:
        match = load_match(submission.game)
        if match.turn_of(seat.index):
            view = match.view(seat.index)
            orders, for_view = computer_orders(match.rules, view, seat.computer_level), seed_of(view)
    except Exception:  # with no orders, the plain computer player takes this turn, or the game is found to be broken
        logger.exception("The computer player could not think in game %s.", submission.game_id)
    if thinking.update(state=State.WAITING, text=orders, for_view=for_view, arrived_at=timezone.now()):
        wake_game(submission.game_id)


def is_out_of_date(match: Match, submission: Submission) -> bool:
    """Whether its seat has seen something new, such as an offer, since these orders were thought out."""
    return bool(submission.for_view) and submission.for_view != seed_of(match.view(submission.seat.index))


def think_again(submission: Submission) -> None:
    submission.state, submission.arrived_at = State.THINKING, timezone.now()
    submission.save(update_fields=["state", "arrived_at"])
    wake_thinker(submission.pk)
