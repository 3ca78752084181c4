"""The orders `optimize`, `import` and `trade`."""

from collections.abc import Sequence

from games.grinivil.orders import questions
from games.grinivil.orders.questions import GameCommand
from games.grinivil.orders.vocabulary import IMPORTS, MAX, RESOURCE
from games.grinivil.rules import supplies
from games.grinivil.rules.action_checks import gate, gate_around_roll
from games.grinivil.rules.actor import by_actor
from games.grinivil.rules.goods import least
from games.grinivil.rules.marker import Route
from games.grinivil.rules.view import View
from pbem.engine import Ask, Command, Skip


def _ask_optimize(view: View, ask: Ask) -> tuple[int, Route]:
    kind = ask.one(
        "What does your big warehouse yield?", RESOURCE, why_not=lambda it: supplies.why_not_from_bag(view, it)
    )
    return kind, questions.ask_route(view, ask, "optimize", draws=True)


OPTIMIZE: GameCommand = Command(
    verb="optimize",
    label="Optimize",
    usage="optimize iron",
    summary="Gain the resource you name, and a random one for each small warehouse that you own.",
    example="optimize iron",
    dialogue=_ask_optimize,
    effect=by_actor(supplies.optimize),
    why_not=gate("optimize"),
)


def _ask_import(view: View, ask: Ask) -> supplies.Import:
    def rolled() -> bool:
        return view.has_rolled_for("import")

    if word := questions.ask_roll_word(ask, rolled, "The pink die sets the price of each item", "Choose the items now"):
        return supplies.Import(
            None if word == "ask" else (), None, questions.ask_route_unless(view, ask, "import", rolled)
        )
    items = ask.some(
        "What do you import? If coins run short, the first ones are bought",
        IMPORTS,
        candidates=lambda: [(1, kind) for kind in range(len(supplies.ON_OFFER))],
        why_not=lambda item, chosen: supplies.why_not_import(view, [*chosen, item]),
        label=lambda item: f"1 {supplies.IMPORT_NAMES[item[1]]}",
    )
    limit = ask.optional(
        "Buy at any price?",
        MAX,
        skip=Skip("At any price"),
        candidates=lambda: () if rolled() else sorted(set(view.config.components.pink_die))[:-1],
        label=lambda price: f"Only at {price} or less",
    )
    return supplies.Import(items, limit, questions.ask_route_unless(view, ask, "import", rolled))


IMPORT: GameCommand = Command(
    verb="import",
    label="Import",
    usage="import c w tree [max 3] | import ask",
    summary="Roll a price, then buy up to three of 1c, 1w, 1i and 2 trees. With “ask” you see the price first.",
    example="import c w tree max 3",
    dialogue=_ask_import,
    effect=by_actor(supplies.import_items),
    why_not=gate_around_roll("import"),
)


def _ask_swap(view: View, ask: Ask, earlier: Sequence[supplies.Swap]) -> supplies.Swap:
    most = (supplies.MOST_TRADES,) * 3
    # The number of seats is the same in every view of a table, so reading may use it.
    partner = ask.player(
        "With whom?", seats=view.config.players, why_not=lambda it: supplies.why_not_partner(view, it, earlier)
    )
    ask.word("give")
    give = questions.ask_goods(
        ask,
        "What do you give?",
        most=lambda: least(view.me.goods, most),
        why_not=lambda goods: supplies.why_not_give(view, goods, earlier),
    )
    ask.word("take")
    take = questions.ask_goods(
        ask,
        "What do you take?",
        most=lambda: least(view.table.players[partner].goods, most),
        why_not=lambda goods: supplies.why_not_take(view, supplies.Swap(partner, give, goods), is_whole=False),
        why_not_stop=lambda goods: supplies.why_not_take(view, supplies.Swap(partner, give, goods), is_whole=True),
    )
    return supplies.Swap(partner, give, take)


def _ask_trade(view: View, ask: Ask) -> tuple[list[supplies.Swap], Route]:
    swaps = [_ask_swap(view, ask, ())]
    while ask.maybe(
        "Trade with someone else too?",
        "and",
        label="Yes",
        skip=Skip("No, that is all", lambda: supplies.why_not_end_trade(view, swaps)),
        offered=lambda: sum(sum(swap.give) for swap in swaps) < supplies.MOST_TRADES,
    ):
        swaps.append(_ask_swap(view, ask, swaps))
    return swaps, questions.ask_route(view, ask, "trade")


TRADE: GameCommand = Command(
    verb="trade",
    label="Force a trade",
    usage="trade NAME give 1w take 1c [and NAME give ... take ...]",
    summary=(
        f"Exchange up to {supplies.MOST_TRADES} resources with opponents, "
        f"paying them {supplies.TRADE_PRICE} coins for each."
    ),
    example="trade seat 2 give 1w take 1c",
    dialogue=_ask_trade,
    effect=by_actor(supplies.trade),
    why_not=gate("trade"),
)
