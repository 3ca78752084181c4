"""Playing a message: whole or not at all, up to a reveal."""

from typing import Any

from msgspec import Struct

from pbem.engine.contract.rules import Turn
from pbem.engine.contract.steps import Step
from pbem.engine.contract.umpire import Entry
from pbem.engine.language.command_reader import Illegal
from pbem.engine.language.message import Message, Refusal, Refused, Script
from pbem.engine.play.events import Event, Missed, Queued, Resigned, Sealed, Undone
from pbem.engine.play.match import Match
from pbem.engine.play.queues import run_queues, with_later_orders_queued
from pbem.engine.play.routines import due_routine
from pbem.engine.play.script_checks import check_script
from pbem.engine.play.trial_runs import TrialRun, try_script

_TAKE_BACK = "To ask the table to undo your last finished turn, send “take back”."


class Happening(Struct, frozen=True):
    event: Event
    entries: list[Entry]


class Outcome(Struct):
    happenings: list[Happening] = []
    """Other seats' queued turns included."""
    played: list[str] = []
    dropped: list[str] = []
    refusal: Refusal | None = None
    """Why the dropped orders were dropped."""
    draft: TrialRun | None = None
    """What a preview or a sealed script would do."""
    queued: list[str] | None = None
    """The orders sent ahead. Empty if the queue was cleared."""


class OutOfTurn(Refused):
    """A move for a turn that is not open."""


def submit(
    match: Match,
    seat: int,
    message: Message,
    *,
    for_open_turn: bool = True,
    has_begun: bool | None = None,
    view: Any = None,
) -> Outcome:
    """Raises Refused with the match unchanged.

    `for_open_turn` is false for a reply to some other turn's mail. What such a reply queues was meant for the turn that
    has opened since, and is played in it, unless the seat `has_begun` that turn already, which also
    says why an `undo` fails. `view` saves working out the seat's present view again.
    """
    turn = match.turn_of(seat) if for_open_turn else None
    message = with_later_orders_queued(match, seat, message)
    _check_may_act(match, seat, message, has_turn=turn is not None)
    if turn is not None and message.undos and has_begun is not None:
        _check_may_undo(match, turn, message, has_begun=has_begun)
    outcome = Outcome()
    events: list[Event] = []
    if message.queued is not None:
        outcome.queued = message.queued.lines
        not_for = match.turn_of(seat) if for_open_turn or has_begun else None
        events.append(Queued(seat, outcome.queued, not_for.key if not_for else None))

    now = message.now
    if view is None and (now or message.undos):
        view = match.view(seat)
    withdraws = message.undos > 0 and seat in match.snapshot.scripts
    if turn is not None and turn.sealed and now.needs_turn and (withdraws or not message.undos):
        sealed, outcome.draft = _seal(match, turn, now, view, withdraws=withdraws)
        events.append(sealed)
        outcome.played = now.lines
    elif step := _lone_step(match, seat, message, view):
        outcome = _play_lone_step(match, seat, step, now, view)
    elif now or message.undos:
        trial_run = try_script(match, seat, now, undos=message.undos, drafting=message.preview, view=view)
        events += [Undone(seat)] * message.undos
        if trial_run.orders or trial_run.ends_turn:
            events.append(trial_run.event())
        outcome.played = ["undo"] * message.undos + trial_run.orders
        if not trial_run.refusal:
            outcome.played += trial_run.closing.lines
        outcome.dropped, outcome.refusal = trial_run.dropped, trial_run.refusal
        outcome.draft = trial_run if message.preview else None

    if not message.preview:
        for event in events:
            outcome.happenings.append(Happening(event, match.apply(event, view)))
            view = None
        if outcome.draft and match.turn_of(seat) != turn:
            outcome.draft = None  # the step has closed, so the log tells what the script did
        if message.resigns and match.result() is None:
            outcome.happenings.append(Happening(Resigned(seat), match.apply(Resigned(seat))))
        outcome.happenings += _run_queues(match)
    return outcome


