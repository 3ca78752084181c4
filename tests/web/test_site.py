"""Signing in, my games, new games, history and watching."""

import re
from io import BytesIO

import lxml.html
import pytest
from django.test import Client
from PIL import Image

from pbem.engine.contract.registry import installed_games
from pbem.lobby.models import Table
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.tables.admin import repairs
from pbem.tables.models import Game
from pbem.tables.seats import substitutes
from tests.mails import address
from tests.web.forms import client_of

pytestmark = pytest.mark.usefixtures("clock")


def ask_for_link(club, name):
    page = club.client.post("/signin/", {"address": address(name)}).text
    return page, [re.search(r"/signin/\S+", mail.text)[0] for mail in club.work()]


def test_a_sign_in_link_survives_scanners_and_works_once(club):
    player_for(address("Ann"), "Ann")
    _, (link,) = ask_for_link(club, "Ann")

    for _ in range(2):
        assert Client().get(link).status_code == 200
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert "No game waits" in club.client.post(link, follow=True).text

    assert Client().post(link).status_code == 410
    assert Client().post(link.replace("signin", "confirm")).status_code == 404


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/new/tenby/", "/new/tenby/"), ("/settings/", "/settings/"), ("/tables/act/", "/"), ("//example.net/", "/")],
)
def test_signing_in_goes_on_to_the_page_that_asked_for_it(club, wanted, reached):
    player_for(address("Ann"), "Ann")
    form = lxml.html.fromstring(club.client.get("/signin/", {"next": wanted}).text).forms[0]

    for sent in (form.fields["next"], wanted):
        club.client.post("/signin/", {"address": address("Ann"), "next": sent})
        assert club.client.post(re.search(r"/signin/\S+", club.work()[0].text)[0]).url == reached


def test_sign_in_links_expire_are_rate_limited_and_tell_nobody_who_plays_here(club):
    player_for(address("Ann"), "Ann")
    answers = [ask_for_link(club, "Ann") for _ in range(6)]

    assert [len(links) for _, links in answers] == [1, 1, 1, 1, 1, 0]
    assert ask_for_link(club, "Stranger") == (answers[0][0], [])
    club.wait(minutes=61)
    assert club.client.post(answers[0][1][0]).status_code == 410


def test_at_an_open_club_the_link_makes_a_player(club, settings):
    settings.PBEM_OPEN_REGISTRATION = True
    _, (link,) = ask_for_link(club, "Sam")
    assert not Player.objects.exists()

    club.client.post(link)

    assert Player.objects.get().email == address("Sam")


def test_my_games_come_most_urgent_first_and_a_move_leads_on_to_the_next(club):
    games = [club.start("Ann", "Ben", pace=pace, keep_seat_order=True, seed="a") for pace in ("none", "5d", "1d")]
    links = [f"/play/{game.seats.get(index=0).link_token}/" for game in games]
    ann = client_of("Ann")

    assert lxml.html.fromstring(ann.get("/").text).xpath("//a[.='Play']/@href") == links[::-1]

    club.reply(club.last("turn"), "take best")
    assert f'href="{links[1]}">Next game waiting' in ann.get(links[2]).text
    assert links[1] not in club.client.get(links[2]).text


def test_a_new_game_with_friends_computer_players_a_pace_and_options(club):
    ann, ben, cy = map(client_of, ("Ann", "Ben", "Cy"))
    form = {"friends": "Ben@example.org", "computers": 1, "open": 1, "pace": "3d+12h", "flags": "no weekends"}
    form |= {"option-hands": "open", "public": "on"}
    refused = ann.post("/new/granada/", form | {"friends": "ben@"})
    assert "is not a mail address" in refused.text
    assert lxml.html.fromstring(refused.text).forms[0].fields["pace"] == "3d+12h"

    ann.post("/new/granada/", form)

    act = {"act": f"join {Table.objects.get().pk}"}
    assert "invites you" in ben.get("/").text
    ben.post("/tables/act/", act)
    assert cy.post("/tables/act/", act).url.startswith("/play/")
    game = Game.objects.get()
    assert (game.pace, game.options["hands"], game.is_public, game.seats.count()) == (
        "3d+12h no weekends",
        "open",
        True,
        4,
    )
    assert "has begun" in client_of("Dee").post("/tables/act/", act, follow=True).text


def test_practice_is_one_click(club):
    response = client_of("Ann").post("/practice/granada/", follow=True)

    assert "<svg" in response.text
    assert Game.objects.get().pace == "no clock"


def steps_in(response):
    return len(lxml.html.fromstring(response.text).xpath("//ol[@class='whole-log']/li"))


def test_history_shows_what_the_viewer_could_know_then_and_everything_once_it_is_over(club):
    game = club.start("Ann", "Ben", keep_seat_order=True, seed="a", is_public=True)
    ann, ben, watch = f"{club.last('turn').link}history/", f"{club.last('welcome').link}history/", f"/games/{game.pk}/"
    opening = club.client.get(ann).text.split("<svg")[1].split("</svg>")[0]
    club.reply(club.last("turn"), "final ask")
    club.reply(club.last("turn"), "done")

    assert opening in club.client.get(f"{ann}?move=0").text
    assert opening not in club.client.get(ann).text
    assert [steps_in(club.client.get(path)) for path in (ann, ben, watch)] == [3, 2, 2]
    assert club.client.get(f"{ben}?as=0").text == club.client.get(ben).text
    assert "YOUR HAND" not in club.client.get(f"{watch}?as=0").text

    repairs.adjudicate(game, by=None, reason="Enough")

    over = club.client.get(f"{watch}?as=0&move=0").text
    assert opening in over
    assert "To Ann alone: Played for you by default" in over
    assert "At the end: Ann 0, Ben 0" in over


@pytest.mark.parametrize("how", [repairs.adjudicate, repairs.cancel])
def test_a_finished_games_page_has_the_score_chart_unless_it_was_cancelled(club, how):
    game, letter = club.start("Ann", "Ben"), club.last("turn")

    how(game, by=None, reason="Enough")

    assert ("The scores move by move" in club.client.get(letter.link).text) == (how is repairs.adjudicate)


def test_anyone_can_find_the_public_games_and_only_a_player_the_vacant_seats(club):
    private, public = club.start("Ann", "Ben"), club.start("Cy", "Di", is_public=True)
    substitutes.vacate(private, club.match(private), private.seats.first(), "You left")

    stranger, player = (client.get("/games/").text for client in (Client(), client_of("Ed")))

    assert f'href="/games/{public.pk}/"' in stranger
    assert f"{private}<" not in stranger
    assert [f"takeover {private.pk}" in page for page in (stranger, player)] == [False, True]


@pytest.mark.parametrize("slug", [game.slug for game in installed_games()])
def test_a_game_has_a_picture_on_the_front_page_and_contents_that_lead_into_its_rules(club, slug):
    (source,) = lxml.html.fromstring(club.client.get("/").text).xpath(f"//img[contains(@src, '{slug}')]/@src")
    rules = lxml.html.fromstring(club.client.get(f"/rules/{slug}/").text)
    anchors = rules.xpath("//ul[@class='contents']//a[starts-with(@href, '#')]/@href")

    assert len(Image.open(BytesIO(club.client.get(source).content)).getcolors()) > 50
    assert len(anchors) > 5
    assert all(len(rules.xpath("//h2[@id=$id]", id=anchor[1:])) == 1 for anchor in anchors)


def test_the_admin_leads_to_my_games(admin_client):
    assert '<a href="/">My games</a>' in admin_client.get("/admin/").text
