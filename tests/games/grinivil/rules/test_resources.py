import pytest

from tests.driver import ANN, BEN, CY, DEE
from tests.games.grinivil.positions import Game


@pytest.mark.parametrize(
    ("order", "ability", "cost", "space"),
    [
        ("buy 1c 1w 1i", None, 13, 2),
        ("buy concrete, wood and iron at discount", None, 10, 14),
        ("buy c w i at 13 max 10", None, 10, 14),
        ("buy 1c 1w 1i", "engineer", 4, 2),
        ("buy 1c 1i at discount", "engineer", 0, 14),
        ("buy 3 concrete 1 wood", None, 19, 3),
        ("sell 2w", None, -8, 18),
    ],
)
def test_market_prices(order, ability, cost, space):
    """GRI-30, GRI-31, GRI-32, GRI-120, GRI-121, GRI-X2"""
    game = Game().put(ANN, goods=(0, 2, 0), ability=ability)

    game.play(ANN, order)

    assert (40 - game.coins(ANN), game[ANN].space) == (cost, space)
    assert sum(game[ANN].goods) + sum(game.table.market) == 24


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("buy 5w", "The market has only"),
        ("buy 1w max 5", "over your limit of 5"),
        ("buy 1w at market max 5", "over your limit of 5"),
        ("buy 2w at market", "would cost 12 coins, and you have 10"),
        ("buy 1w at works", "does not offer"),
        ("sell 3c", "you have 2 concrete, 1 wood and 3 iron"),
        ("sell 3i", "room for only"),
    ],
)
def test_deals_that_are_refused(order, reason):
    """GRI-30, GRI-31, GRI-32"""
    assert reason in Game().put(ANN, coins=10, goods=(2, 1, 3), warehouses=2).why(ANN, order)


def test_a_refill_for_a_full_column_goes_back_and_a_sale_takes_what_room_is_left():
    """GRI-32"""
    game = Game().put(ANN, space=19, goods=(0, 0, 2))
    game.table.bag = (0, 0, 9)

    game.play(ANN, "sell 2i")

    assert (game.table.market, game.table.bag, game[ANN].goods, game.coins(ANN)) == (
        (8, 4, 12),
        (0, 0, 7),
        (0, 0, 2),
        35,
    )


def test_a_refill_is_drawn_from_the_bag_as_it_was_at_the_lap_end():
    """GRI-25, GRI-37"""
    game = Game().put(ANN, space=12)
    game.table.bag = (0, 1, 0)

    game.play(ANN, "road A1")

    assert (game.table.market, game.table.bag) == ((8, 5, 10), (2, 0, 0))


def test_moving_first_shows_the_refill():
    game = Game().put(ANN, space=19, goods=(0, 0, 0))
    game.table.market, game.table.bag = (0, 0, 0), (0, 9, 0)

    assert "has only nothing" in game.why(ANN, "buy 3w")
    game.play(ANN, "move market")
    assert "act there" in game.why(ANN, "trees 1")
    game.play(ANN, "buy 3w")

    assert (game[ANN].goods, game.coins(ANN), game[ANN].space) == ((0, 3, 0), 40 - 5 - 19, 2)


def test_a_bay_holds_three_of_one_kind():
    """GRI-33, GRI-34, GRI-35: a purchase must fit, and discarding is free"""
    game = Game()

    assert "needs 4 bays and there are 3" in game.why(ANN, "buy 2c")
    game.play(ANN, "discard 1i; buy 4c")

    assert (game[ANN].goods, game.table.bag) == ((6, 1, 0), (10, 10, 11))


def test_a_small_warehouse():
    """GRI-36"""
    game = Game()

    game.play(ANN, "warehouse")
    assert (game.coins(ANN), game[ANN].space) == (30, 13)
    game.turn(ANN, "buy 2c")

    assert game[ANN].goods == (4, 1, 1)


