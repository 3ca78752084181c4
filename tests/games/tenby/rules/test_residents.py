"""Drawing residents, and the choice that can wait."""

import pytest

from tests.driver import ANN, BEN
from tests.games.tenby.positions import Game, day, night

THREE_COLOURS = "S1 S2 S3"  # R14 pays 2, R01 and R02 nothing


def kept(game, seat=ANN):
    return game.state.players[seat].residents


def test_everyone_begins_with_a_secret_choice_of_two():
    """TEN-07"""
    game = Game()
    first, second = game.state.players[ANN].offer
    assert len(game.state.resident_deck) == 28

    game.play(ANN, f"keep {second}")

    assert (kept(game), game.state.resident_deck[0]) == ([second], first)
    assert first not in game.log(BEN)
    assert second not in game.log(BEN)


def test_a_resident_action_draws_the_top_two_and_one_goes_under_the_deck():
    """TEN-33, TEN-37"""
    game = day(rings=4)
    game.give_residents("R03 R04")
    game.put_on_top("R01")
    game.put_on_top("R18")

    game.play(ANN, "resident")
    assert "not one of the two" in game.refused(ANN, "keep R02").reason
    assert "no unused resident" in game.refused(ANN, "ring resident").reason
    game.play(ANN, "keep R18")

    assert (kept(game), game.state.resident_deck[0]) == (["R03", "R04", "R18"], "R01")


@pytest.mark.parametrize(("option", "is_shown"), [("secret", False), ("open", True)])
def test_kept_residents_are_secret_unless_the_table_is_open(option, is_shown):
    """TEN-34, TEN-67"""
    game = night("D01 D02 D03", residents=option)
    game.give_residents("", offer="R01 R18")

    game.play(ANN, "keep R18")

    for reader in (BEN, None):
        seen = game.view(reader).players[ANN]
        assert (seen.resident_count, [it.id for it in seen.residents]) == (1, ["R18"] * is_shown)
        assert ("R18" in game.log(reader)) == is_shown
        assert "R01" not in game.log(reader)


def test_the_last_resident_is_kept_and_then_there_are_none():
    """TEN-48"""
    game = day(rings=4)
    game.state.resident_deck = ["R09"]

    game.play(ANN, "resident")

    assert (kept(game), game.view(ANN).offer) == (["R09"], ())
    assert "TEN-48" in game.refused(ANN, "buy resident").reason


def test_the_resident_that_goes_back_can_be_drawn_from_an_empty_deck():
    """TEN-48, TEN-50"""
    game = day()
    game.give_residents("", offer="R01 R02")
    game.state.resident_deck.clear()

    game.play(ANN, "resident")

    assert kept(game) == ["R01", "R02"]


@pytest.mark.parametrize(
    ("offer", "orders", "chosen"),
    [
        ("R01 R14", "ring pier", "R14"),
        ("R01 R14", "done", "R14"),
        ("R01 R14", "move S2 new", "R14"),
        ("R01 R14", "reveal pier", "R14"),
        ("R02 R01", "take T05 new", "R01"),
        ("R01 R14", "take T05 new; keep R01", "R01"),
        ("R01 R14", "take T05 new; keep best", "R14"),
    ],
)
def test_the_choice_falls_due_with_the_first_action_of_the_next_day_turn(offer, orders, chosen):
    """TEN-50"""
    game = day(town=THREE_COLOURS, rings=2)
    game.give_residents("", offer=offer)

    game.play(ANN, orders)

    assert kept(game) == [chosen]


def test_a_choice_waits_through_the_rest_of_the_turn_and_the_night():
    """TEN-50"""
    game = day()
    game.play(ANN, "resident; take T05 auto; done")
    offer = list(game.state.players[ANN].offer)
    game.pass_round()

    assert (kept(game), game.state.players[ANN].offer) == ([], offer)
    assert not set(offer) & set(game.state.resident_deck)
    game.play(ANN, f"days {game.days()[0]}; keep {offer[1]}")
    assert kept(game) == [offer[1]]


def test_a_choice_falls_due_at_the_next_resident_action_and_at_the_end():
    """TEN-50"""
    game = day(rings=4)

    game.play(ANN, "resident; buy resident")
    assert len(kept(game)) == 1
    game.finish()

    assert len(kept(game)) == 2


def test_a_strict_table_asks_for_the_first_resident_before_the_night():
    """TEN-50"""
    game = Game(strict="on")

    game.play(ANN, f"keep best; days {game.days()[0]}")
    assert (game.state.phase, game.owed()) == ("setup", [BEN])
    game.play(BEN, "done")

    assert (len(kept(game, BEN)), game.day_of(ANN), game.owed()) == (1, game.days()[0], [BEN])


def test_a_strict_table_allows_nothing_else_until_the_choice_is_made():
    """TEN-50"""
    game = day("D08", rings=2, strict="on")
    game.play(ANN, "resident")

    assert "chosen at once" in game.refused(ANN, "buy take T05 auto").reason
    game.play(ANN, "keep best")

    assert (len(kept(game)), game.owed()) == (1, [BEN])


def test_a_players_own_score_counts_the_better_resident_while_the_choice_is_open():
    game = day(town=THREE_COLOURS)
    game.give_residents("")
    without = game.rules.own_score(game.view(ANN))

    game.give_residents("", offer="R01 R14")

    assert game.rules.own_score(game.view(ANN)) == game.rules.scores(game.state)[ANN] > without