def _lone_step(match: Match, seat: int, message: Message, view: Any) -> Step | None:
    """The message's one step, if it plays nothing else."""
    if len(message.now.steps) != 1 or message.now.closings:
        return None
    if message.preview or message.undos or message.queued is not None:
        return None
    steps = match.in_running_order(seat, message.now.steps, view)
    return steps[0] if len(steps) == 1 else None


def _play_lone_step(match: Match, seat: int, step: Step, script: Script, view: Any) -> Outcome:
    try:
        event, entries = match.play_lone_step(seat, step, script, view)
    except Illegal as fault:
        raise Refused(Refusal(fault.reason, step.typed, legal=fault.legal)) from None
    return Outcome([Happening(event, entries)], event.orders + Script(done=script.done, hold=script.hold).lines)


def _seal(match: Match, turn: Turn, script: Script, view: Any, *, withdraws: bool) -> tuple[Sealed, TrialRun | None]:
    """`done` never wipes a stored script when it comes with standing orders alone, or answers a second asking.

    `undo` above it `withdraws` the script in any case.
    """
    seat, standing = turn.seat, Script([step for step in script.steps if step.is_standing])
    lines = [step.text for step in script.steps]
    tried = try_script(match, seat, standing, drafting=True, view=view) if standing else None
    is_kept = seat in match.snapshot.scripts and not withdraws
    if is_kept and len(standing.steps) == len(lines) and (standing or turn in match.owed()):
        return Sealed(seat, lines, amends=True), tried
    return Sealed(seat, lines), check_script(match, seat, script.steps, view)


def miss_turn(match: Match, seat: int, refused: Message | None = None) -> Outcome:
    """Make the default move for a seat whose time is up. In a sealed step, its last refused script comes first."""
    turn, steps = match.turn_of(seat), refused.now.steps if refused else []
    is_needed = turn is not None and turn.sealed and seat not in match.snapshot.scripts
    return impose(match, Missed(seat, [step.text for step in steps] if is_needed else []))


def impose(match: Match, event: Event) -> Outcome:
    """Apply an event that no seat chose."""
    return Outcome([Happening(event, match.apply(event)), *_run_queues(match)])


def _check_may_act(match: Match, seat: int, message: Message, *, has_turn: bool) -> None:
    if not (message.now or message.undos or message.resigns or message.queued is not None):
        return
    if match.result() is not None:
        raise OutOfTurn(Refusal("This game is over."))
    if seat in match.snapshot.resigned:
        raise OutOfTurn(Refusal("You have resigned from this game."))
    if message.needs_turn and not has_turn:
        if message.undos:
            raise OutOfTurn(Refusal(f"Your turn has ended, and “undo” works only within an open one. {_TAKE_BACK}"))
        if match.turn_of(seat):
            raise OutOfTurn(Refusal("These orders answer an earlier mail, and the board has changed since."))
        raise OutOfTurn(Refusal("Moves need your turn. To queue these for your coming one, put “next” above them."))


def _check_may_undo(match: Match, turn: Turn, message: Message, *, has_begun: bool) -> None:
    is_sealed = turn.seat in match.snapshot.scripts
    if match.can_undo(turn.seat) or (is_sealed and message.now.needs_turn):
        return
    if is_sealed:
        reason = "Your orders are sealed. To change them, send new ones. To withdraw them, send “undo; done”."
    elif has_begun:
        reason = "There is nothing to take back: your last order drew or showed something, or came from your queue."
    else:
        reason = f"There is nothing to take back, as you have played nothing in this turn. {_TAKE_BACK}"
    raise Refused(Refusal(reason, "undo"))


def _run_queues(match: Match) -> list[Happening]:
    """Play all that was left for the turns now open. A queued turn comes before a routine."""
    happenings: list[Happening] = []
    while True:
        happenings += [Happening(event, entries) for event, entries in run_queues(match)]
        if (due := due_routine(match)) is None:
            return happenings
        happenings.append(Happening(due, match.apply(due)))
