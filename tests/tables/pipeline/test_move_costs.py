"""What a mailed move, an idle sweep and a calendar cost, counted in queries."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.granada.game import Granada
from pbem.engine import Lesson
from pbem.inbox.routing import handle
from pbem.ops.tasks import sweep, sweep_outbox
from pbem.outbox.models import Letter
from pbem.outbox.sending import send
from pbem.players.models import Player
from pbem.tables.pipeline.handling import play_waiting
from tests.mails import reply_to

MOVE_QUERIES, SWEEP_QUERIES, CALENDAR_QUERIES = 54, 13, 3


def queries_in(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return sum("SAVEPOINT" not in query["sql"] for query in queries)


def queries_of_the_next_move(club, game):
    """From the mail coming in to the receipt and the next turn mail going out."""
    letter = club.last("turn")
    reply = reply_to(letter, "take best")

    def move():
        handle(club.deliver(reply).pk)
        play_waiting(game.pk)
        for waiting in Letter.objects.filter(state="waiting"):
            send(waiting.pk)

    count = queries_in(move)
    assert sorted(mail.kind for mail in club.work()) == ["receipt", "turn"]
    return count


@pytest.mark.parametrize("names", [("Ann", "Ben", "Cy"), ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")])
def test_a_move_takes_as_many_queries_early_as_late_at_any_table(club, names, monkeypatch):
    # Noting that a lesson was taught is one more query, so all are taught before the moves that count.
    monkeypatch.setattr(Granada, "lessons", lambda rules, view: [Lesson("known", "Taught in the first round.")])
    game = club.start(*names)

    counts = [queries_of_the_next_move(club, game) for _ in range(14)]

    assert set(counts[len(names) :]) == {MOVE_QUERIES}


def test_an_idle_sweep_takes_as_many_queries_for_many_games_as_for_one(club, clock):
    def idle_sweep():
        sweep(), sweep_outbox()  # the first notes a heartbeat
        return queries_in(lambda: (sweep(), sweep_outbox()))

    club.start("Ann", "Ben")
    assert idle_sweep() == SWEEP_QUERIES

    for rival in ("Cy", "Di", "Ed"):
        club.start("Ann", rival)

    assert idle_sweep() == SWEEP_QUERIES


@pytest.mark.parametrize("games", [1, 5])
def test_a_calendar_takes_as_many_queries_for_many_games_as_for_one(club, games):
    for _ in range(games):
        club.start("Ann", "Ben")
    path = f"/calendar/{Player.objects.get(email=club.last('turn').to).calendar_token}.ics"

    assert club.client.get(path).text.count("BEGIN:VEVENT") == games
    assert queries_in(lambda: club.client.get(path)) == CALENDAR_QUERIES
