"""The acting seat, and the small changes that every effect is made of."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from games.grinivil.rules import market
from games.grinivil.rules.config import GameConfig
from games.grinivil.rules.goods import NOTHING, Goods, least, minus, plus, spelled, units
from games.grinivil.rules.state import Act, Player, Secrets, State, Table
from games.grinivil.rules.town import Town
from pbem.engine import Umpire, who

ALL_WORKERS = 4
VP_FOR_WORKER = 20
REFILL = 4


class Actor(Struct, frozen=True):
    """The seat on whose behalf the game is being changed."""

    state: State
    umpire: Umpire
    seat: int

    def of(self, seat: int) -> "Actor":
        return Actor(self.state, self.umpire, seat)

    @property
    def config(self) -> GameConfig:
        return self.state.config

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def town(self) -> Town:
        return Town(self.config, self.table)

    @property
    def me(self) -> Player:
        return self.table.players[self.seat]

    @property
    def mine(self) -> Secrets:
        return self.state.secrets[self.seat]

    @property
    def act(self) -> Act:
        assert self.table.act is not None
        return self.table.act

    def say(self, deed: str, *, headline: bool = False) -> None:
        self.umpire.announce(f"{who(self.seat)} {deed}.", headline=headline)

    def tell(self, text: str) -> None:
        self.umpire.tell(self.seat, text)

    def earn(self, coins: int) -> None:
        self.mine.coins += coins

    def pay(self, coins: int, to: int | None = None) -> None:
        assert coins <= self.mine.coins, "GRI-24"
        self.mine.coins -= coins
        if to is not None:
            self.of(to).earn(coins)

    def score(self, vp: int) -> None:
        self.me.vp += vp
        if self.me.vp >= VP_FOR_WORKER:
            self.gain_fourth_worker(f"reaching {VP_FOR_WORKER} VP")

    def gain_fourth_worker(self, deed: str) -> None:
        if self.me.workers < ALL_WORKERS:
            self.me.workers = ALL_WORKERS
            self.say(f"gained a fourth worker for {deed}")

    def roll(self, purpose: str, faces: tuple[int, ...]) -> int:
        return faces[self.umpire.roll(purpose, len(faces)) - 1]

    # Resources

    def spend(self, goods: Goods) -> None:
        self.me.goods = minus(self.me.goods, goods)
        self.table.bag = plus(self.table.bag, goods)

    def receive(self, goods: Goods) -> None:
        """GRI-35."""
        self.me.goods = plus(self.me.goods, goods)
        excess = minus(self.me.goods, market.kept(self.config, self.me, self.me.goods, self.mine.keep))
        if any(excess):
            self.spend(excess)
            self.say(f"had no room for {spelled(excess)}")

    def draw(self, count: int) -> Goods:
        self.refill_market()
        return self.take_from_bag(self._pick(self.table.bag, count))

    def take_from_bag(self, goods: Goods) -> Goods:
        """As far as it has them (GRI-37)."""
        self.refill_market()
        goods = least(goods, self.table.bag)
        self.table.bag = minus(self.table.bag, goods)
        return goods

    def refill_market(self) -> None:
        """Draw what a lap end owes to the market, if anything (GRI-25, GRI-32)."""
        table = self.table
        if table.refill_from is not None:
            added = least(self._pick(table.refill_from, REFILL), market.empty_slots(self.config, table.market))
            table.bag, table.market, table.refill_from = minus(table.bag, added), plus(table.market, added), None
            self.umpire.announce(f"The market gained {spelled(added)}.")

    def _pick(self, bag: Goods, count: int) -> Goods:
        picked = NOTHING
        for _ in range(min(count, sum(bag))):
            concrete, wood, iron = minus(bag, picked)
            place = self.umpire.roll("bag", concrete + wood + iron)
            picked = plus(picked, units(0 if place <= concrete else 1 if place <= concrete + wood else 2))
        return picked


A = TypeVar("A")


def by_actor(effect: Callable[[Actor, A], None]) -> Callable[[State, int, A, Umpire], None]:
    """The effect with the arguments that a `Command` gives it."""
    return lambda state, seat, action, umpire: effect(Actor(state, umpire, seat), action)
