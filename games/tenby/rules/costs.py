"""What an action costs: a symbol of the day card, or rings (TEN-13, TEN-28 to TEN-30, TEN-38, TEN-39)."""

from collections.abc import Sequence
from typing import Final

from games.tenby.rules import residents
from games.tenby.rules.components import DECKS, Symbol
from games.tenby.rules.state import DayTurn, State
from games.tenby.rules.view import View
from pbem.engine import Umpire, counted, listed

PRICES: Final = {"reveal": 1, "terrace": 2, "move": 2, "pier": 3, "landmark": 4, "resident": 4}
_RULES = {"terrace": "TEN-28", "pier": "TEN-29", "landmark": "TEN-30", "resident": "TEN-33"}


def symbols_allowing(action: Symbol) -> Sequence[Symbol]:
    """The symbols that can pay for an action, the weakest first."""
    return DECKS[DECKS.index(action) :] if action in DECKS else (action,)


def symbol_for(action: Symbol, unused: Sequence[Symbol]) -> Symbol | None:
    for symbol in symbols_allowing(action):
        if symbol in unused:
            return symbol
    return None


def why_not_my_day(view: View) -> str | None:
    if view.is_my_day:
        return None
    reason = "Your day turn comes after everyone has chosen a day card (TEN-12)."
    if not view.has_day_to_choose:
        return f"{reason} To send its orders ahead, put them below “next”."
    day = view.free_days[-1].card.id
    return (
        f"{reason} Choose yours first, as in “days {day}”. Orders for the day can follow, between a line such as "
        f"“if {day}:” and “end”."
    )


def why_not_act(view: View) -> str | None:
    if reason := why_not_my_day(view):
        return reason
    if view.drawn:
        return f"Place {view.drawn.id} first, for example with “place auto”. One action ends before the next (TEN-13)."
    if view.must_keep:
        choices = listed((f"“keep {resident.id}”" for resident in view.offer), "or")
        return f"At this table a resident is chosen at once (TEN-50). First send {choices}."
    return None


def why_not_afford(view: View, action: str) -> str | None:
    price, rings = PRICES[action], view.me.rings
    if rings >= price:
        return None
    what = f"A {action}" if action in ("move", "reveal") else f"A {action} action"
    spare = f" Giving up a symbol gains one, as in “ring {view.symbols[0]}”." if view.symbols else ""
    return f"{what} costs {counted(price, 'ring')}, and you have {rings} (TEN-39).{spare}"


def can_pay(view: View, action: Symbol, *, is_bought: bool) -> bool:
    return view.me.rings >= PRICES[action] if is_bought else symbol_for(action, view.symbols) is not None


def why_not_pay(view: View, action: Symbol, *, is_bought: bool) -> str | None:
    if can_pay(view, action, is_bought=is_bought):
        return None
    if is_bought:
        return why_not_afford(view, action)
    return (
        f"That needs a {listed(symbols_allowing(action), 'or')} symbol, and you have "
        f"{listed(view.symbols, empty='none')} left ({_RULES[action]}). With “buy” in front it costs "
        f"{PRICES[action]} rings instead, and you have {view.me.rings}."
    )


def begin_action(state: State, umpire: Umpire) -> DayTurn:
    """An earlier resident choice falls due with the turn's first action (TEN-50)."""
    turn = state.turn
    assert turn is not None
    if not turn.has_acted:
        residents.settle(state, turn.seat, umpire)
    turn.has_acted, turn.just_revealed = True, False
    return turn


def spend(state: State, seat: int, action: str) -> str:
    """Pay rings for an action. Returns the words that go before its verb in the log."""
    state.players[seat].rings -= PRICES[action]
    return f"paid {counted(PRICES[action], 'ring')} and "


def pay(state: State, turn: DayTurn, action: Symbol, *, is_bought: bool) -> str:
    """Pay with rings or with the weakest symbol that will do. Returns words for the log, as `spend` does."""
    if is_bought:
        return spend(state, turn.seat, action)
    symbol = symbol_for(action, turn.symbols)
    assert symbol is not None
    turn.symbols.remove(symbol)
    return ""
