"""The class that a game subclasses: the contract, with look-ahead and the defaults that are built on it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec import Struct, structs

from pbem.engine.contract.chance import Chance
from pbem.engine.contract.rules import Contract, ReadyMove, can_imagine, configured
from pbem.engine.play import plain_player
from pbem.engine.play.computer.strategy import Strategy
from pbem.engine.play.look_ahead import LookAhead

S = TypeVar("S", bound=Struct)
V = TypeVar("V", bound=Struct)
C = TypeVar("C", bound=Struct)


class Rules(Contract[S, V, C]):
    """S is the game's state, V what a seat may know, and C its component set. `Contract` lists what to write."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # The plain strategy counts only today's points, so a game's own `suggest` is likely to know better.
        if cls.strategy_type in (None, Strategy):
            can_search = cls.imagine is not Contract.imagine and cls.suggest is Rules.suggest
            cls.strategy_type = Strategy if can_search or vars(cls).get("strategy_type") else None

    def look_ahead(self, view: V, seed: str = "imagined") -> LookAhead[V]:
        """The same view and seed give the same imagined game. Another seed deals the unseen parts differently."""
        return LookAhead.from_view(self, view, seed)

    def suggest(self, view: V) -> str:
        """Unless a game does better: greedy for `own_score`, or the default move where the game cannot `imagine`."""
        return plain_player.best_orders(self, self.look_ahead(view)) if can_imagine(self) else "done"

    def why_suggested(self, view: V, orders: str) -> str:
        """Unless a game says more: what the orders are sure to do to `own_score`."""
        if not can_imagine(self) or (before := self.own_score(view)) is None:
            return ""
        preview = self.look_ahead(view).preview(orders)
        after = self.own_score(preview.view)
        change = f"keeps your score at {before}" if after == before else f"takes your score from {before} to {after}"
        return f"That {change}{'' if preview.is_certain else ', before whatever luck brings'}."

    def ready_moves(self, view: V) -> Sequence[ReadyMove]:
        return plain_player.first_moves(self, view)

    def plain_moves(self, view: V) -> Sequence[ReadyMove]:
        return plain_player.first_moves(self, view)

    def redeal(self, state: S, seat: int, chance: Chance) -> None:
        """This default trusts the view. A game's own version also catches a secret that the view gives away."""
        if not can_imagine(self):
            self.reshuffle(state, chance)
            return
        imagined = self.imagine(configured(self, self.view(state, seat)), chance)
        for field, value in structs.asdict(imagined).items():
            setattr(state, field, value)
