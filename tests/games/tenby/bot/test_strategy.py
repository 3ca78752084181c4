"""What the `strong` player and the coach make of chosen positions."""

from games.tenby.bot.moving import Mover
from games.tenby.bot.outlook import Surveyor
from games.tenby.bot.player import _legal_moves
from games.tenby.rules import points
from pbem.engine.play.computer.coach import second_opinion
from pbem.engine.play.computer.levels import computer_orders
from tests.driver import ANN
from tests.games.tenby.positions import day, night

FLOWERS = "T45 T29 T69 T57"  # six flower boxes, and each of them pays the Floral Clock, L19, three points


def play_strongly(game):
    turn = game.match.turn_of(ANN)
    while game.match.turn_of(ANN) == turn:
        game.play(ANN, computer_orders(game.rules, game.view(ANN), "strong"))


def test_it_gives_up_symbols_for_the_rings_that_a_fine_landmark_costs():
    street = f"{FLOWERS} T31 T94"  # 36 points, where 18 would be about what four rings buy later
    game = day("D06", town=f"S1 / {street}", market="L19", rings=1)

    play_strongly(game)

    assert f"{street} L19" in game.town()


def test_it_takes_no_rings_out_of_the_last_round():
    game = day("D01", town=f"S1 / {FLOWERS}", market="T01 T09", rings=8)
    game.state.round = 10

    play_strongly(game)

    assert game.rings() < 2


def test_the_shortlist_of_moves_holds_the_best_of_all():
    view = day(town=f"S1 T01 L19 / {FLOWERS} / T09 T53").view(ANN)
    outlooks = tuple(map(Surveyor(view).of, view.me.town))

    shortlist = Mover().promising(outlooks, 2)

    best = max(points.town_points(town) for _, town in _legal_moves(view))
    assert max(points.town_points(town) for _, town in shortlist) == best > points.town_points(view.me.town)


def test_at_night_it_wants_the_day_that_can_take_a_fine_landmark_and_the_coach_says_so():
    game = night("D01 D07 D10", market="L19")
    game.build(f"S1 / {FLOWERS}")
    view = game.view(ANN)

    assert computer_orders(game.rules, view, "strong").startswith("days D07")
    assert second_opinion(game.rules, view, ["days D01 D07"]).gain > 5
    assert second_opinion(game.rules, view, ["days D07"]).gain == 0


def test_a_hint_tells_what_the_turn_scores():
    game = day("D07", town=f"S1 / {FLOWERS}", market="L19")
    before = game.rules.own_score(game.view(ANN))

    why = game.rules.why_suggested(game.view(ANN), "take L19 right of T45\ndone")

    assert why == f"That takes your score from {before} to {before + 18} and leaves you 1 ring for later."
