"""A signed-in player's settings, and their calendar feed."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pbem.inbox import new_addresses
from pbem.inbox.requests.serving import REFUSALS
from pbem.outbox.addresses import link
from pbem.outbox.delivery import unreachable
from pbem.players.addresses import switch_mail
from pbem.players.directory import MemberError
from pbem.players.models import Player
from pbem.players.people import read_person
from pbem.players.privacy import close_account, data_of
from pbem.tables.clocks.calendar_feed import calendar_of
from pbem.web.errors import message_page
from pbem.web.settings_forms import AddressForm, DeletionForm, PreferencesForm, SettingsForm, VacationForm, serve
from pbem.web.signing_in import signed_in


@login_required
@never_cache
def settings_page(request: HttpRequest) -> HttpResponse:
    player, sent = signed_in(request), request.POST
    if "download" in sent:
        disposition = {"Content-Disposition": 'attachment; filename="pbem-data.json"'}
        return HttpResponse(data_of(player), content_type="application/json", headers=disposition)
    deletion = DeletionForm(sent if "delete" in sent else None)
    if deletion.is_valid():
        try:
            close_account(player)
        except MemberError as error:
            deletion.add_error("sure", str(error))
        else:
            auth.logout(request)
            return message_page(request, "Your account is deleted", "Your past games stay, without your name.")

    address = sent.get("address", sent.get("add address"))  # the field's name in an earlier release
    forms = {
        "preferences": PreferencesForm(player, sent if "timezone" in sent else None),
        "vacation": VacationForm(player, sent if sent.get("away") == "until" else None),
        "new_address": AddressForm(player, None if address is None else {"address": address}),
    }
    if form := next((form for form in forms.values() if form.is_bound), None):
        if _save(request, form):
            return redirect("settings")
    elif request.method == "POST" and not deletion.is_bound:
        _press_button(request, player)
        return redirect("settings")
    return render(request, "web/settings.html", {**_as_it_stands(player), **forms, "deletion": deletion})


def _as_it_stands(player: Player) -> dict[str, object]:
    back_at, addresses = player.away_until(), list(player.addresses.order_by("pk").values_list("email", flat=True))
    return {
        "player": player,
        "addresses": addresses,
        "new_addresses": new_addresses.new_addresses_of(player),
        "troubles": {found.email: found for found in unreachable().filter(email__in=addresses)},
        "back_at": back_at and back_at.astimezone(player.zone),
        "calendar": link("calendar", player.calendar_token),
    }


def _save(request: HttpRequest, form: SettingsForm) -> bool:
    if form.is_valid():
        try:
            with transaction.atomic():
                messages.success(request, " ".join(form.save()) or "Nothing needed changing.")
        except REFUSALS as error:
            form.add_error(form.refusals_go_to, str(error))
    return not form.errors


def _press_button(request: HttpRequest, player: Player) -> None:
    try:
        with transaction.atomic():
            messages.success(request, " ".join(_act(player, request.POST)) or "Done.")
    except (*REFUSALS, ValueError) as error:
        messages.error(request, f"Nothing was changed. {error}")
    else:
        auth.update_session_auth_hash(request, player)  # revoking ends every session but this one


def _act(player: Player, sent: QueryDict) -> list[str]:
    if "restart" in sent:
        switch_mail(player, is_wanted=True)
        return ["Our mail is on again."]
    if "revoke" in sent:
        return ["Your old links are dead.", *serve(player, "revoke links")]
    if "away" in sent:
        return serve(player, "away", "away off")
    if "finish address" in sent:
        return [new_addresses.finish_by_owner(player, str(sent["finish address"]))]
    for verb, done in (("use address", "Your mail now goes to {}."), ("remove address", "{} is removed.")):
        if verb in sent:
            address = read_person(str(sent[verb]))[1]
            return serve(player, verb, address) or [done.format(address)]
    return []


@require_safe
@never_cache
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    player = get_object_or_404(Player, calendar_token=token, is_active=True)
    return HttpResponse(calendar_of(player), content_type="text/calendar; charset=utf-8")
