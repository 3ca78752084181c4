"""A game in progress. Its state changes only by applying events, so its record always rebuilds it."""

from collections.abc import Sequence
from typing import Any, assert_never

from msgspec import Struct

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.results import Result, ScoreRow, Standing, standings_by
from pbem.engine.contract.rules import Turn, configured
from pbem.engine.contract.steps import Step
from pbem.engine.contract.umpire import Entry, Umpire, who
from pbem.engine.contract.vocabulary import split_words
from pbem.engine.language.command_reader import Illegal
from pbem.engine.language.message import Script
from pbem.engine.play import sealed_steps
from pbem.engine.play.events import (
    Ended,
    Event,
    Lapsed,
    Missed,
    Played,
    Queued,
    Replaced,
    Resigned,
    Rewound,
    Sealed,
    Undone,
    Woken,
)
from pbem.engine.play.game_in_play import GameInPlay, Trail


class _Moment(Struct, frozen=True):
    """How things stood before an order."""

    state: Any
    """A copy, or None if the seat has a trail already."""
    turns: Sequence[Turn]
    reveals: int


class Match(GameInPlay):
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
                sealed_steps.store(self, event, umpire, view)
            case Queued() if event.script:
                snapshot.queues[seat] = event
            case Queued():
                snapshot.queues.pop(seat, None)
            case Lapsed():
                del snapshot.queues[seat]
                umpire.tell(seat, f"Your queued turn was not played. {event.reason}")
            case Woken():
                self.rules.end_routine(self.state, seat)
                umpire.tell(seat, event.reason)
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
        sealed_steps.close_if_ready(self, umpire)
        return umpire.entries

    def play_lone_step(self, seat: int, step: Step, script: Script, view: Any) -> tuple[Played, list[Entry]]:
        """Play the only step of a script, and return the event that replays it. Illegal leaves the game unchanged.

        An order is checked in full before it has any effect, so one alone needs no trial run.
        """
        umpire = self.umpire()
        before = self._now(seat, umpire)
        text = self.run_step(seat, step, umpire, view).text
        may_end = script.may_end_turn and self.turn_of(seat) in before.turns
        view = self.view(seat) if may_end else None
        if may_end and (script.done or self.rules.is_complete(view)):
            event = Played(seat, [text], ends_turn=True, by_itself=not script.done)
            self._end_played_turn(event, umpire, view)
        else:
            event = Played(seat, [text])
            self._update_trail(seat, text, before, umpire)
        sealed_steps.close_if_ready(self, umpire)
        return event, umpire.entries

    def _play(self, event: Played, umpire: Umpire, view: Any) -> None:
        seat, turn = event.seat, self.turn_of(event.seat)
        if event.from_queue:
            del self.snapshot.queues[seat]
            umpire.tell(seat, f"Your queued turn was played: “{'; '.join(event.orders) or 'done'}”.")
        can_be_undone = not (event.ends_turn or event.from_queue)
        for text in event.orders:
            before = self._now(seat, umpire) if can_be_undone else None
            self.run_order(seat, text, umpire, view)
            view = None
            if before:
                self._update_trail(seat, text, before, umpire)
        if not can_be_undone:
            self.snapshot.trail = None
        if event.ends_turn and self.turn_of(seat) == turn:
            self._end_played_turn(event, umpire, self.view(seat) if view is None else view)

    def _end_played_turn(self, event: Played, umpire: Umpire, view: Any) -> None:
        if event.by_itself and (forgone := self.rules.forgone(view)):
            umpire.tell(event.seat, f"Your turn ended by itself. {forgone} To keep a turn open, add “hold” to it.")
        self._end_turn(event.seat, umpire, view)

    def _end_turn(self, seat: int, umpire: Umpire, view: Any = None) -> None:
        self.snapshot.trail = None
        if self.run_defaults(seat, umpire, view):
            self.rules.end_turn(self.state, [seat], umpire)

    def _is_standing(self, text: str) -> bool:
        return self.rules.commands[split_words(text)[0]].standing

    def _now(self, seat: int, umpire: Umpire) -> _Moment:
        state = None if self.can_undo(seat) else self.rules.copy_state(self.state)
        return _Moment(state, self.turns(), umpire.reveals)

    def _update_trail(self, seat: int, text: str, before: _Moment, umpire: Umpire) -> None:
        """After an order. Nothing can be taken back past one that revealed something, or opened or closed a turn."""
        if umpire.reveals > before.reveals or self.turns() != before.turns:
            self.snapshot.trail = None
        else:
            self._extend_trail(seat, text, before.state)

    def _extend_trail(self, seat: int, text: str, state_before: Any) -> None:
        if not self.can_undo(seat) and not self._is_standing(text):
            self.snapshot.trail = Trail(seat, state_before, [])
        if self.snapshot.trail:
            self.snapshot.trail.orders.append((seat, text))

    def _undo(self, seat: int, umpire: Umpire) -> None:
        trail = self.snapshot.trail
        if trail is None or trail.seat != seat:
            raise Illegal("There is nothing to take back. Only orders of an open turn can be, and never past a draw.")
        last = max(index for index, (_, text) in enumerate(trail.orders) if not self._is_standing(text))
        _, undone = trail.orders.pop(last)
        self.snapshot.state, self.snapshot.trail = configured(self.rules, trail.start), None
        for owner, text in trail.orders:
            self._extend_trail(owner, text, self.rules.copy_state(self.state))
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
        elif sealed_steps.miss(self, event, turn, umpire):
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
        self.rules.end_routine(self.state, seat)
        self.rules.clear_standing_orders(self.state, seat)
        umpire.announce(f"{who(seat)} takes over a seat, and is named for its earlier moves too.", headline=True)

    def _rekey(self, seed: str) -> list[Entry]:
        snapshot = self.snapshot
        snapshot.seed, snapshot.scripts, snapshot.queues, snapshot.trail = seed, {}, {}, None
        self.rules.reshuffle(self.state, Chance(seed, snapshot.counters))
        return []

    def _end_early(self, event: Ended) -> list[Entry]:
        snapshot, scores = self.snapshot, self.rules.scores(self.state)
        if event.places:
            by_ruling = standings_by([-place for place in event.places])
            standings = [Standing(one.seat, one.place, scores[one.seat]) for one in by_ruling]
        else:
            standings = standings_by(scores, resigned=snapshot.resigned)
        rows = [ScoreRow("As things stood", list(scores), is_sum=True)]
        snapshot.ruled_result = (
            Result([], [], event.reason) if event.is_cancelled else Result(standings, rows, event.reason)
        )
        snapshot.scripts, snapshot.queues, snapshot.trail = {}, {}, None
        return [Entry(event.reason, headline=True)]
