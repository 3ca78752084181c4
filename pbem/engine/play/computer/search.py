"""The one search. A beam builds whole turns step by step, and the best few are then tried in several imagined games."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import fmean
from typing import Any

import msgspec

from pbem.engine.contract.chance import new_seed
from pbem.engine.play.computer.strategy import Candidate, Effort, Strategy
from pbem.engine.play.look_ahead import LookAhead

_MOST_STEPS = 40  # in one turn


@dataclass(frozen=True)
class _Line:
    """A turn, or the start of one."""

    orders: tuple[str, ...]
    position: Any
    points: float
    is_whole: bool


def seed_of(view: object) -> str:
    """Equal views have one seed, in whatever order their dicts and sets were filled."""
    return new_seed(repr(msgspec.to_builtins(view, order="deterministic")))


class Search:
    def __init__(self, strategy: Strategy[Any, Any], effort: Effort) -> None:
        self._strategy, self._effort = strategy, effort
        self._seed = seed_of(strategy.view)
        self._random = Random(self._seed)
        self._start = cache(lambda deal: strategy.start(f"{self._seed}/{deal}"))
        self.positions = 0
        """How many it has judged."""

    def best_turn(self) -> str:
        found = sorted(self._whole_lines(), key=lambda line: -line.points)
        searched = list(dict.fromkeys("\n".join(line.orders) for line in found if line.orders))
        finalists = list(dict.fromkeys([*searched[: self._effort.finalists], *self._strategy.whole_turns()]))
        if len(finalists) < 2:
            return finalists[0] if finalists else self._strategy.rules.suggest(self._strategy.view)
        return max(finalists, key=lambda orders: self.expected(orders) + self._noise())

    def expected(self, orders: str, deals: str = "choosing") -> float:
        """The mean judgement of a whole turn. Turns judged under one name of `deals` meet the same luck."""
        points = []
        for number in range(self._effort.deals):
            outcome = self._strategy.outcome(self._start(f"{deals} {number}"), orders)
            points.append(self._planned_worth(self._strategy.position_of(outcome)))
            if outcome.is_certain:
                break
        return fmean(points)

    def _planned_worth(self, outcome: Any) -> float:
        """The judgement of the best position that the seat's next turns lead to. A plan that runs out stands."""
        beam = [(self._judged(outcome)[1], outcome)]
        for depth in range(1, self._effort.depth + 1):
            later: dict[object, tuple[float, Any]] = {}
            for _, position in beam:
                for following in list(self._strategy.next_turns(position, depth)) or [position]:
                    gist, points = self._judged(following)
                    later.setdefault(gist, (points, following))
            beam = sorted(later.values(), key=lambda plan: -plan[0])[: self._effort.width]
        return beam[0][0]

    def _whole_lines(self) -> Iterator[_Line]:
        beam = [_Line((), self._strategy.position_of(self._start("choosing 0")), 0.0, is_whole=False)]
        for _ in range(_MOST_STEPS):
            longer: dict[object, _Line] = {}
            for rank, line in enumerate(beam):
                if rank and self.positions >= self._effort.positions:
                    break
                candidates = list(self._strategy.candidates(line.position))
                if not candidates:
                    yield line
                for candidate in candidates:
                    longer.setdefault(*self._extended(line, candidate))
            yield from (line for line in longer.values() if line.is_whole)
            unfinished = [line for line in longer.values() if not line.is_whole]
            beam = sorted(unfinished, key=lambda line: -line.points)[: self._effort.width]
            if not beam:
                return

    def _extended(self, line: _Line, candidate: Candidate[Any]) -> tuple[object, _Line]:
        """The longer line, after a key that it shares with those that come to the same."""
        orders, position = candidate.orders.splitlines(), candidate.position
        if position is None:
            moves = [order for order in orders if order != "done"]
            position = line.position.after(*moves) if moves else line.position
        has_stopped = isinstance(position, LookAhead) and (position.has_turn_changed or not position.is_certain)
        is_whole = candidate.is_last or "done" in orders or has_stopped
        gist, points = self._judged(position)
        return (is_whole, gist), _Line((*line.orders, *orders), position, points + self._noise(), is_whole)

    def _judged(self, position: Any) -> tuple[object, float]:
        features = self._strategy.features(position)
        self.positions += 1
        return tuple(features.items()), self._strategy.weigh(features)

    def _noise(self) -> float:
        return self._random.gauss(0, self._effort.noise)
