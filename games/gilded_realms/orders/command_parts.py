"""What the commands of this game are put together from."""

from collections.abc import Callable
from typing import Any, TypeVar

from games.gilded_realms.rules import script_end, trades
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.state import Player, State, Table
from games.gilded_realms.rules.view import View
from pbem.engine import Command, Umpire

A = TypeVar("A")

Order = Command[State, View, Any]
Check = Callable[[View], str | None]
PlayerEffect = Callable[[Table, Player, A], None]
Effect = Callable[[State, int, A, Umpire], None]


def first_objection(*checks: Check) -> Check:
    def why_not(view: View) -> str | None:
        for check in checks:
            if reason := check(view):
                return reason
        return None

    return why_not


def in_script(effect: PlayerEffect[A]) -> Effect[A]:
    """For a line of a sealed script. A preview tells the player what it did."""

    def run(state: State, seat: int, action: A, umpire: Umpire) -> None:
        table, player = Table(state, umpire), state.players[seat]
        trades.begin_script(state, player)
        told = len(player.plan.deeds)
        effect(table, player, action)
        player.plan.has_begun = True
        script_end.preview_deeds(table, player, told)

    return run


def in_own_realm(effect: Callable[[RealmsConfig, Player, A], None]) -> Effect[A]:
    """For a line of a sealed script that touches nothing but its player."""
    return in_script(lambda table, player, action: effect(table.config, player, action))


def at_once(effect: PlayerEffect[A]) -> Effect[A]:
    """For an order that acts when it arrives, and leaves the script alone."""
    return lambda state, seat, action, umpire: effect(Table(state, umpire), state.players[seat], action)
