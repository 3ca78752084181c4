"""What the `strong` and `easy` players and the coach make of chosen positions."""

import pytest

from games.grinivil.game import Grinivil
from games.grinivil.rules.sealed_bids import LEAST_BID
from pbem.engine.play.computer.coach import second_opinion
from pbem.engine.play.computer.levels import computer_orders
from tests.driver import ANN, BEN, Driver
from tests.games.grinivil.positions import Game, house_to_finish


def turn(game, seat=ANN, level="strong"):
    return computer_orders(game.rules, game.view(seat), level)


def bens_bid(**holdings):
    game = Game().put(BEN, **holdings)
    game.play(ANN, "auction")
    return int(turn(game, BEN).removeprefix("bid "))


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_it_finishes_a_house_and_moves_its_resident_in(level):
    game = house_to_finish()

    game.play(ANN, turn(game, level=level))

    assert game.table.residents == ["R01"]


def test_it_bids_for_a_lot_only_if_it_has_the_room_and_the_coins():
    assert LEAST_BID <= bens_bid(coins=40) < 40
    assert bens_bid(coins=40, goods=(3, 3, 3)) == 0
    assert bens_bid(coins=5) == 0


def test_its_openings_differ():
    openings = {turn(Driver(Grinivil, 4, seed=f"opening {number}")).split()[0] for number in range(4)}

    assert len(openings) >= 3


def test_the_coach_minds_a_sale_that_was_passed_by():
    game = house_to_finish().put(ANN, space=3)

    opinion = second_opinion(game.rules, game.view(ANN), ["ecologist"])

    assert opinion.orders.endswith("and sale R01")
    assert opinion.gain > 1
