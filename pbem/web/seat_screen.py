"""Putting the seat's page together."""

import re
import secrets
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from markupsafe import Markup

from pbem.engine.contract.umpire import Entry
from pbem.engine.contract.vocabulary import split_words
from pbem.engine.drawing import Anchor, Picture
from pbem.engine.language.message_reader import LONGEST_REMARK
from pbem.engine.play.match import Match
from pbem.engine.render.svg import to_svg
from pbem.outbox.delivery import returned_letters, unreachable
from pbem.tables.mail import lessons, news
from pbem.tables.mail.answers import Answer, answer_to, named_readings, problems_of
from pbem.tables.mail.letter_parts import extras_for, recap, view_at_previous_turn
from pbem.tables.mail.questions import rule_requests
from pbem.tables.mail.rulebook import rulebook
from pbem.tables.models import Game, Remark, Seat, Submission
from pbem.tables.seats.history import history_of
from pbem.tables.seats.position import Position, look
from pbem.tables.seats.review import Review
from pbem.text import storable
from pbem.web import drafts
from pbem.web.move_form import MoveForm, build_form
from pbem.web.my_games import waiting_turns
from pbem.web.score_chart import chart_of
from pbem.web.stamps import Since, Stamp, sent_since, what_happened
from pbem.web.touching import board_links, with_picks

_PIECE_ID = re.compile(r"[A-Za-z]+\d\w*")  # other answers, such as “new” or “1,0”, are true of every player's board
_EXPLANATIONS = {
    Since.TURN_CAME: "Your turn has come, so this draft is now for this turn. Check it before you send it.",
    Since.SENT: "You have already sent orders since you began that, so nothing more is played.",
    Since.REWOUND: "The game was rewound after you began that, so it was not sent.",
    Since.MOVED_ON: "The game moved on after you began that, so it was not sent.",
}


@dataclass(frozen=True)
class Progress:
    """How far the player has got with a move. The page's address holds it."""

    stamp: str = ""
    draft: str | None = None
    """None until the player has changed anything."""
    verb: str = ""
    answers: tuple[str, ...] = ()
    touch: str = ""
    aim: str = ""
    is_typed: bool = False

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        draft = storable(query.get("draft", "")) if "draft" in query else None
        verb, answers = query.get("verb", ""), tuple(query.getlist("a"))
        return cls(query.get("at", ""), draft, verb, answers, query.get("touch", ""), query.get("aim", ""))


def show_seat(
    request: HttpRequest,
    seat: Seat,
    progress: Progress,
    *,
    sent: Submission | None = None,
    talk_problem: str = "",
    asks_about_talk: bool = False,
) -> HttpResponse:
    # These two first: if the game moves on meanwhile, the page counts as older than it is, which is safe.
    version, stamp = page_version(seat), Stamp.of(seat)
    position, match = look(seat)
    since = what_happened(seat, Stamp.read(progress.stamp), stamp)
    answer = answer_to(sent, position) if sent and sent.handled_at else None
    form = _form_for(position, match, _brought_up_to_date(progress, since), stamp)
    is_refused = sent is not None and answer is not None and answer.is_refusal
    assert seat.player is not None
    context = {
        "position": position,
        "heading": _heading(position, answer),
        "version": version,
        "due_at": position.due_at(),
        "form": form,
        "form_id": secrets.token_urlsafe(16),
        "typed": sent.text if sent and is_refused else form.to_send,
        "is_refused": is_refused,
        "is_pending": sent is not None and answer is None,
        "problems_of": problems_of,
        "named_readings": named_readings,
        "sent": sent,
        "chart": chart_of(history_of(position.game, seat.index)) if position.result else "",
        "next_seat": next((owed.seat for owed, _ in waiting_turns(seat.player) if owed.seat != seat), None),
        "is_owner": request.user == seat.player,
        "mail_trouble": unreachable().filter(email=seat.player.email).first(),
        "returned_letter": returned_letters(seat.player.email).last(),
        "unreachable": news.unreachable_players(position),
        "rulebook": rulebook(type(position.rules), position.rules.version),
        **_set_aside(progress, since, form),
        **_answer(position, answer),
        **_board_and_news(form, progress.touch if since == Since.NOTHING else "", sent),
        **_talk(position, request.POST.get("remark", ""), talk_problem),
        "asks_about_talk": asks_about_talk,
    }
    return render(request, "web/seat.html", context)


def page_version(seat: Seat) -> str:
    """Changes when the seat's page would, and not with another seat's secret orders."""
    game, turn = Game.objects.get(pk=seat.game_id), seat.open_turn()
    chat, unhandled = news.recent_chat(seat)[-1:], seat.submissions.filter(handled_at=None).exists()
    votes = list(game.seats.values_list("vote", flat=True))
    table = f"{game.public_moves} {game.status} {votes}"
    return f"{table} {turn and (turn.pk, turn.is_owed)} {[remark.pk for remark in chat]} {unhandled}"


