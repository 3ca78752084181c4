"""The page on which a host writes to every member, after a preview."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from pbem.engine.contract.wording import counted
from pbem.leagues.admin.pages import posted, user_of
from pbem.members import correspondence
from pbem.members.admin.pages import cost_in_mail, page
from pbem.players.models import Player


class CircularForm(forms.Form):
    subject = forms.CharField(max_length=120, widget=forms.TextInput({"class": "vLargeTextField"}))
    text = forms.CharField(
        max_length=correspondence.LONGEST_MESSAGE, widget=forms.Textarea({"class": "vLargeTextField", "rows": 8})
    )


def circular_page(request: HttpRequest) -> HttpResponse:
    form, readers = CircularForm(posted(request)), correspondence.readers_of_a_circular().count()
    if form.is_valid() and "send" in request.POST:
        sent = correspondence.write_to_everyone(user_of(request), **form.cleaned_data)
        messages.success(request, f"Your mail is on its way to {counted(sent, 'member', 'members')}.")
        return redirect("admin:members_member_changelist")
    return page(
        request,
        "circular",
        "Mail everyone",
        form=form,
        paragraphs=correspondence.paragraphs_of(form.cleaned_data["text"]) if form.is_valid() else [],
        readers=readers,
        unreached=Player.objects.filter(is_active=True).count() - readers,
        cost=cost_in_mail(readers),
    )
