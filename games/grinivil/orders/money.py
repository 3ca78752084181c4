"""The orders `convert` and `subsidy`."""

from games.grinivil.orders import questions
from games.grinivil.orders.questions import GameCommand
from games.grinivil.orders.vocabulary import MAX, MIN, NUMBER
from games.grinivil.rules import money
from games.grinivil.rules.action_checks import gate, gate_around_roll
from games.grinivil.rules.actor import by_actor
from games.grinivil.rules.view import View
from pbem.engine import Ask, Command, Skip


def _ask_convert(view: View, ask: Ask) -> money.Conversion:
    def rolled() -> bool:
        return view.has_rolled_for("convert")

    if word := questions.ask_roll_word(ask, rolled, "The die sets what a VP is worth", "Choose the amount now"):
        return money.Conversion(
            questions.ask_route_unless(view, ask, "convert", rolled), None if word == "ask" else 0, True
        )
    buys = ask.maybe("Which way?", "to", label="Buy VP with coins", skip=Skip("Sell VP for coins"))
    amount = ask.one(
        "How many VP?",
        NUMBER,
        candidates=lambda: range(1, money.MOST_CONVERTED + 1),
        why_not=lambda amount: money.why_not_amount(view, amount, buys=buys),
    )
    ask.word("vp")
    rolls = ask.maybe(
        "At which rate?",
        "roll",
        label="Roll the die first",
        skip=Skip(
            lambda: f"At the {view.table.die} showing",
            lambda: money.why_not_pay_for_vp(view, amount, view.table.die) if buys else None,
        ),
        why_not=lambda: "You have rolled already (GRI-91)." if rolled() else None,
    )
    limit = None
    if rolls:
        limit = ask.optional(
            "Whatever the roll?",
            MAX if buys else MIN,
            skip=Skip("At any rate"),
            candidates=lambda: sorted(set(view.config.components.conversion_die), reverse=buys)[1:],
            label=lambda rate: f"Only at {rate} or {'less' if buys else 'more'}",
        )
    return money.Conversion(
        questions.ask_route_unless(view, ask, "convert", rolled), amount if buys else -amount, rolls, limit
    )


CONVERT: GameCommand = Command(
    verb="convert",
    label="Convert VP and coins",
    usage="convert 3 vp [roll [min 5]] | convert to 3 vp [roll [max 5]] | convert ask",
    summary=(
        f"Sell up to {money.MOST_CONVERTED} VP at the die's value, or with “to” buy them. “roll” rolls the die first."
    ),
    example="convert to 3 vp",
    dialogue=_ask_convert,
    effect=by_actor(money.convert),
    why_not=gate_around_roll("convert"),
)


SUBSIDY: GameCommand = Command(
    verb="subsidy",
    label="Draw a subsidy",
    summary=f"Gain {money.BASE_SUBSIDY} coins, and {money.SUBSIDY_PER_WORKER} more for each free worker.",
    dialogue=lambda view, ask: questions.ask_route(view, ask, "subsidy"),
    effect=by_actor(money.draw_subsidy),
    why_not=gate("subsidy"),
)
