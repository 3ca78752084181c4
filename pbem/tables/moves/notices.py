"""Who is told what. Letters to seats are decided and queued here, and `mail/letters.py` writes them later.

There are two kinds. An answer goes to whoever sent orders by mail. A notice tells a seat of a change at its table.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone

from pbem.engine.play.events import Missed
from pbem.outbox.delivery import player_is_unreachable
from pbem.outbox.models import Letter
from pbem.outbox.queue import count_recent, is_unwritten, queue_letter
from pbem.players.models import Player
from pbem.prepared import prepared
from pbem.tables.clocks import turn_clock
from pbem.tables.models import DigestReply, Game, Remark, Seat, Submission, Turn
from pbem.tables.moves import first_turns, loop_guard, nudging, open_pages, receipts
from pbem.tables.moves.changes import Change
from pbem.tables.moves.report import load_report
from pbem.tables.signals import game_finished

_MOST_TALK_MAILS_AN_HOUR = 10


class Occasion(StrEnum):
    """Why a seat is written to. Waiting letters store these values, so they must not change."""

    WELCOME = "welcome"
    TURN = "turn"
    REMINDER = "reminder"
    ANSWER = "answer"
    QUEUE_PLAYED = "queue-played"
    """No longer queued: the seat's next mail tells of it."""
    NEWS = "news"
    ANNOUNCEMENT = "announcement"
    NEW_START = "new-start"
    MISSED = "missed"
    RESULT = "result"


_PRIORITIES = {
    Occasion.ANSWER: Letter.Priority.ANSWER,
    Occasion.TURN: Letter.Priority.TURN,
    Occasion.REMINDER: Letter.Priority.TURN,
    Occasion.NEWS: Letter.Priority.TURN,  # it cannot wait for the seat's next turn
}


@dataclass(frozen=True)
class Notice:
    seat: Seat
    occasion: Occasion
    turn: Turn | None = None
    """The letter is dropped if this turn is no longer owed when it is written."""
    submission: Submission | None = None
    subject: str = ""
    text: str = ""
    is_awaited: bool = False


def tell_players(game: Game, *changes: Change, handled: Submission | None = None) -> None:
    """Queue all the letters that one act calls for. `handled` is the submission that was dealt with, if any.

    Call it in the transaction that made the changes.
    """
    if handled and handled.source == Submission.Source.MAIL:
        _answer(handled)  # first, so that it can serve as its reader's turn mail
    people = _seats_of_people(game.pk) if changes else []
    for notice in _decide(people, changes):
        is_leaving_now = _send(game, notice)
        if notice.turn and not is_leaving_now:
            turn_clock.stop_waiting_for_mail(game, notice.seat)
    if any(seat.has_channels for seat in people):
        nudging.nudge(game, changes, people)
    if any(change.has_ended for change in changes):
        game_finished.send(Game, game=game)


