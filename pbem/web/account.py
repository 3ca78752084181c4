"""A player's settings, behind a short-lived link, and their calendar feed."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pbem.inbox.account import SETTERS
from pbem.inbox.confirmations import is_open
from pbem.inbox.models import Confirmation
from pbem.outbox.addresses import link
from pbem.players.absence import AbsenceError
from pbem.players.models import Player
from pbem.players.preferences import PreferenceError, zone_names
from pbem.players.privacy import close_account, data_of
from pbem.tables.calendar_feed import calendar_of
from pbem.web.errors import message_page


@never_cache
def settings_page(request: HttpRequest, token: str) -> HttpResponse:
    key = get_object_or_404(Confirmation, token=token, matter=Confirmation.Matter.SETTINGS)
    player = Player.objects.with_address(key.address)
    if player is None or not is_open(key):
        return message_page(request, "This link has expired", "Mail us the word “settings” for a new one.", 410)
    if "download" in request.POST:
        disposition = {"Content-Disposition": 'attachment; filename="pbem-data.json"'}
        return HttpResponse(data_of(player), content_type="application/json", headers=disposition)
    if "delete" in request.POST and request.POST.get("sure"):
        close_account(player)
        return message_page(request, "Your account is deleted", "Your past games stay, without your name.")
    told, problem = [], ""
    try:
        with transaction.atomic():
            told = [SETTERS[word](player, value) for word, value in _wishes(request).items()]
    except (AbsenceError, PreferenceError) as error:
        problem = str(error)
        player.refresh_from_db()
    back_at = player.away_until()
    context = {
        "player": player,
        "told": told,
        "problem": problem,
        "zones": zone_names(),
        "back_at": back_at and back_at.astimezone(player.zone),
        "calendar": link("calendar", player.calendar_token),
    }
    return render(request, "web/settings.html", context)


def _wishes(request: HttpRequest) -> dict[str, str]:
    """The form's fields, as the words that one would mail."""
    form = request.POST
    if "away" in form:
        return {"away": "away off" if form["away"] == "off" else f"away until {form.get('until', '')}"}
    if "timezone" not in form:
        return {}
    hours = [str(form.get(name, "")) for name in ("quiet_from", "quiet_to")]
    return {
        "timezone": str(form["timezone"]),
        "quiet": "-".join(hours) if any(hours) else "off",
        "digest": form.get("digest") or "off",
        "substitute": "on" if "substitute" in form else "off",
    }


@require_safe
@never_cache
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    player = get_object_or_404(Player, calendar_token=token, is_active=True)
    return HttpResponse(calendar_of(player), content_type="text/calendar; charset=utf-8")
