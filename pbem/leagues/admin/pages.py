"""What the pages about one season share."""

from collections.abc import Callable
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from pbem.leagues.models import LeagueError, Season
from pbem.players.models import Player


def user_of(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def page(request: HttpRequest, season: Season, template: str, title: str, **context: Any) -> HttpResponse:
    context = {**admin.site.each_context(request), "season": season, "title": title, **context}
    return TemplateResponse(request, f"admin/leagues/{template}.html", context | {"is_nav_sidebar_enabled": False})


def back_to(request: HttpRequest, season: Season, message: str, level: int = messages.SUCCESS) -> HttpResponse:
    messages.add_message(request, level, message)
    return redirect("admin:leagues_season_change", season.pk)


def form_page(
    request: HttpRequest,
    season: Season,
    form: forms.Form,
    act: Callable[[dict[str, Any]], object],
    *,
    title: str,
    button: str,
    done: str,
    intro: str = "",
) -> HttpResponse:
    """A refusal shows the form again, with all that was typed."""
    if form.is_valid():
        try:
            act(form.cleaned_data)
        except LeagueError as error:
            form.add_error(None, str(error))
        else:
            return back_to(request, season, done)
    return page(request, season, "form", title, form=form, button=button, intro=intro)


def day_field(label: str, **keywords: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, validators=[_check_year], **keywords)


def _check_year(day: date) -> None:
    if not 2000 <= day.year <= 2999:
        raise forms.ValidationError(f"The year {day.year} cannot be meant. Write all four of its digits.")


def reason_field(help_text: str) -> forms.CharField:
    return forms.CharField(max_length=400, help_text=help_text, widget=forms.TextInput({"class": "vLargeTextField"}))
