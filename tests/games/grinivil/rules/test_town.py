import pytest

from tests.driver import ANN, BEN, CY
from tests.games.grinivil.positions import TOWN, Game


@pytest.mark.parametrize(
    ("residents", "clause", "coins", "space"), [(2, "", 21, 12), (2, "; hurry 1", 18, 11), (6, "", 30, 12)]
)
def test_exploring(residents, clause, coins, space):
    """GRI-42, GRI-46, GRI-47, GRI-48, GRI-X3"""
    game = Game().put(ANN, space=10, coins=20).moved_in(residents)

    game.play(ANN, f"explore I3{clause}; prefer townhall grocer bus")

    assert (game.coins(ANN), game[ANN].vp, game[ANN].space) == (coins, 8, space)
    assert (game.table.land["I3"], game.table.owners, game[ANN].ownership_tokens) == ("T2", {"I3": ANN}, 2)
    assert (game.table.buildings["I3a"].kind, game.floors("I3a")) == ("grocer", [TOWN])


def test_one_tile_offers_explore_or_road():
    """GRI-41"""
    game = Game()

    game.play(ANN, "explore I3 at 11")
    game.play(BEN, "road S2 at works")

    assert (game[ANN].space, game[BEN].space) == (12, 13)
    assert game.why(CY, "road A1; explore I4")


def test_where_land_and_roads_may_go():
    """GRI-43, GRI-51, GRI-52, GRI-53, GRI-X4"""
    game = Game()

    assert game.town.open_slots == ["I3", "I6"]
    assert "not next to" in game.why(ANN, "explore I4")
    assert "half a road" in game.why(ANN, "road S2")
    game.play(ANN, "explore I3")
    assert "S2, the road that leads to it" in game.why(BEN, "explore O2")
    assert "half a road" in game.why(BEN, "road S3")
    assert "dead end" in game.why(BEN, "road D1")
    assert "already paved" in game.why(BEN, "road S1")
    game.play(BEN, "road S2")
    game.play(CY, "explore O2")

    assert game.table.land["O2"] == "T11"
    assert (game[BEN].goods, game.table.bag[0]) == ((0, 1, 1), 12)
    assert "That takes 2 concrete" in game.why(BEN, "road A1")


def test_outer_land_and_new_paving_need_no_neighbours():
    """GRI-43, GRI-53"""
    game = Game().land(I3="T2", I4="T3")

    game.play(ANN, "road S3")
    game.play(BEN, "explore O3")

    assert "O3" in game.table.land


def test_land_without_a_token_is_the_municipalitys():
    """GRI-44, GRI-45, GRI-47: its token is drawn, whatever the explorer prefers"""
    kinds = set()
    for rolls in range(6):
        game = Game().put(ANN, ownership_tokens=0)
        game.match.snapshot.counters["token"] = rolls
        game.play(ANN, "prefer bus; explore I3")
        kinds.add(game.table.buildings["I3a"].kind)
        game.play(BEN, "build I3c")

        assert (game.table.owners, game.coins(ANN, BEN), game[ANN].vp) == ({}, (30, 40), 8)
    assert len(kinds) > 1


def test_the_municipality_builds_on_any_parcel_once_the_road_is_full():
    """GRI-46, GRI-47, GRI-48"""
    game = Game().land(BEN, I3="T6")
    game.play(ANN, "explore I6")
    assert "I3b" not in game.table.buildings

    game.turn(CY, "explore I4")

    assert (game.table.buildings["I3b"].kind, game.coins(BEN)) == ("house", 45)


def test_striped_sites_go_in_id_order_while_tokens_last():
    """GRI-50"""
    game = Game().land(BEN, I3="T3")
    spare = ["bus", "bus", "cafe", "cafe", "grocer", "grocer", "bakery", "bakery", "hospital", "school"]
    for site, kind in zip([f"O{k}{letter}" for k in (4, 5, 6) for letter in "abcd"], spare, strict=False):
        game.built(site, kind, TOWN)

    game.play(ANN, "explore I4")

    assert (game.table.buildings["I3b"].kind, game.floors("I3b")) == ("library", [TOWN])
    assert "I4a" not in game.table.buildings


def test_with_six_players_a_striped_site_is_ordinary():
    """GRI-49, GRI-50"""
    game = Game(6)

    game.play(ANN, "explore I3")
    game.play(BEN, "build I3a cafe")

    assert (list(game.table.buildings), game.floors("I3a")) == (["I3a"], [BEN])


@pytest.mark.parametrize(
    ("step", "gain"),
    [
        (1, (5, 0, 0, 0)),
        (2, (0, 3, 0, 0)),
        (3, (0, 0, 1, 0)),
        (5, (0, 0, 0, 6)),
        (7, (0, 0, 0, 0)),
        (8, (0, 6, 0, 0)),
        (9, (0, 0, 0, 0)),
    ],
)
def test_the_road_track(step, gain):
    """GRI-54, GRI-56"""
    game = Game().put(ANN, road_steps=step - 1)

    game.play(ANN, "road A1")

    assert (game.coins(ANN) - 40, game[ANN].vp - 5, game[ANN].warehouses, game[ANN].trees - 2) == gain
    assert game[ANN].road_steps == min(step, 8)


