"""The letters about a game, written from the seat's view when their time comes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.db.models import QuerySet

from pbem.engine.contract.registry import find_game
from pbem.engine.contract.rules import ReadyMove
from pbem.engine.render.png import to_png
from pbem.outbox.addresses import link, mailto
from pbem.outbox.composers import Draft, composer
from pbem.outbox.models import Letter
from pbem.players.models import Player
from pbem.prepared import prepared
from pbem.tables.clocks import turn_clock
from pbem.tables.mail import lessons, news
from pbem.tables.mail.answers import Answer, answer_to
from pbem.tables.mail.halted_letters import is_halted, plain_letter
from pbem.tables.mail.headings import answer_heading, notice_heading, with_reply_number
from pbem.tables.mail.letter_parts import NO_EXTRAS, Brief, Extras, Sight, brief_for, extras_for, recap, whole_table
from pbem.tables.mail.news_lines import NO_NEWS, News
from pbem.tables.mail.questions import rule_requests
from pbem.tables.mail.rulebook import rulebook
from pbem.tables.models import Remark, Seat, Submission
from pbem.tables.moves.matches import lock_game, record_of
from pbem.tables.moves.notices import Occasion
from pbem.tables.seats.position import Position, look
from pbem.tables.seats.undelivered_turns import ANNOUNCING_KINDS

_MOVES_AFTER_A_REFUSAL = 2


@dataclass(frozen=True)
class _Contents:
    """Which parts a letter has. Most have just one or two."""

    answer: Answer | None = None
    news: News = NO_NEWS
    brief: Brief | None = None
    extras: Extras = NO_EXTRAS
    extras_come_last: bool = False
    """A new turn matters more than the rules or the log."""
    final_table: Sight | None = None
    suggested: Sequence[ReadyMove] = ()
    """What would work, in a refusal that has no board."""

    @property
    def pictured(self) -> list[Sight]:
        asked_for = [*self.extras.sights, *self.extras.review_sights]
        sights = [*asked_for, self.brief.sight if self.brief else None, self.final_table]
        return [sight for sight in sights if sight and sight.picture]


@composer("tables.seat")
def _letter_to_seat(letter: Letter) -> Draft | None:
    [seat] = _seat_to_write_to(letter.details["seat"])
    if is_halted(letter, seat.game_id, seat.game.fault):
        return plain_letter(letter, seat)
    _as_when_first_written(seat, letter)
    occasion = Occasion(letter.details["occasion"])
    position, _ = look(seat, seat.game)
    turn, game = position.turn, position.game
    if seat.player is None or seat.player_id != letter.details["player"]:
        return None
    if letter.details["turn"] and not (turn and turn.is_owed and turn.pk == letter.details["turn"]):
        return None
    if occasion == Occasion.WELCOME and (seat.is_briefed or position.is_owed or position.result):
        return None  # the turn mail welcomes

    submission = with_reply_number(letter.details["submission"]) if letter.details["submission"] else None
    if submission and occasion == Occasion.ANSWER:
        answer = answer_to(submission, position)
        heading, contents = answer_heading(position, submission, answer), _answer_contents(position, submission, answer)
    else:
        heading, contents = notice_heading(position, letter), _notice_contents(position, occasion, submission)
    letter.details["lessons"] = [lesson.key for lesson in contents.brief.lessons] if contents.brief else []
    headers = {"X-PBEM-Game": str(game.pk)}
    if turn:
        headers["X-PBEM-Turn"] = turn.public_id
    chat = news.unheard_chat(seat)
    context = _context(position, contents) | {
        "headline": heading.headline,
        "announcement": position.named(letter.details.get("text", "")),
        "chat": chat,
    }
    return Draft(
        to=seat.player.email,
        kind=heading.kind,
        subject=f"{game}: {heading.subject}",
        template="table",
        context=context,
        sender_name=str(game),
        reply_token=position.reply_token,
        headers=headers,
        styles=[f"games/{game.rules}/style.css"],
        pictures=[to_png(sight.picture) for sight in contents.pictured if sight.picture],
        is_requested=contents.answer is not None,
        reader=seat.player,
        on_sent=partial(mark_told, position, chat, contents.brief, starts_clock=heading.kind in ANNOUNCING_KINDS),
    )


@prepared
def _seat_to_write_to(seat_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(pk=seat_id).select_related("game__components", "player", "opening")
    return news.with_signs_of_news(seats).defer("opening__latest")


def _as_when_first_written(seat: Seat, letter: Letter) -> None:
    """A letter that bounced and goes again must repeat its briefing, lessons and talk. Sending stores the details."""
    if taught := letter.details.get("lessons"):
        lessons.teach_again(seat, taught)
    seat.is_briefed = letter.details.setdefault("was_briefed", seat.is_briefed)
    heard_then = letter.details.setdefault("last_remark_heard", seat.last_remark_heard)
    if heard_then != seat.last_remark_heard:
        seat.last_remark_heard, seat.may_have_new_talk = heard_then, True


def _notice_contents(position: Position, occasion: Occasion, cause: Submission | None) -> _Contents:
    if occasion == Occasion.RESULT:
        return _Contents(news=recap(position, news.unheard_log(position)), final_table=whole_table(position))
    if occasion == Occasion.ANNOUNCEMENT:
        return _Contents()
    if position.is_owed or occasion in (Occasion.WELCOME, Occasion.NEW_START):
        return _Contents(brief=brief_for(position, with_news=True))
    log = [entry for move in cause.moves.all() for entry in move.log()] if cause else []
    return _Contents(news=recap(position, [entry for entry in log if entry.is_for(position.seat.index)]))


def _answer_contents(position: Position, submission: Submission, answer: Answer) -> _Contents:
    """An answer has the board only if its reader must act on it, or asked for it."""
    requests = answer.report.requests
    is_same_turn = position.turn is not None and position.turn.pk == submission.turn_id
    if answer.is_refusal and (is_same_turn or not position.is_owed):
        suggested = [] if answer.offer else position.ready_moves()[:_MOVES_AFTER_A_REFUSAL]
        return _Contents(answer, suggested=suggested)

    if "status" in requests and position.result:
        requests = [*requests, "board"]
    extras = extras_for(position, [*requests, *rule_requests(answer.report.questions)])
    if position.result or not (position.is_owed or "status" in requests):
        return _Contents(answer, recap(position, answer.aftermath), extras=extras)

    with_news = "status" in requests or not is_same_turn
    brief = brief_for(position, with_news=with_news, apart_from=submission)
    if "board" in requests:
        brief = replace(brief, sight=None)  # the whole table is in the mail already
    aftermath = NO_NEWS if with_news else recap(position, answer.aftermath)
    return _Contents(answer, aftermath, brief, extras, extras_come_last=not is_same_turn and brief.sight is not None)


def _context(position: Position, contents: _Contents) -> dict[str, Any]:
    seat, turn, game = position.seat, position.turn, position.game
    has_brief, is_result = contents.brief is not None, contents.final_table is not None
    is_refusal = contents.answer is not None and contents.answer.is_refusal  # perhaps as the link was used first
    return {
        "position": position,
        "contents": contents,
        "pictured": contents.pictured,
        "is_first": has_brief and not seat.is_briefed,
        "due_at": position.due_at() if position.is_owed else None,
        "seeds": record_of(game.pk).seeds if is_result else [],
        "notes": news.notes(seat) if has_brief and turn else [],
        "through_link": news.played_through_link(position) if has_brief or is_result or is_refusal else [],
        "unreachable": news.unreachable_players(position) if has_brief else [],
        "other_games": news.other_waiting_games(seat),
        "record_link": link("record", seat.link_token),
        "seat_link": link("seat", seat.link_token),
        "mailto": partial(mailto, position.reply_token, f"{game}: {turn.title if turn else 'orders'}"),
    }


def mark_told(position: Position, chat: list[Remark], brief: Brief | None, *, starts_clock: bool) -> None:
    """The seat has been sent this position and chat."""
    seat = position.seat
    if starts_clock and position.turn and position.turn.awaits_mail:
        game = lock_game(seat.game_id)
        if (turn := seat.open_turn()) and turn == position.turn and turn.awaits_mail:
            turn_clock.note_told(game, turn)
    if brief:
        lessons.note_taught(position, brief.lessons)
        if not seat.is_briefed:
            _if_still_theirs(seat).update(is_briefed=True)
    if chat:
        _if_still_theirs(seat).filter(last_remark_heard__lt=chat[-1].pk).update(last_remark_heard=chat[-1].pk)


def _if_still_theirs(seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.filter(pk=seat.pk, player=seat.player_id)


@composer("tables.rules")
def _letter_with_rules(letter: Letter) -> Draft:
    game = find_game(letter.details["rules"])
    reader = Player.objects.with_address(letter.details["to"])
    return Draft(
        to=letter.details["to"],
        kind="receipt",
        subject=f"The rules of {game.title}",
        template="rules",
        context={"headline": f"The rules of {game.title}", "rulebook": rulebook(game)},
        reply_token=reader.reply_token if reader else "",
        is_requested=True,
    )
