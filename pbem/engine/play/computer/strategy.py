"""What a game tells the search: the turns worth trying, and how to judge where they lead."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Generic, TypeVar, cast

import msgspec

from pbem.engine.contract.rules import AnyRules
from pbem.engine.play import plain_player
from pbem.engine.play.look_ahead import LookAhead

V = TypeVar("V")
P = TypeVar("P")

Weights = Mapping[str, float]
WEIGHTS_FILE = "bot/weights.json"


@dataclass(frozen=True)
class Effort:
    """How hard to search. It is counted in positions and never in seconds, so that one view gives one turn."""

    positions: int = 400
    """Once it has judged this many, it follows only its best line to the end of the turn."""
    width: int = 4
    """The unfinished turns that it keeps after each step."""
    finalists: int = 4
    """The best whole turns, which are judged again by their `outcome`."""
    deals: int = 8
    """The imagined games that an uncertain outcome is averaged over."""
    depth: int = 0
    """The seat's later turns that are planned from each outcome, through `next_turns`."""
    noise: float = 0.0
    """The standard deviation, in points, of a random error in each judgement."""


@dataclass(frozen=True)
class Candidate(Generic[P]):
    """One way to go on with a turn."""

    orders: str
    """Any number of lines of canonical text. A last line of `done` finishes the turn."""
    position: P | None = None
    """Where they lead. Left out, the search plays them on a `LookAhead`, and they must be legal."""
    is_last: bool = False
    """Nothing is to follow them. A turn also ends with its candidates, and where a `LookAhead` has drawn."""


class Strategy(Generic[V, P]):
    """One is made for each decision, so it may keep whatever it works out.

    V is the game's view, and P a position: `LookAhead[V]`, unless `position_of` makes something lighter.
    As it stands, it tries every legal order and judges by `own_score`.
    """

    strong_effort: ClassVar[Effort] = Effort(noise=0.05)
    """Its little noise varies the choice among turns that are about as good."""
    easy_effort: ClassVar[Effort] = Effort(width=1, finalists=1, noise=2.0)
    coach_effort: ClassVar[Effort] = Effort(positions=150, width=2, finalists=2)

    def __init__(self, rules: AnyRules, view: V, weights: Weights, *, is_easy: bool = False) -> None:
        self.rules = rules
        self.view = view
        """As the decision begins."""
        self.weights = weights
        self.is_easy = is_easy
        self.is_coach = False
        """It judges a person's turn, so what only makes the computer good company should be left out."""

    def start(self, seed: str) -> LookAhead[V]:
        """An imagined game that fits the view."""
        return LookAhead.from_view(self.rules, self.view, seed)

    def position_of(self, imagined: LookAhead[V]) -> P:
        """It is asked of the start, and of each outcome."""
        return cast(P, imagined)

    def candidates(self, position: P) -> Iterable[Candidate[P]]:
        """The next steps of the turn, which must leave `position` as it is. With none, the turn is whole."""
        view = cast(LookAhead[V], position).view
        if not self.rules.is_complete(view):
            yield from (Candidate(move.orders) for move in plain_player.legal_orders(self.rules, view))
        if self.rules.default_order(view) is None:
            yield Candidate("done")

    def whole_turns(self) -> Iterable[str]:
        """Turns that are finalists without being searched for."""
        return [] if self.is_easy else [self.rules.suggest(self.view)]

    def outcome(self, start: LookAhead[V], orders: str) -> LookAhead[V]:
        """Where a whole turn leads. The coach passes a person's orders too. `after_replies` looks further."""
        return start.after_turn(orders)

    def next_turns(self, position: P, depth: int) -> Iterable[P]:
        """Where the seat's next turn could lead from an outcome (`depth` 1), or from one of these (2 and on)."""
        return ()

    def features(self, position: P) -> Mapping[str, float]:
        """What counts towards the final lead, by name. Steps that lead to equal features are taken to be the same."""
        return {"score": self.rules.own_score(cast(LookAhead[V], position).view) or 0}

    def weigh(self, features: Mapping[str, float]) -> float:
        """In points. A feature that has no weight counts once, and is never tuned."""
        weights = self.weights
        return sum([amount * weights.get(name, 1.0) for name, amount in features.items()])


@cache
def stored_weights(game: type[AnyRules]) -> Mapping[str, Weights]:
    """By level. Those of `easy` need hold only what differs from `strong`."""
    try:
        stored = msgspec.json.decode(game.read_file(WEIGHTS_FILE), type=dict[str, dict[str, float]])
    except FileNotFoundError:
        stored = {}
    strong = stored.get("strong", {})
    return {"strong": strong, "easy": strong | stored.get("easy", {})}
