"""One-tap moves do what they say."""

import re

import pytest

from games.tenby.bot.ready_moves import place_in_the_day
from games.tenby.rules.scoring import own_total
from pbem.engine.play.submitting import submit
from pbem.engine.reader.understanding import understand
from tests.driver import ANN, BEN
from tests.games.sampling import Setup, playthrough
from tests.games.tenby.positions import Tenby, day, night
from tests.games.test_every_game import send


@pytest.mark.parametrize("setup", [Setup(Tenby, 1), Setup(Tenby, 2, (("strict", "on"),))], ids=str)
def test_every_offer_is_accepted_and_brings_the_points_that_it_promises(setup):
    rules, promises = setup.rules, 0
    for mail in playthrough(setup).sample(14):
        view = mail.before.view(mail.seat)
        example = understand(mail.before, mail.seat, rules.reply_example(view))
        assert submit(mail.before.copy(), mail.seat, example).refusal is None
        for moves in (rules.ready_moves(view), rules.plain_moves(view)):
            assert 1 <= len(moves) == len({move.explanation for move in moves}) <= 3
            for move in moves:
                match = mail.before.copy()
                assert send(match, mail.seat, move.orders).refusal is None
                promised = re.match(r"([+-]\d+) point", move.effect)
                if promised and not re.search("draw|resident", move.orders):
                    promises += 1
                    assert own_total(match.view(mail.seat)) - own_total(view) == int(promised[1])
    assert promises > 5


@pytest.mark.parametrize("market", ["T01 T04 T08", "P01", ""])
def test_no_offer_throws_away_the_rings_of_a_last_turn(market):
    def last_turn():
        game = day("D01", market=market, rings=4)
        game.state.round = 10
        return game

    rules, view = last_turn().rules, last_turn().view(ANN)
    for move in [*rules.ready_moves(view), *rules.plain_moves(view)]:
        game = last_turn()
        game.play(ANN, move.orders)

        assert game.rings() < 2 or game.owed() == [ANN], move


def test_plain_moves_go_by_position_alone():
    def plain(game):
        return [move.orders for move in game.rules.plain_moves(game.view(ANN))]

    assert plain(night("D03 D11 D20 D26")) == ["days D03", "days D20", "days D26"]
    assert plain(day("D02", market="T05 T01 T02 P01 P02"))[:2] == ["take P01 auto; done", "take P02 auto; done"]


def effects(game, seat=ANN):
    return {move.orders: move.effect for move in game.rules.ready_moves(game.view(seat))}


def test_cards_that_score_only_side_by_side_are_found():
    """P05 pays 2 for each pier near it, and P01 2 for each of its 3 lobster boxes. P04 alone would pay 4."""
    game = night("D11 D29 D30", market="P04 P01 P05")

    assert effects(game)["days D11"] == "+8 from this market; you play first"
    game.play(ANN, "days D11")
    game.play(BEN, "days D30")
    assert any(effect.startswith("+8 points") for effect in effects(game).values())


@pytest.mark.parametrize(("number", "points"), [(9, 4), (10, 8)])
def test_a_day_card_counts_what_rings_would_buy_only_in_the_last_round(number, points):
    game = night("D02 D29 D30", market="P03 P04")
    game.state.round, game.state.players[ANN].rings = number, 2

    assert effects(game)["days D02"].startswith(f"+{points} from")


def test_a_day_card_says_how_many_would_have_the_market_first():
    game = night("D01 D11 D20", market="")
    assert effects(game) == {
        "days D01": "You play first",
        "days D11": "You may play last",
        "days D20": "You may play last",
    }

    game.play(ANN, "days D11")
    assert effects(game, BEN) == {"days D01": "You play first", "days D20": "You play 2nd"}
    of_three = night("D01 D11 D20 D26", market="").view(ANN)
    assert [place_in_the_day(of_three, day) for day in of_three.days[1:3]] == [
        "you play 2nd at the latest",
        "you may play last",
    ]


def test_a_last_turn_offers_sure_points_before_luck():
    game = day("D11", town="S1", market="P01 P05")
    game.state.round = 10

    assert next(iter(effects(game).values())) == "+8 points"
