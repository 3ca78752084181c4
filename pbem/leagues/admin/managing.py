"""The pages for a season that has started."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.timezone import localdate

from pbem.leagues import ladder, rulings
from pbem.leagues.access import NOT_YOURS, may_penalise, may_rule_on, may_withdraw
from pbem.leagues.admin.pages import back_to, day_field, form_page, page, posted, reason_field, user_of
from pbem.leagues.closing import close_season, why_not_close
from pbem.leagues.entries import waiting_list
from pbem.leagues.finishes import finishes_of, with_results
from pbem.leagues.models import Entry, Fixture, LeagueError, Season
from pbem.leagues.promotion import movements
from pbem.leagues.results import PLAYING, table_of, tables_of
from pbem.leagues.running import unfinished
from pbem.leagues.standings import Finish
from pbem.leagues.terms import Unfinished
from pbem.tables.admin.repair_page import WayBack, repair_page

_CORRECTED = "The result is corrected. Standings and ratings follow it, and whoever has gone on, up or down stays so."
_PUBLISHED = "It is mailed to those concerned, and shown on the public page."


class WithdrawalForm(forms.Form):
    substitute = forms.ModelChoiceField(
        Entry.objects.none(),
        required=False,
        empty_label="Nobody: a computer player finishes the games",
        help_text="From the waiting list. To put somebody on it, use Add entrants.",
    )
    reason = reason_field("It is logged, and mailed to the player who leaves.")


def withdraw_page(request: HttpRequest, season: Season, key: int) -> HttpResponse:
    entry = get_object_or_404(season.entries, pk=key)
    if not may_withdraw(user_of(request), entry):
        return back_to(request, season, NOT_YOURS, messages.ERROR)
    is_needed = entry.berths.exists() and table_of(entry).has_games_left(entry)
    form = WithdrawalForm(posted(request), initial={"substitute": waiting_list(season).first() if is_needed else None})
    form.fields["substitute"].queryset = waiting_list(season)  # type: ignore[attr-defined]
    return form_page(
        request,
        season,
        form,
        lambda data: rulings.withdraw(entry, data["substitute"], by=user_of(request), reason=data["reason"]),
        title=f"Replace {entry}",
        intro="Finished games stand. A substitute takes every unfinished game, and earns its points.",
        button="Withdraw and replace",
        done=f"{entry} has been withdrawn.",
    )


class PenaltyForm(forms.Form):
    points = forms.DecimalField(
        label="Points to take", max_digits=6, decimal_places=2, help_text="A negative number gives points back."
    )
    reason = reason_field(_PUBLISHED)


def penalty_page(request: HttpRequest, season: Season, key: int) -> HttpResponse:
    entry = get_object_or_404(season.entries.filter(state__in=PLAYING, season__started_at__isnull=False), pk=key)
    if not may_penalise(user_of(request), entry):
        return back_to(request, season, NOT_YOURS, messages.ERROR)
    return form_page(
        request,
        season,
        PenaltyForm(posted(request)),
        lambda data: rulings.penalise(entry, data["points"], by=user_of(request), reason=data["reason"]),
        title=f"Penalty for {entry}",
        button="Apply it",
        done="The standings are changed.",
    )


class RungForm(forms.Form):
    rung = forms.IntegerField(label="New rung", min_value=1, help_text="1 is the top. Those in between make room.")
    reason = reason_field(_PUBLISHED)


def rung_page(request: HttpRequest, season: Season, key: int) -> HttpResponse:
    entry = get_object_or_404(season.entries.filter(state=Entry.State.CONFIRMED), pk=key)
    if not may_penalise(user_of(request), entry):
        return back_to(request, season, NOT_YOURS, messages.ERROR)
    return form_page(
        request,
        season,
        RungForm(posted(request)),
        lambda data: ladder.move_to_rung(entry, data["rung"], by=user_of(request), reason=data["reason"]),
        title=f"Move {entry}",
        button="Move them",
        done="The ladder is changed.",
    )


def ruling_page(request: HttpRequest, season: Season, key: int) -> HttpResponse:
    """Repairs while the game runs, and corrections after."""
    fixture = get_object_or_404(with_results(season.fixtures()), pk=key)
    if not may_rule_on(user_of(request), fixture):
        return back_to(request, season, NOT_YOURS, messages.ERROR)
    if fixture.game and not fixture.is_over:
        absentees = {
            seat.index: slot.entry.player
            for slot, seat in zip(fixture.slots.all(), fixture.game.seats.all(), strict=True)
            if seat.player_id is None and slot.entry.player and slot.entry.is_playing
        }
        back = WayBack(str(season), reverse("admin:leagues_season_change", args=[season.pk]))
        return repair_page(request, fixture.game, back, absentees)
    if finishes := finishes_of(fixture):
        return _correction_page(request, season, fixture, finishes)
    return back_to(request, season, f"{fixture} has no game or result to rule on.", messages.ERROR)


def _correction_page(request: HttpRequest, season: Season, fixture: Fixture, finishes: list[Finish]) -> HttpResponse:
    form = forms.Form(posted(request))
    for seat, finish in enumerate(finishes):
        form.fields[f"place{seat}"] = forms.IntegerField(min_value=1, max_value=len(finishes), initial=finish.place)
        form.fields[f"score{seat}"] = forms.IntegerField(min_value=-(10**6), max_value=10**6, initial=finish.score)
        form.fields[f"forfeit{seat}"] = forms.BooleanField(required=False, initial=finish.is_forfeit)
    form.fields["reason"] = reason_field(_PUBLISHED)
    columns = ("place", "score", "forfeit")
    if form.is_valid():
        data = form.cleaned_data
        corrected = [Finish(f.entrant, *(data[f"{name}{n}"] for name in columns)) for n, f in enumerate(finishes)]
        try:
            rulings.correct_result(fixture, corrected, by=user_of(request), reason=data["reason"])
        except LeagueError as error:
            form.add_error(None, str(error))
        else:
            return back_to(request, season, _CORRECTED)
    rows = [(slot.entry, [form[f"{name}{slot.index}"] for name in columns]) for slot in fixture.slots.all()]
    return page(request, season, "correct", f"Correct {fixture.game} ({fixture})", form=form, rows=rows)


class MailForm(forms.Form):
    to = forms.ChoiceField()
    subject = forms.CharField(max_length=120, widget=forms.TextInput({"class": "vLargeTextField"}))
    text = forms.CharField(
        max_length=10_000,
        widget=forms.Textarea({"class": "vLargeTextField"}),
        help_text="Each gets a copy of their own, signed with your name and address.",
    )


def mail_page(request: HttpRequest, season: Season) -> HttpResponse:
    playing = season.entries.filter(state=Entry.State.CONFIRMED)
    audiences = {"all": ("Everyone who is playing", playing), "waiting": ("The waiting list", waiting_list(season))}
    if season.started_at:
        audiences |= {str(d.pk): (d.name, playing.filter(division=d)) for d in season.divisions.all()}
    form = MailForm(posted(request), initial={"to": request.GET.get("to")})
    form.fields["to"] = forms.ChoiceField(
        choices=[(key, f"{label} ({found.count()})") for key, (label, found) in audiences.items()]
    )

    def act(data: dict[str, Any]) -> None:
        recipients = list(audiences[data["to"]][1])
        rulings.mail_entrants(season, recipients, data["subject"], data["text"], by=user_of(request))

    return form_page(request, season, form, act, title="Send a mail", button="Send", done="The mail is on its way.")


class ExtensionForm(forms.Form):
    end = day_field("New last day")
    reason = reason_field(_PUBLISHED)


def extend_page(request: HttpRequest, season: Season) -> HttpResponse:
    def act(data: dict[str, Any]) -> None:
        rulings.move_end(season, data["end"], by=user_of(request), reason=data["reason"])

    form = ExtensionForm(posted(request), initial={"end": season.ends_at and localdate(season.ends_at)})
    return form_page(request, season, form, act, title="Extend the season", button="Extend", done="The end is moved.")


def close_page(request: HttpRequest, season: Season) -> HttpResponse:
    if why_not := why_not_close(season, user_of(request)):
        return back_to(request, season, why_not, messages.ERROR)
    if request.method == "POST":
        try:
            following = close_season(season, by=user_of(request), must_confirm="must_confirm" in request.POST)
        except LeagueError as error:
            return back_to(request, season, str(error), messages.ERROR)
        return back_to(request, following, f"Season {season.number} is closed, and season {following.number} is open.")
    if season.closed_at:
        return back_to(request, season, "This season is closed.", messages.INFO)
    tables = tables_of(season)
    return page(
        request,
        season,
        "close",
        "Close the season and open the next",
        unfinished=unfinished(season),
        rule=Unfinished(season.terms.unfinished).label,
        winners=[(table.division, table.order[0]) for table in tables if table.order],
        movements=movements(tables),
    )
