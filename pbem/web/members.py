"""The member list, with blocking and a word to the hosts, and answering an invitation to the club."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from pbem.engine.contract.registry import installed_games
from pbem.members import correspondence, joining
from pbem.members.letters import club_in_words, how_we_play
from pbem.members.listing import member_list
from pbem.members.models import ClubInvitation
from pbem.players.blocking import blocked_by, unblock
from pbem.players.directory import MemberError, check_name
from pbem.players.models import LONGEST_NAME, Player
from pbem.web.errors import message_page
from pbem.web.forms import Form
from pbem.web.numbers import number_in
from pbem.web.settings_forms import serve
from pbem.web.signing_in import signed_in


class BlockForm(Form):
    block = forms.CharField(label="Their name", max_length=60, error_messages={"required": "Give their name."})

    def save(self, player: Player) -> str:
        return " ".join(serve(player, "block", self.cleaned_data["block"]))


class MessageForm(Form):
    message = forms.CharField(
        label="Your message",
        max_length=correspondence.LONGEST_MESSAGE,
        widget=forms.Textarea({"rows": 3}),
        help_text="Their answer comes by mail.",
        error_messages={"required": "Write your message first."},
    )

    def save(self, player: Player) -> str:
        correspondence.write_to_hosts(player, self.cleaned_data["message"], is_proven=True)
        return "Your message has gone to the hosts."


@login_required
@never_cache
def members_page(request: HttpRequest) -> HttpResponse:
    player, sent = signed_in(request), request.POST
    page_forms: dict[str, BlockForm | MessageForm] = {
        "block": BlockForm(sent if "block" in sent else None),
        "message": MessageForm(sent if "message" in sent else None),
    }
    for field, form in page_forms.items():
        if form.is_valid():
            try:
                with transaction.atomic():
                    messages.success(request, form.save(player))
                return redirect("members")
            except MemberError as error:
                form.add_error(field, str(error))
    if other := blocked_by(player).filter(pk=number_in(sent.get("unblock")) or 0).first():
        messages.success(request, unblock(player, other))
        return redirect("members")
    context = {
        "members": member_list(player),
        "games": installed_games(),
        "blocked": blocked_by(player),
        "hosts": correspondence.hosts_for(player),
        "forms": page_forms,
    }
    return render(request, "web/members.html", context)


class JoiningForm(Form):
    name = forms.CharField(
        label="Your name, as the others will see it",
        max_length=LONGEST_NAME,
        error_messages={"required": "Give the name that others are to see."},
    )

    def clean_name(self) -> str:
        try:
            return check_name(None, self.cleaned_data["name"])
        except MemberError as error:
            raise forms.ValidationError(str(error)) from None


@never_cache
@transaction.atomic
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Joining signs the newcomer in. After that the link opens nothing, as the mail may be forwarded."""
    invitation = ClubInvitation.objects.current().select_for_update().filter(token=token.lower()).first()
    if invitation is None:
        return message_page(request, "This invitation has ended", "Ask the club's host for another.", 410)
    if Player.objects.with_address(invitation.address):
        return message_page(request, "You have joined already", "Choose “Sign in” above, and we mail you a link.")
    form = JoiningForm(request.POST if "name" in request.POST else None)
    form.initial["name"] = invitation.name
    try:
        if "decline" in request.POST:
            return message_page(request, "You have declined", joining.decline(invitation))
        if form.is_valid():
            auth.login(request, joining.accept(invitation, form.cleaned_data["name"]))
            messages.success(request, f"Welcome to {club_in_words()}. Practise a game, or find somebody to play with.")
            return redirect("home")
    except MemberError as error:
        form.add_error(None, str(error))
    context = {"form": form, "club_name": club_in_words(), "how_we_play": how_we_play(), "address": invitation.address}
    return render(request, "web/join.html", context)
