"""The position in words."""

import pytest

from games.grinivil.display.badges import badges_for
from pbem.engine import Items
from pbem.engine.contract.panels import plain_text
from pbem.tables.seats.board import Board
from tests.driver import ANN, BEN, CY
from tests.games.grinivil.positions import TOWN, Game


def listed_in(game, title):
    """What Ann reads in a panel, by label."""
    panel = next(panel for panel in game.rules.panels(game.view(ANN), game.names) if panel.title == title)
    lists = [block for block in panel.blocks if isinstance(block, Items)]
    return {plain_text(item.label): plain_text(item.words) for block in lists for item in block.items}


def test_the_private_panel_says_what_a_resident_lacks_and_what_the_lap_costs():
    game = Game().land(I3="T2").built("I2b", "house", ANN).built("I1c", "house", ANN, ANN)
    game.put(ANN, space=15, coins=77, hand=["R01", "R05"], sites=["I1c", "I2b"])
    game.table.trees = {"P1": 2}

    mine, theirs = (Board(game.rules, game.view(seat), game.names) for seat in (ANN, BEN))
    panel = " ".join(mine.text("holdings").replace("|", "").split())

    assert "House I1c is ready to sell" in panel
    assert "House I1c lacks 1 more tree in P1 and a finished bus stop within 3 paved roads." in panel
    assert "House I2b lacks its top floor, paving on S2 and 2 more trees in P2." in panel
    assert "Start is 6 ahead. Reaching it costs 11 coins (5 tax, 6 wages), and you get 1 worker back." in panel
    assert not any(secret in theirs.text(part) for part in ("holdings", "board") for secret in ("77", "R01", "R05"))


def test_every_player_has_a_letter_of_their_own():
    badges = badges_for(["Ann", "Ada (bot)", "Åsa", "李", "Ben", "ann"])

    assert [badge.letter for badge in badges] == ["A", "D", "S", "B", "E", "N"]


def test_help_comes_before_the_board(club):
    club.start("Ann", "Ben", game="grinivil")

    letter = club.reply(club.last("turn"), "help")

    assert letter.text.index("In every game") < letter.text.index("What you have")
    assert letter.html.index("In every game") < letter.html.index("What you have")


def test_sites_that_cost_a_land_fee_are_listed_apart():
    game = Game().land(BEN, I2="T5").moved_in(2)

    sites = listed_in(game, "Open now")["Sites you have the resources for"]

    assert sites == "C, I1b, I1c, I1d; for a land fee of 11: I2a, I2c, I2d"


def test_on_the_last_lap_what_is_open_says_if_its_tile_is_behind():
    game = Game()
    game.put(ANN, space=game.table.space_of("plant"))

    def out_of_reach():
        panel = next(panel for panel in game.rules.panels(game.view(ANN), game.names) if panel.title == "Open now")
        return {item.label for item in panel.blocks[0].items if item.details}

    assert out_of_reach() == set()
    game.table.sudden_death = "blocks"
    assert "Room for trees" in out_of_reach()
    game.put(ANN, space=0)
    assert out_of_reach() == set()


@pytest.mark.parametrize(("builder", "is_shown"), [(TOWN, True), (BEN, False)])
def test_a_sites_bonus_is_listed_until_a_player_builds_there(builder, is_shown):
    """GRI-66"""
    game = Game().built("I1b", "school", builder)

    sites = listed_in(game, "The town")

    assert ("bonus: 5 coins" in sites["I1b"]) == is_shown


@pytest.mark.parametrize(("players", "is_listed"), [(5, True), (6, False)])
def test_a_choice_of_the_towns_buildings_is_listed_only_where_it_builds(players, is_listed):
    """GRI-49"""
    game = Game(players)

    assert ("The town builds on your land" in listed_in(game, "Your standing orders")) == is_listed


def test_each_seat_has_a_panel_of_what_everyone_can_see():
    game = Game().put(BEN, vp=12, space=7, hand=["R01"])

    panels = game.rules.panels(game.view(None), game.names)

    assert [(it.owner, it.title) for it in panels if it.owner is not None] == [(ANN, "Ann"), (BEN, "Ben"), (CY, "Cy")]
    assert listed_in(game, "Ben") == {"B": "12 VP, 12 blocks, on space\N{NO-BREAK SPACE}7"}


def test_the_end_shows_coins_hands_and_what_public_buildings_earned():
    """GRI-138"""
    game = Game().built("I1d", "hospital", ANN, TOWN, BEN).put(BEN, coins=33, hand=["R01"])
    game.table.residents, game.table.stage = ["R03", "R06"], "over"

    assert listed_in(game, "Public buildings") == {"Hospital": "15 wished, so 5 per block for Ann, Town, Ben"}
    assert listed_in(game, "Coins and hands")["B"] == "Ben: 33 coins, R01 in hand"


def test_the_summary_counts_the_readers_coins_and_nobody_elses():
    game = Game().put(BEN, vp=20, coins=90, hand=["R01"])

    (summary,) = Board(game.rules, game.view(ANN), game.names).panels("summary")

    assert [row[1] for row in summary.blocks[0].rows] == [9, 10, 5]
