"""The three levels of computer player and the coach, in every game."""

import hashlib
from random import Random

import msgspec
import pytest

from pbem.engine import Rules
from pbem.engine.contract.registry import configure, find_game
from pbem.engine.language.message_reader import read_message
from pbem.engine.play.computer.coach import second_opinion
from pbem.engine.play.computer.levels import computer_orders
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import PLAYERS, play_out
from pbem.engine.play.submitting import submit
from tests.formats.released_sets import released_components
from tests.games.sampling import GAMES, SETUPS, Setup, playthrough

# Digests of every order of a game between `bot`s, as release 1 played it.
YARDSTICK = {
    ("gilded-realms", 2): "c08f6495ba54c0af",
    ("gilded-realms", 4): "fcee0e26a183b8e4",
    ("granada", 2): "ef787936fc5f1949",
    ("granada", 4): "755b3f72e8a07994",
    ("grinivil", 2): "49bbe456946494f8",
    ("grinivil", 4): "4554a6ab962518dd",
    ("tenby", 2): "c636ca10c753e7b4",
    ("tenby", 4): "e4ff07f0d3a7606e",
}


@pytest.mark.parametrize(("slug", "players"), YARDSTICK)
def test_the_bot_plays_as_it_always_has(slug, players):
    rules = configure(find_game(slug), players, components=released_components(slug))
    match, _ = Match.start(rules, f"yardstick {players}")

    orders = [text for _, text, _ in play_out(match, [PLAYERS["bot"]] * players, Random(0))]

    assert hashlib.sha256("\n\n".join(orders).encode()).hexdigest()[:16] == YARDSTICK[slug, players]


@pytest.mark.parametrize("setup", SETUPS)
def test_easy_and_strong_play_legally_from_where_random_play_leads(setup):
    for mail, level in zip(playthrough(setup).sample(4), ["easy", "strong", "easy", "strong"], strict=False):
        view = mail.before.view(mail.seat)
        before = msgspec.json.encode(view)

        orders = computer_orders(setup.rules, view, level)

        outcome = submit(mail.before.copy(), mail.seat, read_message(setup.rules, view, orders))
        assert outcome.happenings
        assert not outcome.refusal
        assert msgspec.json.encode(view) == before


@pytest.mark.slow
@pytest.mark.parametrize("setup", SETUPS)
def test_a_game_between_the_levels_ends_with_no_order_refused(setup):
    match, _ = Match.start(setup.rules, f"levels {setup}")
    players = [PLAYERS[level] for level in ["strong", "easy", "random"] * 2][: setup.players]

    for seat, _, outcome in play_out(match, players, Random(0)):
        assert players[seat] is PLAYERS["random"] or not outcome.refusal

    assert match.result()


@pytest.mark.parametrize("game", GAMES)
def test_the_coach_finds_better_turns_than_random_ones_and_no_fault_with_its_own(game):
    setup, gains = Setup(game, 3), []
    if game.strategy_type is None:
        pytest.skip(f"{game.title} has no strategy")
    for mail in playthrough(setup).sample(6):
        view = mail.before.view(mail.seat)

        opinion = second_opinion(setup.rules, view, mail.text.splitlines())

        gains.append(opinion.gain)
        assert second_opinion(setup.rules, view, opinion.orders.splitlines()).gain == 0
    assert max(gains) > 0


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_says_why_with_numbers(game):
    if game.why_suggested is Rules.why_suggested and game.own_score is Rules.own_score:
        pytest.skip(f"{game.title} gives neither a reason nor a score")
    setup = Setup(game, 3)
    for mail in playthrough(setup).sample(20):
        view = mail.before.view(mail.seat)

        why = setup.rules.why_suggested(view, setup.rules.suggest(view))

        assert any(letter.isdigit() for letter in why), why
        assert why.endswith(".")
