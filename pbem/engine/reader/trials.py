"""Trying orders as a preview does. A preview stops at anything hidden, so reading depends on the seat's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.rules import can_imagine
from pbem.engine.contract.vocabulary import split_words
from pbem.engine.language.command_reader import labels_of_answers
from pbem.engine.language.message import Message, Refusal, Refused, Script
from pbem.engine.language.message_reader import read_if_exact
from pbem.engine.play.coming_turn import supposed
from pbem.engine.play.game_in_play import Snapshot
from pbem.engine.play.match import Match
from pbem.engine.play.queues import with_later_orders_queued
from pbem.engine.play.submitting import OutOfTurn, submit
from pbem.engine.play.trial_runs import try_script
from pbem.engine.reader.effort import TRIAL_OF_A_LINE, Effort

_MOST_FAULTS = 8
_ANY_SEED = "0" * 64


@dataclass(frozen=True)
class Trial:
    refused: Refused | None = None
    log: Sequence[str] = ()
    effect: Any = None
    """Equal for orders that come to the same thing."""
    is_blind: bool = False
    """It stopped at something hidden, so the orders after that were not checked."""


class Trials:
    def __init__(
        self, match: Match, seat: int, view: object, names: Sequence[str], effort: Effort, *, for_open_turn: bool
    ) -> None:
        self._match, self._seat, self._view, self._names = match, seat, view, names
        self._for_open_turn = for_open_turn
        self._tried: dict[tuple[str, ...], Trial] = {}
        self._effort = effort

    def message(self, lines: Sequence[str]) -> Message:
        message = read_if_exact(self._match.rules, self._view, "\n".join(lines), names=self._names)
        if message is None:  # a phrasing can be filled with things that its order has no words for
            unread = next((line for line in lines if not self._is_readable(line)), lines[-1])
            raise Refused(Refusal("I cannot make an order of these words.", unread))
        return message

    def choices(self, lines: Sequence[str]) -> list[str]:
        """What the lines choose, in the move form's words."""
        orders = [step.first for step in self.message(lines).now.steps]
        return [label for one in orders for label in labels_of_answers(one.command, self._view, split_words(one.text))]

    def moves(self, lines: Sequence[str]) -> set[str]:
        """The lines that are more than standing orders."""
        return {line for line in lines if not self._is_standing(line)}

    def _is_standing(self, line: str) -> bool:
        command = self._match.rules.commands.get(line.partition(" ")[0])
        return command is not None and command.is_aside

    def _is_readable(self, line: str) -> bool:
        return read_if_exact(self._match.rules, self._view, line, names=self._names) is not None

    def of(self, lines: Sequence[str]) -> Trial:
        key = tuple(lines)
        if key not in self._tried:
            self._count(lines)
            self._tried[key] = self._try(lines)
        return self._tried[key]

    def faults(self, lines: Sequence[str]) -> dict[int, Refusal]:
        """By the index of its line. Each is left out in turn, so that those after it come to light."""
        found: dict[int, Refusal] = {}
        while len(found) < _MOST_FAULTS:
            left = [index for index in range(len(lines)) if index not in found]
            refused = self.of([lines[index] for index in left]).refused
            if refused is None or not left:
                break
            at_fault = [index for index in left if _is_line_of(refused.refusal, lines[index])]
            found[(at_fault or left)[-1]] = refused.refusal
            if not at_fault or isinstance(refused, OutOfTurn):
                break
        return found

    def suits_coming_turn(self, lines: Sequence[str]) -> bool:
        """Whether the orders sent ahead, under the last `if`, would be legal as things stand."""
        self._count(lines)
        message = with_later_orders_queued(self._match, self._seat, self.message(lines))
        if not (message.queued and message.queued.steps):
            return True
        block = message.queued.steps[-1].condition
        ahead = [replace(step, condition=None) for step in message.queued.steps if step.condition == block]
        match = supposed(self._match, self._seat, message.now.steps, block)
        try:
            return match is None or bool(try_script(match, self._seat, Script(ahead), drafting=True))
        except Refused:
            return False

    def is_barred(self, lines: Sequence[str]) -> bool:
        """Whether the last order follows a draw, and is of a kind that is closed in a game imagined from the view."""
        rules, steps = self._match.rules, self.message(lines).now.steps
        if not (self.of(lines).is_blind and steps[1:] and can_imagine(rules)):
            return False
        self._count(lines)
        imagined = Match(rules, _ANY_SEED, Snapshot(rules.imagine(self._view, Chance(_ANY_SEED)), {}))
        try:
            trial_run = try_script(imagined, self._seat, Script(steps[:-1], hold=True), view=self._view)
        except Refused:
            return False
        return trial_run.refusal is None and steps[-1].first.command.why_not(trial_run.view) is not None

    def _count(self, lines: Sequence[str]) -> None:
        self._effort.spend(TRIAL_OF_A_LINE * len(lines))

    def _try(self, lines: Sequence[str]) -> Trial:
        try:
            message = self.message(lines)
            message.preview = True
            outcome = submit(self._match, self._seat, message, for_open_turn=self._for_open_turn, view=self._view)
        except Refused as refused:
            return Trial(refused)
        draft = outcome.draft
        log = [entry.text for entry in draft.entries] if draft else []
        if draft is None or draft.reached_reveal or message.now.conditions:
            steps = self._match.rules.arrange(self._view, message.now.steps)
            untried = [step.text for step in steps[len(draft.orders) if draft and not message.now.conditions else 0 :]]
            effect = log, untried, message.now.done, outcome.queued, message.requests
            return Trial(None, log, effect, is_blind=draft is not None and draft.reached_reveal)
        return Trial(None, log, (log, draft.view, draft.ends_turn, outcome.queued, message.requests))


def _is_line_of(refusal: Refusal, line: str) -> bool:
    return bool(refusal.line) and split_words(refusal.line) in [split_words(part) for part in [line, *line.split(";")]]