@prepared
def _seats_of_people(game_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(game=game_id, player__isnull=False).select_related("player")
    return seats.annotate(has_channels=nudging.has_channels(), is_unreachable=player_is_unreachable())  # type: ignore[no-redef]


def _decide(seats: Sequence[Seat], changes: Sequence[Change]) -> list[Notice]:
    decided = []
    for change in changes:
        notices = [notice for seat in seats if (notice := _notice_for(seat, change))]
        notices = [replace(notice, is_awaited=change.is_awaited) for notice in notices]
        decided += [notice for notice in notices if notice.turn]  # first, as the game waits for these
        decided += [notice for notice in notices if not notice.turn]
    return decided


def _notice_for(seat: Seat, change: Change) -> Notice | None:
    """A seat gets one notice of a change at most: the first that applies. Its log tells the rest."""
    if change.has_ended:
        return Notice(seat, Occasion.RESULT)
    turn = next((turn for turn in change.asked if turn.seat_id == seat.pk), None)
    if (news := change.announcement) and news.is_new_start:
        return Notice(seat, Occasion.TURN if turn else Occasion.NEW_START, turn, subject=news.subject, text=news.text)
    if turn:
        return Notice(seat, Occasion.TURN, turn)
    if change.overdue and change.overdue.seat_id == seat.pk:
        return Notice(seat, Occasion.REMINDER, change.overdue)
    if seat.index in change.newcomers:
        return Notice(seat, Occasion.WELCOME)
    if occasion := _personal_news(seat, change):
        return Notice(seat, occasion, submission=change.cause)
    if (announcement := change.announcement) and announcement.is_for(seat.index):
        return Notice(seat, Occasion.ANNOUNCEMENT, subject=announcement.subject, text=announcement.text)
    return None


def _personal_news(seat: Seat, change: Change) -> Occasion | None:
    """The last thing that happened to this seat and cannot wait for its next turn."""
    occasion = None
    for happening in change.happenings:
        event = happening.event
        if isinstance(event, Missed) and event.seat == seat.index:
            occasion = Occasion.MISSED
        elif any(entry.urgent and entry.only_for == seat.index for entry in happening.entries):
            occasion = Occasion.NEWS
    is_own_doing = change.cause is not None and change.cause.seat_id == seat.pk
    if is_own_doing and occasion != Occasion.MISSED:
        return None  # the answer to their orders tells them
    return occasion


def _send(game: Game, notice: Notice) -> bool:
    """Queue the notice, unless another mail will do its job. Returns whether a clock should wait for it."""
    player = notice.seat.player
    assert player is not None
    can_be_reached = not notice.seat.is_unreachable
    if notice.occasion == Occasion.TURN:
        if is_unwritten(_answer_topic(notice.seat)):
            return True  # that answer becomes the turn mail, so the player gets one mail and not two
        if not notice.is_awaited and notice.turn and _can_wait_for_digest(game, notice.turn, player):
            return False
        _queue_turn_mail(game, notice, player)
        return (notice.is_awaited or player.quiet_until() is None) and can_be_reached
    if notice.occasion == Occasion.WELCOME and game.last_move == 0 and not (notice.is_awaited or player.gets_receipts):
        return False  # their first turn mail welcomes them
    queue_notice(notice)
    return notice.occasion == Occasion.REMINDER and can_be_reached


def _queue_turn_mail(game: Game, notice: Notice, player: Player) -> None:
    assert notice.turn is not None
    if notice.is_awaited:
        queue_notice(notice)
    elif not first_turns.is_gathered(game, player):
        queue_notice(notice, delay=open_pages.wait_for_a_move(game, notice.seat))
    elif not first_turns.join_waiting_letter(notice.turn, player):
        queue_notice(notice, topic=first_turns.topic_of(player), delay=first_turns.GATHERED_FOR)


def _can_wait_for_digest(game: Game, turn: Turn, player: Player) -> bool:
    """Only if the digest leaves the player at least half of the turn's time."""
    if player.next_digest_at is None:
        return False
    due_at = turn_clock.due_at(game, turn)
    return due_at is None or due_at - player.next_digest_at >= player.next_digest_at - timezone.now()


def _answer(submission: Submission) -> None:
    seat = submission.seat
    if submission.digest_reply_id:
        if load_report(submission.report).requests:  # the board, help or rules need a mail of their own
            queue_notice(Notice(seat, Occasion.ANSWER, submission=submission))
        answer_digest_reply(submission.digest_reply_id)
    elif not receipts.is_spared(submission) and (verdict := loop_guard.for_mail(submission)).is_answered:
        answer = Notice(seat, Occasion.ANSWER, submission=submission, text=verdict.warning)
        is_accepted = submission.state == Submission.State.ACCEPTED
        topic = _answer_topic(seat) if is_accepted else _refusal_topic(seat.player_id)
        queue_notice(answer, topic=topic, in_reply_to=submission.message_id)


def answer_digest_reply(reply_id: int) -> None:
    """A reply to a digest gets one answer, from whichever game handles its part last.

    The lock makes sure that one of the games sees that it is the last.
    """
    reply = DigestReply.objects.select_for_update(no_key=True).get(pk=reply_id)
    if reply.submissions.filter(handled_at=None).exists():
        return
    if _needs_no_answer(reply):
        return
    verdict = loop_guard.for_digest_reply(reply)
    if verdict.is_answered:
        if verdict.warning:
            reply.problems.append(verdict.warning)
            reply.save()
        queue_letter(
            "tables.digest-answer", in_reply_to=reply.message_id, priority=Letter.Priority.ANSWER, reply=reply.pk
        )


def _needs_no_answer(reply: DigestReply) -> bool:
    with_orders = reply.submissions.exclude(text="").select_related("seat__player")
    return not reply.problems and bool(with_orders) and all(map(receipts.is_spared, with_orders))


def pass_on_talk(speaker: Seat, remarks: Sequence[Remark]) -> None:
    """After a game. A letter carries all the talk that its reader has not heard, so one that is waiting will do."""
    listeners = speaker.game.seats.exclude(pk=speaker.pk).exclude(player__blocks__blocked=speaker.player_id)
    for seat in listeners.filter(player__is_active=True).select_related("player"):
        topic = f"talk:{seat.pk}"
        if not any(remark.to_id in (None, seat.pk) for remark in remarks) or is_unwritten(topic):
            continue
        if count_recent(topic, timedelta(hours=1)) < _MOST_TALK_MAILS_AN_HOUR:
            queue_notice(Notice(seat, Occasion.ANNOUNCEMENT, subject="table talk"), topic=topic)


def queue_notice(notice: Notice, *, topic: str = "", in_reply_to: str = "", delay: timedelta = timedelta()) -> None:
    player = notice.seat.player
    if player is None:
        return
    queue_letter(
        "tables.seat",
        topic=topic,
        in_reply_to=in_reply_to,
        priority=_PRIORITIES.get(notice.occasion, Letter.Priority.OTHER),
        delay=delay,
        at_once=notice.is_awaited or notice.occasion == Occasion.ANSWER,
        seat=notice.seat.pk,
        player=player.pk,
        occasion=notice.occasion,
        turn=notice.turn.pk if notice.turn else None,
        submission=notice.submission.pk if notice.submission else None,
        subject=notice.subject,
        text=notice.text,
    )


def _answer_topic(seat: Seat) -> str:
    return f"answer:{seat.pk}"


def _refusal_topic(player_id: int | None) -> str:
    return f"refusal:{player_id}"
