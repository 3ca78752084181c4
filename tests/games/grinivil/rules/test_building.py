import pytest

from tests.driver import ANN, BEN, CY, DEE
from tests.games.grinivil.positions import TOWN, Game


@pytest.mark.parametrize(
    ("site", "kind", "floors"),
    [
        ("I1c", "house", [((1, 1, 0), 1), ((0, 2, 0), 2)]),
        ("I1d", "cafe", [((1, 0, 1), 2), ((0, 1, 2), 2)]),
        ("I1d", "school", [((2, 1, 0), 2), ((2, 0, 1), 2), ((1, 1, 2), 4)]),
    ],
)
def test_each_floor(site, kind, floors):
    """GRI-57, GRI-58, GRI-59"""
    game = Game()
    for seat, (cost, vp) in enumerate(floors):
        game.put(seat, goods=cost).turn(seat, f"build {site} {kind}; done")

        assert (game[seat].goods, game[seat].vp, game[seat].blocks) == ((0, 0, 0), 5 + vp, 11)
        assert (game[seat].space, game.coins(seat)) == (6 + sum(cost), 40)
    assert "is finished" in game.put(ANN, goods=(3, 3, 3)).why(ANN, f"build {site}")


def test_the_nearest_build_tile_is_used_and_the_second_costs_three():
    """GRI-57"""
    game = Game().put(ANN, space=6)

    game.play(ANN, "build I1c")

    assert (game.coins(ANN), game[ANN].space) == (37, 17)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("I1c cafe", "I1c is green"),
        ("I1d house", "I1d is grey"),
        ("I1d", "Name the building"),
        ("I1a", "half a road"),
        ("I4a", "not been explored"),
        ("I1d townhall", "no town hall token"),
        ("I1d gym", "no gym token"),
        ("C school", "never changes"),
        ("school C", "never changes"),
        ("a cafe on I1c", "I1c is green"),
    ],
)
def test_what_may_be_built_where(order, reason):
    """GRI-58, GRI-60, GRI-61"""
    assert reason in Game().why(ANN, f"build {order}")


def test_one_worker_to_a_site():
    """GRI-62, GRI-63"""
    game = Game().put(ANN, goods=(3, 3, 3), workers=1).built("I1d", "bus", BEN)
    game.play(ANN, "build I1c")

    assert "no free worker" in game.why(ANN, "build I1d")
    game.turn(ANN, "build I1c")

    assert game[ANN].sites == ["I1c"]
    assert "no block" in game.put(BEN, blocks=0).why(BEN, "build I2a")


@pytest.mark.parametrize(("clause", "space", "coins"), [("", 9, 29), ("; hurry 2", 7, 23)])
def test_a_public_second_floor_on_anothers_land(clause, space, coins):
    """GRI-59, GRI-64, GRI-X5"""
    game = Game().land(ANN, I3="T2").built("I3d", "hospital", CY).moved_in(2)

    game.turn(BEN, f"build I3d{clause}")

    assert (game[BEN].goods, game[BEN].vp, game[BEN].sites, game[BEN].space) == ((0, 1, 0), 7, ["I3d"], space)
    assert game.coins(ANN, BEN) == (51, coins)
    assert not game.table.buildings["I3d"].is_finished


def test_the_fee_is_due_once_a_site_and_never_on_your_own_land():
    """GRI-64"""
    game = Game().land(ANN, I3="T2").built("I3c", "house", BEN).put(BEN, goods=(0, 2, 0))

    game.play(ANN, "build I3d bus")
    game.play(BEN, "build I3c")

    assert game.coins(ANN, BEN) == (40, 40)
    assert "costs 5 coins" in game.put(CY, coins=4).why(CY, "build I3a bus")


