"""An imagined game in which one seat takes turn after turn, while its rivals only use up time."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.grinivil.rules import flow
from games.grinivil.rules.actor import Actor
from games.grinivil.rules.setting_up import BLOCKS
from games.grinivil.rules.state import SEALED_STAGES, State
from games.grinivil.rules.view import View
from pbem.engine import Chance, Umpire, copied

RIVAL_PURSE = 200
"""Rivals' coins are secret. Only what they gain or lose counts, so each is given enough for anything."""

_ROUNDS_PER_BLOCK = 2.0  # for the quickest of the rivals
_USUAL_ROUNDS_PER_BLOCK = 2.2  # over a whole game
_FEWEST_ROUNDS = 4
_GOLDEN_RATIO = 0.618


class Move(NamedTuple):
    """An order, with the rules' own effect and action for it, so that it need not be read and checked again."""

    text: str
    effect: Callable[[Actor, Any], None]
    action: Any


class _EvenUmpire(Umpire):
    """It keeps no log, and its rolls are spread evenly from the middle on, so that no plan counts on luck."""

    def __init__(self) -> None:
        super().__init__(Chance("unused"))

    def announce(self, text: str, *, headline: bool = False) -> None:
        pass

    def roll(self, purpose: str, sides: int) -> int:
        share = (0.5 + _GOLDEN_RATIO * self.reveals) % 1
        self.reveal()
        return 1 + int(share * sides)


class Position:
    """`play` and `end_turn` change it, so call them only on a fresh `copy`."""

    def __init__(self, state: State, first_view: View, rounds: int = 0) -> None:
        self.state, self.seat, self._first_view = state, first_view.own_seat, first_view
        self.rounds = rounds
        """How many the plan has taken to get here."""
        self.has_drawn = False
        """The turn has shown something hidden, so its further orders cannot be sent yet."""
        self.doubt = 0.0
        """The points that are taken off what the plan gains, as rivals may spoil it."""
        self.features: dict[str, float] | None = None
        self.points: float | None = None
        self._view: View | None = None

    @property
    def view(self) -> View:
        """It shares the table, and so holds only until the position changes."""
        if self._view is None:
            state = self.state
            view = replace(self._first_view, table=state.table, secrets=state.secrets[self.seat])
            self._view = view.with_config(state.config)
        return self._view

    @property
    def rounds_left(self) -> float:
        """To count on. Slow rivals are no reason to dawdle, or a table of such players would never finish."""
        return min(self._rounds_to_sudden_death(), max(_FEWEST_ROUNDS, self.usual_length - self.round))

    @property
    def usual_length(self) -> float:
        """Of a game at this table, in rounds."""
        return _USUAL_ROUNDS_PER_BLOCK * BLOCKS[self.state.config.players]

    @property
    def round(self) -> int:
        return self._first_view.table.round + self.rounds

    def _rounds_to_sudden_death(self) -> float:
        players = self.state.table.players
        blocks = [it.blocks for seat, it in enumerate(players) if seat != self.seat and it.status == "playing"]
        by_blocks = _ROUNDS_PER_BLOCK * (min(blocks, default=0) - flow.LOW_BLOCKS) - self.rounds
        return max(0, min(by_blocks, flow.LAST_ROUND - self.round))

    def copy(self) -> "Position":
        old = self.state
        secrets = [replace(each, hand=each.hand[:]) for each in old.secrets]
        # With no deck, no plan waits for a resident who has not been seen.
        state = State(copied(old.table), secrets, [], old.inner_stack[:], old.outer_stack[:])
        twin = Position(state.with_config(old.config), self._first_view, self.rounds)
        twin.has_drawn = self.has_drawn
        return twin

    def after(self, move: Move) -> "Position":
        following = self.copy()
        following.play(move.effect, move.action)
        return following

    def play(self, effect: Callable[[Actor, Any], None], action: Any = None) -> None:
        umpire = _EvenUmpire()
        effect(Actor(self.state, umpire, self.seat), action)
        self.has_drawn = self.has_drawn or umpire.reveals > 0
        self._view = self.features = self.points = None

    def end_turn(self) -> None:
        """Shift the marker, and hand the seat its next turn. All jump at sudden death."""
        self.play(self._end_turn)
        self.has_drawn = False

    def _end_turn(self, actor: Actor, _: None) -> None:
        table = actor.table
        table.extra_actions = 0
        if not table.sudden_death and self.rounds and not self._rounds_to_sudden_death():
            for rival in table.seats_from(self.seat)[1:2]:
                table.players[rival].blocks = min(table.players[rival].blocks, flow.LOW_BLOCKS)
        flow.end_turn(actor.of(table.active))
        while table.stage in SEALED_STAGES:
            flow.end_turn(actor.of(table.active))
        table.active, table.occupied = self.seat, {}
        for player in table.players:
            player.last_tile = None  # what a Follower could copy next is not known
