"""The signed-in home page. It reads the player's own games and nobody else's, in a fixed number of queries."""

from datetime import UTC, datetime

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pbem.engine.registry import installed_games
from pbem.leagues.models import Entry
from pbem.lobby.letters import progress_of, terms_of
from pbem.lobby.models import Invitation, Table
from pbem.players.models import Player
from pbem.tables.counted_time import CountedTime
from pbem.tables.models import Game, Outage, Seat, Turn
from pbem.web.pages import welcome
from pbem.web.signing_in import signed_in

_MOST_LISTED = 30
_NEVER = datetime.max.replace(tzinfo=UTC)


def waiting_turns(player: Player) -> list[tuple[Turn, datetime | None]]:
    """Most urgent first, with the deadlines that `clocks.due_at` would give one at a time."""
    owed = Turn.objects.filter(seat__player=player, closed_at=None, is_owed=True)
    owed = owed.exclude(seat__game__paused_for=Game.Pause.ADMIN)  # any other pause still takes a move
    turns, now = list(owed.select_related("seat__game").defer("seat__game__snapshot")), timezone.now()
    since = min([now, *(turn.clock_from for turn in turns if turn.clock_from)])
    outages = list(Outage.objects.filter(ends__gt=since).values_list("begins", "ends"))
    absences = list(player.absences.filter(ends__gt=since).values_list("begins", "ends"))

    def due_at(turn: Turn) -> datetime | None:
        if turn.time_left is None or turn.clock_from is None:
            return None
        game = turn.seat.game
        gaps = outages + absences if game.allows_vacation else outages
        counted = CountedTime(gaps, player.zone if game.clock.skips_weekends else None)
        return counted.after(now if turn.awaits_mail else turn.clock_from, turn.time_left).astimezone(player.zone)

    return sorted(((turn, due_at(turn)) for turn in turns), key=lambda pair: pair[1] or _NEVER)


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
        "open_tables": open_tables[:_MOST_LISTED],
        "entries": entries.select_related("season__league", "division"),
        "games": installed_games(),
        "terms_of": terms_of,
        "progress_of": progress_of,
    }
    return render(request, "web/my_games.html", context)


def _gathering() -> QuerySet[Table]:
    return Table.objects.filter(state=Table.State.GATHERING).select_related("host", "components").order_by("expires_at")


def _rivals(seats: list[Seat]) -> dict[int, list[str]]:
    """By game: the names in its other seats."""
    names: dict[int, list[str]] = {seat.game_id: [] for seat in seats}
    others = Seat.objects.filter(game__in=list(names)).exclude(pk__in=[seat.pk for seat in seats])
    for game, name in others.values_list("game", "name"):
        names[game].append(name)
    return names
