"""Checks that the actions share: whose turn it is, which tiles are in reach, and what can be paid."""

from collections.abc import Callable

from games.grinivil.rules import ring
from games.grinivil.rules.goods import Goods, covers, spelled
from games.grinivil.rules.marker import tile_named
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.view import View
from pbem.engine import counted

Check = Callable[[Trip], str | None]
"""Why something cannot be done at the end of a trip."""

_ELSEWHERE = {
    "auction": "An auction is open. Send a bid such as “bid 12”, or “bid 0” to pass (GRI-38).",
    "crowdfund": "A crowdfunding is open. Send an offer such as “offer 12”, or “offer 0” (GRI-105).",
    "town": "The town is about to build, and waits for the land's owner to send “choose” and a building (GRI-47).",
    "endgame": "Sudden death has begun. Send “jump” or “stay” (GRI-129).",
    "over": "The game is over.",
}


def allowed(*_: object) -> None:
    return None


def why_not_own_turn(view: View) -> str | None:
    return _ELSEWHERE.get(view.table.stage) or (None if view.seat == view.table.active else "It is not your turn.")


def why_no_action(view: View) -> str | None:
    if reason := why_not_own_turn(view):
        return reason
    if view.table.stage == "action":
        return None
    if view.table.extra_actions:
        return "To take your extra action, put “again” before it, as in “again trees 3” (GRI-23)."
    return "You have taken this turn's action, and a turn has only one (GRI-13)."


def on_some_trip(view: View, action: str, check: Check) -> str | None:
    """None if the check passes at either of the action's tiles, or else the nearer one's reason."""
    first = None
    for trip in view.trips(action):
        if (reason := check(trip)) is None:
            return None
        first = first or reason
    return first


def gate(action: str, check: Callable[[View, Trip], str | None] = allowed) -> Callable[[View], str | None]:
    """The `why_not` of a ring action: it must be the seat's turn, and the check must pass on a tile in reach."""

    def why_not(view: View) -> str | None:
        if reason := why_no_action(view):
            return reason
        if not view.trips(action):
            return ring.why_not_use(view.table, ring.tiles_for(action)[-1])
        return on_some_trip(view, action, lambda trip: check(view, trip))

    return why_not


def why_not_afford(trip: Trip, cost: int, what: str, rule: str) -> str | None:
    return None if cost <= trip.coins else f"{what} {counted(cost, 'coin')}, and {trip.purse} ({rule})."


def why_not_hold(view: View, goods: Goods, rule: str) -> str | None:
    if covers(view.me.goods, goods):
        return None
    return f"That takes {spelled(goods)}, and you have {spelled(view.me.goods)} ({rule})."


def why_not_tile(view: View, action: str, name: str | int) -> str | None:
    tile = tile_named(view.table, name)
    if tile not in ring.tiles_for(action):
        return f"The {tile} tile does not offer that action (GRI-13)."
    return ring.why_not_use(view.table, tile)


def why_not_hurry(spaces: int, time: int, *, is_red: bool) -> str | None:
    if is_red:
        return f"This action's time of {time} is red, so it cannot be shortened (GRI-19)."
    if not time:
        return "This action takes no time, so there is nothing to shorten (GRI-19)."
    if 1 <= spaces <= time:
        return None
    allowed_spaces = f"1 to {time}" if time > 1 else "1"
    return f"This action's time is {time}, so hurry by {allowed_spaces} (GRI-19)."


def gate_around_roll(action: str) -> Callable[[View], str | None]:
    """As `gate`, for an action whose choice may be sent after its roll."""
    return lambda view: why_not_own_turn(view) if view.has_rolled_for(action) else gate(action)(view)
