"""The kind, subject and headline of a letter about a game."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from pbem.engine.contract.wording import capitalised, listed
from pbem.outbox.models import Letter
from pbem.prepared import prepared
from pbem.tables.mail.answers import Answer
from pbem.tables.models import Submission
from pbem.tables.moves.notices import Occasion
from pbem.tables.seats.position import Position


@dataclass(frozen=True)
class Heading:
    kind: str
    """For the header X-PBEM-Kind."""
    subject: str
    headline: str


def notice_heading(position: Position, letter: Letter) -> Heading:
    title = position.turn.title if position.turn else ""
    move = f"move {position.game.public_moves}"
    match letter.details["occasion"]:
        case Occasion.ANNOUNCEMENT | Occasion.NEW_START:
            subject = letter.details["subject"]
            return Heading("notice", f"{subject} (letter {letter.pk})", f"{position.game}: {subject}.")
        case Occasion.WELCOME:
            return Heading("welcome", "you have a seat", f"Welcome to the table, {position.seat}.")
        case Occasion.REMINDER:
            return Heading(
                "reminder", f"a reminder of your turn ({title}, letter {letter.pk})", "A reminder: it is your turn."
            )
        case Occasion.QUEUE_PLAYED:
            return Heading("notice", f"your queued turn was played ({move})", "Your queued turn was played.")
        case Occasion.NEWS:
            return Heading("notice", f"news for you ({move})", "There is news for you.")
        case Occasion.MISSED:
            return Heading("notice", f"your time ran out ({move})", "Your time ran out.")
        case Occasion.RESULT:
            verdict = _verdict(position)
            return Heading("result", verdict, capitalised(verdict) + ("." if position.game.is_cancelled else "!"))
        case _:
            about = ", ".join(filter(None, [title, letter.details.get("subject")]))
            return Heading("turn", f"your turn ({about})", f"Your turn, {position.seat}.")


def _verdict(position: Position) -> str:
    assert position.result is not None
    if not position.result.standings:
        return "the game is cancelled"
    winners = [standing.seat for standing in position.result.standings if standing.place == 1]
    winners = [seat for seat in winners if not position.seats[seat].is_forfeit]
    if len(position.board.names) == 1:
        return f"you scored {position.result.standings[0].score}"
    if not winners:
        return "nobody wins"
    if position.seat.index in winners:
        return "you win" if len(winners) == 1 else "you share the win"
    names = listed(position.board.names[seat] for seat in winners)
    return f"{names} {'wins' if len(winners) == 1 else 'share the win'}"


def with_reply_number(submission_id: int) -> Submission:
    """No two subjects may be alike, or Gmail would thread them and fold the repeated board away."""
    return _numbered(submission_id)[0]


@prepared
def _numbered(submission_id: int) -> QuerySet[Submission]:
    earlier = Q(seat__submissions__source=Submission.Source.MAIL, seat__submissions__pk__lte=submission_id)
    return Submission.objects.annotate(reply_number=Count("seat__submissions", filter=earlier)).filter(pk=submission_id)


def answer_heading(position: Position, submission: Submission, answer: Answer) -> Heading:
    reply = f"reply {submission.reply_number}"  # type: ignore[attr-defined]
    if answer.readings:
        return Heading("refusal", f"a question about your move ({reply})", answer.headline)
    if answer.is_refusal:
        return Heading("refusal", f"nothing was played ({reply})", answer.headline)
    if position.turn and position.is_owed:
        still = " is still open" if position.turn.pk == submission.turn_id else ""
        return Heading("turn", f"your turn{still} ({position.turn.title}, {reply})", answer.headline)
    if position.result and "review" in answer.report.requests:
        return Heading("receipt", f"your game, reviewed ({reply})", "Your game, reviewed.")
    return Heading("receipt", f"received ({reply})", answer.headline)
