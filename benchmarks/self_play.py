"""Seeded games between computer players, for tuning them and for measuring them."""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean
from typing import Any

from games.gilded_realms.game import GildedRealms
from games.granada.game import Granada
from games.grinivil.game import Grinivil
from games.tenby.game import Tenby
from pbem.engine.contract.chance import new_seed
from pbem.engine.contract.registry import configure
from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import PLAYERS, Player, play_out

_GAMES: dict[str, type[AnyRules]] = {game.slug: game for game in (GildedRealms, Granada, Grinivil, Tenby)}


@dataclass(frozen=True)
class PlayedGame:
    """Its lists are by seat."""

    seed: str
    mails: list[tuple[int, str]]
    scores: list[int]
    wins: list[float]
    """A shared first place is split."""
    seconds: list[list[float]]
    """The CPU time of each turn, however many mails it took."""
    starter: int = 0
    """The seat that began. In Granada the deal decides it."""

    def lead(self, seat: int) -> float:
        """Over the mean of the rivals."""
        rivals = [score for other, score in enumerate(self.scores) if other != seat]
        return self.scores[seat] - fmean(rivals or [0])


def play_game(rules: AnyRules, seed_text: str, players: Sequence[Player]) -> PlayedGame:
    seconds: list[dict[object, float]] = [defaultdict(float) for _ in players]

    def timed(match: Match, seat: int, random: Random, view: Any) -> str:
        began = time.process_time()
        orders = players[seat](match, seat, random, view)
        seconds[seat][match.turn_of(seat)] += time.process_time() - began
        return orders

    match, _ = Match.start(rules, new_seed(seed_text))
    starter = min(turn.seat for turn in match.owed())
    mails = [(seat, text) for seat, text, _ in play_out(match, [timed] * len(players), Random(match.seed))]
    result = match.result()
    assert result is not None
    standings = sorted(result.standings, key=lambda standing: standing.seat)
    winners = sum(standing.place == 1 for standing in standings)
    return PlayedGame(
        match.seed,
        mails,
        [standing.score for standing in standings],
        [(standing.place == 1) / winners for standing in standings],
        [list(turns.values()) for turns in seconds],
        starter,
    )


def rotated(seats: Sequence[str], number: int) -> list[str]:
    """Who sits where in this game of a series."""
    return [seats[(seat + number) % len(seats)] for seat in range(len(seats))]


def table_parser(prog: str, description: str | None, *, seats: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m benchmarks.{prog}", description=description)
    parser.add_argument("game", choices=_GAMES)
    parser.add_argument("--seats", type=_seats, default=seats, help=f"default: {seats}")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--effort", action="append", default=[], metavar="KEY=VALUE", help="changes strong's Effort")
    return parser


def rules_from(arguments: argparse.Namespace) -> AnyRules:
    options = dict(option.split("=") for option in arguments.option)
    if arguments.effort and (strategy := _GAMES[arguments.game].strategy_type):
        changes = {key: json.loads(value) for key, value in (change.split("=") for change in arguments.effort)}
        strategy.strong_effort = replace(strategy.strong_effort, **changes)
    return configure(_GAMES[arguments.game], len(arguments.seats), options)


def _seats(text: str) -> list[str]:
    if unknown := set(text.split(",")) - set(PLAYERS):
        raise argparse.ArgumentTypeError(f"a seat is one of {', '.join(PLAYERS)}, not {unknown.pop()}")
    return text.split(",")
