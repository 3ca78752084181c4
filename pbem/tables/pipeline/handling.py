"""Playing a game's submissions, each exactly once and in order of arrival. Start reading at `_handle`."""

import logging
import traceback

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from pbem.engine.language.message import Refusal, Refused
from pbem.outbox.queue import sending_afterwards
from pbem.players.people import tell_admins
from pbem.prepared import first, prepared
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Submission
from pbem.tables.moves import proposals
from pbem.tables.moves.matches import load_match, lock_game
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.report import Report, report_on
from pbem.tables.moves.storing import store_moves
from pbem.tables.moves.submissions import add_submission, close_submission
from pbem.tables.pipeline import game_orders, missed_turns, offers, senders, table_orders, thinking
from pbem.tables.pipeline.conversation import Declined
from pbem.tables.seats import halting

logger = logging.getLogger(__name__)

Source = Submission.Source
State = Submission.State

_PARKED = (
    "Something went wrong on our side, through no fault of yours. Your orders are kept but were not played, "
    "your clock is stopped, and the admins have been told. You may send other orders meanwhile."
)


def play_waiting(game_id: int) -> None:
    with sending_afterwards():
        while _play_next(game_id) and _any_unhandled(game_id):
            pass


@prepared
def _any_unhandled(game_id: int) -> QuerySet[Submission, int]:
    return Submission.objects.filter(game=game_id, handled_at=None).values_list("pk", flat=True)[:1]


@prepared
def _head_of_the_line(game_id: int) -> QuerySet[Submission]:
    line = Submission.objects.filter(game=game_id, handled_at=None).exclude(state=State.THINKING)
    return line.select_related("seat__player", "turn").order_by("arrived_at", "pk")[:1]


@transaction.atomic
def _play_next(game_id: int) -> bool:
    """Handle the first submission in line. Returns False if there is none, or if it is a mail not yet read."""
    game = lock_game(game_id)
    submission = first(_head_of_the_line(game_id))
    if submission is None or submission.state == State.UNREAD:  # whoever reads that mail wakes the game again
        return False
    submission.game = game
    facts = {"event": "submission.handled", "submission": submission.pk, "game": game_id}
    try:
        with transaction.atomic():
            _handle(game, submission)
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the orders: the sweep tries again
    except Exception:
        if halting.halt_if_broken(game_id):
            halting.set_aside(submission)
            return True
        facts["event"] = "submission.parked"
        logger.exception("Submission %s crashed game %s and is parked.", submission.pk, game_id, extra=facts)
        park(submission, traceback.format_exc())
    else:
        logger.info("Submission %s to game %s is %s.", submission.pk, game_id, submission.state, extra=facts)
    return True


def _handle(game: Game, submission: Submission) -> None:
    """A submission's whole way, from its stored text to the letters about it."""
    seat, names, began_at = submission.seat, game.names(), timezone.now()
    match = load_match(game, len(names))

    # 1. Check the sender. The seat may have changed hands, or the turn ended, while this waited in line.
    if not senders.may_still_act(game, submission):
        close_submission(submission, State.DISCARDED)
        return
    if thinking.is_out_of_date(match, submission):
        thinking.think_again(submission)
        return
    changes = senders.note_presence(game, submission)

    if submission.source == Source.DEADLINE:
        # A deadline has no orders to read. The default move is played and stored in their place.
        changes += missed_turns.miss(game, match, submission)
        state, report = State.ACCEPTED, Report()
    else:
        rehearsal = offers.Rehearsal(match, submission, names)
        try:
            with transaction.atomic():  # a refusal at any of these stages undoes them all
                # 2. Read the text as orders.
                message = game_orders.read(rehearsal)
                # 3. Play them, in memory.
                outcome = game_orders.play(game, match, submission, message)
                # If the seat has resigned, count the votes now: storing opens turns, which makes votes lapse.
                agreed = proposals.agreed_by_all(game, match) if seat.index in match.snapshot.resigned else ""
                # 4. Store the moves, then the talk and the orders about the table.
                moved = store_moves(game, match, outcome.happenings, submission)
                done = table_orders.carry_out(game, match, submission, message)
        except Declined as declined:
            state, report = State.ACCEPTED, Report(told=[str(declined)])
        except Refused as refused:
            if submission.source == Source.COMPUTER:
                raise  # a computer player's illegal move is our fault, so it is parked
            if changes:
                game.refresh_from_db()  # stage 5 must not see what was undone
            state = game_orders.state_after(refused)
            told = table_orders.after_refusal(game, match, submission, names, is_only_late=state == State.STALE)
            report = Report(refusal=refused.refusal, told=told, offer=offers.after_refusal(rehearsal, refused))
        else:
            changes += [moved, *done.changes, *proposals.enact(game, match, agreed)]
            state = State.ACCEPTED
            offer = offers.after_preview(rehearsal, message)
            report = report_on(message, outcome, done.told, offer, has_queue=seat.index in match.snapshot.queues)
    close_submission(submission, state, report, began_at=began_at)

    # 5. Decide who is told what.
    tell_players(game, *changes, handled=submission)


def refuse_unread(submission: Submission, reason: str) -> None:
    """Refuse a mail that cannot be read at all, such as one that is too large."""
    close_submission(submission, State.REFUSED, Report(refusal=Refusal(reason)))
    tell_players(submission.game, handled=submission)


def park(submission: Submission, fault: str) -> None:
    """Set aside a submission that crashed our code, so that it blocks nothing and costs its sender no time."""
    submission.fault = fault
    close_submission(submission, State.PARKED, Report(refusal=Refusal(_PARKED)))
    game = lock_game(submission.game_id)
    tell_players(game, handled=submission)
    tell_admins(
        f"{game}: orders were parked after a fault",
        f"Orders from {submission.seat} in {game} caused a fault in pbem. They are parked as submission "
        f"{submission.pk}, that seat's clock is stopped, and the game takes other orders as usual.",
        f"The admin shows the traceback. For a bug report, add the output of “pbem export {game.pk}”, "
        "which shows the game's secrets and is told to the table.",
        topic=f"fault:{game.pk}",
    )
    if turn := submission.seat.open_turn():
        turn_clock.stop(game, turn)
        if submission.source == Source.COMPUTER:  # it would only crash again, so its default move is made
            add_submission(turn.seat, turn, Source.DEADLINE)
