"""Members' records and the club's. They never show an address; `stats/finished_games.py` says who sees what."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from pbem.engine.contract.registry import installed_games
from pbem.engine.contract.wording import counted
from pbem.leagues.history import campaign_of, seasons_played
from pbem.leagues.models import day
from pbem.leagues.standings import figure
from pbem.players.directory import listed_members
from pbem.players.models import Player
from pbem.stats.club_records import GAMES_FOR_A_SHARE, ClubRecords
from pbem.stats.finished_games import Member
from pbem.stats.member_record import MemberRecord
from pbem.web.errors import message_page
from pbem.web.pages import game_or_404

_SEASONS_A_PAGE = 4  # each has its standings worked out


def _viewer(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def _show(request: HttpRequest, template: str, status: int = 200, **context: Any) -> HttpResponse:
    helpers = {"viewer": _viewer(request), "counted": counted, "day": day, "figure": figure}
    return render(request, f"records/{template}.html", helpers | context, status=status)


@require_safe
@never_cache
def player(request: HttpRequest, number: int) -> HttpResponse:
    """A visitor cannot tell a member who has played only in private from a number that is nobody's."""
    found, viewer = Player.objects.filter(pk=number).first(), _viewer(request)
    if found is None:
        return _show(request, "nobody", 404)
    record, seasons = MemberRecord(found, viewer), Paginator(seasons_played(found), _SEASONS_A_PAGE)
    if not (viewer or record.by_game or seasons.count):
        return _show(request, "nobody", 404)
    if found.is_barred:
        return message_page(request, found.name, "They are not a member at present. Their results stay in the leagues.")
    if not found.is_active:
        return message_page(request, found.name, "This account has been deleted, and has no record any more.")
    page = seasons.get_page(request.GET.get("seasons"))
    return _show(request, "player", record=record, seasons=page, campaigns=[campaign_of(entry) for entry in page])


@require_safe
@never_cache
def club(request: HttpRequest) -> HttpResponse:
    members = list(map(Member.of, listed_members())) if _viewer(request) else []
    return _show(request, "club", games=installed_games(), members=members)


@require_safe
@never_cache
def game(request: HttpRequest, slug: str) -> HttpResponse:
    shown = game_or_404(slug)
    records = ClubRecords(shown.slug, _viewer(request))
    return _show(request, "game", game=shown, records=records, games_for_a_share=GAMES_FOR_A_SHARE)


@require_safe
@cache_control(max_age=300)
def styles(request: HttpRequest) -> HttpResponse:
    return render(request, "records/style.css", content_type="text/css")