@pytest.mark.parametrize(
    ("keep", "warehouses", "left"),
    [("", 0, (5, 2, 0)), ("keep i", 0, (5, 0, 2)), ("keep w i c", 0, (3, 2, 2)), ("", 1, (5, 2, 2))],
)
def test_what_does_not_fit_is_discarded(keep, warehouses, left):
    """GRI-35, GRI-X12"""
    game = Game(2).put(ANN, warehouses=warehouses)
    game.table.bag = (3, 1, 1)

    game.play(ANN, f"auction bid 10; {keep}")
    game.play(BEN, "bid 0")

    assert (game[ANN].goods, sum(game.table.bag)) == (left, 9 - sum(left))


def test_a_short_bag():
    """GRI-37, GRI-40"""
    game = Game().put(ANN, warehouses=3)
    game.table.bag = (1, 1, 0)

    assert "no iron" in game.why(ANN, "optimize iron")
    assert "no iron" in game.why(ANN, "import c i")
    game.play(ANN, "optimize wood")

    assert game[ANN].goods == (3, 2, 1)
    assert "bag is empty" in game.why(BEN, "auction")


@pytest.mark.parametrize(("bid", "winner", "coins"), [(12, BEN, (48, 23, 40, 40)), (17, ANN, (23, 40, 40, 40))])
def test_an_auction(bid, winner, coins):
    """GRI-38, GRI-39, GRI-40, GRI-X11"""
    game = Game(4).put(winner, goods=(0, 0, 0), warehouses=1)

    game.play(ANN, f"auction bid {bid}")
    assert game.owed() == [BEN, CY, DEE]
    game.play(CY, "bid 17")
    game.play(BEN, "bid 17")
    assert "17" not in game.log(DEE)
    game.play(DEE, "bid 0")

    assert game.coins(ANN, BEN, CY, DEE) == coins
    assert (sum(game[winner].goods), game[winner].vp, game[CY].vp) == (5, 6, 5)
    assert (game[ANN].space, game.owed()) == (9, [BEN])


def test_ties_go_round_from_the_initiator():
    """GRI-40"""
    game = Game()
    game.turn(BEN, "auction; bid 10")
    game.play(ANN, "bid 11")
    game.play(CY, "bid 11")

    assert game.coins(ANN, BEN, CY) == (40, 45, 29)


def test_the_limits_of_a_bid():
    """GRI-38, GRI-40"""
    game = Game().put(CY, coins=9)

    assert "able to bid 10" in game.why(CY, "auction")
    game.turn(ANN, "auction")

    assert "has to bid" in game.why(ANN, "bid 0")
    assert "least bid is 10" in game.why(BEN, "bid 9")
    assert "your 40 coins" in game.why(BEN, "bid 41")
    assert "An auction is open" in game.why(BEN, "trees 1")


def test_optimize():
    """GRI-93, GRI-94: the chosen one is taken first"""
    game = Game().put(ANN, warehouses=2)
    game.table.bag = (0, 5, 1)

    game.play(ANN, "optimize iron")

    assert (game[ANN].goods, game.table.bag, game[ANN].space) == ((2, 3, 2), (0, 3, 0), 19)


@pytest.mark.parametrize(("workers", "coins"), [(3, 6), (4, 9)])
def test_subsidy(workers, coins):
    """GRI-95, GRI-96"""
    game = Game().built("I1c", "house", ANN).put(ANN, workers=workers, sites=["I1c"], ability="engineer")

    game.play(ANN, "subsidy")

    assert game.coins(ANN) == 40 + coins


@pytest.mark.parametrize(
    ("order", "coins", "ability", "after"),
    [
        ("import c tree tree", 40, None, (28, (3, 1, 1), 4)),
        ("import c w tree max 3", 40, None, (40, (2, 1, 1), 2)),
        ("import c w tree max 4", 40, None, (28, (3, 2, 1), 3)),
        ("import tree i w", 9, None, (1, (2, 1, 2), 3)),
        ("import c w tree", 40, "engineer", (34, (3, 2, 1), 3)),
    ],
)
def test_import(order, coins, ability, after):
    """GRI-97, GRI-98, GRI-121"""
    game = Game().put(ANN, coins=coins, ability=ability).load("import", 4)

    game.play(ANN, order)

    assert (game.coins(ANN), game[ANN].goods, game[ANN].trees) == after
    assert (game[ANN].space, game.table.market, sum(game.table.bag)) == (12, (8, 4, 10), 34 - sum(after[1]))


