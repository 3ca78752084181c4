"""Starting a game, joining a table, and finding a game to watch."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from pbem.engine.contract.registry import SetupError
from pbem.lobby import gathering, invitations
from pbem.lobby.letters import progress_of
from pbem.lobby.models import Invitation, InvitationRefused, LobbyError, Table
from pbem.lobby.practice import start_practice
from pbem.tables.models import Game
from pbem.tables.seats import substitutes
from pbem.web.confirming import ask_to_confirm, is_confirmed
from pbem.web.final_acts import about_table_act
from pbem.web.forms import chosen_level
from pbem.web.new_game import NewGameForm
from pbem.web.numbers import number_in
from pbem.web.pages import game_or_404
from pbem.web.signing_in import signed_in

_MOST_LISTED = 30


@require_safe
@never_cache
def games(request: HttpRequest) -> HttpResponse:
    """Other people's: those that anyone may watch and, for a player, those that need a substitute."""
    found = Game.objects.defer("snapshot").order_by("-pk")
    vacant = found.none()
    if request.user.is_authenticated:
        vacant = found.filter(pk__in=substitutes.seats_open_to(signed_in(request)).values("game"))
    context = {
        "public_games": found.filter(is_public=True).prefetch_related("seats")[:_MOST_LISTED],
        "vacant_games": vacant[:_MOST_LISTED],
    }
    return render(request, "web/games.html", context)


@login_required
@require_POST
def act_on_table(request: HttpRequest) -> HttpResponse:
    player, (act, _, written) = signed_in(request), request.POST.get("act", "").partition(" ")
    number = number_in(written) or 0
    if not is_confirmed(request) and (final := about_table_act(player, act, number)):
        return ask_to_confirm(request, final, back=reverse("home"))
    try:
        with transaction.atomic():
            match act:
                case "join":
                    return _after_gathering(request, gathering.join(player, number))
                case "fill":
                    free = (table := gathering.lock_table(number)).size - table.seats_taken()
                    seats = gathering.Seats(computers=[chosen_level(request)] * free)
                    return _after_gathering(request, gathering.fill_seats(player, number, seats))
                case "takeover":
                    return redirect("seat", substitutes.take_over(player, number).link_token)
                case "leave":
                    table = gathering.leave(player, number)
                    messages.success(request, f"You have {'called off' if table.host == player else 'left'} {table}.")
                case "decline":
                    mine = Invitation.objects.filter(table=number, address__in=player.addresses.values("email"))
                    for invitation in mine.filter(state=Invitation.State.SENT):
                        messages.success(request, invitations.decline(invitation))
    except (LobbyError, substitutes.SeatError) as error:
        messages.error(request, str(error))
    return redirect("home")


@login_required
@require_POST
def practice(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    try:
        with transaction.atomic():
            return _after_gathering(request, start_practice(signed_in(request), game, chosen_level(request)))
    except LobbyError as error:
        messages.error(request, str(error))
        return redirect("home")


@login_required
@never_cache
def new_game(request: HttpRequest, slug: str) -> HttpResponse:
    form = NewGameForm(game_or_404(slug), signed_in(request), request.POST if request.method == "POST" else None)
    form.initial["members"] = request.GET.getlist("members")  # ticked on the member list
    if form.is_valid():
        try:
            with transaction.atomic():
                return _after_gathering(request, form.open_table(signed_in(request)))
        except (SetupError, ValueError) as error:
            form.add_error("friends" if isinstance(error, InvitationRefused) else None, str(error))
    return render(request, "web/new_game.html", {"game": form.game, "form": form})


def _after_gathering(request: HttpRequest, table: Table) -> HttpResponse:
    if table.game:
        return redirect("seat", table.game.seats.get(player=signed_in(request)).link_token)
    messages.success(request, progress_of(table))
    return redirect("home")
