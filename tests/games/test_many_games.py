"""Rare positions: all that a turn mail asks of a game, at every decision of many games. MANY_GAMES sets how many."""

import os
from random import Random

import pytest

from pbem.engine.contract.chance import new_seed
from pbem.engine.language.message_reader import read_message
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import play_out, random_player
from pbem.engine.play.submitting import submit
from pbem.tables.seats.board import Board
from tests.games.sampling import GAMES, NAMES, setups_of

COUNT = int(os.environ.get("MANY_GAMES", "12"))


class MailReader:
    """Is shown each turn and tries every button. Then taps one, follows the hint, or carelessly does anything."""

    def __init__(self, carelessness):
        self.carelessness, self.earlier, self.buttons_tried = carelessness, {}, 0

    def __call__(self, match, seat, random, view):
        rules, names = match.rules, NAMES[: match.rules.players]
        board, hint = Board(rules, view, names, seat), rules.suggest(view)
        assert all([board.picture, board.turn_picture(self.earlier.get(seat)), board.text_for_turn()])
        assert rules.wanted(view)
        rules.lessons(view), rules.reply_example(view), rules.why_suggested(view, hint)
        self.earlier[seat] = view

        buttons = [move.orders for move in (*rules.ready_moves(view), *rules.plain_moves(view))]
        for orders in dict.fromkeys(buttons):
            assert submit(match.copy(), seat, read_message(rules, view, orders, names=names)).refusal is None
            self.buttons_tried += 1
        if random.random() < self.carelessness:
            return random_player(match, seat, random, view)
        return random.choice([random.choice(buttons), hint])


@pytest.mark.slow
@pytest.mark.parametrize("number", range(COUNT))
@pytest.mark.parametrize("game", GAMES)
def test_every_decision_can_be_shown_and_its_buttons_work(game, number):
    setups, reader = setups_of(game), MailReader(carelessness=(0, 0.1, 0.4)[number % 3])
    random = Random(f"{game.slug}/{number}")
    rules = random.choice(setups).rules
    match, _ = Match.start(rules, new_seed(f"many/{number}"))

    mails = list(play_out(match, [reader] * rules.players, random))

    assert match.result()
    assert reader.buttons_tried >= len(mails)
