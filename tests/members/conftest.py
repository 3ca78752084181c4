import lxml.html
import pytest
from django.test import Client

from pbem.players.people import make_admin, player_for
from tests.mails import address


@pytest.fixture
def hal(club):
    """The club's host."""
    return make_admin(address("Hal"), "Hal")


@pytest.fixture
def host(hal):
    """His browser."""
    return browser_of(hal)


def member(name):
    return player_for(address(name.replace(" ", ".")), name)


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def ask(club, name, text):
    """A member's request, confirmed if we ask whether it was theirs."""
    answer = club.write(name, text)
    return club.reply(answer, "confirm") if answer.kind == "confirm" else answer


def hidden(response, name):
    return lxml.html.fromstring(response.text).xpath(f"//input[@name='{name}']/@value")[0]


def waiting_and_owing(game):
    """The names of a seat that waits, and of one that is waited for."""
    owing = game.owed_turns()[0].seat.name
    return next(name for name in game.names() if name != owing), owing
