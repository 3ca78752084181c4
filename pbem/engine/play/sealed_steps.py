"""A sealed step: scripts are stored, may be replaced, and run together at the close.

Standing orders, such as a trade offer or its answer, are played as they arrive and leave a stored script alone.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pbem.engine.contract.rules import Turn
from pbem.engine.contract.steps import Step
from pbem.engine.contract.umpire import Umpire, who
from pbem.engine.language.command_reader import Illegal
from pbem.engine.language.message_reader import read_script
from pbem.engine.play.events import Missed, Sealed
from pbem.engine.play.game_in_play import GameInPlay


def store(match: GameInPlay, event: Sealed, umpire: Umpire, view: Any = None) -> None:
    """The script and its standing orders are one event, so that the step cannot close between them."""
    seat = event.seat
    if event.from_queue:
        del match.snapshot.queues[seat]
        umpire.tell(seat, f"Your queued turn is sealed as your orders: “{'; '.join(event.script) or 'done'}”.")
    view = match.view(seat) if view is None else view
    steps = read_script(match.rules, view, event.script).steps
    standing = match.in_running_order(seat, [step for step in steps if step.is_standing], view)
    orders = [match.run_step(seat, step, umpire) for step in standing]
    if not event.amends:
        match.snapshot.scripts[seat] = [step.text for step in steps if not step.is_standing]
    match.snapshot.misses.pop(seat, None)
    match.rules.script_stored(match.state, seat, None if event.amends else orders, umpire)


def miss(match: GameInPlay, event: Missed, turn: Turn, umpire: Umpire) -> bool:
    """Returns whether the seat has now missed so many deadlines that it resigns."""
    seat, scripts, misses = event.seat, match.snapshot.scripts, match.snapshot.misses
    if seat in scripts:
        umpire.tell(seat, "Your time to answer ran out, so your orders stand as they were.")
        match.rules.script_stored(match.state, seat, None, umpire)
        return False
    view = match.view(seat)
    steps = read_script(match.rules, view, event.refused).steps
    if steps:
        misses.pop(seat, None)
        umpire.tell(seat, "Your time ran out, so your refused orders are played, without the lines at fault.")
    else:
        umpire.announce(f"{who(seat)} ran out of time, so the default move is made.")
        if match.rules.misses_to_resign and not turn.is_minor:
            misses[seat] = misses.get(seat, 0) + 1
    _run_what_can_be(match, seat, [step for step in steps if step.is_standing], umpire, view)
    scripts[seat] = [step.text for step in steps if not step.is_standing]
    match.rules.script_stored(match.state, seat, [], umpire)
    return seat in misses and misses[seat] == match.rules.misses_to_resign


def close_if_ready(match: GameInPlay, umpire: Umpire) -> None:
    scripts = match.snapshot.scripts
    seats = sorted(turn.seat for turn in match.turns() if turn.sealed)
    if any(match.owes_script(seat) for seat in seats):
        return
    match.snapshot.scripts = {}
    if not seats:
        return
    match.snapshot.trail = None
    match.rules.before_scripts(match.state, umpire)
    if not match.turns():
        return
    for seat in seats:
        view = match.view(seat)
        _run_what_can_be(match, seat, read_script(match.rules, view, scripts[seat]).steps, umpire, view)
        finish_script(match, seat, umpire)
    for seat in seats:
        match.run_defaults(seat, umpire)
    match.rules.end_turn(match.state, seats, umpire)


def finish_script(match: GameInPlay, seat: int, umpire: Umpire) -> None:
    match.rules.after_script(match.state, seat, partial(_play_kept_order, match, seat, umpire), umpire)


def _play_kept_order(match: GameInPlay, seat: int, umpire: Umpire, order: str) -> None:
    try:
        match.run_order(seat, order, umpire)
    except Illegal as fault:
        umpire.tell(seat, f"Your standing order “{order}” lapsed this time. {fault.reason}")
    else:
        umpire.tell(seat, f"Your standing order “{order}” was followed.")


def _run_what_can_be(match: GameInPlay, seat: int, steps: Sequence[Step], umpire: Umpire, view: Any) -> None:
    for step in match.in_running_order(seat, steps, view):
        try:
            match.run_step(seat, step, umpire, view)
        except Illegal as fault:
            umpire.tell(seat, f"“{step.text}” was skipped. {fault.reason}")
        else:
            view = None
