"""The turns that a seat's last holder chose, read back from a game's events, for the coach."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pbem.engine.contract.rules import AnyRules
from pbem.engine.play.events import Event, Missed, Played, Replaced, Rewound, Sealed, Undone
from pbem.engine.play.match import Match
from pbem.engine.play.record import replay_stepwise


@dataclass(frozen=True)
class TurnPlayed:
    title: str
    view: Any
    """As its player chose."""
    orders: tuple[str, ...] = ()


_ByKey = dict[str, TurnPlayed]


def turns_played(rules: AnyRules, seed: str, events: Sequence[Event], seat: int) -> list[TurnPlayed]:
    """Without those that were missed, rewound, or played by a routine. Raises RecordError."""
    before_event: list[_ByKey] = [{}]
    for match, event in zip(replay_stepwise(rules, seed, events), events, strict=False):
        if isinstance(event, Rewound):
            before_event.append(before_event[event.kept])
        elif event.seat == seat:
            before_event.append(_after(event, match, seat, before_event[-1]))
        else:
            before_event.append(before_event[-1])
    return [turn for turn in before_event[-1].values() if turn.orders]


def _after(event: Event, match: Match, seat: int, turns: _ByKey) -> _ByKey:
    """`match` is as it was before the event."""
    if isinstance(event, Replaced):
        return {}
    if (due := match.turn_of(seat)) is None:
        return turns
    afresh = TurnPlayed(due.title, match.copy().view(seat))  # a view may share parts with the state, which moves on
    turn = turns.get(due.key, afresh)
    match event:
        case Played(from_routine=False) if not due.sealed:
            has_said_done = event.ends_turn and not event.by_itself
            turn = replace(turn, orders=(*turn.orders, *event.orders, *(["done"] if has_said_done else [])))
        case Sealed(amends=False):
            turn = replace(afresh, orders=tuple(event.script or ["done"]))
        case Undone():
            turn = replace(turn, orders=turn.orders[:-1])
        case Missed():
            turn = afresh
        case _:
            return turns
    return turns | {due.key: turn}