def _brought_up_to_date(progress: Progress, since: Since) -> Progress:
    if since == Since.NOTHING:
        return progress
    if since == Since.TURN_CAME and progress.draft:
        return Progress(draft=drafts.for_this_turn(progress.draft), is_typed=progress.is_typed)
    return Progress()


def _form_for(position: Position, match: Match, progress: Progress, stamp: Stamp) -> MoveForm:
    sealed = drafts.sealed_draft(position, match)
    draft = sealed if progress.draft is None else progress.draft
    verb, answers = progress.verb, progress.answers
    form = build_form(position, match, draft, verb, answers, stamp=str(stamp), sealed=sealed, aim=progress.aim)
    return replace(form, withdraws_script=False) if progress.is_typed else form


def _set_aside(progress: Progress, since: Since, form: MoveForm) -> dict[str, Any]:
    """An out-of-date draft is still shown, and one that was never sent can be taken up again."""
    draft = progress.draft or ""
    is_unsent = bool(draft) and since in (Since.REWOUND, Since.MOVED_ON) and form.position.can_send
    has_begun = bool(draft) or (bool(progress.verb) and since != Since.TURN_CAME)
    explanation = _EXPLANATIONS.get(since) if has_begun else None
    then = Stamp.read(progress.stamp)
    sent = sent_since(form.position.seat, then).splitlines() if then and since == Since.SENT else []
    return {
        "out_of_date": explanation,
        "already_sent": sent,
        "set_aside": [] if since == Since.TURN_CAME or draft.splitlines() == sent else draft.splitlines(),
        "stale_progress": urlencode({"at": progress.stamp, "draft": draft, "verb": progress.verb})
        if explanation
        else "",
        "take_up": form.address(draft) if is_unsent else "",
    }


def _heading(position: Position, answer: Answer | None) -> str:
    if position.game.paused_for and not position.has_resigned:
        return "Nothing was played. The game is paused." if answer and answer.is_refusal else "The game is paused."
    if answer:
        return answer.headline
    if position.result:
        return "The game is over."
    if position.has_resigned:
        return "You have resigned from this game."
    if position.is_owed:
        return f"Your turn, {position.seat.name}."
    return f"Waiting for {', '.join(position.waiting_for)}."


def _answer(position: Position, answer: Answer | None) -> dict[str, Any]:
    """The whole board and the list of orders are on the page anyway, so asking for them only unfolds them."""
    requests = [*answer.report.requests, *rule_requests(answer.report.questions)] if answer else []
    extras = extras_for(position, [request for request in requests if request != "board"])
    return {
        "answer": answer,
        "requests": requests,
        "extras": extras,
        "sights": [Markup(to_svg(sight.picture)) if sight.picture else sight.html for sight in extras.sights],
        "review_svgs": review_svgs(extras.review),
    }


def review_svgs(review: Review | None) -> list[Markup]:
    return [Markup(to_svg(finding.board.turn_picture(None))) for finding in review.findings] if review else []


def _board_and_news(form: MoveForm, touched: str, sent: Submission | None) -> dict[str, Any]:
    position = form.position
    links = board_links(form, touched)
    log = news.unheard_log(position, apart_from=sent)
    changed = [] if position.result else _named_in(position.readable(log), form.board.picture)
    is_deciding = position.is_owed and position.can_send
    return {
        "board": form.board,
        "svg": Markup(to_svg(with_picks(form), links, changed)),
        "has_lit_pieces": any(link.is_legal for link in links.values()),
        "marks_changes": bool(changed),
        "news": recap(position, log, view_at_previous_turn(position)),
        "lessons": lessons.lessons_due(position) if is_deciding else [],
        "ready_moves": position.ready_moves() if is_deciding and not (form.draft or form.is_under_way) else [],
    }


def _named_in(entries: list[Entry], picture: Picture) -> list[Anchor]:
    told = {word.rstrip(".;") for entry in entries for word in split_words(entry.text)}
    pieces = [anchor for anchor in picture.anchors if _PIECE_ID.fullmatch(anchor.answer) and not anchor.verbs]
    return [anchor for anchor in pieces if anchor.answer.lower() in told]


def _talk(position: Position, typed: str, problem: str) -> dict[str, Any]:
    seat, turn = position.seat, position.turn
    chat = news.recent_chat(seat)
    has_just_spoken = bool(chat and turn and chat[-1].seat_id == seat.pk and chat[-1].at >= turn.opened_at)
    return {
        "chat": chat,
        "has_new_chat": _is_new(chat, seat),
        "has_only_talked": has_just_spoken and position.is_owed and not position.game.paused_for,
        "notes": seat.remarks.filter(is_note=True, player=seat.player_id),
        "remark": storable(typed),
        "talk_problem": problem,
        "longest_remark": LONGEST_REMARK,
    }


def _is_new(chat: list[Remark], seat: Seat) -> bool:
    """Whether the last word is somebody else's, and was said since the seat's last move."""
    if not chat or chat[-1].seat_id == seat.pk:
        return False
    return not seat.moves.filter(at__gt=chat[-1].at).exists()
