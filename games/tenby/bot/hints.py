"""Why the computer player would send what it suggests, in a sentence with numbers."""

from collections.abc import Sequence

from games.tenby.bot.most_points import Search
from games.tenby.bot.ready_moves import place_in_the_day
from games.tenby.bot.turn_words import described
from games.tenby.rules import points, scoring
from games.tenby.rules.state import ROUNDS
from games.tenby.rules.view import View
from pbem.engine import LookAhead, counted, listed


def why_suggested(start: LookAhead[View], orders: Sequence[str]) -> str:
    view = start.view
    if view.is_my_day:
        return _why_turn(start, orders)
    verb, first, *_ = orders[0].split()
    return _why_resident(view, first) if verb == "keep" else _why_day(view, first)


def _why_resident(view: View, kept: str) -> str:
    resident = next(it for it in view.offer if it.id == kept)
    now = counted(points.resident_points(resident, view.me.town), "point")
    return f"The {resident.name} suits your town better: {now} now, and up to {resident.complete[-1]} for one street."


def _why_day(view: View, day_id: str) -> str:
    day = next(day for day in view.days if day.card.id == day_id)
    gain, rings = Search(view).points_for(day), day.all_rings
    gifts = [f"up to {counted(gain, 'point')} from this market"] if gain else []
    gifts += ["a resident"] if "resident" in day.card.symbols else []
    gifts += [counted(rings, "ring")] if rings else []
    actions = counted(len(day.card.symbols), "action")
    return f"{day_id} would bring {listed(gifts, empty=actions)}, and {place_in_the_day(view, day)}."


def _why_turn(start: LookAhead[View], orders: Sequence[str]) -> str:
    view, turn = start.view, described(start, orders)
    before, after = scoring.own_total(view), start.after(*[order for order in orders if order != "done"]).view
    effects = [
        f"takes your score from {before} to {before + turn.points}" if turn.points else f"keeps your score at {before}"
    ]
    effects += [f"settles on the {it.name}" for it in view.offer if f"keep {it.id}" in orders]
    if turn.draws_unseen:
        effects.append("adds whatever is drawn unseen")
    if "resident" in orders:
        effects.append("brings a resident")
    if view.round < ROUNDS and (rings := after.me.rings + len(after.symbols)):
        effects.append(f"leaves you {counted(rings, 'ring')} for later")
    return f"That {listed(effects)}."
