"""The log and the replay: for a seat by its link, and for spectators of a public game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from markupsafe import Markup

from pbem.engine.contract.umpire import with_names
from pbem.engine.render.svg import to_svg
from pbem.tables.models import Game, Seat
from pbem.tables.moves.results import counted_result, notes_on_result
from pbem.tables.seats.history import history_of
from pbem.tables.seats.position import look
from pbem.tables.seats.review import review_of
from pbem.web.numbers import number_in
from pbem.web.score_chart import chart_of
from pbem.web.seat import seat_or_404
from pbem.web.seat_screen import review_svgs


@require_safe
@never_cache
def seat_history(request: HttpRequest, token: str) -> HttpResponse:
    seat = seat_or_404(token)
    return _page(request, seat.game, seat)


@require_safe
@never_cache
def watch(request: HttpRequest, number: int) -> HttpResponse:
    game = get_object_or_404(Game, pk=number)
    has_played = request.user.is_authenticated and game.tenures.filter(player=request.user).exists()
    if not (game.is_public or has_played):
        raise Http404
    return _page(request, game, None)


def _page(request: HttpRequest, game: Game, seat: Seat | None) -> HttpResponse:
    if "poll" in request.GET:
        return HttpResponse(str(game.public_moves), content_type="text/plain")
    viewer = None if seat is None else seat.index
    history = history_of(game, viewer)
    seats = list(game.seats.all())
    result, last = counted_result(history.match.result(), seats), len(history.moments) - 1
    index = min(last, chosen) if (chosen := number_in(request.GET.get("move"))) is not None else last
    if result and (eyes := number_in(request.GET.get("as"))) in range(len(history.names)):
        viewer = eyes
    board = history.board(index, viewer)
    review = review_of(look(seat)[0]) if seat and "review" in request.GET else None
    context = {
        "game": game,
        "seat": seat,
        "history": history,
        "index": index,
        "last": last,
        "viewer": viewer,
        "board": board,
        "svg": Markup(to_svg(board.picture)),
        "result": result,
        "ending": result and with_names(result.ending, history.names),
        "notes": [with_names(note, history.names) for note in notes_on_result(game, seats)],
        "chart": chart_of(history),
        "review": review,
        "review_svgs": review_svgs(review),
    }
    return render(request, "web/history.html", context)
