"""The moves that are offered for one tap."""

import pytest

from games.grinivil.bot import player
from games.grinivil.bot.move_words import described
from pbem.engine import ReadyMove
from tests.driver import ANN, BEN
from tests.games.grinivil.positions import Game, house_to_finish


def button(game, *orders):
    move = described(game.rules.look_ahead(game.view(ANN)), orders)
    return move.explanation, move.effect


def test_a_plantings_reward_does_not_read_as_its_price():
    assert button(Game(), "plant 2 P1") == ("Plant 2 trees in P1", "+10 coins, 9 spaces on")


def test_a_purchase_is_told_apart_from_the_tax_on_the_way():
    game = Game().put(ANN, space=19)

    assert button(game, "buy 1w at market") == ("Buy 1 wood", "Costs 6 coins, 4 spaces on, past Start (5 coins)")


def test_a_purchase_that_costs_nothing_is_called_free():
    game = Game().put(ANN, space=12)
    game.table.market = (12, 12, 12)

    assert button(game, "buy 1w at discount") == ("Buy 1 wood at the discount", "Free, 2 spaces on")


def test_a_move_that_ends_the_game_says_so():
    game = Game().put(ANN, space=19, goods=(0, 0, 0))
    game.table.ring[19], game.table.ring[2], game.table.sudden_death = "trees", "engineer", "blocks"

    assert button(game, "trees 3")[1].endswith("which ends your game")


@pytest.mark.parametrize(
    ("hand", "told"),
    [
        ([], "Costs 5 coins"),
        (["R01"], "Sells I1c to R01 (Student) for 3 VP and 26 coins, costs 5 coins"),
        (["R03", "R04"], "Costs 5 coins, −20 VP for 2 residents in hand"),
    ],
)
def test_finishing_is_offered_with_its_final_sale_and_its_penalty(hand, told):
    game = Game().built("I1c", "house", ANN, ANN).put(ANN, hand=hand, space=20)
    game.table.trees, game.table.sudden_death = {"P1": 2}, "blocks"

    assert game.rules.ready_moves(game.view(ANN)) == [ReadyMove("finish", "Go to Start and end your game", told)]


def test_a_shared_sale_is_offered_and_told_with_its_net_gain_and_its_fee():
    """GRI-80"""
    game = house_to_finish()
    game.play(ANN, "build I1c")
    offer, before = game.rules.ready_moves(game.view(ANN))[0], game.coins(ANN)

    assert game.play(ANN, "and sell R01").played == [offer.orders] == ["and sale R01"]
    assert game.coins(ANN) - before == 11
    assert offer.effect == "+3 VP, +11 coins, saves the 10 VP penalty"
    assert "for 3 VP and 11 coins (a price of 26, less 15 to its other builder, the town)." in game.log()


def test_ready_moves_are_whole_turns_of_different_kinds():
    game = house_to_finish()

    moves = game.rules.ready_moves(game.view(ANN))

    assert moves[0].explanation == "Finish the house at I1c, then sell it to R01 (Student)"
    assert len({move.orders.split()[0] for move in moves}) == 3
    game.play(ANN, moves[0].orders)
    assert ANN not in game.owed()


def test_plain_moves_and_the_example_ask_nothing_of_the_computer_player(monkeypatch):
    monkeypatch.setattr(player, "Judge", None)
    game = Game().put(ANN, space=3)

    moves = game.rules.plain_moves(game.view(ANN))

    assert [move.orders for move in moves] == ["subsidy", "build I1c house at build", "plant 2 P1"]
    assert game.rules.reply_example(game.view(ANN)) == "draw a subsidy"


def ready_house(*builders, **things):
    game = Game().built("I1c", "house", *builders).put(ANN, hand=["R01"], **things)
    game.table.trees = {"P1": 2}
    return game


@pytest.mark.parametrize("offered", ["ready_moves", "plain_moves"])
@pytest.mark.parametrize(("space", "order"), [(1, "sale R01 I1c"), (16, "finish")])
def test_a_house_that_is_ready_has_a_button_in_the_last_lap(offered, space, order):
    game = ready_house(ANN, ANN, space=space)
    game.table.sudden_death = "blocks"

    assert order in [move.orders for move in getattr(game.rules, offered)(game.view(ANN))]
    game.play(ANN, order)
    assert not game.hand(ANN)


def test_while_a_sale_waits_for_coins_the_buttons_raise_them_and_spend_none():
    game = ready_house(ANN, BEN, coins=11, space=8, goods=(3, 2, 2))

    moves = game.rules.ready_moves(game.view(ANN))

    assert not any("osts" in move.effect for move in moves)
    game.play(ANN, moves[0].orders)
    assert game.coins(ANN) >= 15


def test_an_extra_action_has_buttons_while_a_sale_waits_for_coins():
    game = ready_house(ANN, BEN, coins=11, space=8)
    game.table.is_extra = True

    assert game.rules.ready_moves(game.view(ANN))


def test_a_resident_and_a_public_building_are_offered_with_their_worth():
    game = Game(ring="second").moved_in(4)
    worth = game.town.wishes["school"] // 3

    assert button(game, "take R13")[1].startswith("Pays 3 VP if housed, −10 if not")
    assert f"for {worth} VP at the end" in button(game, "crowdfund I1d school offer 6")[1]
    assert worth
