"""Reading a submission's text as orders, and playing them on the match. Nothing is stored here."""

from collections.abc import Collection, Sequence

from msgspec import structs

from pbem.engine.contract.vocabulary import split_words
from pbem.engine.language.message import Message, Refusal, Refused
from pbem.engine.language.message_reader import read_message
from pbem.engine.play.match import Match
from pbem.engine.play.submitting import Outcome, OutOfTurn, submit
from pbem.engine.reader.understanding import explained, plain_order_in_signature
from pbem.tables.models import Game, Seat, Submission
from pbem.tables.moves.report import NO_ORDER
from pbem.tables.pipeline import conversation, taking_back
from pbem.tables.pipeline.offers import Rehearsal

_IN_SIGNATURE = (
    "This looks like an order, but it stands in your signature, or runs on from talk that has no full stop. "
    "Send it again at the top of a reply."
)


def read(rehearsal: Rehearsal) -> Message:
    """Raises Refused if the text holds no orders, or one that cannot be read, and Declined if it only says no."""
    match, submission, names, seat = rehearsal.match, rehearsal.submission, rehearsal.names, rehearsal.submission.seat
    if submission.source == Submission.Source.COMPUTER and not submission.for_view:  # it has not thought beforehand
        submission.text = match.rules.suggest(match.view(seat.index))
    message = conversation.read_answer(rehearsal) or rehearsal.read(submission.text)
    if submission.cut_text:
        message.ignored += _check_signature(match, seat.index, submission.cut_text, names)
    if message.is_empty:
        no_orders = structs.replace(_no_orders(message, submission.text, match.rules.job_titles), talk=message.talk)
        raise conversation.answer_to_nothing(rehearsal) or Refused(no_orders)
    taking_back.check_stands_alone(message)
    conversation.ask_first_if_wanted(rehearsal, message)
    return message


def play(game: Game, match: Match, submission: Submission, message: Message) -> Outcome:
    """Raises Refused, and then leaves the match as it was."""
    seat = submission.seat
    if game.paused_for == Game.Pause.ADMIN and (message.now or message.undos or message.resigns or message.queued):
        raise Refused(Refusal("An admin has paused this game, so it takes no moves for now."))
    has_begun = (message.queued is not None or message.undos > 0) and _has_begun_open_turn(seat)
    try:
        return submit(match, seat.index, message, for_open_turn=submission.is_for_open_turn, has_begun=has_begun)
    except Refused as refused:
        fuller = explained(refused, match, seat.index, submission.text, names=game.names(), sender=submission.signer)
        raise fuller from None


def state_after(refused: Refused) -> Submission.State:
    return Submission.State.STALE if isinstance(refused, OutOfTurn) else Submission.State.REFUSED


def _has_begun_open_turn(seat: Seat) -> bool:
    turn = seat.open_turn()
    return turn is not None and seat.moves.filter(number__gt=turn.opening_move, event__event="played").exists()


def _check_signature(match: Match, seat: int, cut_text: str, names: Sequence[str]) -> list[str]:
    """Look for orders in what was cut off as a signature, so that none is passed over in silence.

    A move there refuses the whole mail. Talk, and lines that only resemble a move, are returned for the answer to
    list. They refuse nothing, because a real signature with such a line would stop every mail from its owner.
    """
    view, doubtful = match.view(seat), []
    if line := plain_order_in_signature(match, seat, cut_text, names=names):
        raise Refused(Refusal(_IN_SIGNATURE, line))
    for line in cut_text.splitlines():
        try:
            message = read_message(match.rules, view, line)
        except Refused:
            doubtful.append(line)
            continue
        if message.now:
            raise Refused(Refusal(_IN_SIGNATURE, line))
        if not message.is_empty:
            doubtful.append(line)
    return doubtful


def _no_orders(message: Message, typed: str, job_titles: Collection[str]) -> Refusal:
    for line in message.ignored:
        if " ".join(split_words(line.rstrip(".!"))) in job_titles:
            return Refusal("This could be part of your signature. To play it, put it on the first line.", line)
    if lines := message.ignored or typed.strip().splitlines():
        return Refusal(NO_ORDER, lines[0])
    return Refusal("I found no orders. In a reply, type them at the very top, above the quoted mail.")
