"""What the home page and the standings cost, counted in queries and in the steps that SQLite takes to answer them."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from pbem.leagues.models import Decision, Division, Entry, Fixture, Season, Slot
from pbem.leagues.running import start_season
from pbem.lobby import gathering
from pbem.lobby.models import Invitation, Table
from pbem.tables.admin import repairs
from pbem.tables.clocks import turn_clock
from pbem.tables.clocks.pace import read_pace
from pbem.tables.models import Game, Outage, Ruling, Seat, Turn
from pbem.tables.seats.starting import start_game
from pbem.web.my_games import waiting_turns
from tests.leagues.seasons import NAMES, add, entry, finish, new_league, person, running_games, started
from tests.mails import address

pytestmark = pytest.mark.usefixtures("clock")

HOME_QUERIES, STANDINGS_QUERIES = 12, 11


def client_of(name):
    client = Client()
    client.force_login(person(name))
    return client


def queries_for(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def steps_for(client, path):
    """Of SQLite's virtual machine. Every row that a query so much as looks at takes at least one."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        assert client.get(path).status_code == 200
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def game_of(*names, pace="72h", **keywords):
    players = list(map(person, names))
    return start_game("granada", players, pace=read_pace(pace), keep_seat_order=True, seed_text="a", **keywords)


def one_of_everything_for_ann(rival):
    game_of("Ann", rival)
    game_of(rival, "Ann")
    repairs.adjudicate(game_of("Ann", rival), by=None, reason="Enough.")
    for host, seats in [("Ann", ([], [], 1)), (rival, ([], [], 1)), (rival, ([address("Ann")], [], 0))]:
        gathering.open_table(person(host), "granada", gathering.Seats(*seats), {}, read_pace("72h"))
    add(new_league(f"League{rival}"), "Ann", have_agreed=False)


def season_with_rulings(name, players, divisions):
    season = new_league(name)
    add(season, *NAMES[:players], divisions=divisions)
    start_season(season, by=person("Olga"))
    for game, player in zip(running_games(season)[: players // 2], NAMES, strict=False):
        finish(game)
        fined = entry(season, player)
        season.decisions.create(what=f"Fined {fined.mention}.", entry=fined, penalty=1, is_public=True, by=fined.player)
    return f"/leagues/{season.league.slug}/1/"


def store_other_peoples_games(count, league):
    """Half are running. Each has a later season of `league`, and a row in the tables that the two pages read."""
    zoe, now, like = person("Zoe"), timezone.now(), Game.objects.first()
    games = Game.objects.bulk_create(
        Game(
            rules="granada",
            rules_version=1,
            components_id=like.components_id,
            pace="72h",
            is_public=True,
            status=status,
        )
        for status in ["running", "finished"] * (count // 2)
    )
    seats = Seat.objects.bulk_create(Seat(game=game, index=0, player=zoe, is_vacant=True) for game in games)
    Turn.objects.bulk_create(
        Turn(seat=seat, closed_at=now if seat.game.status == "finished" else None) for seat in seats
    )
    Ruling.objects.bulk_create(Ruling(game=game, act="adjudicate", after_move=0) for game in games)
    tables = Table.objects.bulk_create(Table(host=zoe, size=2, state="started", expires_at=now, game=g) for g in games)
    Invitation.objects.bulk_create(Invitation(table=table, address=zoe.email) for table in tables)
    first = league.latest_season().number + 1
    seasons = Season.objects.bulk_create(Season(league=league, number=first + n) for n in range(count))
    Decision.objects.bulk_create(Decision(season=season, is_public=True) for season in seasons)
    divisions = Division.objects.bulk_create(Division(season=season, level=1) for season in seasons)
    entries = Entry.objects.bulk_create(
        Entry(season=d.season, division=d, player=zoe, state="confirmed") for d in divisions
    )
    fixtures = Fixture.objects.bulk_create(
        Fixture(division=division, number=1, round=1, game=game)
        for division, game in zip(divisions, games, strict=True)
    )
    Slot.objects.bulk_create(Slot(fixture=f, index=0, entry=e) for f, e in zip(fixtures, entries, strict=True))


def test_the_home_page_takes_as_many_queries_for_many_games_as_for_a_few():
    ann = client_of("Ann")
    one_of_everything_for_ann("Ben")
    assert queries_for(ann, "/") == HOME_QUERIES

    for rival in ("Cy", "Di", "Ed"):
        one_of_everything_for_ann(rival)

    assert queries_for(ann, "/") == HOME_QUERIES
    page = ann.get("/").text
    assert [page.count(words) for words in (">Play<", "invites you", ">Join<", ">Answer<")] == [4] * 4
    assert page.count("With Ed.") == 3


def test_the_standings_take_as_many_queries_for_many_entrants_divisions_and_rulings_as_for_a_few():
    small, large = season_with_rulings("Small", 4, 1), season_with_rulings("Large", 13, 3)

    assert [queries_for(Client(), path) for path in (small, large)] == [STANDINGS_QUERIES] * 2
    assert "Fined Flo." in Client().get(large).text


@pytest.mark.sqlite
@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite counts its steps.")
def test_neither_page_looks_at_a_row_of_other_players_games_or_other_seasons():
    season = started()
    finish(running_games(season)[0])
    one_of_everything_for_ann("Ben")
    ann, paths = client_of("Ann"), ("/", "/leagues/club/1/")
    store_other_peoples_games(2, season.league)
    steps_for(ann, "/"), steps_for(ann, paths[1])  # a statement's first run takes a few more
    before = [steps_for(ann, path) for path in paths]

    store_other_peoples_games(400, season.league)

    assert [steps_for(ann, path) for path in paths] == before


def test_the_home_pages_deadlines_are_those_of_the_clocks(club):
    for pace, allows_vacation in [("72h", True), ("72h", False), ("9d no weekends", True), ("no clock", True)]:
        game_of("Ann", "Ben", pace=pace, allows_vacation=allows_vacation)
    club.work()
    club.wait(hours=5)
    game_of("Ann", "Ben", pace="1d")  # its mail has not left
    ann, now = person("Ann"), timezone.now()
    Outage.objects.create(begins=now - timedelta(hours=3), ends=now - timedelta(hours=1))
    ann.absences.create(begins=now, ends=now + timedelta(days=4))

    waiting = waiting_turns(ann)

    assert len({due for _, due in waiting}) == 5
    assert [due for _, due in waiting] == [turn_clock.due_at(turn.seat.game, turn) for turn, _ in waiting]