@pytest.mark.parametrize(("option", "fee"), [("unlimited", 23), ("capped", 20)])
def test_the_fees_limit_is_an_option(option, fee):
    """GRI-65"""
    game = Game(fee=option).land(BEN, I3="T2").moved_in(6)

    game.play(ANN, "build I3d bus")

    assert game.coins(ANN, BEN) == (40 - fee, 40 + fee)


@pytest.mark.parametrize(
    ("order", "gain"),
    [("I1b bus", (5, 2, 0, -2)), ("I2d bus", (0, 2, 2, -2)), ("I4c", (0, 2, 0, -2)), ("I3a bus", (0, 2, 0, 0))],
)
def test_site_bonuses_without_a_choice(order, gain):
    """GRI-66: coins, trees, VP and resources"""
    game = Game().land(I3="T4", I4="T6")

    game.play(ANN, f"build {order}; done")

    assert (game.coins(ANN) - 40, game[ANN].vp - 5, game[ANN].trees - 2, sum(game[ANN].goods) - 4) == gain


def test_only_the_first_builder_gets_the_bonus():
    """GRI-66"""
    game = Game().built("I1b", "school", BEN)

    game.play(ANN, "build I1b")

    assert game.coins(ANN) == 40


def test_the_bonus_road_land_and_planting():
    """GRI-66, GRI-67"""
    game = Game().land(I3="T3", I4="T6").put(CY, trees=5)

    game.play(ANN, "build I2a; bonus road A3")
    game.play(BEN, "build I4d; bonus land I6")
    assert "1 to 3 trees" in game.why(CY, "build I3a; bonus plant 4 P1")
    assert "Your bonus is planting" in game.why(CY, "build I3a; bonus road A1")
    game.play(CY, "build I3a; bonus plant 3 P1")

    assert ("A3" in game.table.paved, game[ANN].road_steps, game[ANN].goods) == (True, 0, (1, 0, 1))
    assert ("I6" in game.table.land, game.table.owners, game[BEN].vp) == (True, {}, 6)
    assert (game.coins(ANN, BEN, CY), game[CY].trees, game[CY].space) == ((40, 40, 55), 2, 8)


def test_a_further_floor():
    """GRI-68, GRI-69, GRI-70"""
    game = Game().put(ANN, goods=(3, 3, 0))

    assert "once" in game.why(ANN, "build I1c; and floor; and road A1")
    game.play(ANN, "build I1c; and floor")

    assert (game.floors("I1c"), game[ANN].goods, game[ANN].blocks) == ([ANN, ANN], (2, 0, 0), 10)
    assert (game.coins(ANN), game[ANN].vp, game[ANN].space) == (15, 8, 8)


def test_a_road_at_the_site():
    """GRI-68, GRI-69, GRI-70"""
    game = Game().put(ANN, goods=(3, 0, 1))

    assert "does not touch I1d" in game.why(ANN, "build I1d bus; and road A2")
    assert "Only a house" in game.why(ANN, "build I1d bus; and sale R01")
    game.play(ANN, "build I1d bus; and road A1")

    assert ("A1" in game.table.paved, game[ANN].goods, game.coins(ANN), game[ANN].space) == (True, (0, 0, 0), 35, 8)


def test_an_immediate_sale_is_asked_for_and_adds_no_time():
    """GRI-68, GRI-70"""
    game = Game().built("I1c", "house", ANN).put(ANN, goods=(0, 2, 0), hand=["R01", "R02"])
    game.table.trees = {"P1": 2}
    game.play(ANN, "build I1c")

    assert "3 more trees" in game.why(ANN, "and sale R02")
    game.play(ANN, "and sale R01")

    assert (game.table.residents, game[ANN].space, game.owed()) == (["R01"], 8, [BEN])


