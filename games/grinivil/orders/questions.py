"""Questions that several orders ask: resources, and the clauses `at` and `hurry`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from games.grinivil.orders.vocabulary import AT_SPACE, HURRY, LOTS, words
from games.grinivil.rules import ring
from games.grinivil.rules.action_checks import Check, allowed, why_not_hurry, why_not_tile
from games.grinivil.rules.goods import KIND_NAMES, KINDS, Goods, Lot, total
from games.grinivil.rules.marker import Route, trip_by
from games.grinivil.rules.ring import Trip
from games.grinivil.rules.state import State
from games.grinivil.rules.view import View
from pbem.engine import Ask, Command, Skip, Vocabulary, counted

GameCommand = Command[State, View, Any]


def way_words(view: View, trip: Trip) -> str:
    way = f"space {view.table.space_of(trip.tile)}, {trip.steps} ahead" if trip.steps else "without moving"
    return way + (f", past Start for {trip.bill} coins" if trip.bill else "")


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


def ask_tile(
    view: View, ask: Ask, action: str, check: Check = allowed, note: Callable[[Trip], str] = lambda _: ""
) -> str | int | None:
    """Which of the action's tiles. Left out, it is the nearest."""

    def why_not(name: str | int) -> str | None:
        return why_not_tile(view, action, name) or check(trip_by(view.table, view.mine.coins, action, name))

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
        return ring.shift_for(view.config, view.table, way.abilities, action, amount(way))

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
        why_not=lambda name: late if has_rolled() else why_not_tile(view, action, name),
    )
    return ask_hurry(view, ask, action, at, draws=lambda _: True, why_never=lambda: late if has_rolled() else None)