@pytest.mark.parametrize("items", ["2c", "3 trees", "c w i tree"])
def test_import_offers_five_items_and_sells_three(items):
    """GRI-97"""
    assert "GRI-97" in Game().why(ANN, f"import {items}")


@pytest.mark.parametrize(("answer", "coins"), [("import w i", 1), ("import none", 7), ("done", 7)])
def test_importing_after_seeing_the_price(answer, coins):
    """GRI-98"""
    game = Game().put(ANN, coins=7).load("import", 3)
    game.play(ANN, "import ask")

    assert "costs 9 coins" in game.why(ANN, "import c w i")
    game.play(ANN, answer)

    assert (game.coins(ANN), game[ANN].space, game.owed()) == (coins, 12, [BEN])


def test_a_forced_trade():
    """GRI-99, GRI-100"""
    game = Game(ring="second")

    game.play(ANN, "trade Ben give 2c take 1w 1i and Cy give 1w take 1i")

    assert [player.goods for player in game.table.players] == [(0, 1, 3), (4, 0, 0), (2, 2, 0)]
    assert (game.coins(ANN, BEN, CY), game[ANN].space, game.owed()) == ((34, 44, 42), 10, [BEN])


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ("Ben give 1c take 1c", "another kind"),
        ("Ben give 2c take 1w", "one of yours for one"),
        ("Ben give 1c take 1w 1i", "one of yours for one"),
        ("Ben give 2c take 2w", "has only"),
        ("Ben give 2c 1w 1i take 2c 1w 1i", "3 resources in all"),
        ("Ben give 1c take 1i and Cy give 2i take 2c", "That takes 1 concrete and 2 iron"),
        ("Ann give 1c take 1w", "not with yourself"),
    ],
)
def test_trades_that_are_refused(terms, reason):
    """GRI-99, GRI-100"""
    assert reason in Game(ring="second").why(ANN, f"trade {terms}")


def test_all_trades_together_must_be_paid_for():
    """GRI-99"""
    game = Game(ring="second").put(ANN, coins=5)

    assert "cost 6 coins, and you have 5" in game.why(ANN, "trade Ben give 1w 1i take 2c and Cy give 1c take 1i")


@pytest.mark.parametrize("full", [ANN, BEN])
def test_both_stocks_must_fit_after_a_trade(full):
    """GRI-100"""
    game = Game(ring="second").put(full, goods=(3, 3, 3))

    assert "needs 4 bays" in game.why(ANN, "trade Ben give 1c take 1w")


@pytest.mark.parametrize(
    ("order", "face", "after"),
    [
        ("convert 3 vp", 7, (2, 55)),
        ("convert to 5 vp", 7, (10, 15)),
        ("convert 3 vp roll", 7, (2, 61)),
        ("convert 3 vp roll min 5", 4, (5, 40)),
        ("convert to 3 vp roll max 5", 6, (5, 40)),
        ("convert to 3 vp roll max 6", 6, (8, 22)),
        ("convert ask; convert to 2 vp", 6, (7, 28)),
        ("convert ask; convert none", 6, (5, 40)),
    ],
)
def test_convert(order, face, after):
    """GRI-90, GRI-91, GRI-92: either way, the die is rolled once"""
    game = Game().load("convert", face)
    rolls = game.match.snapshot.counters["convert"]

    game.play(ANN, order)

    assert (game[ANN].vp, game.coins(ANN)) == after
    assert (game.table.die, game.match.snapshot.counters["convert"] - rolls, game[ANN].space) == (face, 1, 19)


@pytest.mark.parametrize(
    ("order", "reason"),
    [("convert 3 vp", "VP that you lack"), ("convert to 6 vp", "1 to 5"), ("convert to 3 vp", "cost 15")],
)
def test_conversions_that_are_refused(order, reason):
    """GRI-90, GRI-92"""
    assert reason in Game().put(ANN, vp=2, coins=14).why(ANN, order)


