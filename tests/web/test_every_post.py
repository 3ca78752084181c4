"""On every route that takes a POST, the admin's too, a repeat changes nothing.

A new route is tried without more ado if a page that the walk reaches has a form for it. If not, the test names it.
"""

import re

from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from pbem.inbox.models import Confirmation, IncomingMail
from pbem.leagues.closing import why_not_close
from pbem.leagues.roster import Entrant
from pbem.lobby.models import Table
from pbem.members.joining import invite_people
from pbem.members.models import ClubInvitation
from pbem.outbox.causes import Cause
from pbem.outbox.failures import note_bounce
from pbem.outbox.models import Letter, LocalMail, Recipient
from pbem.players.passwords import password_link_arguments
from tests.leagues.seasons import add, entry, new_league, person, play_through, running_games, staff, started
from tests.web.form_walk import PASSWORD, FormWalk

DUEL = {"players": 2, "table_size": 2}
WITHOUT_A_FORM = {
    "anymail/<path:route>/": "A mail that is posted again is known by its Message-ID: see tests/inbox/transport.",
    "admin/status/": "It has one only after a restore that lost play unnoticed: see tests/ops/test_restoring.py.",
    "healthz": "It only reads.",
    "metrics": "It only reads.",
    "admin/leagues/season/<int:number>/entrants.csv/": "It only reads.",
    "admin/tables/componentset/<int:number>/download/": "It only reads.",
}


def all_routes(resolver=None, prefix=""):
    for found in (resolver or get_resolver()).url_patterns:
        route = prefix + str(found.pattern).removeprefix("^")
        if isinstance(found, URLResolver):
            yield from all_routes(found, route)
        else:
            yield route, found.callback


def is_djangos_own(view):
    """The admin has five for each model. The walk sends all their forms, but most of our models are only shown."""
    return hasattr(view, "model_admin") or hasattr(view, "admin_site")


def refuses_posts(client, route):
    return client.post("/" + re.sub("<[^>]+>", "1", route)).status_code == 405


def seasons_at_each_stage():
    """Olga organises them all."""
    enrolling, running, over = new_league("Coming", is_open=True), started(**DUEL), started(name="Past", **DUEL)
    add(enrolling, "Ben", "Cy", "Di", "Ed")
    play_through(over)
    assert not why_not_close(over, person("Olga"))
    return running, enrolling, over


def admin_of(season):
    return f"/admin/leagues/season/{season.pk}"


def links_in_mails(club, una, season):
    club.client.post("/signin/", {"address": una.email})
    club.write("Ben", "name Benjamin")
    invite_people([Entrant(1, "ivy@example.org", "Ivy")], by=una)
    return [
        f"/join/{ClubInvitation.objects.get().token}/",
        f"/signin/{Confirmation.objects.get(matter=Confirmation.Matter.SIGN_IN).token}/",
        f"/confirm/{Confirmation.objects.latest('pk').token}/",
        f"/unsubscribe/{Recipient.objects.get(email=una.email).unsubscribe_token}/",
        f"/entry/{entry(season, 'Ben').token}/",
        reverse("choose-password", args=password_link_arguments(staff("Olga"))),
    ]


def things_gone_wrong(club):
    """Returns the link of a seat whose mail bounces."""
    letter = club.last(to="Zoe")
    note_bounce([letter["Message-ID"]], Cause.GONE, "No such mailbox", [letter.to])
    LocalMail.objects.create(to=letter.to, raw=letter.message.as_bytes())
    IncomingMail.objects.filter(pk=IncomingMail.objects.latest("pk").pk).update(state="parked")
    Letter.objects.filter(pk=Letter.objects.latest("pk").pk).update(state="failed")
    return letter.link


def test_on_every_route_a_repeat_changes_nothing_and_gets_the_first_response(club, settings):
    settings.PBEM_LOCAL_MAILBOX, una = True, staff("Una")
    una.is_superuser = True
    una.set_password(PASSWORD)
    una.save()
    running, enrolling, over = seasons_at_each_stage()
    ladder = started(name="Rungs", format="ladder", **DUEL)
    Letter.objects.update(state="dropped")
    game = club.start("Una", "Zoe")
    club.reply(club.write("Una", "new granada di@example.org open"), "confirm")
    mailed, bouncing = links_in_mails(club, una, running), things_gone_wrong(club)
    stranger, admin, walk = Client(headers={"Host": "localhost"}), Client(headers={"Host": "localhost"}), FormWalk()
    admin.force_login(una)

    walk.walk(stranger, "/", "/mailbox/", "/admin/login/", "/leagues/coming/1/", bouncing, *mailed)
    walk.walk(
        admin,
        *("/", "/admin/", "/settings/", "/new/granada/", f"/play/{game.seats.get(player=una).link_token}/"),
        f"/admin/members/member/{person('Ben').pk}/change/",
        f"/tables/{Table.objects.get().pk}/",
        f"/admin/tables/game/{running_games(running)[0].pk}/repair/",
        f"{admin_of(ladder)}/rung/{entry(ladder, 'Ben').pk}/",
        f"/admin/leagues/league/{enrolling.league_id}/delete/",
        *(f"{admin_of(running)}/change/", f"{admin_of(enrolling)}/change/", f"{admin_of(over)}/close/"),
    )

    ours = {route for route, view in all_routes() if not is_djangos_own(view)}
    untried = [route for route in ours - walk.acted - set(WITHOUT_A_FORM) if not refuses_posts(admin, route)]
    assert not untried, f"No form acted on {untried}. Lead the walk to one, or make the view @require_safe."
    assert set(WITHOUT_A_FORM) <= ours
    for kind in ("admin/logout/", "password_change/", "/add/", "/change/", "/delete/", "admin/outbox/letter/"):
        assert any(route.endswith(kind) for route in walk.acted), kind
