"""The routes under a seat's link, which is a bearer secret for that seat alone."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from pbem.engine.language.completion import completions
from pbem.engine.language.message import Refused
from pbem.inbox.requests.account import mail_sign_in_link
from pbem.outbox.delivery import note_alive
from pbem.tables.mail.answers import DISCARDED
from pbem.tables.models import Game, Seat, Submission
from pbem.tables.moves.matches import record_of
from pbem.tables.moves.open_pages import note_page_open
from pbem.tables.moves.questions import answered_submissions
from pbem.tables.seats.position import look
from pbem.text import storable
from pbem.web import drafts, seat_json
from pbem.web.confirming import ask_to_confirm, is_confirmed
from pbem.web.errors import message_page, wants_json
from pbem.web.final_acts import about_draft, about_order
from pbem.web.move_form import build_form
from pbem.web.numbers import number_in
from pbem.web.posting import post_orders
from pbem.web.seat_screen import Progress, page_version, show_seat
from pbem.web.seat_talk import is_talk, may_be_a_move, take_talk
from pbem.web.stamps import Since, Stamp, what_happened


def seat_or_404(token: str) -> Seat:
    return get_object_or_404(Seat.objects.select_related("player"), link_token=token.lower(), player__is_active=True)


@csrf_exempt  # another site's form cannot post JSON; form posts are checked below
@never_cache
@vary_on_headers("Accept")
@require_http_methods(["GET", "HEAD", "POST"])
def seat_page(request: HttpRequest, token: str) -> HttpResponse:
    seat = seat_or_404(token)
    if request.method == "POST" and "open" in request.GET:  # from the page's script
        note_page_open(seat)
        return HttpResponse(status=204)
    if request.method == "POST":
        return seat_json.take(request, seat) if wants_json(request) else _take_form(request, seat)
    if wants_json(request):
        return seat_json.show(seat)
    if "poll" in request.GET:
        return HttpResponse(page_version(seat), content_type="text/plain")
    if "complete" in request.GET:
        return _complete(request, seat)
    if "preview" in request.GET:
        return _preview(request, seat)
    submission = seat.submissions.filter(pk=number_in(request.GET.get("sent")) or 0, player=seat.player).first()
    return show_seat(request, seat, Progress.read(request.GET), sent=submission)


@csrf_protect
def _take_form(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, here = request.POST, reverse("seat", args=[seat.link_token])
    note_page_open(seat)
    if is_talk(form):
        return _take_talk(request, seat, here)
    orders = storable(form.get("orders", "").replace("\r\n", "\n"))
    if "preview" in form or _is_out_of_date(seat, form, orders):
        return show_seat(request, seat, Progress(form.get("at", ""), orders, is_typed=True))
    kept = QueryDict(form.get("progress", ""), mutable=True)  # a proposal to the table leaves the draft as it was
    if final := about_order(seat.game, order := orders.strip().lower()):
        if not is_confirmed(request):
            return ask_to_confirm(request, final, back=f"{here}?{kept.urlencode()}")
        orders = "resign confirm" if order == "resign" else order
    elif "at" in form and not is_confirmed(request) and (question_page := _ask_about_draft(request, seat, orders)):
        return question_page

    # With the text in the id, going back to correct a refused order is not taken for a double click.
    form_id = f"{form['id']}\n{orders}" if form.get("id") else ""
    still_waiting = seat.submissions.filter(handled_at=None, source=Submission.Source.WEB, text=orders).first()
    question = answered_submissions(seat).filter(pk=number_in(form.get("question")) or 0).first()
    submission = still_waiting or post_orders(seat, form.get("turn", ""), orders, form_id, question)
    if submission.state == Submission.State.DISCARDED:  # the seat's link may be dead by now
        return message_page(request, "Nothing was played", DISCARDED, 409)
    kept["sent"] = str(submission.pk)
    return redirect(f"{here}?{kept.urlencode()}")


def _ask_about_draft(request: HttpRequest, seat: Seat, orders: str) -> HttpResponse | None:
    turn = seat.open_turn()
    if not (turn and turn.is_sealed):
        return None
    form = build_form(*look(seat), orders, stamp=request.POST["at"])
    final = about_draft(form)
    return ask_to_confirm(request, final, back=request.path + form.address(orders)) if final else None


def _is_out_of_date(seat: Seat, form: QueryDict, orders: str) -> bool:
    since = what_happened(seat, Stamp.read(form.get("at", "")), Stamp.of(seat))
    if since == Since.TURN_CAME:
        return drafts.for_this_turn(orders).strip() != orders.strip()
    return since != Since.NOTHING


def _take_talk(request: HttpRequest, seat: Seat, here: str) -> HttpResponse:
    """The move that was being made goes on where it was."""
    query = QueryDict(request.POST.get("progress", ""))
    if may_be_a_move(seat, request.POST):
        return show_seat(request, seat, Progress.read(query), asks_about_talk=True)
    try:
        take_talk(seat, request.POST)
    except Refused as refused:
        return show_seat(request, seat, Progress.read(query), talk_problem=refused.refusal.reason)
    return redirect(f"{here}?{query.urlencode()}#talk")


def _complete(request: HttpRequest, seat: Seat) -> HttpResponse:
    position, match = look(seat)
    form = build_form(position, match, storable(request.GET.get("draft", "")))
    found = completions(position.rules, form.board.view, request.GET["complete"][:200]) if form.buttons else []
    return JsonResponse({"completions": [position.named(text) for text in found]})


def _preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Only the preview, of what is being typed."""
    form = build_form(*look(seat), storable(request.GET["preview"]))
    return render(request, "web/preview.html", {"form": form, "is_typing": True})


@require_POST
@transaction.atomic
def turn_mail_on(request: HttpRequest, token: str) -> HttpResponse:
    """After a bounce. Mail that its reader stopped is turned on by that reader, not by whoever has this link."""
    seat = seat_or_404(token)
    assert seat.player is not None
    note_alive(seat.player.email)
    return redirect("seat", seat.link_token)


@require_POST
@transaction.atomic
def mail_settings_link(request: HttpRequest, token: str) -> HttpResponse:
    """A seat's link opens no account, so the way in goes to the player's own address."""
    player = seat_or_404(token).player
    assert player is not None
    mail_sign_in_link(player.email, "settings", request.build_absolute_uri("/"))
    return message_page(request, "Look in your mail", "We have sent you a link to your settings.")


@require_safe
@never_cache
def record(request: HttpRequest, token: str) -> HttpResponse:
    game = seat_or_404(token).game
    if game.status != Game.Status.FINISHED:
        raise Http404
    disposition = {"Content-Disposition": f'attachment; filename="game-{game.pk}.json"'}
    return HttpResponse(record_of(game.pk).encode(), content_type="application/json", headers=disposition)