def test_a_high_roll_buys_as_many_vp_as_the_coins_allow():
    """GRI-24"""
    game = Game().put(ANN, coins=20).load("convert", 7)

    game.play(ANN, "convert to 5 vp roll")

    assert (game[ANN].vp, game.coins(ANN)) == (7, 6)


@pytest.mark.parametrize(("bid", "coins"), [(10, 30), (40, 0)])
def test_the_least_bid_and_all_ones_coins_are_both_valid(bid, coins):
    """GRI-38, GRI-40"""
    game = Game(2)
    game.play(BEN, "auto auction pass")
    game.play(ANN, "auction")
    game.play(ANN, f"bid {bid}")

    assert game.coins(ANN) == coins


def test_a_second_auction_forgets_the_first_and_asks_those_without_blocks():
    """GRI-38, GRI-135"""
    game = Game(2).put(BEN, blocks=0)
    game.table.sudden_death = "blocks"
    game.play(ANN, "auction bid 12")
    game.play(BEN, "bid 10")
    assert "Ann 12, Ben 10" in game.log()
    turn = game.match.turn_of(BEN)

    game.play(BEN, "auction")

    assert game.owed() == [ANN, BEN]
    assert game.match.turn_of(BEN).key != turn.key
    assert game.view(BEN).mine.bid is game.view(ANN).mine.bid is None


def test_a_bid_or_an_offer_needs_its_step():
    """GRI-38, GRI-105"""
    game = Game()
    assert "No auction is open" in game.why(ANN, "bid 12")
    game.play(ANN, "auction bid 12")
    assert "An auction is open" in game.why(BEN, "offer 12")


@pytest.mark.parametrize(("order", "space"), [("optimize iron", 17), ("auction bid 10", 9), ("import c", 10)])
def test_the_refill_leaves_the_bag_before_an_action_draws_from_it(order, space):
    """GRI-22, GRI-25, GRI-37"""
    game = Game().put(ANN, space=space)
    game.table.bag, game.table.market = (1, 0, 1), (0, 0, 0)

    game.play(ANN, order)

    assert (game.table.market, game[ANN].goods, game.table.lot) == ((1, 0, 1), (2, 1, 1), (0, 0, 0))


def test_a_sale_past_start_is_paid_at_the_refilled_prices():
    """GRI-25, GRI-31"""
    game = Game().put(ANN, space=19)
    game.table.bag, game.table.market = (4, 0, 0), (0, 0, 0)

    game.play(ANN, "sell 1c")

    assert game.coins(ANN) == 40 - 5 + 4


@pytest.mark.parametrize("orders", [["import c tree"], ["import ask", "import c tree"]])
def test_an_import_may_take_the_last_coin(orders):
    """GRI-97"""
    game = Game().put(ANN, coins=6).load("import", 3)

    for order in orders:
        game.play(ANN, order)

    assert (game.coins(ANN), game[ANN].goods, game[ANN].trees) == (0, (3, 1, 1), 3)


@pytest.mark.parametrize(("order", "vp"), [("convert 5 vp", 0), ("convert 2 vp roll min 5", 3)])
def test_all_vp_may_be_sold_and_a_roll_at_the_limit_counts(order, vp):
    """GRI-90, GRI-92"""
    game = Game().load("convert", 5)

    game.play(ANN, order)

    assert game[ANN].vp == vp


def test_after_the_roll_a_conversion_is_judged_with_no_further_lap():
    """GRI-92"""
    game = Game().put(ANN, coins=10).load("convert", 5)
    game.play(ANN, "convert ask")

    game.play(ANN, "convert to 2 vp")

    assert (game.coins(ANN), game[ANN].vp) == (0, 7)


def test_a_trade_names_each_partner_once():
    """GRI-100: or what was given could be taken back."""
    game = Game(ring="second")

    assert "in one “give”" in game.why(ANN, "trade Ben give 1c take 1w and Ben give 1c take 1w")
