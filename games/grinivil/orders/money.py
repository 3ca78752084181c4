"""Convert and Subsidy (GRI-90 to GRI-92, GRI-95)."""

from dataclasses import dataclass

from games.grinivil.marker import Route, begin
from games.grinivil.orders import common
from games.grinivil.orders.common import Verb, gate
from games.grinivil.orders.vocabulary import MAX, MIN, NUMBER
from games.grinivil.play import Play
from games.grinivil.view import View
from pbem.engine import Ask, Skip

MOST_CONVERTED = 5
BASE_SUBSIDY = 3
SUBSIDY_PER_WORKER = 3


@dataclass(frozen=True, slots=True)
class Conversion:
    route: Route
    vp: int | None
    """Bought if positive and sold if negative. None leaves the choice until after the roll."""
    rolls_first: bool = False
    limit: int | None = None


def _has_rolled(view: View) -> bool:
    return view.table.act is not None and view.table.act.rolled_for == "convert"


def _means(view: View) -> tuple[int, int]:
    """Coins and VP on the tile."""
    if _has_rolled(view):
        return view.mine.coins, view.me.vp
    trip = view.trips("convert")[0]
    return trip.coins, trip.vp


def _why_not_amount(view: View, amount: int, *, buys: bool) -> str | None:
    if not 1 <= amount <= MOST_CONVERTED:
        return f"You may convert 1 to {MOST_CONVERTED} VP (GRI-90)."
    if buys:
        is_known = _has_rolled(view)
        return _why_not_pay(view, amount, view.table.die if is_known else min(view.kit.components.conversion_die))
    vp = _means(view)[1]
    return None if amount <= vp else f"You cannot sell VP that you lack, and would have {vp} (GRI-92)."


def _why_not_pay(view: View, amount: int, rate: int) -> str | None:
    coins = _means(view)[0]
    return None if amount * rate <= coins else f"{amount} VP at {rate} cost {amount * rate}; you have {coins} (GRI-90)."


def _ask_convert(view: View, ask: Ask) -> Conversion:
    def rolled() -> bool:
        return _has_rolled(view)

    if word := common.ask_roll_word(ask, rolled, "The die sets what a VP is worth", "Choose the amount now"):
        return Conversion(common.ask_route_unless(view, ask, "convert", rolled), None if word == "ask" else 0, True)
    buys = ask.maybe("Which way?", "to", label="Buy VP with coins", skip=Skip("Sell VP for coins"))
    amount = ask.one(
        "How many VP?",
        NUMBER,
        candidates=lambda: range(1, MOST_CONVERTED + 1),
        why_not=lambda amount: _why_not_amount(view, amount, buys=buys),
    )
    ask.word("vp")
    rolls = ask.maybe(
        "At which rate?",
        "roll",
        label="Roll the die first",
        skip=Skip(
            lambda: f"At the {view.table.die} showing",
            lambda: _why_not_pay(view, amount, view.table.die) if buys else None,
        ),
        why_not=lambda: "You have rolled already (GRI-91)." if rolled() else None,
    )
    limit = None
    if rolls:
        limit = ask.optional(
            "Whatever the roll?",
            MAX if buys else MIN,
            skip=Skip("At any rate"),
            candidates=lambda: sorted(set(view.kit.components.conversion_die), reverse=buys)[1:],
            label=lambda rate: f"Only at {rate} or {'less' if buys else 'more'}",
        )
    return Conversion(common.ask_route_unless(view, ask, "convert", rolled), amount if buys else -amount, rolls, limit)


def _roll(play: Play) -> None:
    play.table.die = play.roll("convert", play.kit.components.conversion_die)
    play.say(f"rolled a {play.table.die} on the conversion die")


def _convert(play: Play, action: Conversion) -> None:
    is_new = play.table.stage == "action"
    if is_new:
        begin(play, "convert", action.route)
        if action.rolls_first:
            _roll(play)
    play.act.rolled_for = "convert" if action.vp is None else None
    if action.vp is None:
        return
    rate, vp = play.table.die, min(action.vp, play.mine.coins // play.table.die)
    if action.limit is not None and (rate > action.limit if action.vp > 0 else rate < action.limit):
        vp = 0
    play.say(f"{'bought' if vp > 0 else 'sold'} {abs(vp)} VP for {abs(vp) * rate} coins" if vp else "converted nothing")
    play.earn(-vp * rate)
    play.score(vp)
    if is_new and not action.rolls_first:
        _roll(play)


CONVERT = Verb(
    verb="convert",
    label="Convert VP and coins",
    usage="convert 3 vp [roll [min 5]] | convert to 3 vp [roll [max 5]] | convert ask",
    summary=f"Sell up to {MOST_CONVERTED} VP at the die's value, or with “to” buy them. “roll” rolls the die first.",
    example="convert to 3 vp",
    dialogue=_ask_convert,
    effect=_convert,
    why_not=lambda view: common.why_not_own_turn(view) if _has_rolled(view) else gate("convert")(view),
)


def subsidy_for(free_workers: int) -> int:
    return BASE_SUBSIDY + SUBSIDY_PER_WORKER * free_workers


def _subsidy(play: Play, route: Route) -> None:
    coins = subsidy_for(begin(play, "subsidy", route).free_workers)
    play.earn(coins)
    play.say(f"drew a subsidy of {coins} coins")


SUBSIDY = Verb(
    verb="subsidy",
    label="Draw a subsidy",
    usage="subsidy",
    summary=f"Gain {BASE_SUBSIDY} coins, and {SUBSIDY_PER_WORKER} more for each free worker.",
    example="subsidy",
    dialogue=lambda view, ask: common.ask_route(view, ask, "subsidy"),
    effect=_subsidy,
    why_not=gate("subsidy"),
)
