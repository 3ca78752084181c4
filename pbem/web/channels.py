"""The page on which a player keeps their channels for nudges, and those of their tables."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from pbem.club.current import the_club
from pbem.club.nudge_services import SERVICES
from pbem.inbox.requests.channels import tables_of
from pbem.nudges import channels
from pbem.nudges.addresses import ChannelError
from pbem.nudges.models import Channel, Nudge, Subject
from pbem.players.models import Player
from pbem.web.forms import Form
from pbem.web.numbers import number_in
from pbem.web.signing_in import signed_in
from pbem.web.waiting import wait_until

_PATIENCE = 5  # seconds


class ChannelForm(Form):
    url = forms.CharField(
        label="Its address",
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false", "inputmode": "url"}
        ),
        error_messages={"required": "Paste the channel's address."},
    )
    game = forms.TypedChoiceField(label="Who it is for", coerce=int, empty_value=None, required=False)
    turns = forms.BooleanField(label="Turns", required=False, initial=True)
    reminders = forms.BooleanField(label="Reminders", required=False, initial=True)
    results = forms.BooleanField(label="Results", required=False, initial=True)

    def __init__(self, player: Player, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        game = self.fields["game"]
        assert isinstance(game, forms.ChoiceField)
        game.choices = [("", "Me, in all my games"), *((one.pk, f"Everyone at {one}") for one in tables_of(player))]


@login_required
@never_cache
def channels_page(request: HttpRequest) -> HttpResponse:
    player, sent = signed_in(request), request.POST
    theirs = channels.channels_of(player.pk)
    form = ChannelForm(player, sent if "url" in sent else None)
    form.initial = {"game": request.GET.get("game")}
    if form.is_valid() and (added := _add(player, form)):
        _test(request, added)
        return redirect("channels")
    if request.method == "POST" and not form.is_bound:
        channel = theirs.filter(pk=number_in(sent.get("test") or sent.get("remove")) or 0).first()
        if channel is None:
            messages.error(request, "That channel has been removed.")
        elif "test" in sent:
            _test(request, channel)
        else:
            channel.delete()
            messages.success(request, f"{channel} gets no more nudges.")
        return redirect("channels")
    rows = [(channel, channels.purpose(channel), channels.standing(channel)) for channel in theirs]
    services = [SERVICES[key] for key in the_club().allowed_services]
    return render(request, "web/channels.html", {"form": form, "channels": rows, "services": services})


def _add(player: Player, form: ChannelForm) -> Channel | None:
    chosen = form.cleaned_data
    try:
        return channels.add_channel(player.pk, chosen["url"], [one for one in Subject if chosen[one]], chosen["game"])
    except ChannelError as error:
        form.add_error("url", str(error))
        return None


def _test(request: HttpRequest, channel: Channel) -> None:
    if (nudge := channels.send_test(channel)) is None:
        messages.info(request, f"{channel} was tested a moment ago.")
    elif not wait_until(lambda: not Nudge.objects.filter(pk=nudge.pk).exists(), _PATIENCE):
        messages.info(request, "A test is on its way. Load this page again to see how it went.")
    elif problem := Channel.objects.filter(pk=channel.pk).values_list("problem", flat=True).first():
        messages.error(request, f"The test did not reach {channel}. {problem}")
    else:
        messages.success(request, f"A test has gone to {channel}.")
