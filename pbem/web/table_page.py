"""The page of a table that is gathering: who sits there, and the host's ways to fill it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from pbem.lobby import gathering
from pbem.lobby.computers import LABELS
from pbem.lobby.letters import terms_of
from pbem.lobby.models import LobbyError, Table
from pbem.lobby.seating import not_coming, places_at
from pbem.players.models import Player
from pbem.tables.titles import title_of
from pbem.text import one_line
from pbem.web.confirming import ask_to_confirm, is_confirmed
from pbem.web.errors import message_page
from pbem.web.final_acts import about_taking_back
from pbem.web.forms import Form, GuestsField, chosen_level
from pbem.web.signing_in import signed_in


class InviteForm(Form):
    friends = GuestsField(
        label="Invite a friend",
        help_text="A member's name, or a mail address.",
        error_messages={"required": "Give their name or mail address."},
    )


@login_required
@never_cache
def table_page(request: HttpRequest, number: int) -> HttpResponse:
    player = signed_in(request)
    table = get_object_or_404(Table.objects.filter(Q(host=player) | Q(guests=player)).distinct(), pk=number)
    if table.state != Table.State.GATHERING:
        seat = table.game.seats.filter(player=player).first() if table.game else None
        text = "Its game has begun." if table.game else "It was called off, or did not fill in time."
        return redirect("seat", seat.link_token) if seat else message_page(request, f"Table {number} is closed", text)

    invited = one_line(request.POST.get("withdraw", ""), 254)
    if invited and not is_confirmed(request):
        return ask_to_confirm(request, about_taking_back(invited), back=request.path)
    form = InviteForm(request.POST if "friends" in request.POST else None)
    if request.method == "POST" and not form.errors:
        try:
            with transaction.atomic():
                done = _withdraw(player, number, invited) if invited else _fill(request, player, number, form)
        except LobbyError as error:
            if form.is_bound:
                form.add_error("friends", str(error))
            else:
                messages.error(request, str(error))
        else:
            messages.success(request, done)
            return redirect("table", number)
    context = {
        "table": table,
        "title": title_of(table.rules),
        "terms": terms_of(table),
        "is_host": player == table.host,
        "places": places_at(table, player),
        "not_coming": not_coming(table, player),
        "closes_at": table.expires_at.astimezone(player.zone),
        "form": form,
        "levels": LABELS,
    }
    return render(request, "web/table.html", context)


def _withdraw(host: Player, number: int, address: str) -> str:
    gathering.withdraw_invitation(host, number, address)
    return f"The invitation to {address} is withdrawn."


def _fill(request: HttpRequest, host: Player, number: int, form: InviteForm) -> str:
    """Returns what was done, or nothing if the game has begun."""
    if form.is_bound:
        seats = form.cleaned_data["friends"]
        done = f"We have invited {', '.join(seats.guests)}."
    elif "computer" in request.POST:
        seats, done = gathering.Seats(computers=[chosen_level(request)]), "A computer player has sat down."
    elif "open" in request.POST:
        seats, done = gathering.Seats(open=1), "The seat is open to any player."
    else:
        return ""
    table = gathering.lock_table(number)
    if len(seats) > table.seats_unassigned() + table.open_seats:  # filling more would unseat someone who is invited
        raise LobbyError("There are not enough free seats for that. Withdraw an invitation first.")
    return "" if gathering.fill_seats(host, number, seats).game else done