def test_the_fee_comes_before_the_bonus_and_the_bonus_before_the_associated_action():
    """GRI-71"""
    game = Game().land(BEN, I1="T1").put(ANN, coins=4, goods=(1, 1, 3))
    assert "costs 5 coins" in game.why(ANN, "build I1b bus")
    game.put(ANN, coins=25).play(ANN, "build I1b bus; and floor")
    assert game.coins(ANN) == 0

    game.land(I3="T3").put(BEN, goods=(1, 3, 0))
    assert "comes first" in game.why(BEN, "build I3a; and floor")
    game.put(BEN, coins=15).play(BEN, "build I3a; and floor; bonus plant 2 P1")
    assert game.floors("I3a") == [BEN, BEN]


def test_the_architect_pays_the_same_number_in_any_kinds():
    """GRI-117, GRI-119"""
    game = Game(ring="second").put(ANN, goods=(0, 0, 6), ability="architect")

    assert "only with 2 iron" in game.why(ANN, "build I1c paying 1i")
    assert "That takes 2 concrete" in game.why(ANN, "road A1")
    game.play(ANN, "build I1c; and floor")

    assert (game[ANN].goods, game[ANN].space) == ((0, 0, 2), 8)


def test_the_builder_drops_one_resource_from_the_main_floor():
    """GRI-118, GRI-119"""
    game = Game().put(ANN, goods=(1, 3, 1), ability="builder")

    assert "only with" in game.why(ANN, "build I1c paying 1i")
    game.play(ANN, "build I1c paying 1c; and floor")

    assert (game[ANN].goods, game[ANN].space) == ((0, 1, 1), 7)


def test_architect_and_builder_combine():
    """GRI-119"""
    game = Game()
    game.table.ring[19] = "architect"

    game.put(ANN, goods=(0, 0, 1), ability="builder architect").play(ANN, "build I1c")

    assert (game.floors("I1c"), game[ANN].goods) == ([ANN], (0, 0, 0))


def crowdfunded(offers, face=3, players=4, kind="hospital", site="I3d", **options):
    game = Game(players, ring="second", **options).land(DEE, I3="T2").moved_in(1).load("crowdfund", face)
    for seat in range(players):
        game.put(seat, coins=60)
    game.play(ANN, f"crowdfund {site} {kind} offer {offers[0]}")
    for seat, offer in enumerate(offers[1:], 1):
        game.play(seat, f"offer {offer}")
    return game


@pytest.mark.parametrize(
    ("face", "floors", "coins"), [(3, [BEN, CY, TOWN], (60, 12, 14, 84)), (4, [BEN, TOWN, TOWN], (60, 12, 60, 76))]
)
def test_crowdfunding(face, floors, coins):
    """GRI-105, GRI-106, GRI-107, GRI-108, GRI-109, GRI-110, GRI-X13"""
    game = crowdfunded([12, 40, 38, 0], face)

    assert (game.floors("I3d"), game.coins(ANN, BEN, CY, DEE)) == (floors, coins)
    assert [player.workers for player in game.table.players] == [3 + (seat in floors) for seat in range(4)]
    assert (game[BEN].vp, game[BEN].goods, game[BEN].sites, game[BEN].blocks) == (5, (2, 1, 1), [], 9)
    assert (game[ANN].space, game.table.die, game.owed()) == (7, 5, [BEN])


def test_the_municipalitys_offer_is_an_option():
    """GRI-106, GRI-109: a tie goes to the initiator"""
    assert crowdfunded([12, 12, 11, 0]).floors("I3d") == [ANN, TOWN, TOWN]
    assert crowdfunded([12, 12, 11, 0], **{"town-offer": "3"}).floors("I3d") == [ANN, BEN, CY]


def test_with_six_players_too_few_offers_leave_a_building_unfinished():
    """GRI-109, GRI-110: the first block earns the site's 5 coins"""
    game = crowdfunded([3, 0, 4, 0, 0, 0], players=6, site="I1b")

    assert (game.floors("I1b"), game.coins(ANN, CY), game[CY].workers) == ([CY, ANN], (57, 61), 3)


