"""What the computer would have played in a person's place, judged by what that person could know then."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.computer.levels import strategy_for
from pbem.engine.play.computer.search import Search
from pbem.engine.play.computer.strategy import Strategy


@dataclass(frozen=True)
class SecondOpinion:
    orders: str
    """The computer's turn, an order to a line."""
    gain: float
    """The points by which it is judged better than the turn that was played, or 0."""


def second_opinion(rules: AnyRules, view: object, played: Sequence[str]) -> SecondOpinion | None:
    """`view` is the seat's as its turn began, and `played` its canonical lines. None if the game has no strategy.

    Orders that follow a draw may have been chosen for what was drawn. So both turns count only up to their first
    draw, and the computer finishes them in several imagined games.
    """
    strategy = strategy_for(rules, view, "strong")
    if strategy is None:
        return None
    strategy.is_coach = True
    search = Search(strategy, strategy.coach_effort)
    best = search.best_turn()
    ours, theirs = _before_luck(strategy, best.splitlines()), _before_luck(strategy, played)
    if ours == theirs:
        return SecondOpinion(best, 0.0)
    # Fresh deals, as those that chose the best turn flatter it.
    gain = search.expected(ours, "comparing") - search.expected(theirs, "comparing")
    return SecondOpinion(best, max(0.0, gain))


def _before_luck(strategy: Strategy[Any, Any], orders: Sequence[str]) -> str:
    return "\n".join(strategy.start("coach").up_to_first_draw(orders))
