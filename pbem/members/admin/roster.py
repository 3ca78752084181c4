"""The page on which a host invites a roster to the club, after a preview of how it was read."""

from dataclasses import astuple

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from pbem.engine.contract.wording import counted
from pbem.leagues.admin.pages import posted, user_of
from pbem.leagues.admin.roster_reading import RosterSourceForm, Upload
from pbem.leagues.roster import Entrant
from pbem.members.admin.pages import cost_in_mail, page
from pbem.members.joining import Prospect, invite_people, prospect_of

_TITLE, _PURPOSE = "Invite people", "club"


class ClubRosterForm(RosterSourceForm):
    have_agreed = forms.BooleanField(
        label="They have agreed to join", required=False, help_text="Otherwise each is asked by mail."
    )


def roster_page(request: HttpRequest) -> HttpResponse:
    try:
        if "previewed" in request.POST:
            return _invite(request)
        if "upload" in request.POST:
            return _preview(request, Upload.from_signed(request.POST["upload"], _PURPOSE))
    except signing.BadSignature:
        messages.error(request, "That preview is not of the club's roster. Nobody was invited.")
        return redirect(request.path)
    form = ClubRosterForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return page(request, "roster", _TITLE, form=form)
    return _preview(
        request, Upload(form.data_sent(), not form.cleaned_data["file"], 0, form.cleaned_data["have_agreed"])
    )


def _preview(request: HttpRequest, upload: Upload) -> HttpResponse:
    roster = upload.read(request.POST)
    rows = [(person, prospect_of(person.address, has_agreed=upload.have_agreed)) for person in roster.entrants]
    newcomers = [astuple(person) for person, prospect in rows if prospect is Prospect.NEW]
    context = upload.how_it_was_read(roster, _PURPOSE)
    context["reading"].fields.pop("division", None)
    context |= {
        "rows": rows,
        "newcomers": len(newcomers),
        "cost": cost_in_mail(len(newcomers)),
        "have_agreed": upload.have_agreed,
        "previewed": signing.dumps([newcomers, upload.have_agreed], salt=f"roster:{_PURPOSE}", compress=True),
        "form": ClubRosterForm(initial={"typed": upload.typed, "have_agreed": upload.have_agreed}),
    }
    return page(request, "roster", _TITLE, **context)


def _invite(request: HttpRequest) -> HttpResponse:
    rows, have_agreed = signing.loads(request.POST["previewed"], salt=f"roster:{_PURPOSE}")
    prospects = invite_people([Entrant(*row) for row in rows], by=user_of(request), have_agreed=have_agreed)
    people = counted(prospects.count(Prospect.NEW), "person", "people")
    messages.success(request, f"{people} {'made members, and welcomed' if have_agreed else 'invited'} by mail.")
    return redirect("admin:members_member_changelist")
