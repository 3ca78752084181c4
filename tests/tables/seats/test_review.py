"""After a game, the coach shows a player where the computer would have done better."""

import re

import pytest

from pbem.engine.play.computer.turns_played import turns_played
from pbem.tables.admin import repairs
from pbem.tables.models import Submission
from pbem.tables.moves.matches import record_of
from pbem.tables.moves.submissions import add_submission
from tests.web.forms import words_on


def send(club, game, orders):
    seat = game.seats.get(name="Ann")
    submission = add_submission(seat, seat.open_turn(), Submission.Source.WEB, orders)
    club.play()
    submission.refresh_from_db()
    assert submission.state == "accepted"


def anns_turns(club, game):
    record, seat = record_of(game.pk), game.seats.get(name="Ann").index
    return turns_played(club.match(game).rules, record.seed, record.events, seat)


@pytest.fixture
def game(club):
    return club.start("Ann", "bot", "bot")


@pytest.fixture
def result(club, game):
    """Ann has only ever taken money."""
    for _ in range(6):
        send(club, game, "take best")
    send(club, game, "end game")
    club.work()
    return club.last("result")


def test_the_review_shows_the_three_costliest_turns_with_both_moves_and_the_board(club, result):
    assert "reply “review”" in result.words

    review = club.reply(result, "review")

    gains = [int(points) for points in re.findall(r"== .*: about (\d+) points? ==", review.text)]
    assert "reviewed" in review["Subject"]
    assert "looked at your 6 turns" in review.words
    assert (len(gains), gains) == (3, sorted(gains, reverse=True))
    assert review.text.count("Your move: Took") == review.text.count("The computer's: ") == 3
    assert "The computer's: Bought" in review.text
    assert review.html.count("<img") == 3


def test_the_history_page_leads_to_the_same_review(club, result):
    history = f"{result.link}history/"
    assert "Review my game" in words_on(club.client.get(history))

    page = words_on(club.client.get(f"{history}?review"))

    for heading in re.findall(r"== (.*: about .*) ==", club.reply(result, "Please review my game").text):
        assert heading in page
    assert page.count("Your move:") == 3


def test_a_running_game_is_not_reviewed(club, game):
    letter = club.last("turn")

    assert "A review comes after the game" in club.reply(letter, "review").words
    assert "A review comes after the game" in words_on(club.client.get(f"{letter.link}history/?review"))


def test_a_turn_is_judged_from_the_view_that_its_player_had(club, game):
    seen = club.match(game).view(game.seats.get(name="Ann").index)
    for orders in ("take best; hold", "undo", "take best; done"):
        send(club, game, orders)

    (turn,) = anns_turns(club, game)

    assert turn.view == seen
    assert [order.split()[0] for order in turn.orders] == ["take", "done"]


def test_turns_that_were_rewound_or_missed_are_not_reviewed(clock, club, game):
    send(club, game, "take best")
    game.refresh_from_db()
    kept = game.last_move
    send(club, game, "take best")
    repairs.rewind(game, kept, by=None, reason="A slip.")
    club.work()
    for _ in range(4):  # a reminder comes first
        club.wait(days=1, hours=1)

    assert game.moves.filter(event__event="missed").exists()
    assert len(anns_turns(club, game)) == 1


def test_a_move_that_begins_with_a_draw_is_shown_as_its_orders(club):
    game = club.start("Ann", "bot", game="tenby")
    for orders in ["days lowest", "draw terrace auto; done"] * 2:
        send(club, game, orders)
    send(club, game, "end game")
    club.work()

    review = club.reply(club.last("result"), "review")

    assert "Your move: “draw terrace auto; done”" in review.words
    assert "<b>Your move</b>: " in review.html
