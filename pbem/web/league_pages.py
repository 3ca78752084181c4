"""The leagues' public pages. They never show an address."""

from collections import Counter
from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from pbem.engine.contract.registry import installed_games
from pbem.leagues import entries, exports, ladder, rulings
from pbem.leagues.audit_trail import audit_trail
from pbem.leagues.bracket import bracket_of
from pbem.leagues.models import Entry, League, LeagueError, Rating, Season, day, without_addresses
from pbem.leagues.promotion import movements, overtaken_by_a_ruling
from pbem.leagues.ratings import latest_ratings
from pbem.leagues.results import DivisionTable, table_of, tables_of
from pbem.leagues.rungs import Ladder
from pbem.leagues.standings import figure
from pbem.players.admission import admits_without_a_host
from pbem.players.models import LONGEST_NAME, Player
from pbem.players.people import is_address
from pbem.text import one_line
from pbem.web.bracket_drawing import BracketDrawing
from pbem.web.confirming import ask_to_confirm, is_confirmed
from pbem.web.errors import message_page
from pbem.web.final_acts import about_withdrawing
from pbem.web.pages import game_or_404

_WIDEST_CROSS_TABLE = 40
_MOST_RATINGS = 200


class SignUpForm(forms.Form):
    name = forms.CharField(
        max_length=LONGEST_NAME, error_messages={"required": "Give the name that others are to see."}
    )
    address = forms.CharField(max_length=254, error_messages={"required": "Give your mail address."})

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"].lower()
        if not is_address(address):
            raise forms.ValidationError(f"“{address}” is not a mail address.")
        return address


def _show(request: HttpRequest, template: str, status: int = 200, **context: Any) -> HttpResponse:
    helpers = {"day": day, "figure": figure, "public": lambda text: without_addresses(str(text))}
    return render(request, f"leagues/{template}.html", helpers | context, status=status)


def _season_or_404(slug: str, number: int) -> Season:
    return get_object_or_404(
        Season.objects.select_related("league"), league__in=League.objects.known_as(slug), number=number
    )


@require_safe
def leagues(request: HttpRequest) -> HttpResponse:
    games = [game for game in installed_games() if Rating.objects.filter(rules=game.slug).exists()]
    return _show(request, "leagues", seasons=[league.latest_season() for league in League.objects.all()], games=games)


@require_safe
def league(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(League.objects.known_as(slug))
    return redirect("season", found.slug, found.latest_season().number)


def season(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    shown = _season_or_404(slug, number)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            entries.apply(shown.league, form.cleaned_data["address"], one_line(form.cleaned_data["name"], LONGEST_NAME))
        except LeagueError as error:
            form.add_error(None, str(error))
        else:
            written = "We have written" if admits_without_a_host() else "If you are a member, we have written"
            return message_page(request, "Check your mail", f"{written} to you. Confirm there, and you are in.")
    tables = tables_of(shown)
    has_results = {table.division for table in tables if any(fixture.is_over for fixture in table.fixtures)}
    return _show(
        request,
        "season",
        422 if form.errors else 200,
        season=shown,
        last_season=shown.league.seasons.aggregate(last=Max("number"))["last"],
        tables=tables,
        brackets={table.division: BracketDrawing(rounds) for table in tables if (rounds := bracket_of(table))},
        moves={
            move.entry.pk: move for move in movements(tables) if shown.closed_at or move.entry.division in has_results
        },
        ladders={table.division: Ladder(table) for table in tables if table.terms.is_ladder},
        other_cups=_cups_being_played(shown),
        overtaken=overtaken_by_a_ruling(tables),
        reader=request.user.pk,
        is_on_the_ladder=shown.is_open_ladder and any(e.player_id == request.user.pk for t in tables for e in t.order),
        entrants=shown.entries.filter(state=Entry.State.CONFIRMED).select_related("player"),
        trail=audit_trail(shown, tables, is_public=True),
        form=form,
        own_address=settings.PBEM_ADDRESS,
    )


def _cups_being_played(shown: Season) -> list[Season]:
    """Only a standing cup has several seasons at once."""
    if not shown.league.starts_when_full:
        return []
    return list(shown.league.seasons.filter(state=Season.State.RUNNING).exclude(pk=shown.pk))


@require_safe
def division(request: HttpRequest, slug: str, number: int, level: int) -> HttpResponse:
    """`level` is the division's number, which is its level unless some are parallel."""
    shown = _season_or_404(slug, number)
    if shown.started_at is None:
        raise Http404
    table = DivisionTable(get_object_or_404(shown.divisions, number=level), shown.terms)
    return _show(request, "division", season=shown, table=table, widest=_WIDEST_CROSS_TABLE)


@require_safe
def spreadsheet(request: HttpRequest, slug: str, number: int, what: str) -> HttpResponse:
    shown = _season_or_404(slug, number)
    write = exports.standings_csv if what == "standings" else exports.results_csv
    return exports.download(shown, what, write(shown))


@require_safe
def ratings(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    latest, played = (
        latest_ratings(game.slug),
        Counter(Rating.objects.filter(rules=game.slug).values_list("player", flat=True)),
    )
    players = Player.objects.filter(is_active=True).in_bulk(latest)
    best = sorted(players, key=lambda key: -latest[key].shown)[:_MOST_RATINGS]
    return _show(request, "ratings", game=game, rows=[(players[key], latest[key], played[key]) for key in best])


@never_cache
def entry(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(Entry, token=token)
    if request.method != "POST":
        rungs = Ladder(table_of(found)) if ladder.is_on_a_ladder(found) else None
        standing = entries.standing_of(found)
        return _show(request, "entry", entry=found, season=found.season, standing=standing, ladder=rungs)
    if "decline" in request.POST and not is_confirmed(request) and (final := about_withdrawing(found)):
        return ask_to_confirm(request, final, back=request.path)
    try:
        if "challenge" in request.POST:
            return message_page(
                request, "Your challenge is on", ladder.challenge(found, request.POST["challenge"][:100])
            )
        return message_page(request, "Thank you", rulings.answer(found, is_taking_part="decline" not in request.POST))
    except LeagueError as error:
        return message_page(request, "Nothing was done", str(error), 409)


@require_safe
@cache_control(max_age=300)
def styles(request: HttpRequest) -> HttpResponse:
    return render(request, "leagues/style.css", content_type="text/css")
