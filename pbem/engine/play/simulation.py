"""Whole games between computer and random players, with no database."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from pbem.engine.contract.chance import new_seed
from pbem.engine.contract.rules import AnyRules
from pbem.engine.language.choices import random_order
from pbem.engine.language.message_reader import read_message, read_script
from pbem.engine.play.computer.levels import LEVELS, Level, computer_orders
from pbem.engine.play.computer.strategy import Weights
from pbem.engine.play.events import Played, Sealed
from pbem.engine.play.match import Match
from pbem.engine.play.script_checks import ScriptCheck
from pbem.engine.play.submitting import Outcome, submit

Player = Callable[[Match, int, Random, Any], str]
"""Its last argument is the seat's view."""

MOST_MAILS = 20_000  # in one game; past this it counts as endless
_RARELY = 0.05


def computer_player(match: Match, seat: int, _: Random, view: Any = None) -> str:
    return match.rules.suggest(match.view(seat) if view is None else view)


def player_at(level: Level, weights: Weights | None = None) -> Player:
    def player(match: Match, seat: int, _: Random, view: Any = None) -> str:
        return computer_orders(match.rules, match.view(seat) if view is None else view, level, weights)

    return player


def random_player(match: Match, seat: int, random: Random, view: Any = None) -> str:
    """One legal order of a random kind, or in a sealed step a script of them."""
    rules, view, turn = match.rules, match.view(seat) if view is None else view, match.turn_of(seat)
    if not (turn and turn.sealed):
        return _random_order(rules, view, random) or "done"
    lines: list[str] = []
    draft = ScriptCheck(match, seat, view)
    while not draft.reached_reveal and (order := _random_order(rules, draft.view, random)) is not None:
        lines.append(order)
        draft = draft.extended(read_script(rules, view, [order]).steps[0])
    return "\n".join([*lines, "done"])


def _random_order(rules: AnyRules, view: object, random: Random) -> str | None:
    """None stands for `done`. That and standing orders are always possible, so they are picked rarely."""
    if random.random() < _RARELY:
        return None
    commands = [command for command in rules.commands.values() if not command.is_aside or random.random() < _RARELY]
    random.shuffle(commands)
    for command in commands:
        if order := random_order(command, view, random):
            return order
    return None


PLAYERS: dict[str, Player] = {**{level: player_at(level) for level in LEVELS}, "random": random_player}


def play_out(match: Match, players: Sequence[Player], random: Random) -> Iterator[tuple[int, str, Outcome]]:
    """Play to the end, yielding each seat asked, its answer and what came of it."""
    for _ in range(MOST_MAILS):
        if not (owed := match.owed()):
            return
        seat = random.choice(owed).seat
        view = match.view(seat)
        text = players[seat](match, seat, random, view)
        yield seat, text, submit(match, seat, read_message(match.rules, view, text), view=view)


@dataclass
class Tally:
    games: int
    finished: int
    decisions: int
    seconds: float
    wins: list[float]
    """By entry of the seats asked for, wherever it sat."""
    wins_by_position: list[float]
    """By place in the turn order."""
    mails_per_player: float
    unplayed: list[str]


def simulate(
    rules: AnyRules, seats: Sequence[str], games: int, seed: str, on_game: Callable[[int], None] = lambda _: None
) -> Tally:
    count = len(seats)
    tally = Tally(games, 0, 0, 0.0, [0.0] * count, [0.0] * count, 0.0, [])
    played: set[str] = set()
    for number in range(games):
        entries = [(seat + number) % count for seat in range(count)]
        began = time.perf_counter()
        match, _ = Match.start(rules, new_seed(f"{seed}/{number}"))
        for _, _, outcome in play_out(match, [PLAYERS[seats[entry]] for entry in entries], Random(match.seed)):
            orders = _orders_in(outcome)
            tally.mails_per_player += 1
            tally.decisions += len(orders)
            played.update(order.partition(" ")[0] for order in orders)
        tally.seconds += time.perf_counter() - began
        if result := match.result():
            tally.finished += 1
            winners = [standing.seat for standing in result.standings if standing.place == 1]
            for seat in winners:
                tally.wins[entries[seat]] += 1 / len(winners)
                tally.wins_by_position[seat] += 1 / len(winners)
        on_game(number + 1)
    tally.mails_per_player /= games * count
    tally.unplayed = sorted(set(rules.commands) - played)
    return tally


def _orders_in(outcome: Outcome) -> list[str]:
    orders: list[str] = []
    for happening in outcome.happenings:
        match happening.event:
            case Played(orders=lines) | Sealed(script=lines):
                orders += lines
    return orders
