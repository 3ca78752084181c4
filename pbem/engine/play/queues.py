"""Orders sent ahead: which of a mail's orders wait, and playing them when their turn comes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from pbem.engine.contract.rules import Turn
from pbem.engine.contract.steps import Step
from pbem.engine.contract.umpire import Entry
from pbem.engine.language.message import Message, Refusal, Refused, Script
from pbem.engine.language.message_reader import read_script
from pbem.engine.play.events import Event, Lapsed, Queued, Sealed
from pbem.engine.play.match import Match
from pbem.engine.play.script_checks import check_script
from pbem.engine.play.trial_runs import TrialRun, try_script

_NO_ORDER = Refusal("It holds no order for this turn.")


def with_later_orders_queued(match: Match, seat: int, message: Message) -> Message:
    """Queue what only the coming turn can play, with any `done` or `hold` beside it.

    That is every `if` block, and every move that follows a standing order in a short turn. An order that queues itself
    waits too, with the moves after it.
    """
    now, turn = message.now, match.turn_of(seat)
    is_short = turn is not None and not (turn.takes_queue or turn.sealed)
    moves_wait = False
    at_once: list[Step] = []
    later: list[Step] = []
    for step in now.steps:
        command = step.first.command
        moves_wait |= command.queues_itself
        waits = step.condition or (moves_wait and not (command.standing or command.answers_turn))
        (later if waits else at_once).append(step)
        moves_wait |= is_short and command.standing
    if not (later or now.closings) or not match.rules.coming_cases(match.view(seat)):
        return message
    if message.queued:
        raise Refused(
            Refusal("The orders above this wait for your coming turn, and only one turn can be queued.", "next")
        )
    return replace(message, now=Script(at_once), queued=replace(now, steps=later))


def run_queues(match: Match) -> Iterator[tuple[Event, list[Entry]]]:
    """Apply every queue whose turn has come. Each is played or lapses, and its owner is told which."""
    event: Event
    while due := _due_queue(match):
        queued, turn = due
        if turn.sealed:
            event = _sealing(match, queued)
            yield event, match.apply(event)
            continue
        try:
            script, rest = _parts_of_queue(match, queued, turn)
            trial_run = _try_queue(match, queued.seat, script)
        except Refused as refused:
            event = _lapse(queued, refused)
            yield event, match.apply(event)
            continue
        event = trial_run.event(from_queue=True)
        entries = match.apply(event)
        if refusal := trial_run.refusal:
            entries.append(Entry(f"It stopped at “{refusal.line}”: {refusal.reason}", only_for=queued.seat))
        yield event, entries
        if rest and not refusal:
            event = Queued(queued.seat, rest, turn.key)
            yield event, match.apply(event)
    if match.snapshot.queues and not match.turns():
        for seat in sorted(match.snapshot.queues):
            event = Lapsed(seat, "The game ended first.")
            yield event, match.apply(event)


def _due_queue(match: Match) -> tuple[Queued, Turn] | None:
    queues = match.snapshot.queues
    for turn in match.turns() if queues else ():
        queued = queues.get(turn.seat)
        if queued is None or queued.after == turn.key or turn.seat in match.snapshot.scripts:
            continue
        if turn.takes_queue or (not turn.sealed and _answers_short_turn(match, queued, turn)):
            return queued, turn
    return None


def _sealing(match: Match, queued: Queued) -> Sealed | Lapsed:
    """A sealed script can still be replaced, until its step closes."""
    try:
        view = match.view(queued.seat)
        script = read_script(match.rules, view, queued.script)
        if not script.needs_turn:
            raise Refused(_NO_ORDER)
        check_script(match, queued.seat, script.steps, view)
    except Refused as refused:
        return _lapse(queued, refused)
    return Sealed(queued.seat, [step.text for step in script.steps], from_queue=True)


def _lapse(queued: Queued, refused: Refused) -> Lapsed:
    line, reason = refused.refusal.line, refused.refusal.reason
    return Lapsed(queued.seat, f"“{line}”: {reason}" if line else reason)


def _answers_short_turn(match: Match, queued: Queued, turn: Turn) -> bool:
    """An answer that fails counts too, so that its owner hears of it while the turn is open."""
    try:
        script, _ = _parts_of_queue(match, queued, turn)
    except Refused:
        return True
    try:
        return bool(script) and try_script(match, queued.seat, script).closed_turn
    except Refused:
        return any(step.first.command.answers_turn for step in script.steps)


def _parts_of_queue(match: Match, queued: Queued, turn: Turn) -> tuple[Script, list[str]]:
    """What this turn plays, and the lines that wait on. A short turn takes only the standing orders that run first."""
    view = match.view(queued.seat)
    script = read_script(match.rules, view, queued.script)
    if turn.takes_queue:
        return script, []
    outside_blocks = match.rules.arrange(view, [step for step in script.steps if not step.condition])
    answers = list(takewhile(lambda step: step.is_standing or step.first.command.answers_turn, outside_blocks))
    rest = replace(script, steps=list(script.steps))
    for step in answers:
        rest.steps.remove(step)
    return Script(answers), rest.lines if rest.steps or rest.closings else []


def _try_queue(match: Match, seat: int, script: Script) -> TrialRun:
    is_all_blocks = script.conditions and all(step.condition for step in script.steps)
    if is_all_blocks and not any(match.applies(seat, condition) for condition in script.conditions):
        blocks = dict.fromkeys(f"“{condition.over('…')}”" for condition in script.conditions)
        raise Refused(Refusal(f"None of its blocks applies: {', '.join(blocks)}."))
    trial_run = try_script(match, seat, script)
    if not (trial_run.orders or trial_run.ends_turn):
        raise Refused(_NO_ORDER)
    return trial_run
