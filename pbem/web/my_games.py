"""The signed-in home page. It reads the player's own games and nobody else's, in a fixed number of queries."""

from datetime import UTC, datetime

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pbem.engine.contract.registry import installed_games
from pbem.leagues.models import Entry
from pbem.lobby.letters import terms_of
from pbem.lobby.models import Invitation, Table
from pbem.players.blocking import kept_apart_from
from pbem.players.models import Player
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Seat, Turn
from pbem.tables.titles import installed_slugs
from pbem.web.pages import welcome
from pbem.web.signing_in import signed_in

_MOST_LISTED = 30
_NEVER = datetime.max.replace(tzinfo=UTC)


def waiting_turns(player: Player) -> list[tuple[Turn, datetime | None]]:
    """Most urgent first, each with its deadline."""
    owed = Turn.objects.filter(seat__player=player, closed_at=None, is_owed=True, seat__game__fault="")
    owed = owed.exclude(seat__game__paused_for=Game.Pause.ADMIN)  # any other pause still takes a move
    turns = list(owed.select_related("seat__game").defer("seat__game__snapshot"))
    deadlines = [due and due.astimezone(player.zone) for due in turn_clock.all_due_at(player, turns)]
    return sorted(zip(turns, deadlines, strict=True), key=lambda pair: pair[1] or _NEVER)


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return welcome(request)
    player = signed_in(request)
    waiting = waiting_turns(player)
    seats = player.seats.select_related("game").defer("game__snapshot").order_by("-game_id")
    running = list(seats.exclude(game__status=Game.Status.FINISHED))
    finished = list(seats.filter(game__status=Game.Status.FINISHED)[:_MOST_LISTED])
    owing = {turn.seat_id for turn, _ in waiting}
    my_tables = list(
        _gathering().filter(Q(host=player) | Q(pk__in=player.joined_tables.values("pk"))).prefetch_related("guests")
    )
    invited = Invitation.objects.filter(address__in=player.addresses.values("email"), state=Invitation.State.SENT)
    open_tables = _gathering().filter(open_seats__gt=0).exclude(pk__in=[table.pk for table in my_tables])
    entries = player.entries.filter(
        state__in=[Entry.State.INVITED, Entry.State.CONFIRMED, Entry.State.WAITING], season__closed_at=None
    )
    context = {
        "waiting": waiting,
        "running": [seat for seat in running if seat.pk not in owing],
        "finished": finished,
        "rivals": _rivals([*(turn.seat for turn, _ in waiting), *running, *finished]),
        "my_tables": my_tables,
        "invitations": invited.select_related("table__host", "table__components"),
        "open_tables": open_tables.exclude(host__in=kept_apart_from(player))[:_MOST_LISTED],
        "entries": entries.select_related("season__league", "division"),
        "games": installed_games(),
        "terms_of": terms_of,
    }
    return render(request, "web/my_games.html", context)


def _gathering() -> QuerySet[Table]:
    tables = Table.objects.filter(state=Table.State.GATHERING, rules__in=installed_slugs())
    return tables.select_related("host", "components").order_by("expires_at")


def _rivals(seats: list[Seat]) -> dict[int, list[str]]:
    """By game: the names in its other seats."""
    names: dict[int, list[str]] = {seat.game_id: [] for seat in seats}
    others = Seat.objects.filter(game__in=list(names)).exclude(pk__in=[seat.pk for seat in seats])
    for game, name in others.values_list("game", "name"):
        names[game].append(name)
    return names
