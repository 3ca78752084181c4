"""An order as it was read, and the step of a script that holds it."""

from dataclasses import dataclass
from typing import Any

from pbem.engine.contract.dialogue import Command


@dataclass(frozen=True, slots=True)
class Order:
    command: Command[Any, Any, Any]
    action: Any
    """What the dialogue made of the words. It need not be legal."""
    text: str


@dataclass(frozen=True, slots=True)
class Condition:
    value: Any
    text: str
    wanted: bool = True

    def over(self, orders: str) -> str:
        return f"if {'' if self.wanted else 'not '}{self.text}: {orders}"


@dataclass(frozen=True, slots=True)
class Step:
    """An order, the fallbacks that follow it after `else`, and the `if` that it stands under."""

    orders: tuple[Order, ...]
    typed: str
    condition: Condition | None = None

    @property
    def first(self) -> Order:
        return self.orders[0]

    @property
    def is_standing(self) -> bool:
        return self.orders[0].command.standing and all(order.command.standing for order in self.orders)

    @property
    def text(self) -> str:
        orders = " else ".join([order.text for order in self.orders])
        return self.condition.over(orders) if self.condition else orders
