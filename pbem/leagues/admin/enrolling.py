"""The pages that lead up to a season's start."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.timezone import localdate
from django.views.decorators.http import require_POST

from pbem.engine.contract.wording import listed
from pbem.leagues import entries
from pbem.leagues.admin.importing import MOST_DIVISIONS
from pbem.leagues.admin.pages import back_to, day_field, form_page, page, posted, user_of
from pbem.leagues.admin.shown import shown_tables
from pbem.leagues.divisions import divide, keep_everybody_in_place, levels_of
from pbem.leagues.draw import make_draw
from pbem.leagues.exports import download, entrants_csv
from pbem.leagues.forecast import usual_wait
from pbem.leagues.mail_outlook import mail_outlook
from pbem.leagues.models import Entry, LeagueError, Season, end_of, lock_season
from pbem.leagues.running import start_season
from pbem.text import one_line


class ArrangeForm(forms.Form):
    confirm_by = day_field("Confirm by", required=False, help_text="The end of this day, in the club's time zone.")
    capacity = forms.IntegerField(
        label="Most entrants",
        required=False,
        min_value=2,
        max_value=30_000,
        help_text="Whoever confirms after these goes on the waiting list.",
    )
    divisions = forms.CharField(
        widget=forms.Textarea({"rows": 5}),
        help_text="A line for each level, the top one first. Put | between parallel divisions: North | South.",
    )

    def clean_divisions(self) -> list[list[str]]:
        lines = self.cleaned_data["divisions"].splitlines()
        levels = [[name for text in line.split("|") if (name := one_line(text, 40))] for line in lines]
        names = [name.casefold() for level in levels for name in level]
        if len(set(names)) < len(names) or not 0 < len(names) <= MOST_DIVISIONS:
            raise forms.ValidationError(f"Give 1 to {MOST_DIVISIONS} names, all different.")
        return [level for level in levels if level]


def arrange_page(request: HttpRequest, season: Season) -> HttpResponse:
    def act(data: dict[str, Any]) -> None:
        deadline = data["confirm_by"] and end_of(data["confirm_by"])
        entries.arrange(season, data["divisions"], confirm_by=deadline, capacity=data["capacity"])

    names = "\n".join(" | ".join(map(str, level)) for level in levels_of(list(season.divisions.all())))
    last_day = season.confirm_by and localdate(season.confirm_by)
    initial = {"confirm_by": last_day, "capacity": season.capacity, "divisions": names}
    form = ArrangeForm(posted(request), initial=initial)
    return form_page(request, season, form, act, title="Deadline and divisions", button="Save", done="Saved.")


@require_POST
def change_entries(request: HttpRequest, season: Season) -> HttpResponse:
    action, keys = request.POST.get("action", ""), request.POST.getlist("entry")
    try:
        with transaction.atomic():
            season = lock_season(season.pk)
            is_a_move = action.startswith("move") and season.started_at is None
            if is_a_move:
                keep_everybody_in_place(season)
            chosen = [entry for entry in season.entries.all() if str(entry.pk) in keys]
            if not chosen:
                raise LeagueError("Tick at least one entrant.")
            done = [_change_entry(entry, action) for entry in chosen]
            what = f"{done[0]}: {', '.join(entry.mention for entry in chosen)}."
            decision = season.decisions.create(by=user_of(request), what=what)
    except LeagueError as error:
        return back_to(request, season, f"{error} Nothing was changed.", messages.ERROR)
    if is_a_move:
        sizes = listed(f"{division} has {len(members)}" for division, members in divide(season).items())
        return back_to(request, season, f"{decision} Nobody else has moved: {sizes}.")
    return back_to(request, season, str(decision))


def _change_entry(entry: Entry, action: str) -> str:
    season = entry.season
    if season.state == Season.State.CLOSED or (season.started_at and entry.division):
        raise LeagueError(f"{entry} is past that stage of the season.")
    divisions = {f"move {division.pk}": division for division in season.divisions.all()}
    if action in divisions and season.started_at is None:
        entry.division = divisions[action]
        entry.save()
        return f"Moved to {entry.division}"
    if action == "unplace" and season.started_at is None:
        entry.division = None
        entry.save()
        return "To be placed by rating"
    if action == "confirm":
        entries.enter(entry)
        return "Confirmed"
    if action == "wait":
        entries.put_on_waiting_list(entry)
        return "Put on the waiting list"
    if action == "remind" and entry.state != Entry.State.INVITED:
        raise LeagueError(f"{entry} has no invitation to answer.")
    if action == "remind":
        entries.invite(entry)
        return "Asked again"
    if action == "remove":
        entries.decline(entry, by_organiser=True)
        return "Taken out"
    raise LeagueError("Choose what to do.")


def start_page(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        try:
            if start_season(season, by=user_of(request), fingerprint=request.POST.get("fingerprint", "")):
                return back_to(request, season, "The season has begun, and the mails are on their way.")
        except LeagueError as error:
            messages.error(request, str(error))
        season.refresh_from_db()
    if season.started_at:
        return back_to(request, season, "The season had begun already. Nothing more was sent.", messages.INFO)
    draw, now = make_draw(season), timezone.now()
    context: dict[str, Any] = {"draw": draw, "unanswered": season.entries.filter(state=Entry.State.INVITED).count()}
    if not draw.problems:
        context |= {
            "finish": now + draw.duration,
            "end": now + draw.time_allowed,
            "hours": f"{usual_wait(draw.terms.pace).total_seconds() / 3600:.3g}",
            "mail": mail_outlook(draw),
            "divisions": [(d, shown_tables(d.first, draw.terms)) for d in draw.divisions],
            "unjudged": draw.tables_without_a_judge(season.league),
        }
    return page(request, season, "start", "Preview and start", terms=draw.terms.in_words(), **context)


def entrants_file(request: HttpRequest, season: Season) -> HttpResponse:
    return download(season, "entrants", entrants_csv(season))
