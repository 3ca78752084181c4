"""What the orders share: how one is declared, when an action is open, and the clauses `at` and `hurry`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from games.grinivil import ring
from games.grinivil.goods import KIND_NAMES, KINDS, Goods, Lot, counted, covers, short, total
from games.grinivil.kit import Kit
from games.grinivil.marker import Route, tile_named, trip_by
from games.grinivil.orders.vocabulary import AT_SPACE, HURRY, LOTS, words
from games.grinivil.play import Play
from games.grinivil.ring import Trip
from games.grinivil.state import State
from games.grinivil.view import View
from pbem.engine import Ask, Command, Skip, Umpire, Vocabulary

A = TypeVar("A")

Check = Callable[[Trip], str | None]
"""Why something cannot be done at the end of a trip."""

_ELSEWHERE = {
    "auction": "An auction is open. Send a bid such as “bid 12”, or “bid 0” to pass (GRI-38).",
    "crowdfund": "A crowdfunding is open. Send an offer such as “offer 12”, or “offer 0” (GRI-105).",
    "endgame": "Sudden death has begun. Send “jump” or “stay” (GRI-129).",
    "over": "The game is over.",
}


def allowed(*_: object) -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Verb(Generic[A]):
    """A command whose effect needs the table's kit."""

    verb: str
    label: str
    usage: str
    summary: str
    example: str
    dialogue: Callable[[View, Ask], A]
    effect: Callable[[Play, A], None]
    why_not: Callable[[View], str | None] = allowed
    standing: bool = False

    def command(self, kit: Kit) -> Command[State, View, Any]:
        def effect(state: State, seat: int, action: A, umpire: Umpire) -> None:
            self.effect(Play(kit, state, umpire, seat), action)

        return Command(**{**vars(self), "effect": effect})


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
    """The `why_not` of a ring action."""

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
    return f"That takes {short(goods)}, and you have {short(view.me.goods)} ({rule})."


def way_words(view: View, trip: Trip) -> str:
    way = f"space {view.table.space_of(trip.tile)}, {trip.steps} ahead" if trip.steps else "without moving"
    return way + (f", past Start for {trip.bill} coins" if trip.bill else "")


def ask_keyword(
    ask: Ask,
    prompt: str,
    keyword: str,
    *,
    label: str,
    skip: Skip,
    offered: Callable[[], bool] = lambda: True,
    why_not: Callable[[], str | None] = allowed,
) -> bool:
    """Like `ask.maybe`, but the form puts the question only where it matters."""
    answer = ask.optional(
        prompt,
        words(keyword),
        skip=skip,
        candidates=lambda: [keyword] if offered() else [],
        why_not=lambda _: why_not(),
        label=lambda _: label,
    )
    return answer is not None


def ask_goods(
    ask: Ask,
    prompt: str,
    *,
    most: Callable[[], Goods],
    why_not: Callable[[Goods], str | None],
    why_not_stop: Callable[[Goods], str | None] = allowed,
    note: Callable[[Goods], str] = lambda _: "",
    vocabulary: Vocabulary[Lot] = LOTS,
) -> Goods:
    """Resources, a kind at a time. `why_not` also judges each beginning of the list."""
    so_far: Sequence[Lot] = ()

    def candidates() -> Iterable[Lot]:
        named, limit = total(so_far), most()
        return [(count, kind) for kind in KINDS if not named[kind] for count in range(1, limit[kind] + 1)]

    def judge(lot: Lot, chosen: Sequence[Lot]) -> str | None:
        nonlocal so_far
        so_far = chosen  # the list itself, which grows with each answer
        return why_not(total([*chosen, lot]))

    lots = ask.some(
        prompt,
        vocabulary,
        candidates=candidates,
        why_not=judge,
        why_not_stop=lambda chosen: why_not_stop(total(chosen)),
        label=lambda lot: f"{lot[0]} {KIND_NAMES[lot[1]]}{note(total([lot]))}",
    )
    return total(lots)


def _why_not_offered(view: View, action: str, name: str | int) -> str | None:
    tile = tile_named(view.table, name)
    if tile not in ring.tiles_for(action):
        return f"The {tile} tile does not offer that action (GRI-13)."
    return ring.why_not_use(view.table, tile)


