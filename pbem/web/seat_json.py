"""The seat's link, for programs. docs/json.md describes it."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse

from pbem.tables.mail.answers import DISCARDED, answer_to
from pbem.tables.models import Seat, Submission
from pbem.tables.moves.questions import answered_submissions
from pbem.tables.moves.short_answers import short_answer
from pbem.tables.seats.position import look
from pbem.web.numbers import number_in
from pbem.web.posting import post_orders

State = Submission.State

_STATUS = {
    State.ACCEPTED: 200,
    State.UNREAD: 202,
    State.WAITING: 202,
    State.THINKING: 202,
    State.HELD: 202,
    State.STALE: 409,
    State.DISCARDED: 409,
    State.REFUSED: 422,
    State.PARKED: 500,
}


class _Post(msgspec.Struct):
    orders: str
    turn: str | int | None = None
    id: str | int | None = None


def show(seat: Seat) -> HttpResponse:
    position, _ = look(seat)
    game = position.game
    body: dict[str, Any] = {
        "game": game.pk,
        "rules": game.rules,
        "status": game.status,
        "moves": game.public_moves,
        "seat": seat.index,
        "players": position.board.names,
        "your_turn": position.is_owed,
        "turn": position.turn.public_id if position.turn else "",
        "view": {**msgspec.to_builtins(position.board.view), "view_version": position.rules.view_version},
    }
    if (hint := position.hint()) is not None:
        body["suggestion"] = hint
    if position.result:
        body["standings"] = msgspec.to_builtins(position.result.standings)
        body["result_notes"] = position.result_notes
    return JsonResponse(body)


def _question(seat: Seat, post: _Post) -> Submission | None:
    """A “yes” or a number answers the latest post, if that was for the same turn."""
    if short_answer(post.orders) is None:
        return None
    latest = answered_submissions(seat).filter(source=Submission.Source.WEB).first()
    return latest if latest and latest.turn_id == (number_in(str(post.turn)) or None) else None


def take(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        post = msgspec.json.decode(request.body, type=_Post)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return JsonResponse({"error": f'Send JSON like {{"turn": "12", "orders": "done"}}. {error}'}, status=400)
    request_id = "" if post.id is None else str(post.id)
    submission = post_orders(seat, str(post.turn), post.orders, request_id, _question(seat, post))
    status = _STATUS[State(submission.state)]
    if submission.handled_at is None:
        return JsonResponse({"message": "Your orders are stored, and wait for a worker."}, status=status)
    if submission.state == State.DISCARDED:  # the seat may be another's by now, so say nothing of its position
        refused = {"error": DISCARDED, "line": "", "did_you_mean": "", "legal": []}
        return JsonResponse({"message": "Nothing was played.", "played": [], "log": [], **refused}, status=status)

    position, _ = look(seat)
    answer = answer_to(submission, position)
    report, refusal = answer.report, answer.refusal
    body: dict[str, Any] = {
        "message": answer.headline,
        "played": [position.named(order) for order in report.played],
        "log": [e.text for e in answer.log],
    }
    told = list(report.told)
    told += [question.help for question in report.questions]
    if answer.hint:
        told.append(answer.hint)
    if "resign" in report.requests and not report.resigned:
        told.append("Resigning is final. If you mean it, send “resign confirm”.")
    lists = {"told": told, "queued": answer.queued, "ignored": report.ignored, "dropped": answer.dropped}
    lists["talk"] = report.talk_to_offer
    if report.read_as:
        body["read_as"] = [{"typed": one.typed, "orders": position.named(one.orders)} for one in report.read_as]
    body |= {key: lines for key, lines in lists.items() if lines}
    if refusal:
        body |= {
            "error": answer.problems[0].reason,
            "line": refusal.line,
            "did_you_mean": refusal.suggestion,
            "legal": refusal.legal,
            "problems": [{"line": one.line, "error": one.reason} for one in answer.problems],
            "readings": msgspec.to_builtins(answer.readings),
            "mended": answer.mended,
            "left_out": answer.offer.left_out if answer.offer else [],
        }
    if submission.state == State.STALE and post.turn is None:
        body["error"] = "A move needs “turn”, with the value that reading this link gives."
    return JsonResponse(body, status=status)
