"""Orders sent ahead: which of a mail's orders wait, and playing them when their turn comes."""

from collections.abc import Iterator
from dataclasses import replace

from pbem.engine.events import Event, Lapsed, Queued
from pbem.engine.match import Match
from pbem.engine.reader import read_script
from pbem.engine.rehearsal import Rehearsal, rehearse
from pbem.engine.script import Message, Refusal, Refused, Script
from pbem.engine.umpire import Entry


def with_blocks_queued(match: Match, seat: int, message: Message) -> Message:
    """`if` blocks that only the coming turn can settle wait for it, and so does a `done` or `hold` beside them."""
    now = message.now
    if not now.conditions or not match.rules.coming_cases(match.view(seat)):
        return message
    if message.queued:
        raise Refused(Refusal("Your “if” blocks wait for your coming turn, and only one turn can be queued.", "next"))
    return replace(
        message,
        now=Script([step for step in now.steps if not step.condition]),
        queued=replace(now, steps=[step for step in now.steps if step.condition]),
    )


def run_queues(match: Match) -> Iterator[tuple[Event, list[Entry]]]:
    """Apply every queue whose turn has come. Each is played or lapses, and its owner is told which."""
    event: Event
    while queued := _due_queue(match):
        try:
            rehearsal = _rehearse_queue(match, queued)
        except Refused as refused:
            line, reason = refused.refusal.line, refused.refusal.reason
            event = Lapsed(queued.seat, f"“{line}”: {reason}" if line else reason)
            yield event, match.apply(event)
            continue
        event = rehearsal.event(from_queue=True)
        entries = match.apply(event)
        if refusal := rehearsal.refusal:
            entries.append(Entry(f"It stopped at “{refusal.line}”: {refusal.reason}", only_for=queued.seat))
        yield event, entries
    if match.snapshot.queues and not match.turns():
        for seat in sorted(match.snapshot.queues):
            event = Lapsed(seat, "The game ended first.")
            yield event, match.apply(event)


def _due_queue(match: Match) -> Queued | None:
    queues = match.snapshot.queues
    for turn in match.turns() if queues else ():
        if turn.takes_queue and not turn.sealed and turn.seat in queues and queues[turn.seat].after != turn.key:
            return queues[turn.seat]
    return None


def _rehearse_queue(match: Match, queued: Queued) -> Rehearsal:
    seat = queued.seat
    script = read_script(match.rules, match.view(seat), queued.script)
    is_all_blocks = script.conditions and all(step.condition for step in script.steps)
    if is_all_blocks and not any(match.applies(seat, condition) for condition in script.conditions):
        blocks = dict.fromkeys(f"“{condition.over('…')}”" for condition in script.conditions)
        raise Refused(Refusal(f"None of its blocks applies: {', '.join(blocks)}."))
    rehearsal = rehearse(match, seat, script)
    if not (rehearsal.orders or rehearsal.ends_turn):
        raise Refused(Refusal("It holds no order for this turn."))
    return rehearsal