def ask_tile(
    view: View, ask: Ask, action: str, check: Check = allowed, note: Callable[[Trip], str] = lambda _: ""
) -> str | int | None:
    """Which of the action's tiles. Left out, it is the nearest."""

    def why_not(name: str | int) -> str | None:
        return _why_not_offered(view, action, name) or check(trip_by(view.table, view.mine.coins, action, name))

    def label(name: str | int | None) -> str:
        trip = trip_by(view.table, view.mine.coins, action, name)
        return f"{trip.tile.title()} ({way_words(view, trip)}){note(trip)}"

    return ask.optional(
        "On which tile?",
        AT_SPACE,
        skip=Skip(lambda: label(None), lambda: check(view.trips(action)[0])),
        candidates=lambda: [trip.tile for trip in view.trips(action)[1:]],
        why_not=why_not,
        label=label,
    )


def why_not_hurry(spaces: int, time: int, *, is_red: bool) -> str | None:
    if is_red:
        return f"This action's time of {time} is red, so it cannot be shortened (GRI-19)."
    if not time:
        return "This action takes no time, so there is nothing to shorten (GRI-19)."
    if 1 <= spaces <= time:
        return None
    return f"This action's time is {time}, so hurry by 1{f' to {time}' * (time > 1)} (GRI-19)."


def hurry_label(spaces: int) -> str:
    return f"Shift {counted(spaces, 'space')} less, for {spaces * ring.HURRY_PRICE} coins"


def ask_hurry(
    view: View,
    ask: Ask,
    action: str,
    at: str | int | None,
    amount: Callable[[Trip], int] = lambda _: 0,
    draws: Callable[[Trip], bool] = lambda _: False,
    why_never: Callable[[], str | None] = allowed,
) -> Route:
    """The form asks only where the action draws something, since `hurry` can follow any other as its own order."""

    def trip() -> Trip:
        return view.trips(action)[0] if at is None else trip_by(view.table, view.mine.coins, action, at)

    def shift() -> tuple[int, bool]:
        way = trip()
        return ring.shift_for(view.kit, view.table, way.abilities, action, amount(way))

    def affordable() -> Iterable[int]:
        if why_never() or not draws(trip()):
            return ()
        return range(1, min(shift()[0], trip().coins // ring.HURRY_PRICE) + 1)

    def why_not(spaces: int) -> str | None:
        if reason := why_never():
            return reason
        time, is_red = shift()
        return why_not_hurry(spaces, time, is_red=is_red)

    hurry = ask.optional(
        "Pay to shift your marker less afterwards?",
        HURRY,
        skip=Skip(lambda: f"No, shift {counted(shift()[0], 'space')}"),
        candidates=affordable,
        why_not=why_not,
        label=hurry_label,
    )
    return Route(at, hurry or 0)


def ask_route(view: View, ask: Ask, action: str, amount: int = 0, *, draws: bool = False) -> Route:
    """For an action with one tile."""
    return ask_hurry(view, ask, action, ask_tile(view, ask, action), lambda _: amount, lambda _: draws)


def ask_roll_word(ask: Ask, has_rolled: Callable[[], bool], prompt: str, at_once: str) -> str | None:
    """`ask` rolls before choosing, and `none` declines after the roll."""

    def why_not(word: str) -> str | None:
        if word == "ask":
            return "You have rolled already." if has_rolled() else None
        return None if has_rolled() else "You may decline only after rolling first, with “ask” (GRI-18)."

    return ask.optional(
        prompt,
        words("ask", "none"),
        skip=Skip(at_once),
        why_not=why_not,
        label={"ask": "Roll first, and choose afterwards", "none": "Nothing"}.__getitem__,
    )


def ask_route_unless(view: View, ask: Ask, action: str, has_rolled: Callable[[], bool]) -> Route:
    """For an action that may be sent in two parts, around its roll. The clauses belong to the first."""
    late = "Your marker has moved already. To hurry, send that as an order of its own."
    at = ask.optional(
        "On which tile?",
        AT_SPACE,
        skip=Skip("The only one"),
        candidates=tuple,
        why_not=lambda name: late if has_rolled() else _why_not_offered(view, action, name),
    )
    return ask_hurry(view, ask, action, at, draws=lambda _: True, why_never=lambda: late if has_rolled() else None)
