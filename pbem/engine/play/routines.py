"""Playing the turns of seats that have left a routine, until something wakes their players."""

from msgspec.structs import replace

from pbem.engine.language.message_reader import read_script
from pbem.engine.play.events import Played, Woken
from pbem.engine.play.match import Match
from pbem.engine.play.trial_runs import try_script


def due_routine(match: Match) -> Played | Woken | None:
    """The next thing that any routine does. Routines take no part in sealed steps."""
    for turn in match.turns():
        if turn.sealed or not match.rules.may_have_routine(match.state, turn.seat):
            continue
        view = match.view(turn.seat)
        routine = match.rules.routine(view)
        if routine and routine.why_wake:
            return Woken(turn.seat, routine.why_wake)
        if routine and routine.orders:
            script = read_script(match.rules, view, [*routine.orders.splitlines(), "done"])
            return replace(try_script(match, turn.seat, script, view=view).event(), from_routine=True)
    return None


def waking_all(match: Match, reason: str) -> list[Woken]:
    seats = range(match.rules.players)
    return [Woken(seat, reason) for seat in seats if match.rules.routine(match.view(seat))]
