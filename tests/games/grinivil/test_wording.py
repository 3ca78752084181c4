"""What newcomers type, and what they are told."""

import pytest

from games.grinivil.facts import facts_of
from pbem.engine.choices import progress
from tests.driver import ANN, BEN
from tests.games.grinivil.positions import TOWN, Game


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("build house I1c", "build I1c house"),
        ("Build a house on I1c.", "build I1c house"),
        ("build the bus stop at I1d at build+", "build I1d bus at build+"),
        ("build on I1c", "build I1c"),
        ("build l1c", "build I1c"),
        ("build 02a", "build O2a"),
        ("explore l3", "explore I3"),
    ],
)
def test_a_place_is_read_as_people_write_it(typed, read):
    game = Game().land(O2="T11")

    assert game.play(ANN, typed).played == [read]


@pytest.mark.parametrize("footer", ["Save paper, plant a tree!", "We plant trees for every order"])
def test_a_footer_about_trees_is_passed_over(footer):
    assert Game().play(ANN, f"warehouse\n{footer}").played == ["warehouse"]


def test_the_form_offers_sites_by_their_ids_alone():
    game = Game()

    choices = progress(game.rules.commands["build"], game.view(ANN), []).choices

    assert [choice.answer for choice in choices] == ["C", "I1b", "I1c", "I1d", "I2a", "I2c", "I2d"]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("sell R01 I1c", "for a house is “sale”"),
        ("sell my house", "for a house is “sale”"),
        ("buy 3 trees", "for trees is “trees”"),
        ("buy some trees", "for trees is “trees”"),
        ("plant trees", "expected a number"),
        ("bild l1c", "is not an order"),
    ],
)
def test_a_near_miss_is_explained_and_never_passed_over(typed, hint):
    assert hint in Game().why(ANN, f"keep i\n{typed}")


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("buy 1w", "bought 1 wood for 6 coins."),
        ("sell 1i", "sold 1 iron for 1 coin."),
        ("trees 3", "bought 3 trees for 3 coins."),
        ("warehouse", "warehouse for 10 coins."),
        ("swap R01 for R13", "paid 10 coins to swap"),
        ("import tree", "imported 1 tree for 2 coins."),
        ("build I1c at build+", "1c 1w and 3 coins for the build+ tile,"),
    ],
)
def test_the_log_says_what_was_paid(order, told):
    game = Game().put(ANN, hand=["R01"]).load("import", 2)

    game.play(ANN, order)

    assert told in game.log()


def test_a_plantings_reward_does_not_read_as_its_price():
    game = Game()

    moves = {move.orders: move.explanation for move in game.rules.ready_moves(game.view(ANN))}

    assert moves["plant 2 P1"] == "Space 8: plant 2 trees in P1, earning 10 coins."


@pytest.mark.parametrize(("builder", "is_shown"), [(TOWN, True), (BEN, False)])
def test_a_sites_bonus_is_listed_until_a_player_builds_there(builder, is_shown):
    """GRI-66"""
    game = Game().built("I1b", "school", builder)

    sites = {site.id: site for parcel in facts_of(game.view(ANN), game.names).parcels for site in parcel.sites}

    assert ("bonus 5 coins" in sites["I1b"].detail) == is_shown
