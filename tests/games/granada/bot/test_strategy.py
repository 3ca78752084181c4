"""What the `strong` player and the coach make of chosen positions."""

import pytest

from games.granada.bot.majorities import expected_points
from pbem.engine.play.computer.coach import second_opinion
from pbem.engine.play.computer.levels import computer_orders
from tests.driver import ANN
from tests.games.granada.positions import position


@pytest.mark.parametrize(("scoring", "points"), [(1, [0, 8, 0, 0]), (2, [8, 16, 0, 0]), (3, [16, 24, 8, 0])])
def test_with_no_more_to_come_a_majority_pays_as_the_rules_say_gra_41(scoring, points):
    assert expected_points(((3, 9), (3, 12), (2, 13), (0, 0)), 0, scoring) == points


def test_a_narrow_lead_is_less_sure_the_more_is_to_come():
    def share(to_come):
        points = expected_points(((2, 9), (1, 12), (1, 5)), to_come, 3)
        return points[0] / sum(points)

    assert share(0) > share(1) > share(4) > 1 / 3


def test_it_pays_exactly_where_it_can_and_the_coach_counts_the_action_that_overpaying_lost():
    game = position(hand="B2 B4 B9", market="T21 T33 T10 T14")
    view = game.view(ANN)

    orders = computer_orders(game.rules, view, "strong").splitlines()

    assert orders[0] == "buy T21 with B4 B2"
    assert orders[-1].startswith("take")
    assert second_opinion(game.rules, view, ["buy T21 with B9", orders[1]]).gain > 4


def test_it_takes_the_small_card_that_makes_an_exact_price():
    game = position(hand="B4", market="T21 T46 T47 T48", display="B2 G4 O4 Y4", bag="T49 T50 T51 T52 T53 T54")

    assert computer_orders(game.rules, game.view(ANN), "strong") == "take B2"


def test_a_hint_tells_what_the_money_is_for():
    game = position(hand="B5")

    why = game.rules.why_suggested(game.view(ANN), "take B1")

    assert why.startswith("Take the blue 1: you then hold 6 blue, and can pay exactly for the ")
