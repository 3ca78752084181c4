from tests.driver import ANN, BEN
from tests.games.gilded_realms.positions import position


def test_one_tap_moves_do_not_build_a_card_that_has_only_been_asked_for():
    game = position().give(hand="c27 c22").give(BEN, hinterland="c60")

    def builds_it():
        return any("c60" in move.orders for move in game.rules.ready_moves(game.view(ANN)))

    game.play(ANN, "offer Ben c27 for c60")
    assert not builds_it()
    game.play(BEN, "accept o1")
    assert builds_it()


def last_actions(sup):
    return position(round=10, factions="vale ky").give(territory="inn inn", levels={"inf": 2, "twn": 1}, sup=sup)


def test_the_last_mail_offers_an_upgrade_that_costs_pop_with_its_feeding():
    """GIL-88"""
    game = last_actions(sup=4)

    [paid] = game.rules.ready_moves(game.view(ANN))

    assert paid.orders == "upgrade twn using core; feed 2"
    assert "feed" in [command.verb for command in game.rules.worth_recalling(game.view(ANN))]
    score = game.close(paid.orders).score()
    assert paid.explanation == "Upgrade township for 2 population, feed 2"
    assert paid.effect == f"You end with {score} points"
    assert score == last_actions(sup=4).close().score() + 2


def test_the_last_mail_offers_no_upgrade_whose_unfed_pop_would_cost_its_points():
    game = last_actions(sup=0)

    assert [move.orders for move in game.rules.ready_moves(game.view(ANN))] == ["pass"]


def test_a_move_gives_the_points_and_harvest_that_it_promises():
    game = position(income=True).give(hand="c22", territory="inn", gold=3)
    game.state.events[1], game.state.revealed = "y3", 2

    [move] = [one for one in game.rules.plain_moves(game.view(ANN)) if "work" in one.orders]
    game.close(move.orders)

    assert move.explanation == "Build Inn, upgrade township, work township"
    assert move.effect == "+1 point · builds give 1 town · harvest 4 gold, 1 extra card · up to 3 damage"
    assert game.rules.own_score(game.view(ANN)) == 1
    assert "3 damage" in game.log()
    assert "Ann harvested 4 gold and 1 extra card" in game.log()


def test_no_judged_move_defends_in_a_year_known_to_be_peaceful():
    game = position().give(hand="c22 c27 c41")
    game.realm().foreseen.append(2)

    assert not any("defend" in move.orders for move in game.rules.ready_moves(game.view(ANN)))


def test_the_last_round_builds_for_the_upgrades_that_the_finished_queue_pays_for():
    game = position(round=9, factions="star ky").give(hand="c10 c55 c12 c65", territory="quarry", queue={2: "c3:court"})
    game.give(levels={"inf": 1, "res": 1})

    move = game.rules.ready_moves(game.view(ANN))[0]
    [ending] = game.close(move.orders).rules.ready_moves(game.view(ANN))

    assert "Foundry" in move.explanation
    assert move.effect.startswith("+4 points from the finished queue")
    assert game.close(ending.orders).score() == 2 + 4


def test_a_move_names_the_advisor_whom_it_appoints():
    game = position(round=3, factions="vale ky").give(hand="c22")

    move = game.rules.ready_moves(game.view(ANN))[0]

    assert move.explanation.endswith("appoint the Reeve")
    assert "Ann appointed the Reeve" in game.close(move.orders).log()


def test_two_levels_of_one_province_are_told_as_twice():
    game = position().give(territory="plaza plaza inn")

    assert game.rules.ready_moves(game.view(ANN))[0].explanation.startswith("Upgrade township twice")
