"""The board as a picture."""

from itertools import combinations

import pytest

from games.grinivil.display.badges import badges_for
from games.grinivil.display.homes import homes_for_hand
from games.grinivil.display.town_picture import TownMap, changes_in_town
from games.grinivil.rules.geography import ENTRANCE, SLOTS
from pbem.engine.drawing import Placed, Text
from pbem.tables.mail.rule_search import headings_of
from tests.driver import ANN, BEN
from tests.games.grinivil.positions import Game


def test_everything_that_can_be_chosen_on_the_board_can_be_clicked():
    game = Game().land(I3="T2", O2="T7")
    town = game.town

    anchors = {anchor.answer for anchor in game.rules.picture(game.view(ANN), game.names).anchors}

    assert anchors >= {
        *town.sites,
        *town.unpaved_roads,
        *town.open_slots,
        *town.spots,
        *game.table.display,
        "at build+",
    }


def texts(shapes):
    for shape in shapes:
        if isinstance(shape, Placed):
            yield from texts(shape.figure.shapes)
        elif isinstance(shape, Text):
            yield shape


def words_for(game, seat):
    return {text.text for text in texts(game.rules.turn_picture(game.view(seat), game.names, None).shapes)}


def full_town(slots):
    tiles = {slot: f"T{SLOTS.index(slot) + 1}" for slot in slots if slot != ENTRANCE}
    game = Game().land(BEN, **tiles)
    for site, printed in game.town.sites.items():
        game.built(site, "house" if printed.colour == "green" else "bakery", ANN)
    return game


@pytest.mark.parametrize("slots", [SLOTS[:6], SLOTS])
def test_nothing_overlaps_or_is_small_in_a_town_that_is_built_up(slots):
    game = full_town(slots)
    view = game.view(ANN)

    for one, other in combinations(TownMap(view, badges_for(game.names), 0).pieces(), 2):
        is_beside = abs(one.x - other.x) >= (one.width + other.width) / 2
        assert is_beside or abs(one.y - other.y) >= (one.height + other.height) / 2, (one.name, other.name)
    assert min(text.size for text in texts(game.rules.picture(view, game.names).shapes)) >= 22


def test_roads_are_labelled_whether_paved_or_not():
    assert words_for(Game(), ANN) >= {"S1", "M1", "A1", "A2"}


def test_each_resident_is_told_where_they_could_live_and_what_it_takes():
    game = Game().built("I1c", "house", ANN, ANN).built("I2a", "house", ANN).put(ANN, hand=["R01", "R02"])
    game.table.trees = {"P1": 2}

    assert [" ".join(home.words.split()) for home in homes_for_hand(game.view(ANN))] == [
        "Ready: sell I1c for 3 VP and 26 coins",
        "Could live at I2a: finish it, plant 5 trees in P2",
    ]


def test_what_changed_in_town_is_marked():
    game = Game().put(BEN, goods=(3, 1, 0))
    earlier = game.view(ANN)
    game.turn(BEN, "build I1c")
    game.turn(BEN, "road A1")
    game.turn(BEN, "plant 2 P2")

    assert changes_in_town(game.view(ANN), earlier) == {"I1c", "A1", "P2"}


@pytest.mark.parametrize(
    ("order", "title"), [("auction bid 12", "Up for auction"), ("crowdfund I1d school offer 5", "A school at I1d")]
)
def test_a_sealed_step_has_a_picture_of_its_own(order, title):
    game = Game(ring="second")
    game.play(ANN, order)

    assert title in words_for(game, BEN)
    assert "Ahead of you" not in words_for(game, BEN)


def test_sudden_death_shows_what_staying_leaves():
    game = Game().put(ANN, blocks=2).put(BEN, jump_from=None, space=15)
    game.play(ANN, "trees 3")

    assert words_for(game, BEN) >= {"Stay: 5 of them are left", "sale"}
    assert "market" not in words_for(game, BEN)


def test_illustrations_stand_under_headings_and_every_card_is_listed():
    rules = Game().rules

    cards = {text.text for text in texts(rules.component_list()[0].picture.shapes)}

    assert set(rules.illustrations()) < set(headings_of(rules.read_file("rules.md")))
    assert cards >= {card.id for card in rules.components.residents}


def test_a_house_is_not_called_ready_while_its_other_builder_cannot_be_paid():
    """GRI-80"""
    game = Game().built("I1c", "house", ANN, BEN).put(ANN, hand=["R01"], coins=14)
    game.table.trees = {"P1": 2}

    assert [home.words for home in homes_for_hand(game.view(ANN))] == [
        "To sell I1c, first hold 15 coins for its other builder"
    ]
    assert homes_for_hand(game.put(ANN, coins=15).view(ANN))[0].is_ready


def test_a_house_is_not_called_ready_if_passing_start_leaves_too_little_for_its_other_builder():
    """GRI-80"""
    game = Game().built("I1c", "house", ANN, BEN).put(ANN, hand=["R01"], coins=15, space=20)
    game.table.trees = {"P1": 2}

    assert "GRI-80" in game.why(ANN, "sale R01 I1c")
    assert [home.words for home in homes_for_hand(game.view(ANN))] == [
        "To sell I1c, first hold 20 coins for its other builder and for passing Start"
    ]
    assert homes_for_hand(game.put(ANN, coins=20).view(ANN))[0].is_ready


def test_the_sell_and_sale_tiles_are_told_apart_later_too_and_bays_are_explained_at_first():
    game = Game()
    assert any("one kind in each" in words for words in words_for(game, ANN))

    game.table.round = 20
    assert words_for(game, ANN) >= {"resources", "a house"}
