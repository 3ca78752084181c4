"""Every route, walked by people who have no business with Ann's private game."""

import re
from itertools import product

import pytest
from django.apps import apps
from django.core.serializers import serialize
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.urls.resolvers import RoutePattern

from pbem.leagues.models import Division, League, LeagueGame, Season
from pbem.lobby.models import Table
from pbem.players.people import player_for
from pbem.tokens import TOKEN_PATTERN
from tests.leagues.seasons import new_league, started
from tests.mails import address

SECRET_NOTE = "my secret plan"
MADE_UP = "l" + "a" * 26


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        elif isinstance(entry.pattern, RoutePattern):
            yield f"/{prefix}{entry.pattern}"


def paths(number):
    """With the things that a guesser could put in: a row's number, a game's name, a made-up token."""
    for route in dict.fromkeys(routes()):
        route = re.sub(r"<slug:token>", MADE_UP, route).replace(
            "<slug:slug>", "granada" if "league" not in route else "club"
        )
        yield re.sub(r"<[^>]+>", str(number), route)


def all_that_is_anns():
    models = [model for model in apps.get_models() if model.__name__ not in ("Session", "LogEntry", "SignInAttempt")]
    visitors_own = {  # which its organiser may delete
        *League.objects.filter(name="Another"),
        *LeagueGame.objects.filter(league__name="Another"),
        *Season.objects.filter(league__name="Another"),
        *Division.objects.filter(season__league__name="Another"),
    }
    stored = [row for model in models for row in model.objects.order_by("pk")]
    rows = [serialize("json", [row]) for row in stored if row not in visitors_own]
    return [row for row in rows if "visitor@" not in row]


@pytest.fixture
def season(club):
    return started()


@pytest.fixture
def visitor(request, club, season):
    client = Client(REMOTE_ADDR="192.0.2.7")
    if request.param != "stranger":
        if request.param == "organiser":
            new_league("Another", "Visitor")
        player = player_for("visitor@example.org", "Visitor")
        client.force_login(player)
    return client


@pytest.mark.parametrize(
    ("visitor", "is_public"),
    [
        ("stranger", True),
        ("player", False),
        ("organiser", False),
        pytest.param("stranger", False, marks=pytest.mark.slow),
        pytest.param("player", True, marks=pytest.mark.slow),
        pytest.param("organiser", True, marks=pytest.mark.slow),
    ],
    indirect=["visitor"],
)
def test_no_route_gives_a_secret_or_does_what_is_not_the_visitors_to_do(club, season, visitor, is_public):
    game = club.start("Ann", "Ben", is_public=is_public)
    club.reply(club.last(to="Ann"), f"note {SECRET_NOTE}")
    club.reply(club.write("Ann", "new granada cy@example.org"), "confirm")
    before, table = all_that_is_anns(), Table.objects.get().pk
    attempts = [{"act": f"{act} {table}"} for act in ("join", "fill", "leave", "decline")]
    attempts += [{"act": f"takeover {game.pk}"}, {"act": "cancel", "reason": "x", "post": "yes", "orders": "done"}]

    seen = {}
    numbers = {game.pk, season.pk, season.fixtures().first().game_id, *League.objects.values_list("pk", flat=True)}
    for path in sorted({path for number in numbers for path in paths(number)}):
        if not path.endswith(("/signout/", "/logout/", "/practice/granada/")):
            posts = attempts if path == "/tables/act/" else attempts[-1:]
            responses = [visitor.get(path, {"as": 0}), *(visitor.post(path, attempt) for attempt in posts)]
            assert all(response.status_code != 500 for response in responses), path
            seen[path] = "".join(response.content.decode(errors="replace") for response in responses)

    tokens = {token for row in before for token in re.findall(rf"\b{TOKEN_PATTERN}\b", row)}
    for path, text in seen.items():
        for secret in (*tokens, game.seed, SECRET_NOTE, address("Ann"), address("Cy"), "YOUR HAND"):
            assert secret not in text or (path.startswith("/rules/") and secret == "YOUR HAND"), path
    assert ("Ben" in seen[f"/games/{game.pk}/"]) == is_public
    assert len(seen) > 50
    assert all_that_is_anns() == before


@pytest.mark.slow
def test_a_rival_at_the_table_finds_none_of_anns_secrets_with_his_own_link(club):
    game = club.start("Ann", "Ben", is_public=True)
    club.reply(club.last(to="Ann"), f"note {SECRET_NOTE}\nnext\nremove T54")
    ann, ben = (game.seats.get(name=name) for name in ("Ann", "Ben"))
    club.client.force_login(ben.player)
    hers = {ann.link_token, ann.reply_token, ann.player.reply_token, *ann.turns.values_list("reply_token", flat=True)}
    walked = [path.replace(MADE_UP, ben.link_token) for path in paths(game.pk)]
    asked = [{}, {"as": ann.index, "seat": ann.index}, {"sent": ann.submissions.get().pk}]

    for accept in ("text/html", "application/json"):
        seen = [club.client.get(path, query, headers={"Accept": accept}) for path in walked for query in asked]

        assert sum(ben.link_token in answer.request["PATH_INFO"] and answer.status_code == 200 for answer in seen) >= 6
        for answer, secret in product(seen, [*hers, game.seed, SECRET_NOTE, "remove T54", address("Ann")]):
            assert secret.encode() not in answer.content, answer.request["PATH_INFO"]
