"""Trying a script on a copy of the game, to learn what of it may be played."""

from dataclasses import dataclass, field
from typing import Any

from pbem.engine.events import Played, Undone
from pbem.engine.match import Match
from pbem.engine.script import Refusal, Refused, Script
from pbem.engine.typed import Illegal
from pbem.engine.umpire import Entry, Unseen


@dataclass
class Rehearsal:
    seat: int
    view: Any
    """The seat's view after the last order that ran in full."""
    orders: list[str] = field(default_factory=list)
    """What stands: everything, or after a refusal everything up to the last reveal."""
    dropped: list[str] = field(default_factory=list)
    refusal: Refusal | None = None
    ends_turn: bool = False
    closed_turn: bool = False
    """One of the orders itself closed the turn."""
    closing: Script = field(default_factory=Script)
    """The `done` or `hold` that applies."""
    reached_reveal: bool = False
    """A draft stopped at something that the seat may not know yet."""
    entries: list[Entry] = field(default_factory=list)

    def event(self, *, from_queue: bool = False) -> Played:
        return Played(self.seat, self.orders, self.ends_turn, from_queue, self.ends_turn and not self.closing.done)


def rehearse(
    match: Match, seat: int, script: Script, *, undos: int = 0, drafting: bool = False, view: Any = None
) -> Rehearsal:
    """Raises Refused if nothing may stand. A draft never crosses a reveal, so it can be shown to its player."""
    trial = match.copy()
    try:
        for _ in range(undos):
            trial.apply(Undone(seat))
    except Illegal as fault:
        raise Refused(Refusal(fault.reason, "undo")) from None

    rehearsal = Rehearsal(seat, trial.view(seat) if view is None or undos else view)
    umpire, turn = trial.umpire(drafting=drafting), trial.turn_of(seat)
    steps = trial.in_running_order(seat, script.steps, rehearsal.view)
    closing = rehearsal.closing = Script(done=script.done, hold=script.hold)
    for condition, word in script.closings:
        if trial.applies(seat, condition):
            closing.close(word)
    committed = told = 0
    try:
        for step in steps:
            reveals = umpire.reveals
            try:
                rehearsal.orders.append(trial.run_step(seat, step, umpire, rehearsal.view).text)
            except Illegal as fault:
                rehearsal.refusal = Refusal(fault.reason, step.typed, legal=fault.legal)
                if not committed:
                    raise Refused(rehearsal.refusal) from None
                rehearsal.dropped = [later.text for later in steps[committed:]]
                del rehearsal.orders[committed:]
                return rehearsal
            if umpire.reveals > reveals:
                committed = len(rehearsal.orders)
            rehearsal.view, told = trial.view(seat), len(umpire.entries)
        rehearsal.closed_turn = turn is not None and turn != trial.turn_of(seat)
        if turn is not None and not rehearsal.closed_turn and script.needs_turn and not closing.hold:
            rehearsal.ends_turn = closing.done or match.rules.is_complete(rehearsal.view)
        if drafting and rehearsal.ends_turn:
            trial.run_defaults(seat, umpire, rehearsal.view)
            told = len(umpire.entries)
    except Unseen:
        rehearsal.reached_reveal = True
    rehearsal.entries = [entry for entry in umpire.entries[:told] if entry.is_for(seat)]
    return rehearsal