def test_the_tracks_land_is_free_owned_and_gives_no_vp():
    """GRI-55, GRI-56"""
    game = Game().put(ANN, road_steps=3)

    assert "not next to" in game.why(ANN, "road A1; bonus land I4")
    game.play(ANN, "road A1; bonus land I3")

    assert (game.table.owners, game[ANN].vp, game.coins(ANN), game[ANN].space) == ({"I3": ANN}, 5, 45, 13)


def test_a_bonus_that_is_declined_or_impossible_is_lost():
    """GRI-56"""
    game = Game().land(I3="T3").put(ANN, road_steps=3).put(BEN, trees=0)

    game.play(ANN, "road A1; bonus none")
    game.play(BEN, "build I3a")

    assert (len(game.table.land), game.owed()) == (3, [CY])
    assert "could not use" in game.log()


@pytest.mark.parametrize(("count", "cost"), [(3, 3), (4, 8), (6, 12)])
def test_buying_trees(count, cost):
    """GRI-72, GRI-X6"""
    game = Game()

    assert "1 to 6" in game.why(ANN, "trees 7")
    game.play(ANN, f"trees {count}")

    assert (game[ANN].trees, game.coins(ANN)) == (2 + count, 40 - cost)


@pytest.mark.parametrize(("count", "coins", "vp"), [(2, 10, 0), (5, 15, 4), (7, 15, 8), (8, 15, 11), (9, 15, 14)])
def test_planting(count, coins, vp):
    """GRI-73, GRI-X6"""
    game = Game().land(BEN, O2="T11").put(ANN, trees=12)

    assert "1 to 9" in game.why(ANN, "plant 10 P2")
    game.play(ANN, f"plant {count} P2")

    assert (game.coins(ANN) - 40, game[ANN].vp - 5, game[ANN].trees) == (coins, vp, 12 - count)


def test_sectors_end_at_roads_and_not_at_tile_borders():
    """GRI-74, GRI-75, GRI-X6"""
    game = Game().put(ANN, trees=8)

    assert game.town.spots == {"P0": 3, "P1": 7, "P2": 7, "Q1": 3, "Q6": 3}
    assert all("room for 7" in game.why(ANN, f"plant 8 {sector}") for sector in ("P1", "P2"))
    assert "only 2 trees" in game.why(BEN, "plant 3 P1")
    game.turn(ANN, "plant 6 P1")
    assert "room for 1" in game.why(BEN, "plant 2 P1")
    game.play(BEN, "plant 1 P1")

    assert (game.coins(BEN), game[BEN].vp) == (45, 5)


def test_replanting():
    """GRI-101, GRI-102"""
    game = Game(ring="second")
    game.table.trees = {"P1": 1, "P0": 3}

    game.play(ANN, "replant P1>P2 P0 to Q1, supply > P0")

    assert game.table.trees == {"P1": 0, "P0": 3, "P2": 1, "Q1": 1}
    assert (game[ANN].vp, game.coins(ANN), game[ANN].trees, game[ANN].space) == (6, 40, 2, 20)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("P1>P1", "another sector"),
        ("P1>P2 P1>P2", "no other tree"),
        ("supply>P0", "no free spot"),
        ("supply>P2 " * 4, "up to 3"),
        ("supply>P2 hurry 1", "is red"),
    ],
)
def test_replantings_that_are_refused(moves, reason):
    """GRI-101, GRI-102"""
    game = Game(ring="second")
    game.table.trees = {"P1": 1, "P0": 3}

    assert reason in game.why(ANN, f"replant {moves}")


@pytest.mark.parametrize("order", ["replant supply>P1", "trade Cy give 1c take 1w"])
def test_a_restricted_tile_is_closed_until_its_users_next_turn(order):
    """GRI-16, GRI-22, GRI-103"""
    game = Game(ring="second")
    game.play(ANN, order)

    assert "occupied" in game.why(BEN, order)
    game.play(BEN, "trees 1")
    assert game.table.occupied
    game.play(CY, "trees 1")

    assert not game.table.occupied


def test_the_token_goes_with_a_skip_or_a_resignation_and_a_pass_places_none():
    """GRI-104"""
    game = Game(ring="second").put(BEN, status="finished")
    game.table.occupied = {"replant": BEN}
    game.play(ANN, "pass trade")
    assert game.table.occupied == {}

    game = Game(ring="second")
    game.play(ANN, "replant supply>P1")
    game.play(ANN, "resign confirm")
    assert game.table.occupied == {}
