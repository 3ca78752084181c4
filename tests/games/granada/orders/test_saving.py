"""Saving up: money is taken turn after turn, until something wakes the player."""

import pytest

from pbem.engine.language.choices import next_question
from pbem.engine.play.events import Played, Replaced
from pbem.engine.play.submitting import impose
from tests.driver import ANN, BEN, CY
from tests.games.granada.positions import position


def others_take_money(game, rounds=1):
    for seat in (BEN, CY) * rounds:
        game.play(seat, "take best")


def test_saving_plays_this_turn_and_the_next_and_wakes_its_player_at_the_exact_price():
    game = position(display="B1 O7 G8 Y9", deck="B2 Y6 Y6 B3 " + "Y6 " * 20)

    game.play(ANN, "save for T21 exactly")
    others_take_money(game, 2)
    assert (game.hand(), game.owed()) == ("B1 B2 B3", [BEN])

    others_take_money(game)
    assert (game.hand(), game.owed(), game.view(ANN).saving) == ("B1 B2 B3", [ANN], None)
    assert "You have stopped saving. You can buy T21 (hospital 6) exactly now." in game.log(ANN)
    assert "saving" not in game.log(BEN)


@pytest.mark.parametrize(
    ("order", "hand", "display", "taken"),
    [
        ("save for T21 exactly", "B4", "B9 B2 Y9 G1", "B2 G1"),
        ("save for T21", "B4", "B9 B2 Y9 G1", "B9"),
        ("save for T21 exactly", "", "B1 Y9 B4 G7", "B1 B4"),
        ("save for T21 exactly", "", "G7 Y9 O8 G6", "Y9"),
        ("save for any tile exactly", "", "B9 Y9 O4 G7", "O4"),
    ],
)
def test_it_takes_what_reaches_the_goal_or_else_the_most_of_its_colour_or_else_the_most(order, hand, display, taken):
    game = position(hand=hand, display=display)

    outcome = game.play(ANN, order)

    assert outcome.happenings[-1].event == Played(ANN, [f"take {taken}"], ends_turn=True, from_routine=True)


def test_it_can_be_sent_out_of_turn_and_lasts_for_the_turns_asked():
    game = position()
    game.play(BEN, "save for T21, up to 2 turns")

    for seat in (ANN, CY, ANN, CY, ANN):
        game.play(seat, "take best")

    assert (game.owed(), game.state.round) == ([BEN], 3)
    assert "You still cannot buy T21." in game.log(BEN)


def test_sent_with_a_whole_turn_it_begins_with_the_next_one():
    game = position()

    game.play(ANN, "save for T21 up to 1 turn; take O4")
    others_take_money(game, 2)

    assert (game.hand(), game.owed()) == ("B1 G2 O4", [ANN])


def test_it_waits_for_a_bought_tile_to_be_placed_and_then_uses_the_extra_action():
    game = position(hand="O4")

    game.play(ANN, "buy T10; save for T21")
    assert game.owed() == [ANN]
    game.play(ANN, "reserve T10")

    assert (game.hand(), game.owed()) == ("B1 O4", [BEN])


def test_its_player_is_woken_when_the_tile_is_gone():
    game = position(hands=["", "B9"])
    game.play(ANN, "save for T21")

    game.play(BEN, "buy T21; reserve T21")
    game.play(CY, "take best")

    assert game.owed() == [ANN]
    assert "You have stopped saving. T21 is not in the market." in game.log(ANN)


def test_its_player_is_woken_when_the_end_is_near():
    game = position(hands=["", "O9"], bag="T46 T47 T48 T49")
    game.play(ANN, "save for T21")

    game.play(BEN, "buy T10; reserve T10")
    game.play(CY, "take best")

    assert game.owed() == [ANN]
    assert "The bag is nearly empty" in game.log(ANN)
    assert "The bag is nearly empty" in game.reason("save for T21")


def test_a_table_where_all_are_saving_stops_after_five_rounds_and_never_stalls_unseen():
    game = position(display="Y1 Y1 Y1 Y1")
    for _ in range(5):
        for seat in (CY, BEN, ANN):
            if not game.view(seat).saving and game.state.idle_turns < 24:
                game.play(seat, "save for T21")
        if game.state.idle_turns == 15:
            assert (game.state.round, game.owed()) == (6, [ANN])
            game.play(BEN, "save for T21")
            game.play(CY, "save for T21")

    assert (game.state.idle_turns, game.match.result()) == (24, None)
    assert "The game ends soon unless somebody buys" in game.log(ANN)


def test_a_queued_turn_is_played_ahead_of_it():
    game = position()
    game.play(BEN, "save for T21; next; take G2")

    game.play(ANN, "take Y9")

    assert (game.hand(BEN), game.view(BEN).saving.tile_id) == ("G2", "T21")


def test_save_off_and_a_new_holder_of_the_seat_end_it():
    game = position()
    game.play(BEN, "save for T21")
    game.play(CY, "save for T21")

    game.play(BEN, "save off")
    impose(game.match, Replaced(CY))

    assert [player.saving for player in game.state.players] == [None] * 3


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("save for T21 exactly", "You can buy T21 (hospital 6) exactly now."),
        ("save for T53", "T53 is not in the market."),
        ("save off", "You are not saving for anything."),
    ],
)
def test_refusals(order, reason):
    assert position(hand="B6").reason(order) == reason


def test_the_form_offers_only_exactness_for_a_tile_that_is_affordable_already():
    game = position(hand="B9")

    step = next_question(game.rules.commands["save"], game.view(ANN), ["T21"])

    assert [choice.label for choice in step.choices] == ["Once I can pay exactly"]


def test_saving_is_a_one_tap_move_where_no_money_on_display_makes_an_exact_price():
    def offered(display):
        game = position(display=display)
        game.state.round = 2
        return [move.orders for move in game.rules.ready_moves(game.view(ANN))]

    assert offered("B9 O9 G1 Y1")[-1] == "save for any tile exactly"
    assert "save for any tile exactly" not in offered("B6 O9 G1 Y1")


def test_a_mail_tells_all_that_a_player_took_in_one_entry():
    game = position(display="B1 O7 G8 Y9", deck="Y6 " * 30)
    game.play(ANN, "save for T21")
    others_take_money(game, 2)

    told = [entry.text for entry in game.rules.recap(game.view(ANN), game.entries, None) if entry.subject == BEN]

    assert told == ["{seat 1} took the yellow 9 and yellow 6."]


def test_saving_for_any_tile_is_refused_where_it_would_end_at_once():
    game = position(hand="B6")

    assert game.reason("save for any tile exactly") == (
        "You can buy T21 (hospital 6) exactly now. "
        "Saving for any tile would end at once, so name the tile that you want."
    )
