import html
import re

import pytest
from django.contrib import admin
from django.core.management import call_command

from pbem.inbox.models import IncomingMail
from pbem.outbox.models import Letter
from pbem.players.models import Player
from pbem.players.preferences import set_digest
from pbem.tables.admin import repairs
from pbem.tables.models import Game
from pbem.tokens import TOKEN_PATTERN


@pytest.fixture
def root(club):
    club.client.force_login(Player.objects.create_superuser("root@example.org"))
    return club.client


def pages_of_every_row(client):
    for model, shown in admin.site._registry.items():
        rows = shown.get_queryset(client.get("/admin/").wsgi_request)
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        for path in [base, f"{base}?q=ann", *(f"{base}{row.pk}/change/" for row in rows)]:
            response = client.get(path)
            assert response.status_code == 200, path
            yield re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)


def test_the_admin_shows_the_history_and_no_secret_of_a_running_game(club, root):
    game = club.start("Ann", "Ben")
    club.reply(club.last("turn"), "take best\nfinal ask\nnote my secret plan")
    club.reply(club.write("Ann", "new granada cy@example.org"), "confirm")
    IncomingMail.objects.update(state="parked")

    everything = "".join(pages_of_every_row(root))

    assert " took " in everything
    assert not re.search(rf"\b{TOKEN_PATTERN}\b", everything)
    assert not any(secret in everything for secret in (game.seed, "final ask", "secret plan"))
    for link in re.findall(r'href="(/admin/tables/\w+/\?[^"]*game__id__exact[^"]*)"', everything)[:3]:
        assert root.get(link).status_code == 200


def test_history_cannot_be_edited(club, root):
    game = club.start("Ann", "Ben")

    assert root.post(f"/admin/tables/game/{game.pk}/change/", {"status": "finished"}).status_code == 403
    assert root.post(f"/admin/tables/game/{game.pk}/delete/", {"post": "yes"}).status_code == 403
    assert Game.objects.get().status == "running"


def test_an_admin_adds_a_player_and_gives_one_a_new_address(club, root):
    club.start("Ann", "bot")
    inline = {"addresses-TOTAL_FORMS": 0, "addresses-INITIAL_FORMS": 0}
    change = f"/admin/players/player/{Player.objects.get(name='Ann').pk}/change/"

    root.post("/admin/players/player/add/", {"name": "Cy", "write_to": "Cy@example.org", **inline})
    assert "belongs to Cy" in root.post(change, {"name": "Ann", "write_to": "cy@example.org", **inline}).text
    root.post(change, {"name": "Ann", "write_to": "ann@new.example", **inline})

    assert [(mail.kind, mail.to) for mail in club.work()] == [("turn", "ann@new.example")]


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_no_list_shows_who_has_yet_to_answer_an_anonymous_step(club, root):
    game = club.start("Ann", "Ben", "Cy", game="grinivil")
    club.reply(club.last("turn"), "auction bid 10")
    answered = club.last("turn").to
    club.reply(club.last("turn"), "bid 0")
    (slowest,) = game.owed_turns()

    listing = club.write(answered.split("@")[0], "my games").words

    assert "Waiting for the sealed answers" in listing
    assert f"{slowest.seat} since" not in root.get("/admin/tables/game/").text
    assert f"/turn/{slowest.pk}/" not in root.get("/admin/tables/turn/").text
    bid = IncomingMail.objects.get(submission__text="bid 0")
    mails = root.get("/admin/inbox/incomingmail/").text
    assert [f"/incomingmail/{number}/" in mails for number in (bid.pk - 1, bid.pk, bid.pk + 1)] == [True, False, True]


def test_a_list_is_filtered_only_in_the_ways_that_it_offers(club, root):
    club.start("Ann", "Ben")
    without_secrets = {"auth.group", "club.club", "leagues.league", "tables.componentset"}
    followed = 0

    for model in admin.site._registry:
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        for query in re.findall(r'href="(\?[^"]+)"', root.get(base).text):
            assert root.get(base + html.unescape(query)).status_code == 200, base + query
            followed += 1
        if model._meta.label_lower not in without_secrets:
            for field in model._meta.concrete_fields:
                assert root.get(f"{base}?{field.name}__gt=1").status_code == 400, field

    assert followed > 20
    assert root.get("/admin/tables/game/?seed__startswith=a").status_code == 400


def test_the_letters_of_an_anonymous_step_are_listed_only_once_the_game_is_over(club, clock, root):
    def listed():
        return {int(key) for key in re.findall(r"/letter/(\d+)/change", root.get("/admin/outbox/letter/").text)}

    game = club.start("Ann", "Ben", "Cy", game="grinivil")
    club.wait(minutes=1)
    before = listed()
    club.reply(club.last("turn"), "auction bid 10")
    club.wait(minutes=1)
    at_the_opening = listed()
    club.reply(club.last("turn"), "bid 0")
    set_digest(game.owed_turns()[0].seat.player, "13")
    assert [mail.kind for mail in club.wait(hours=1)] == ["digest"]

    assert before
    assert before <= at_the_opening == listed()
    repairs.cancel(game, by=None, reason="Enough.")
    assert listed() == set(Letter.objects.values_list("pk", flat=True))
