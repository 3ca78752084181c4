"""The page on which an organiser adds entrants from a roster, after a preview of how it was read."""

import csv
from dataclasses import astuple
from io import StringIO
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse

from pbem.leagues import entries
from pbem.leagues.admin.pages import back_to, page, posted, user_of
from pbem.leagues.admin.roster_reading import RosterSourceForm, Upload
from pbem.leagues.models import LeagueError, Season
from pbem.leagues.roster import Entrant
from pbem.leagues.roster.divisions import new_divisions
from pbem.players.directory import by_name
from pbem.players.models import Player

MOST_DIVISIONS = 100
_WRONG_SEASON = "That preview is not of this season. Nothing was imported."


class RosterForm(RosterSourceForm):
    divisions = forms.IntegerField(
        min_value=1, max_value=MOST_DIVISIONS, required=False, help_text="A roster's Division column also makes them."
    )
    have_agreed = forms.BooleanField(
        label="They have agreed to play", required=False, help_text="Otherwise each is asked by mail to confirm."
    )


def import_page(request: HttpRequest, season: Season) -> HttpResponse:
    if "previewed" in request.POST:
        return _import(request, season)
    if "upload" in request.POST:
        return _read_again(request, season)
    is_host = user_of(request).is_superuser
    typed = _club_roster() if is_host and "members" in request.GET else ""
    initial = {"divisions": season.divisions.count(), "typed": typed}
    form = _roster_form(season, posted(request), request.FILES or None, **initial)
    if not form.is_valid():
        intro = "You will see what was read before anything changes."
        if season.is_open_ladder:
            intro += " They will join at the foot of the ladder."
        elif season.started_at:
            intro += " The season has begun, so they will join the waiting list."
        context = {"form": form, "button": "Preview", "intro": intro, "offers_members": is_host and not typed}
        return page(request, season, "entrants", "Add entrants", **context)
    sent = form.cleaned_data
    upload = Upload(form.data_sent(), not sent["file"], sent.get("divisions") or 0, sent["have_agreed"])
    return _preview(request, season, upload)


def _club_roster() -> str:
    """As CSV, from which the host can strike some out."""
    members, text = by_name(Player.objects.filter(is_active=True)), StringIO()
    csv.writer(text).writerows([("Name", "Address"), *((member.name, member.email) for member in members)])
    return text.getvalue()


def _roster_form(season: Season, data: Any = None, files: Any = None, **initial: object) -> RosterForm:
    form = RosterForm(data, files, initial=initial)
    if season.started_at:
        del form.fields["divisions"]
    return form


def _read_again(request: HttpRequest, season: Season) -> HttpResponse:
    try:
        upload = Upload.from_signed(request.POST["upload"], season.pk)
    except signing.BadSignature:
        return back_to(request, season, _WRONG_SEASON, messages.ERROR)
    return _preview(request, season, upload)


def _preview(request: HttpRequest, season: Season, upload: Upload) -> HttpResponse:
    roster = upload.read(request.POST)
    roster.problems += entries.why_not_import(season, roster.entrants)
    to_import = [[astuple(entrant) for entrant in roster.entrants], upload.divisions, upload.have_agreed]
    as_sent = {"typed": upload.typed, "divisions": upload.divisions or None, "have_agreed": upload.have_agreed}
    divisions = [division.name for division in season.divisions.all()]
    context = {
        **upload.how_it_was_read(roster, season.pk),
        "rows": [(entrant, entries.find_entry(season, entrant.address)) for entrant in roster.entrants],
        "have_agreed": upload.have_agreed,
        "new_divisions": [] if roster.problems or season.started_at else new_divisions(roster.entrants, divisions),
        "previewed": signing.dumps(to_import, salt=f"roster:{season.pk}", compress=True),
        "form": _roster_form(season, **as_sent),
    }
    return page(request, season, "roster", "Add entrants", **context)


def _import(request: HttpRequest, season: Season) -> HttpResponse:
    try:
        rows, divisions, have_agreed = signing.loads(request.POST["previewed"], salt=f"roster:{season.pk}")
        entrants = [Entrant(*row) for row in rows]
        new = entries.import_entrants(
            season, entrants, by=user_of(request), divisions=divisions, have_agreed=have_agreed
        )
    except signing.BadSignature:
        return back_to(request, season, _WRONG_SEASON, messages.ERROR)
    except LeagueError as error:
        return back_to(request, season, f"{error} Nothing was imported.", messages.ERROR)
    return back_to(request, season, f"{new} {'entered' if have_agreed else 'invited'}.")
