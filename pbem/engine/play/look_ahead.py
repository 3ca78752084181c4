"""The view after some orders, for computer players and ready moves.

It starts from a seat's view alone. The game imagines a whole state that fits that view, and the real rules are run on
it. So no game needs a second copy of its rules for foresight, and nothing that looks ahead can see a secret.
"""

import copy
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.dialogue import Command
from pbem.engine.contract.rules import AnyRules
from pbem.engine.contract.steps import Order, Step
from pbem.engine.contract.umpire import Umpire
from pbem.engine.language.command_reader import Illegal
from pbem.engine.language.message import Refused
from pbem.engine.language.message_reader import read_message, read_script
from pbem.engine.play import sealed_steps
from pbem.engine.play.game_in_play import Snapshot
from pbem.engine.play.match import Match
from pbem.engine.play.submitting import submit

V = TypeVar("V")
A = TypeVar("A")

_MOST_MAILS = 200  # that are imagined in one go


@dataclass(frozen=True)
class Preview(Generic[V]):
    """What a player would be shown for `preview` and the same orders."""

    view: V
    """After the last order that does not depend on anything hidden."""
    log: list[str]
    finishes_turn: bool
    """False also where that depends on something hidden."""
    is_certain: bool
    """False if the preview stopped at something hidden."""


class LookAhead(Generic[V]):
    """One imagined position. `after` and `after_action` give a new one, and leave this one as it is."""

    def __init__(self, match: Match, seat: int, view: V) -> None:
        self._match, self._seat, self._first_turn = match, seat, match.turn_of(seat)
        self._view: V | None = view
        self.is_certain = True
        """False once an order has drawn, rolled or revealed something. From there on, the view is only a guess."""

    @classmethod
    def from_view(cls, rules: AnyRules, view: V, seed: str) -> Self:
        state = rules.imagine(view, Chance(seed))
        return cls(Match(rules, seed, Snapshot(state, {})), rules.seat_of(view), view)

    @property
    def view(self) -> V:
        if self._view is None:
            self._view = self._match.view(self._seat)
        return self._view

    @property
    def state(self) -> Any:
        """The whole imagined state. What the seat cannot see of it is made up."""
        return self._match.state

    @property
    def has_turn_changed(self) -> bool:
        """Whether an order has itself closed the turn that the seat began in."""
        return self._match.turn_of(self._seat) != self._first_turn

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._match = self._match.copy()
        return twin

    def after(self, *orders: str) -> Self:
        """Each order is one line of canonical text. Raises Illegal. The turn is not ended."""
        following = self.copy()
        for order in orders:
            following.play(order)
        return following

    def after_action(self, command: Command[Any, Any, A], action: A) -> Self:
        """Quicker than `after`, as nothing is read or checked. The action must be legal."""
        following = self.copy()
        umpire = following._match.umpire()
        command.effect(following._match.state, self._seat, action, umpire)
        following._note_change(umpire)
        return following

    def play(self, order: str) -> None:
        """As `after`, but this position itself moves on, which saves a copy. Illegal leaves it unchanged."""
        umpire = self._match.umpire()
        self._match.run_order(self._seat, order, umpire, self.view)
        self._note_change(umpire)

    def after_turn(self, orders: str) -> Self:
        """After a whole turn, arranged as in a real mail and with its defaults, but before the game moves on.

        An order that is illegal here is skipped. If a draw leaves the turn open, `suggest` finishes it. A sealed script
        is played at once, as in its draft.
        """
        following, rules = self.copy(), self._match.rules
        if self._is_sealed:
            following._play_sealed(orders)
            return following
        for _ in range(_MOST_MAILS):
            script = read_script(rules, following.view, orders.splitlines())
            following._play_what_can_be(script.steps)
            if following.has_turn_changed:
                return following
            if following.is_certain or script.done or rules.is_complete(following.view):
                break
            orders = rules.suggest(following.view)
        umpire = following._match.umpire()
        following._match.run_defaults(self._seat, umpire, following.view)
        following._note_change(umpire)
        return following

    def after_replies(self, orders: str, player: Callable[[V], str] | None = None) -> Self:
        """After the orders are really sent, and the game goes on to the seat's next turn or to its end.

        `player` gives the other seats' orders, and any more that this turn needs. It is `suggest` unless given.
        """
        following = self.copy()
        match, player = following._match, player or self._match.rules.suggest
        seat, view = self._seat, self.view
        for _ in range(_MOST_MAILS):
            submit(match, seat, read_message(match.rules, view, orders), view=view)
            owed = match.owed()
            if not owed or any(turn.seat == self._seat and turn != self._first_turn for turn in owed):
                break
            seat = owed[0].seat
            view = match.view(seat)
            orders = player(view)
        following._view, following.is_certain = None, False
        return following

    def up_to_first_draw(self, orders: Sequence[str]) -> Sequence[str]:
        """Those of a turn's lines that cannot have been chosen for what the turn itself revealed."""
        if self._is_sealed:
            return orders
        following = self.copy()
        for count, order in enumerate(orders, 1):
            following._play_what_can_be(read_script(self._match.rules, self.view, [order]).steps)
            if not following.is_certain:
                return orders[:count]
        return orders

    def preview(self, text: str) -> Preview[V]:
        """A whole mail's orders, arranged and finished as in a real turn, sealed or not. Raises Illegal."""
        match, seat = self._match, self._seat
        try:
            message = read_message(match.rules, self.view, f"preview\n{text}")
            trial = submit(match, seat, message, view=self.view).draft
        except Refused as refused:
            raise Illegal(refused.refusal.reason) from None
        if trial is None:
            return Preview(self.view, [], finishes_turn=False, is_certain=self.is_certain)
        turn = match.turn_of(seat)
        is_sealed = turn is not None and turn.sealed and message.needs_turn
        return Preview(
            trial.view,
            [entry.text for entry in trial.entries],
            finishes_turn=trial.ends_turn or trial.closed_turn or is_sealed,
            is_certain=self.is_certain and not trial.reached_reveal,
        )

    @property
    def _is_sealed(self) -> bool:
        return self._first_turn is not None and self._first_turn.sealed

    def _play_sealed(self, orders: str) -> None:
        match, rules, umpire = self._match, self._match.rules, self._match.umpire()
        steps = read_script(rules, self.view, orders.splitlines()).steps
        standing = self._play_what_can_be([step for step in steps if step.is_standing])
        rules.script_stored(match.state, self._seat, standing, umpire)
        rules.before_draft(match.state, self._seat, hopeful=True)
        self._note_change(umpire)
        self._play_what_can_be([step for step in steps if not step.is_standing])
        sealed_steps.finish_script(match, self._seat, umpire)
        match.run_defaults(self._seat, umpire)
        self._note_change(umpire)

    def _play_what_can_be(self, steps: Sequence[Step]) -> list[Order]:
        played, umpire = [], self._match.umpire()
        for step in self._match.in_running_order(self._seat, steps, self._view):
            with suppress(Illegal):
                played.append(self._match.run_step(self._seat, step, umpire, self.view))
                self._note_change(umpire)
        return played

    def _note_change(self, umpire: Umpire) -> None:
        self._view = None
        if umpire.reveals:
            self.is_certain = False
