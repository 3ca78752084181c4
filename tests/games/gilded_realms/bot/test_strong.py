"""The strong and easy players and the coach, in positions with a plain best move."""

import pytest

from games.gilded_realms.bot.strong import odds
from games.gilded_realms.game import GildedRealms
from games.gilded_realms.rules import dice
from games.gilded_realms.rules.components import DICE
from pbem.engine.play.computer.coach import second_opinion
from pbem.engine.play.computer.levels import computer_orders
from tests.driver import ANN, BEN, Driver
from tests.games.gilded_realms.positions import position, sides

FINAL = 10


def turn(game, seat=ANN, level="strong"):
    return computer_orders(game.rules, game.view(seat), level)


def gain(game, played):
    return second_opinion(game.rules, game.view(ANN), played.split("; ") if played else []).gain


def test_it_spends_its_gold_on_a_tile_and_a_converted_icon_to_finish_a_province():
    game = position(round=FINAL).give(levels={"twn": 2}, territory="plaza inn quarry", gold=9)

    game.close(turn(game))

    assert game.realm().levels["twn"] == 3


def test_it_upgrades_first_the_province_that_needs_another_ones_icon_held():
    game = position(round=FINAL).give(levels={"res": 2, "mil": 1}, territory="foundry foundry bastion post")

    game.close(turn(game))

    assert (game.realm().levels["res"], game.realm().levels["mil"]) == (3, 2)


def test_it_buys_no_artisan_for_a_level_that_would_need_it_both_held_and_spent():
    game = position(round=9, factions="star ky").give(levels={"res": 2}, territory="foundry", gem=2, gold=20, mat=2)

    assert "wild" not in turn(game)


def test_with_cheap_feeding_it_pays_for_damage_with_population_first():
    game = position(round=9).give(knowledge="k7", gold=12, sup=5)
    game.state.events[8], game.realm().foreseen = "y16", [9]

    assert game.preview(turn(game)).plan.lists["pay"][0] == "pop"


def test_it_buys_supplies_to_feed_before_the_count():
    game = position(round=FINAL).give(ready=4, exhausted=1, gold=4)

    assert turn(game) == "buy 2 sup\nfeed 1"


def test_it_turns_spare_goods_into_extra_builds():
    game = position(round=5, income=True).give(hand="c20 c40 c60 c80 c100", mat=9, sup=9)

    assert turn(game).count("build ") > game.view(ANN).free_builds


def test_in_the_last_round_it_builds_the_pair_that_makes_a_level():
    game = position(round=9).give(hand="c20 c51 c52 c31", levels={"inf": 3, "twn": 1}, territory="inn")

    game.close(turn(game)).close(turn(game))

    assert game.realm().levels["twn"] == 2


def test_it_defends_against_an_invasion_that_it_has_foreseen_and_works_in_a_boon_year():
    def stance(event):
        game = position(round=7, income=True).give(gold=2)
        game.state.events[6], game.realm().foreseen = event, [7]
        return game.preview(turn(game)).plan.stance

    assert (stance("y15"), stance("y13")) == ("defend", "work")


def test_it_raids_for_the_card_that_finishes_a_province_and_builds_it():
    game = position(round=9).give(levels={"twn": 2}, territory="c41:plaza quarry", army="knights knights", sup=4)
    game.give(BEN, hinterland="c60 c31")
    game.state.events[8], game.realm().foreseen = "y13", [9]

    assert "raid seat 2 take c60 c31 build plaza" in turn(game)


def trading_position():
    """Ann needs town icons and has no use for crowns. For Ben it is the other way round."""
    game = position(round=7).give(levels={"inf": 3, "twn": 2}, territory="inn quarry", hinterland="c20", gold=3)
    return game.give(BEN, levels={"inf": 2, "twn": 3}, territory="shrine field", hinterland="c60", gold=3)


@pytest.mark.parametrize("level", ["easy", "strong"])
@pytest.mark.parametrize(
    ("terms", "answer"),
    [
        ("c60 for c20", "accept o1"),
        ("c60 for any crown", "accept o1 with c20"),
        ("3 gold for nothing", "accept o1"),
        ("1 gold for 3 gold", "decline o1"),
        ("nothing for 1 gold", "decline o1"),
    ],
)
def test_it_answers_an_offer_on_its_merits(level, terms, answer):
    game = trading_position()
    game.play(BEN, f"offer Ann {terms}")

    assert turn(game, level=level).splitlines()[0] == answer


