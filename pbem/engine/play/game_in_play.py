"""A game's snapshot together with its rules: looking at it, copying it, and running one order on it."""

from collections.abc import Sequence
from typing import Any, Generic, Self, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.results import Result
from pbem.engine.contract.rules import AnyRules, Turn, configured
from pbem.engine.contract.steps import Condition, Order, Step
from pbem.engine.contract.umpire import Entry, Umpire
from pbem.engine.contract.vocabulary import split_words
from pbem.engine.language.command_reader import Illegal, check_command
from pbem.engine.play.events import Queued

S = TypeVar("S")

_MOST_DEFAULTS = 100


class Trail(Struct, Generic[S]):
    """What `undo` needs: the state after the last reveal of the open turn, and the orders since, with their seats."""

    seat: int
    start: S
    orders: list[tuple[int, str]]


class Snapshot(Struct, Generic[S]):
    state: S
    counters: dict[str, int]
    scripts: dict[int, list[str]] = {}
    queues: dict[int, Queued] = {}
    resigned: list[int] = []
    trail: Trail[S] | None = None
    misses: dict[int, int] = {}
    """Sealed deadlines missed in a row, where the rules count them."""
    seed: str | None = None
    """Since a rewind, in place of the one that the game began with."""
    ruled_result: Result | None = None


def _snapshot_type(state_type: Any) -> Any:
    return Snapshot[state_type]


class GameInPlay:
    """Running an order here records nothing. `Match` adds the events that a real game changes by."""

    def __init__(self, rules: AnyRules, seed: str, snapshot: Snapshot[Any]) -> None:
        self.rules = rules
        self.seed = seed
        self.snapshot = snapshot
        configured(rules, snapshot.state)

    @classmethod
    def start(cls, rules: AnyRules, seed: str) -> tuple[Self, list[Entry]]:
        counters: dict[str, int] = {}
        umpire = Umpire(Chance(seed, counters))
        return cls(rules, seed, Snapshot(rules.set_up(umpire), counters)), umpire.entries

    @classmethod
    def decode(cls, rules: AnyRules, seed: str, encoded: str | bytes) -> Self:
        return cls(rules, seed, msgspec.json.decode(encoded, type=_snapshot_type(rules.state_type)))

    def encode(self) -> str:
        return msgspec.json.encode(self.snapshot).decode()

    def copy(self) -> Self:
        snapshot, trail = self.snapshot, self.snapshot.trail
        twin = replace(
            snapshot,
            state=self.rules.copy_state(snapshot.state),
            counters=snapshot.counters.copy(),
            scripts={seat: script.copy() for seat, script in snapshot.scripts.items()},
            queues=snapshot.queues.copy(),
            resigned=snapshot.resigned.copy(),
            trail=trail and Trail(trail.seat, self.rules.copy_state(trail.start), trail.orders.copy()),
            misses=snapshot.misses.copy(),
        )
        return type(self)(self.rules, self.seed, twin)

    @property
    def state(self) -> Any:
        return self.snapshot.state

    def view(self, seat: int | None) -> Any:
        return configured(self.rules, self.rules.view(self.snapshot.state, seat))

    def result(self) -> Result | None:
        return self.snapshot.ruled_result or self.rules.result(self.state)

    def turns(self) -> Sequence[Turn]:
        return () if self.snapshot.ruled_result else self.rules.turns(self.snapshot.state)

    def turn_of(self, seat: int) -> Turn | None:
        for turn in self.turns():
            if turn.seat == seat:
                return turn
        return None

    def owed(self) -> list[Turn]:
        """The turns that still lack an answer. A sealed turn with a script stays open, but is not owed."""
        return [turn for turn in self.turns() if not turn.sealed or self.owes_script(turn.seat)]

    def owes_script(self, seat: int) -> bool:
        return seat not in self.snapshot.scripts or self.rules.asks_again(self.state, seat)

    def can_undo(self, seat: int) -> bool:
        return self.snapshot.trail is not None and self.snapshot.trail.seat == seat

    def umpire(self, *, drafting: bool = False) -> Umpire:
        return Umpire(Chance(self.snapshot.seed or self.seed, self.snapshot.counters), drafting=drafting)

    # Outside `Match.apply`, run orders only on a copy. A view takes time to build, so a caller that already has the
    # seat's present one passes it as `view`.

    def run_order(self, seat: int, text: str, umpire: Umpire, view: Any = None) -> None:
        words = split_words(text)
        command = self.rules.commands[words[0]]
        if not command.standing and self.turn_of(seat) is None:
            raise Illegal("It is not your turn.")
        action = check_command(command, self.view(seat) if view is None else view, words)
        command.effect(self.state, seat, action, umpire)

    def run_step(self, seat: int, step: Step, umpire: Umpire, view: Any = None) -> Order:
        """Run the first legal one of a step's orders. If none is, the first one's fault is raised."""
        faults = []
        for order in step.orders:
            try:
                self.run_order(seat, order.text, umpire, view)
            except Illegal as fault:
                faults.append(fault)
            else:
                return order
        reasons = [faults[0].reason, *(f"The fallback fails too. {fault.reason}" for fault in faults[1:])]
        raise Illegal(" ".join(reasons), faults[0].legal)

    def in_running_order(self, seat: int, steps: Sequence[Step], view: Any = None) -> Sequence[Step]:
        if not (applying := [step for step in steps if self.applies(seat, step.condition)]):
            return []
        return self.rules.arrange(self.view(seat) if view is None else view, applying)

    def applies(self, seat: int, condition: Condition | None) -> bool:
        return condition is None or self.rules.holds(self.view(seat), condition.value) == condition.wanted

    def run_defaults(self, seat: int, umpire: Umpire, view: Any = None) -> bool:
        """Returns whether the turn is still open."""
        view = self.view(seat) if view is None else view
        for _ in range(_MOST_DEFAULTS):
            if (text := self.rules.default_order(view)) is None:
                return True
            turn = self.turn_of(seat)
            umpire.tell(seat, f"Played for you by default: “{text}”.")
            self.run_order(seat, text, umpire, view)
            if self.turn_of(seat) != turn:
                return False
            view = self.view(seat)
        raise RuntimeError(f"The default orders of {self.rules.title} do not end the turn.")