def test_the_limits_of_crowdfunding():
    """GRI-105, GRI-109"""
    game = Game(ring="second").land(CY, I3="T2").put(CY, blocks=0)

    assert "empty grey site" in game.why(ANN, "crowdfund I1c cafe offer 5")
    assert "empty grey site" in game.why(ANN, "crowdfund C cafe offer 5")
    assert "at least 3" in game.why(ANN, "crowdfund I3d cafe offer 2")
    assert "is red" in game.why(ANN, "crowdfund I3d cafe offer 3 hurry 1")
    game.play(ANN, "crowdfund I3d cafe; offer 3")

    assert game.owed() == [BEN]
    assert "fee of 5 would exceed" in game.why(BEN, "offer 36")


@pytest.mark.parametrize(
    ("blocks", "coins", "clause", "reason"),
    [
        (1, 40, "and floor", "no block left"),
        (9, 24, "and floor", "costs 25 coins, and you have 24"),
        (9, 9, "and road A1", "costs 10 coins, and you have 9"),
        (9, 40, "and sale R01", "Only a house can be sold"),
    ],
)
def test_associated_actions_that_are_refused(blocks, coins, clause, reason):
    """GRI-24, GRI-63, GRI-68, GRI-70"""
    game = Game().put(ANN, blocks=blocks, coins=coins, goods=(3, 3, 3), hand=["R01"])

    assert reason in game.why(ANN, f"build I1d cafe; {clause}")


def test_the_architect_chooses_how_to_pay_for_the_further_floor():
    """GRI-119"""
    game = Game(ring="second").put(ANN, goods=(1, 3, 2), ability="architect")

    game.play(ANN, "build I1c; and floor paying 2i")

    assert game[ANN].goods == (0, 2, 0)


def test_a_payment_must_suit_the_abilities_left_on_reaching_the_tile():
    """GRI-112, GRI-117: the Architect on 14 is passed on the way to 15."""
    game = Game(ring="second").put(ANN, goods=(1, 1, 2), ability="architect")

    assert "only with 1 concrete and 1 wood" in game.why(ANN, "build I1c paying 2i at build+")


@pytest.mark.parametrize(("order", "reason"), [("build house I1d", "GRI-58"), ("build cafe I1c", "GRI-58")])
def test_a_kind_named_first_must_suit_the_site_too(order, reason):
    """GRI-58"""
    assert reason in Game().why(ANN, order)


@pytest.mark.parametrize(("order", "reason"), [("bonus none", "No bonus is waiting"), ("and floor", "must follow")])
@pytest.mark.parametrize("action", ["", "trees 1; "])
def test_a_clause_needs_its_build(action, order, reason):
    """GRI-66, GRI-68"""
    assert reason in Game().why(ANN, action + order)


def test_a_planting_bonus_is_lost_when_no_spot_is_free():
    """GRI-56"""
    game = Game().land(I2="T3")
    game.table.trees = dict(game.town.spots)

    game.play(ANN, "build I2a")

    assert "could not use the site's bonus" in game.log()
    assert game.owed() == [BEN]


def test_the_town_pays_no_fee_where_players_supply_every_floor():
    """GRI-110"""
    game = Game(ring="second", **{"town-offer": "3"}).land(CY, I1="T1")
    game.play(ANN, "crowdfund I1d cafe offer 35")
    game.play(BEN, "offer 35")
    game.play(CY, "offer 0")

    assert game.floors("I1d") == [ANN, BEN]
    assert game.coins(ANN, BEN, CY) == (0, 0, 40 + 5 + 5)


def test_a_player_who_cannot_pay_the_fee_can_still_offer_nothing():
    """GRI-109"""
    game = Game(ring="second").land(CY, I1="T1").put(BEN, coins=2)
    assert "only half a road" in game.why(ANN, "crowdfund I1a cafe")
    game.play(ANN, "crowdfund I1d cafe offer 3")

    assert game.play(BEN, "offer 0").played == ["offer 0"]