def test_it_declines_a_swap_that_helps_only_the_other_side():
    game = trading_position().give(hand="c31").give(BEN, hand="c40")
    game.realm().hinterland, game.realm(BEN).hinterland = ["c60"], ["c20"]
    game.play(BEN, "offer Ann c20 for c60")

    assert turn(game).startswith("decline o1")


def test_declining_a_late_offer_leaves_its_orders_standing():
    game = trading_position()
    game.play(ANN, turn(game))
    game.play(BEN, "offer Ann 1 gold for 3 gold")

    assert turn(game) == "decline o1"


def test_if_an_accepted_trade_falls_through_it_builds_the_card_that_it_kept():
    game = trading_position()
    game.play(BEN, "offer Ann c60 for c20")
    game.play(ANN, turn(game))

    game.play(BEN, "withdraw Ann\ndefend")

    assert "court" in sides(game.realm().built)


def test_it_offers_a_swap_for_the_next_round_and_stops_after_two_to_one_player():
    game = trading_position().give(hand="c40 c80")
    assert "offer next seat 2 c20 for any town" in turn(game)

    game.state.players[ANN].offers_made = [BEN, BEN]
    assert "offer" not in turn(game)


def test_alone_it_swaps_with_the_regent_for_a_card_that_it_needs():
    game = position(1, round=7).give(levels={"inf": 3, "twn": 2}, territory="inn quarry", hand="c20 c40", gold=3)
    game.state.regent = ["c60"]

    assert turn(game).startswith("swap c20 for c60")


def test_its_openings_differ():
    openings = set()
    for seed in "abcd":
        game = Driver(GildedRealms, 2, seed=seed)
        for seat in (ANN, BEN):
            game.play(seat, turn(game, seat))
        openings.add(tuple(order.split()[0] for order in turn(game).splitlines()))

    assert len(openings) > 2


def test_easy_takes_its_free_builds_and_plain_upgrades_and_leaves_its_rivals_in_peace():
    game = position(round=5).give(hand="c20 c40 c60 c80", territory="bastion", army="knights knights", mat=9, sup=9)
    game.give(BEN, hinterland="c100")

    verbs = [order.split()[0] for order in turn(game, level="easy").splitlines()]

    assert verbs[:3] == ["build", "build", "upgrade"]
    assert "raid" not in verbs


def test_the_coach_counts_a_missed_final_upgrade_at_its_points():
    game = position(round=FINAL).give(levels={"twn": 1}, territory="plaza inn")

    assert gain(game, "pass") == pytest.approx(2, abs=0.01)
    assert gain(game, "upgrade twn") == 0


def test_the_coach_minds_a_missed_turn_more_than_a_missed_build_and_not_the_order_of_lines():
    game = position(round=4, income=True).give(hand="c40 c60", gold=1)
    best = turn(game).splitlines()

    assert gain(game, "") > gain(game, "; ".join(best[1:])) > 0.2
    assert gain(game, "; ".join([best[1], best[0], *best[2:]])) == pytest.approx(0)


def test_a_hint_gives_the_points_the_icons_the_harvest_and_the_risk():
    game = position(round=2, income=True).give(hand="c40 c78", territory="plaza")

    why = game.rules.why_suggested(game.view(ANN), "build c40 manor\nbuild c78 knights\nupgrade twn\nwork res")

    assert why == (
        "That takes your score from 0 to 1, adds 2 wheat towards later upgrades, raises 1 unit at half a point each, "
        "harvests 3 gold and 1 material, and risks up to 5 damage."
    )


def test_the_odds_agree_with_the_rule_sheet():
    config = position().rules.config

    for die in DICE:
        mean = sum(marks * chance for marks, chance in odds.spread(config, (die,)).items())
        assert mean == pytest.approx(dice.mean(config, die))
    beats = [odds.chance_to_beat(config, ("green", "blue"), ("grey", "grey"), edge) for edge in (0, -1)]
    assert [round(chance, 2) for chance in beats] == [0.71, 0.47]
