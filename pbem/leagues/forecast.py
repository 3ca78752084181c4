"""How long games take and how much mail they make, judged by one game between computer players."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from random import Random

from pbem.engine.contract.chance import new_seed
from pbem.engine.contract.registry import configure, find_game
from pbem.engine.play.match import Match
from pbem.engine.play.simulation import computer_player, play_out
from pbem.tables.clocks.pace import read_pace

logger = logging.getLogger(__name__)

_LONGEST_USUAL_WAIT = timedelta(hours=24)
_SHARE_OF_CLOCK_USED = 0.25
_MIDDLING_TURNS_EACH = 20


@dataclass(frozen=True)
class Length:
    turns: int
    waits: float
    """Turns taken at the same time are one wait, for the slowest of their players."""
    orders: int
    """Mails of orders. A turn can take several."""

    def mails(self, *, with_receipts: bool) -> int:
        """Each mail of orders is asked for, and with receipts the last of a turn is answered as well."""
        return self.orders + self.turns if with_receipts else self.orders


@lru_cache(maxsize=64)
def typical_length(slug: str, players: int) -> Length:
    """A forecast must not bring down a league's pages, so a game that is missing or broken gets a middling one."""
    try:
        return _measure(slug, players)
    except Exception:
        logger.exception("The length of a game of %s could not be measured.", slug)
        turns = _MIDDLING_TURNS_EACH * players
        return Length(turns, waits=turns, orders=turns)


def _measure(slug: str, players: int) -> Length:
    match = Match.start(configure(find_game(slug), players), new_seed("forecast"))[0]
    awaited = set(match.owed())
    turns, waits, answers = set(awaited), _slowest_of(len(awaited)), 0
    for _ in play_out(match, [computer_player] * players, Random(0)):
        owed, answers = set(match.owed()), answers + 1
        turns |= owed
        if owed and awaited.isdisjoint(owed):
            awaited, waits = owed, waits + _slowest_of(len(owed))
    return Length(len(turns), waits, answers)


def _slowest_of(players: int) -> float:
    """In usual waits, if people answer at random moments."""
    return sum(1 / number for number in range(1, players + 1))


def usual_wait(pace: str) -> timedelta:
    clock = read_pace(pace)
    wait = min(clock.turn_time * _SHARE_OF_CLOCK_USED, _LONGEST_USUAL_WAIT) if clock.turn_time else _LONGEST_USUAL_WAIT
    return wait * 7 / 5 if clock.skips_weekends else wait
