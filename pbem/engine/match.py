"""A game in progress. Its state changes only by applying events, so its record always rebuilds it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, Self, TypeVar, assert_never

import msgspec
from msgspec import Struct

from pbem.engine import sealed
from pbem.engine.chance import Chance
from pbem.engine.events import Ended, Event, Lapsed, Missed, Played, Queued, Replaced, Resigned, Rewound, Sealed, Undone
from pbem.engine.rules import AnyRules, Result, ScoreRow, Standing, Turn
from pbem.engine.script import Condition, Order, Step
from pbem.engine.typed import Illegal, check_command
from pbem.engine.umpire import Entry, Umpire, who
from pbem.engine.words import split_words

S = TypeVar("S")
T = TypeVar("T")

_MOST_DEFAULTS = 100


class _Trail(Struct, Generic[S]):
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
    trail: _Trail[S] | None = None
    misses: dict[int, int] = {}
    """Sealed deadlines missed in a row, where the rules count them."""
    seed: str | None = None
    """Since a rewind, in place of the one that the game began with."""
    ruled_result: Result | None = None


@cache
def _copier(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)


def _snapshot_type(state_type: Any) -> Any:
    return Snapshot[state_type]


def _copy(value: T, kind: Any) -> T:
    copied: T = _copier(kind).decode(msgspec.msgpack.encode(value))
    return copied


class Match:
    def __init__(self, rules: AnyRules, seed: str, snapshot: Snapshot[Any]) -> None:
        self.rules = rules
        self.seed = seed
        self.snapshot = snapshot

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
        return type(self)(self.rules, self.seed, _copy(self.snapshot, _snapshot_type(self.rules.state_type)))

    @property
    def state(self) -> Any:
        return self.snapshot.state

    def view(self, seat: int | None) -> Any:
        return self.rules.view(self.snapshot.state, seat)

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
        return [turn for turn in self.turns() if not turn.sealed or sealed.is_owed(self, turn.seat)]

    def can_undo(self, seat: int) -> bool:
        return self.snapshot.trail is not None and self.snapshot.trail.seat == seat

    def umpire(self, *, drafting: bool = False) -> Umpire:
        return Umpire(Chance(self.snapshot.seed or self.seed, self.snapshot.counters), drafting=drafting)

    # Running orders. Outside `apply`, these are for copies only. Views are dear, so a caller who has the seat's
    # present one passes it as `view`.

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
        turn, view = self.turn_of(seat), self.view(seat) if view is None else view
        for _ in range(_MOST_DEFAULTS):
            if (text := self.rules.default_order(view)) is None:
                return True
            umpire.tell(seat, f"Played for you by default: “{text}”.")
            self.run_order(seat, text, umpire, view)
            if self.turn_of(seat) != turn:
                return False
            view = self.view(seat)
        raise RuntimeError(f"The default orders of {self.rules.title} do not end the turn.")

    # Events

    def apply(self, event: Event, view: Any = None) -> list[Entry]:
        if isinstance(event, Rewound):  # `record.replay` has gone back already
            return self._rekey(event.seed)
        if isinstance(event, Ended):
            return self._end_early(event)
        umpire, seat, snapshot = self.umpire(), event.seat, self.snapshot
        match event:
            case Played():
                self._play(event, umpire, view)
            case Sealed():
                sealed.store(self, event, umpire)
            case Queued() if event.script:
                snapshot.queues[seat] = event
            case Queued():
                snapshot.queues.pop(seat, None)
            case Lapsed():
                del snapshot.queues[seat]
                umpire.tell(seat, f"Your queued turn was not played. {event.reason}")
            case Undone():
                self._undo(seat, umpire)
            case Missed():
                self._miss(event, umpire)
            case Resigned():
                self._resign(seat, umpire)
            case Replaced():
                self._replace(seat, umpire)
            case _:
                assert_never(event)
        sealed.close_if_ready(self, umpire)
        return umpire.entries

    def _play(self, event: Played, umpire: Umpire, view: Any) -> None:
        seat, turn = event.seat, self.turn_of(event.seat)
        if event.from_queue:
            del self.snapshot.queues[seat]
            umpire.tell(seat, f"Your queued turn was played: “{'; '.join(event.orders) or 'done'}”.")
        for text in event.orders:
            if not event.ends_turn:
                self._extend_trail(seat, text)
            reveals, turns = umpire.reveals, self.turns() if self.snapshot.trail else ()
            self.run_order(seat, text, umpire, view)
            view = None
            if self.snapshot.trail and (umpire.reveals > reveals or self.turns() != turns):
                self.snapshot.trail = None
        if event.from_queue:
            self.snapshot.trail = None
        if event.ends_turn and self.turn_of(seat) == turn:
            view = self.view(seat) if view is None else view
            if event.by_itself and (forgone := self.rules.forgone(view)):
                umpire.tell(seat, f"Your turn ended by itself. {forgone} To keep a turn open, add “hold” to it.")
            self._end_turn(seat, umpire, view)

    def _end_turn(self, seat: int, umpire: Umpire, view: Any = None) -> None:
        self.snapshot.trail = None
        if self.run_defaults(seat, umpire, view):
            self.rules.end_turn(self.state, [seat], umpire)

    def _is_standing(self, text: str) -> bool:
        return self.rules.commands[split_words(text)[0]].standing

    def _extend_trail(self, seat: int, text: str) -> None:
        if not self._is_standing(text) and not self.can_undo(seat):
            self.snapshot.trail = _Trail(seat, _copy(self.state, self.rules.state_type), [])
        if self.snapshot.trail:
            self.snapshot.trail.orders.append((seat, text))

    def _undo(self, seat: int, umpire: Umpire) -> None:
        trail = self.snapshot.trail
        if trail is None or trail.seat != seat:
            raise Illegal("There is nothing to take back. Only orders of an open turn can be, and never past a draw.")
        last = max(index for index, (_, text) in enumerate(trail.orders) if not self._is_standing(text))
        _, undone = trail.orders.pop(last)
        self.snapshot.state, self.snapshot.trail = trail.start, None
        for owner, text in trail.orders:
            self._extend_trail(owner, text)
            try:
                self.run_order(owner, text, self.umpire())
            except Illegal:
                raise Illegal("That order can no longer be taken back: a later one depends on it.") from None
        umpire.announce(f"{who(seat)} took back the last step.")
        umpire.tell(seat, f"Taken back: “{undone}”.")

    def _miss(self, event: Missed, umpire: Umpire) -> None:
        seat, turn = event.seat, self.turn_of(event.seat)
        if turn is None:
            raise Illegal("It is not this seat's turn.")
        if not turn.sealed:
            umpire.announce(f"{who(seat)} ran out of time, so the default move is made.")
            self._end_turn(seat, umpire)
        elif sealed.miss(self, event, umpire):
            umpire.announce(f"{who(seat)} has missed {self.rules.misses_to_resign} deadlines in a row.")
            self._resign(seat, umpire)

    def _resign(self, seat: int, umpire: Umpire) -> None:
        self.snapshot.resigned.append(seat)
        self.snapshot.scripts.pop(seat, None)
        self.snapshot.queues.pop(seat, None)
        self.snapshot.trail = None
        self.rules.resign(self.state, seat, umpire)

    def _replace(self, seat: int, umpire: Umpire) -> None:
        for left_behind in (self.snapshot.scripts, self.snapshot.queues, self.snapshot.misses):
            left_behind.pop(seat, None)
        self.snapshot.trail = None
        self.rules.clear_standing_orders(self.state, seat)
        umpire.announce(f"{who(seat)} takes over a seat, and is named for its earlier moves too.", headline=True)

    def _rekey(self, seed: str) -> list[Entry]:
        snapshot = self.snapshot
        snapshot.seed, snapshot.scripts, snapshot.queues, snapshot.trail = seed, {}, {}, None
        self.rules.reshuffle(self.state, Chance(seed, snapshot.counters))
        return []

    def _end_early(self, event: Ended) -> list[Entry]:
        snapshot, seats, scores = self.snapshot, range(self.rules.players), self.rules.scores(self.state)
        stayed = [snapshot.resigned.index(seat) if seat in snapshot.resigned else len(seats) for seat in seats]
        merits = [(0, -event.places[seat]) if event.places else (stayed[seat], scores[seat]) for seat in seats]
        standings = [
            Standing(seat, 1 + sum(merit > merits[seat] for merit in merits), scores[seat])
            for seat in sorted(seats, key=merits.__getitem__, reverse=True)
        ]
        rows = [ScoreRow("As things stood", list(scores), is_sum=True)]
        snapshot.ruled_result = (
            Result([], [], event.reason) if event.is_cancelled else Result(standings, rows, event.reason)
        )
        snapshot.scripts, snapshot.queues, snapshot.trail = {}, {}, None
        return [Entry(event.reason, headline=True)]
