"""A computer player and ready moves that know nothing of any game, for a game that has none of its own."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from pbem.engine.contract.dialogue import Command
from pbem.engine.contract.rules import AnyRules, ReadyMove
from pbem.engine.language.choices import is_available, next_question
from pbem.engine.play.look_ahead import LookAhead

_MOST_OF_ONE_COMMAND = 40
_MOST_READY_MOVES = 3
_MOST_ORDERS_IN_A_TURN = 20


def best_orders(rules: AnyRules, position: LookAhead[Any]) -> str:
    """One order at a time, each the best for the seat's own score, up to the end of the turn or a reveal."""
    orders: list[str] = []
    while position.is_certain and len(orders) < _MOST_ORDERS_IN_A_TURN and not rules.is_complete(position.view):
        following = {move.orders: position.after(move.orders) for move in legal_orders(rules, position.view)}
        if not following:
            break
        scores = {order: rules.own_score(after.view) or 0 for order, after in following.items()}
        best = max(scores, key=scores.__getitem__)
        could_stop = rules.default_order(position.view) is None
        if could_stop and scores[best] <= (rules.own_score(position.view) or 0):
            break
        orders.append(best)
        position = following[best]
        if position.has_turn_changed:
            return "\n".join(orders)
    return "\n".join([*orders, "done"] if position.is_certain else orders)


def first_moves(rules: AnyRules, view: object) -> list[ReadyMove]:
    """The first few legal orders, of different commands where there are several."""
    moves = list(islice(legal_orders(rules, view), _MOST_READY_MOVES))
    return moves or [ReadyMove("done", "End the turn")]


def legal_orders(rules: AnyRules, view: object) -> Iterator[ReadyMove]:
    """One of each command comes before a second of any."""
    commands = [command for command in rules.commands.values() if not command.is_aside and is_available(command, view)]
    of_each = [islice(_orders_of(command, view, [], []), _MOST_OF_ONE_COMMAND) for command in commands]
    for moves in zip_longest(*of_each):
        yield from filter(None, moves)


def _orders_of(
    command: Command[Any, Any, Any], view: object, answers: list[str], labels: list[str]
) -> Iterator[ReadyMove]:
    step = next_question(command, view, answers)
    if not step.choices:
        yield ReadyMove(step.text, f"{command.label}: {', '.join(labels)}" if labels else command.label)
    for choice in step.choices:
        yield from _orders_of(command, view, [*answers, choice.answer], [*labels, choice.label])
