"""The search, the levels and the coach, on the toy game. The row is P1 to P4, and P5 to P9 lie face down."""

import pytest
from msgspec.structs import replace

from pbem.engine import Candidate, Effort, Rules, Strategy
from pbem.engine.contract.registry import configure
from pbem.engine.play.computer.coach import second_opinion
from pbem.engine.play.computer.levels import LEVELS, computer_orders
from pbem.engine.play.computer.search import Search
from tests.engine.play.test_look_ahead import OPENING, Imaginative, Unimaginative

LAST_ACTION = replace(OPENING, actions=2)


class Summing(Imaginative):
    def own_score(self, view):
        return sum(view.hand)


class Pairing(Strategy):
    """P1 and P2 together are worth more than any other pebbles."""

    def candidates(self, position):
        view = position.view
        return [Candidate(f"grab P{pebble}") for pebble in view.row] if view.actions < 2 else []

    def whole_turns(self):
        return ()

    def features(self, position):
        return {"sum": sum(position.view.hand), "pair": {1, 2} <= set(position.view.hand)}


def search(effort, strategy=Pairing, view=OPENING):
    return Search(strategy(configure(Summing, 2), view, {"pair": 10}), effort)


@pytest.mark.parametrize(("width", "turn"), [(1, "grab P4\ngrab P3"), (3, "grab P2\ngrab P1")])
def test_a_wider_beam_finds_what_a_greedy_choice_misses(width, turn):
    assert search(Effort(width=width)).best_turn() == turn


def test_once_its_positions_are_spent_the_search_finishes_its_best_line():
    hurried = search(Effort(positions=4, width=3, finalists=1))

    assert hurried.best_turn() == "grab P4\ngrab P3"
    assert hurried.positions == 4 + 3


@pytest.mark.parametrize(("depth", "turn"), [(0, "grab P4"), (1, "grab P2")])
def test_a_turn_is_judged_by_the_later_turns_that_it_allows(depth, turn):
    class Planning(Pairing):
        def next_turns(self, position, depth):
            return [position.after("grab P1")] if 1 in position.view.row else []

        def candidates(self, position):
            return [Candidate(f"grab P{pebble}", is_last=True) for pebble in position.view.row]

    assert search(Effort(depth=depth), Planning).best_turn() == turn


def test_noise_varies_the_turn_from_view_to_view_but_never_for_one_view():
    def turns():
        views = [replace(OPENING, hand=(pebble,)) for pebble in range(5, 10)]
        return [search(Effort(noise=5), view=view).best_turn() for view in views]

    assert len(set(turns())) > 1
    assert turns() == turns()


def test_a_draw_is_judged_by_its_mean_over_many_deals():
    assert search(Effort(deals=200), Strategy, LAST_ACTION).expected("draw") == pytest.approx(7, abs=0.3)


def test_the_coach_gives_the_better_turn_and_its_gain():
    opinion = second_opinion(configure(Summing, 2), LAST_ACTION, ["grab P3"])

    assert (sorted(opinion.orders.split()), opinion.gain) == (["P1", "P2", "P3", "P4", "done", "grab"], 7)


def test_the_coach_counts_the_default_move_of_a_turn_with_no_orders():
    rules = configure(Summing, 2)

    assert second_opinion(rules, OPENING, []).gain == second_opinion(rules, OPENING, ["grab P1"]).gain


def test_the_coach_counts_neither_the_luck_of_a_draw_nor_what_was_played_knowing_it():
    rules = configure(Summing, 2)

    opinions = {second_opinion(rules, OPENING, ["draw", f"give P{drawn} to seat 2"]) for drawn in range(5, 10)}

    assert opinions == {second_opinion(rules, OPENING, ["draw"])}


def test_looking_on_past_the_rivals_replies_stops_at_the_next_own_turn():
    position = configure(Summing, 2).look_ahead(OPENING).after_replies("grab P1\ndone", lambda _: "grab P4\ndone")

    assert (position.view.row, position.view.hand, position.is_certain) == ((2, 3), (1,), False)


def test_a_sealed_script_is_judged_as_if_it_ran_at_once():
    class Shown(Summing):
        def view(self, state, seat):
            return replace(super().view(state, seat), actions=state.bids.get(seat, 0))

    position = configure(Shown, 2).look_ahead(replace(OPENING, is_bidding=True))

    assert position.after_turn("bid 9 else bid 4").view.actions == 4


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_that_cannot_imagine_has_every_level_but_no_coach(level):
    rules = configure(Unimaginative, 2)

    assert computer_orders(rules, OPENING, level).split()[0] in ("done", "grab", "draw")
    assert second_opinion(rules, OPENING, ["draw"]) is None


def test_a_games_own_player_is_not_replaced_by_the_plain_search():
    class Opinionated(Summing):
        def suggest(self, view):
            return "grab P1\ndone"

    assert computer_orders(configure(Opinionated, 2), OPENING, "strong") == "grab P1\ndone"


def test_the_plain_hint_counts_only_what_is_certain():
    why = Rules.why_suggested(configure(Summing, 2), OPENING, "grab P4\ndraw")

    assert why == "That takes your score from 0 to 4, before whatever luck brings."
