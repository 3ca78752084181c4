"""Which of an order's questions the form asks: not one with a single answer, nor one that a touch has answered."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pbem.engine.contract.dialogue import Command
from pbem.engine.language.choices import PartialOrder, next_question
from pbem.engine.language.command_reader import Illegal


def next_to_ask(
    command: Command[Any, Any, Any], view: object, answers: Sequence[str], aim: str = ""
) -> tuple[PartialOrder, Sequence[str]]:
    """And the answers that led to it. `aim` is the answer of the piece that was touched to begin the order."""
    step = next_question(command, view, answers)
    if step.choices and aim and aim not in answers:
        with suppress(Illegal):
            return next_to_ask(command, view, [*answers, aim], aim)
    if len(step.choices) == 1:
        return next_to_ask(command, view, [*answers, step.choices[0].answer], aim)
    return step, answers


def one_step_back(
    command: Command[Any, Any, Any], view: object, answers: Sequence[str], aim: str
) -> Sequence[str] | None:
    """The answers as they stood at the last question that was asked. None if none was."""
    for count in reversed(range(len(answers))):
        _, leads_to = next_to_ask(command, view, answers[:count], aim)
        if len(leads_to) == count:
            return leads_to
    return None
