"""A signed-in player's games, open tables, and starting a game."""

from datetime import UTC, datetime
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from pbem.engine.registry import SetupError, installed_games
from pbem.engine.rules import AnyRules
from pbem.inbox.requests import practice_size
from pbem.lobby import gathering, invitations
from pbem.lobby.letters import progress_of, terms_of
from pbem.lobby.models import Invitation, LobbyError, Table
from pbem.players.models import Player
from pbem.players.people import read_person
from pbem.tables import clocks, substitutes
from pbem.tables.component_sets import named_set
from pbem.tables.models import ComponentSet, Game, Seat, Turn
from pbem.tables.pace import NO_CLOCK, read_pace
from pbem.web.numbers import number_in
from pbem.web.pages import game_or_404, welcome
from pbem.web.signing_in import signed_in

_MOST_LISTED = 30
_NEVER = datetime.max.replace(tzinfo=UTC)
_PACES = ("1d", "2d", "3d", "7d", "3d+12h", "7d+1d", "no clock")


def waiting_turns(player: Player) -> list[tuple[Seat, datetime | None]]:
    """With their deadlines, most urgent first."""
    turns = Turn.objects.filter(seat__player=player, closed_at=None, is_owed=True).select_related("seat__game")
    due = [(turn.seat, clocks.due_at(turn.seat.game, turn)) for turn in turns]
    return [(seat, at and at.astimezone(player.zone)) for seat, at in sorted(due, key=lambda pair: pair[1] or _NEVER)]


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return welcome(request)
    player = signed_in(request)
    waiting, gathering_tables = waiting_turns(player), Table.objects.filter(state=Table.State.GATHERING)
    seats = player.seats.exclude(pk__in=[seat.pk for seat, _ in waiting]).select_related("game").order_by("-game")
    mine = gathering_tables.filter(Q(host=player) | Q(guests=player)).distinct()
    invited = Invitation.objects.filter(address__in=player.addresses.values("email"), state=Invitation.State.SENT)
    context = {
        "waiting": waiting,
        "running": seats.exclude(game__status=Game.Status.FINISHED),
        "finished": seats.filter(game__status=Game.Status.FINISHED)[:_MOST_LISTED],
        "my_tables": mine,
        "invitations": invited.select_related("table__host"),
        "open_tables": gathering_tables.filter(open_seats__gt=0).exclude(pk__in=mine)[:_MOST_LISTED],
        "vacant_games": {seat.game for seat in substitutes.vacant_seats().select_related("game")[:_MOST_LISTED]},
        "public_games": Game.objects.filter(is_public=True).order_by("-pk")[:10],
        "games": installed_games(),
        "terms_of": terms_of,
        "progress_of": progress_of,
    }
    return render(request, "web/my_games.html", context)


@login_required
@require_POST
def act_on_table(request: HttpRequest) -> HttpResponse:
    player, (act, _, written) = signed_in(request), request.POST.get("act", "").partition(" ")
    number = number_in(written) or 0
    try:
        with transaction.atomic():
            match act:
                case "join":
                    return _after_gathering(request, gathering.join(player, number))
                case "fill":
                    free = (table := gathering.lock_table(number)).size - table.seats_taken()
                    return _after_gathering(
                        request, gathering.fill_seats(player, number, gathering.Seats(computers=free))
                    )
                case "takeover":
                    return redirect("seat", substitutes.take_over(player, number).link_token)
                case "leave":
                    messages.success(request, f"You have left {gathering.leave(player, number)}.")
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
            seats = gathering.Seats(computers=practice_size(game) - 1)
            return _after_gathering(request, gathering.open_table(signed_in(request), game.slug, seats, {}, NO_CLOCK))
    except LobbyError as error:
        messages.error(request, str(error))
        return redirect("home")


@login_required
@never_cache
def new_game(request: HttpRequest, slug: str) -> HttpResponse:
    game, problem = game_or_404(slug), ""
    if request.method == "POST":
        try:
            with transaction.atomic():
                return _after_gathering(request, _open_table(signed_in(request), game, request.POST))
        except (LobbyError, SetupError, ValueError) as error:
            problem = str(error)
    sets = ComponentSet.objects.filter(rules=game.slug).exclude(name="").values_list("name", flat=True)
    paces = {pace: read_pace(pace).describe() for pace in _PACES}
    context = {"game": game, "problem": problem, "typed": request.POST, "paces": paces, "sets": sets}
    return render(request, "web/new_game.html", context)


def _open_table(host: Player, game: type[AnyRules], form: Any) -> Table:
    people = [read_person(line)[1] for line in form.get("friends", "").replace(",", "\n").splitlines() if line.strip()]
    seats = gathering.Seats(people, number_in(form.get("computers")) or 0, number_in(form.get("open")) or 0)
    flags = [flag for flag in ("no weekends", "only remind") if flag in form.getlist("flags")]
    options = {option.key: form.get(f"option-{option.key}", option.default) for option in game.offered_options}
    components = named_set(game, form.get("components", "house"))
    pace = read_pace(" ".join([form.get("pace", ""), *flags]))
    chosen = components if components.name else None
    return gathering.open_table(
        host, game.slug, seats, options, pace, chosen, is_public="public" in form, is_rated="rated" in form
    )


def _after_gathering(request: HttpRequest, table: Table) -> HttpResponse:
    if table.game:
        return redirect("seat", table.game.seats.get(player=signed_in(request)).link_token)
    messages.success(request, progress_of(table))
    return redirect("home")
