"""Computer players of each level take their seats, and those that search hold nobody up."""

import pytest
from django.core.management import call_command

from pbem.engine.play.computer.levels import computer_orders
from pbem.inbox.language.request_reader import BadRequest, read_requests
from pbem.lobby.models import Table
from pbem.tables.models import Game, Submission
from pbem.tables.moves import submissions
from pbem.tables.moves.submissions import add_submission, wake_waiting_games
from pbem.tables.pipeline import thinking
from pbem.tables.pipeline.handling import play_waiting
from tests.web.forms import client_of, press, words_on


def levels_at(game):
    return sorted(game.seats.filter(player=None).values_list("level", flat=True))


def post(seat, text):
    submission = add_submission(seat, seat.open_turn(), Submission.Source.WEB, text)
    play_waiting(seat.game_id)
    submission.refresh_from_db()
    return submission


@pytest.fixture
def thought(club):
    """Ann has moved, and the strong player's turn is waiting to be thought about."""
    game = club.start("Ann", "strong")
    post(game.seats.get(name="Ann"), "take best")
    return game.submissions.get(state="thinking")


@pytest.mark.parametrize(
    ("line", "levels"),
    [
        ("new granada an easy bot", ["easy"]),
        ("new granada easy, bot and strong", ["easy", "bot", "strong"]),
        ("new granada easy bot strong", ["easy", "bot", "strong"]),
        ("new granada bot bot", ["bot", "bot"]),
        ("new granada 2 strong bots", ["strong", "strong"]),
        ("new granada against an easy computer player and 2 hard", ["easy", "strong", "strong"]),
        ("new granada strong Ben Lee <ben@example.org>", ["strong"]),
        ("new granada Jo Strong <jo@example.org> bot", ["bot"]),
        ("practice granada", ["bot", "bot"]),
        ("practice granada bot", ["bot"]),
        ("practice granada easy", ["easy", "easy"]),
        ("practice granada strong for 4 players", ["strong"] * 3),
        ("practice granada 3 strong", ["strong"] * 3),
        ("practice granada against a strong bot", ["strong"]),
    ],
)
def test_levels_are_read_from_a_request(line, levels):
    (request,), _ = read_requests([line])

    assert request.argument.seats.computers == levels


@pytest.mark.django_db
def test_an_unknown_level_is_answered_with_the_known_ones():
    with pytest.raises(BadRequest, match="“easy”, “strong”"):
        read_requests(["new granada superb"])


def test_newgame_seats_each_level_and_names_it(club):
    call_command("newgame", "granada", "ann@example.org", "easy", "bot", "Strong")

    game = Game.objects.get()
    assert levels_at(game) == ["bot", "easy", "strong"]
    assert sorted(name.partition(" ")[2] for name in game.names()) == ["", "(bot)", "(easy bot)", "(strong bot)"]


def test_the_site_seats_the_chosen_levels(club):
    ann = client_of("Ann")
    press(ann, "/new/granada/", "Open the table", computers=1, level="easy", open=3)
    page = f"/tables/{Table.objects.get().pk}/"

    assert "A strong computer player" in words_on(press(ann, page, "Seat a computer", level="strong"))
    press(ann, press(ann, page, "Start with computer players", level="bot"), "Yes")

    assert levels_at(Game.objects.get()) == ["bot", "bot", "easy", "strong"]


def test_a_rematch_keeps_the_levels(club):
    club.start("Ann", "strong")
    club.reply(club.last("turn"), "resign confirm")

    club.reply(club.last("result"), "rematch")

    assert levels_at(Game.objects.latest("pk")) == ["strong"]


def test_the_strong_player_plays_what_it_thought(club, thought):
    match = club.match(thought.game)
    expected = computer_orders(match.rules, match.view(thought.seat.index), "strong")

    club.work()

    thought.refresh_from_db()
    assert (thought.state, thought.text) == ("accepted", expected)


def test_a_person_is_answered_while_it_thinks(thought, monkeypatch):
    said = []

    def think_while_ann_talks(*arguments):
        said.append(post(thought.game.seats.get(name="Ann"), "say take your time"))
        return computer_orders(*arguments)

    monkeypatch.setattr(thinking, "computer_orders", think_while_ann_talks)
    thinking.think(thought.pk)

    assert [submission.state for submission in said] == ["accepted"]


def test_orders_thought_out_for_another_view_are_thought_out_again(club, thought):
    thinking.think(thought.pk)
    Submission.objects.filter(pk=thought.pk).update(text="take Z9", for_view="an earlier view")

    play_waiting(thought.game_id)
    assert Submission.objects.get(pk=thought.pk).state == "thinking"
    club.work()
    assert Submission.objects.get(pk=thought.pk).state == "accepted"


def test_the_plain_player_stands_in_if_the_search_crashes(club, thought, monkeypatch, caplog):
    match = club.match(thought.game)
    monkeypatch.setattr(thinking, "computer_orders", lambda *_: 1 / 0)

    club.work()

    thought.refresh_from_db()
    assert (thought.state, thought.text) == ("accepted", match.rules.suggest(match.view(thought.seat.index)))
    assert "could not think" in caplog.text


def test_a_thought_that_no_worker_took_goes_to_the_workers_of_moves_once(clock, thought, monkeypatch):
    woken = []
    monkeypatch.setattr(submissions, "wake", lambda *task, queue: woken.append((*task, queue)))

    wake_waiting_games()
    assert woken == []
    clock.shift(31)
    wake_waiting_games()
    wake_waiting_games()

    assert woken == [("pbem.tables.tasks.think", thought.pk, "moves")]
