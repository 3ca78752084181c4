"""The pink ways to get resources: Optimize, Import and Trade (GRI-93 to GRI-100)."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.grinivil import market
from games.grinivil.goods import (
    KIND_NAMES,
    KINDS,
    NOTHING,
    Goods,
    Lot,
    counted,
    covers,
    least,
    listed,
    minus,
    plus,
    short,
    spelled,
    total,
    units,
)
from games.grinivil.marker import Route, begin
from games.grinivil.orders import common
from games.grinivil.orders.common import Verb, gate
from games.grinivil.orders.vocabulary import IMPORTS, MAX, RESOURCE, TREE
from games.grinivil.play import Play
from games.grinivil.view import View
from pbem.engine import Ask, Skip, who

MOST_IMPORTS = 3
ON_OFFER = (1, 1, 1, 2)
MOST_TRADES = 3
TRADE_PRICE = 2


def _why_not_from_bag(view: View, kind: int) -> str | None:
    return None if view.table.bag[kind] else f"The bag has no {KIND_NAMES[kind]} (GRI-37)."


def _ask_optimize(view: View, ask: Ask) -> tuple[int, Route]:
    kind = ask.one("What does your big warehouse yield?", RESOURCE, why_not=lambda it: _why_not_from_bag(view, it))
    return kind, common.ask_route(view, ask, "optimize", draws=True)


def _optimize(play: Play, action: tuple[int, Route]) -> None:
    begin(play, "optimize", action[1])
    goods = plus(play.take_from_bag(units(action[0])), play.draw(play.me.warehouses))
    play.say(f"optimized and gained {spelled(goods)}")
    play.receive(goods)


OPTIMIZE = Verb(
    verb="optimize",
    label="Optimize",
    usage="optimize iron",
    summary="Gain the resource you name, and a random one for each small warehouse that you own.",
    example="optimize iron",
    dialogue=_ask_optimize,
    effect=_optimize,
    why_not=gate("optimize"),
)


@dataclass(frozen=True, slots=True)
class Import:
    items: Sequence[Lot] | None
    """None rolls first, and leaves the choice open."""
    limit: int | None
    route: Route


def _has_rolled(view: View) -> bool:
    return view.table.act is not None and view.table.act.rolled_for == "import"


def why_not_import(view: View, items: Sequence[Lot]) -> str | None:
    counts = [sum(count for count, kind in items if kind == offered) for offered in range(len(ON_OFFER))]
    if sum(counts) > MOST_IMPORTS or any(count > most for count, most in zip(counts, ON_OFFER, strict=True)):
        return f"Import offers 1c, 1w, 1i and 2 trees, of which you may buy {MOST_IMPORTS} (GRI-97)."
    if missing := next(filter(None, (_why_not_from_bag(view, kind) for kind in KINDS if counts[kind])), None):
        return missing
    if (act := view.table.act) and act.rolled_for:
        cost = sum(counts[:TREE]) * market.unit_price(act.price, view.me.abilities) + counts[TREE] * act.price
        if cost > view.mine.coins:
            return f"That costs {cost} coins, and you have {view.mine.coins} (GRI-97)."
    return market.why_not_store(view.kit, view.me, plus(view.me.goods, total(items)))


def _ask_import(view: View, ask: Ask) -> Import:
    def rolled() -> bool:
        return _has_rolled(view)

    if word := common.ask_roll_word(ask, rolled, "The pink die sets the price of each item", "Choose the items now"):
        return Import(None if word == "ask" else (), None, common.ask_route_unless(view, ask, "import", rolled))
    items = ask.some(
        "What do you import? If coins run short, the first ones are bought",
        IMPORTS,
        candidates=lambda: [(1, kind) for kind in range(len(ON_OFFER))],
        why_not=lambda item, chosen: why_not_import(view, [*chosen, item]),
        label=lambda item: f"1 {(*KIND_NAMES, 'tree')[item[1]]}",
    )
    limit = ask.optional(
        "Buy at any price?",
        MAX,
        skip=Skip("At any price"),
        candidates=lambda: () if rolled() else sorted(set(view.kit.components.pink_die))[:-1],
        label=lambda price: f"Only at {price} or less",
    )
    return Import(items, limit, common.ask_route_unless(view, ask, "import", rolled))


def _import(play: Play, action: Import) -> None:
    if play.table.stage == "action":
        begin(play, "import", action.route)
        play.refill_market()
        play.act.price = play.roll("import", play.kit.components.pink_die)
        play.say(f"rolled an import price of {play.act.price}")
    play.act.rolled_for = "import" if action.items is None else None
    if action.items is None:
        return
    price, goods, trees, cost = play.act.price, NOTHING, 0, 0
    wanted = [kind for count, kind in action.items for _ in range(count)]
    for kind in wanted if action.limit is None or price <= action.limit else ():
        each = price if kind == TREE else market.unit_price(price, play.me.abilities)
        if cost + each <= play.mine.coins and (kind == TREE or play.table.bag[kind]):
            goods, trees, cost = plus(goods, units(kind)), trees + (kind == TREE), cost + each
    play.pay(cost)
    play.me.trees += trees
    play.receive(play.take_from_bag(goods))
    bought = [f"1 {KIND_NAMES[kind]}" for kind in KINDS if goods[kind]] + [counted(trees, "tree")] * bool(trees)
    play.say(f"imported {listed(bought)} for {counted(cost, 'coin')}" if bought else "imported nothing")


IMPORT = Verb(
    verb="import",
    label="Import",
    usage="import c w tree [max 3] | import ask",
    summary="Roll a price, then buy up to three of 1c, 1w, 1i and 2 trees. With “ask” you see the price first.",
    example="import c w tree max 3",
    dialogue=_ask_import,
    effect=_import,
    why_not=lambda view: common.why_not_own_turn(view) if _has_rolled(view) else gate("import")(view),
)


@dataclass(frozen=True, slots=True)
class Swap:
    partner: int
    give: Goods
    take: Goods


def _why_not_partner(view: View, seat: int, earlier: Sequence[Swap]) -> str | None:
    if seat == view.seat:
        return "Trade with an opponent, not with yourself (GRI-99)."
    if view.table.players[seat].status != "playing":
        return f"{who(seat)} is no longer playing, and cannot be made to trade (GRI-135)."
    if any(swap.partner == seat for swap in earlier):
        return f"Put all you trade with {who(seat)} in one “give” and one “take”."
    return None


def _why_not_give(view: View, give: Goods, earlier: Sequence[Swap]) -> str | None:
    for swap in earlier:
        give = plus(give, swap.give)
    if sum(give) > MOST_TRADES:
        return f"You may trade {MOST_TRADES} resources in all (GRI-99)."
    return common.why_not_hold(view, give, "GRI-100") or common.why_not_afford(
        view.trips("trade")[0], TRADE_PRICE * sum(give), "These trades cost", "GRI-99"
    )


def _why_not_take(view: View, swap: Swap, *, is_whole: bool) -> str | None:
    partner, count = view.table.players[swap.partner], sum(swap.give)
    if not covers(partner.goods, swap.take):
        return f"{who(swap.partner)} has only {short(partner.goods)} (GRI-100)."
    is_even = sum(swap.take) == count or (sum(swap.take) < count and not is_whole)
    if not is_even or max(plus(swap.give, swap.take)) > count:
        return "Each trade is one of yours for one of theirs, of another kind (GRI-100)."
    after = plus(minus(partner.goods, swap.take), swap.give)
    return market.why_not_store(view.kit, partner, after, who(swap.partner)) if is_whole else None


def _why_not_end_trade(view: View, swaps: Sequence[Swap]) -> str | None:
    goods = view.me.goods
    for swap in swaps:
        goods = plus(minus(goods, swap.give), swap.take)
    return market.why_not_store(view.kit, view.me, goods)


def is_legal_swap(view: View, swap: Swap) -> bool:
    reason = _why_not_give(view, swap.give, ()) or _why_not_take(view, swap, is_whole=True)
    return not (reason or _why_not_end_trade(view, [swap]))


def _ask_swap(view: View, ask: Ask, earlier: Sequence[Swap]) -> Swap:
    most = (MOST_TRADES,) * 3
    # The number of seats is the same in every view of a table, so reading may use it.
    partner = ask.player("With whom?", seats=view.kit.players, why_not=lambda it: _why_not_partner(view, it, earlier))
    ask.word("give")
    give = common.ask_goods(
        ask,
        "What do you give?",
        most=lambda: least(view.me.goods, most),
        why_not=lambda goods: _why_not_give(view, goods, earlier),
    )
    ask.word("take")
    take = common.ask_goods(
        ask,
        "What do you take?",
        most=lambda: least(view.table.players[partner].goods, most),
        why_not=lambda goods: _why_not_take(view, Swap(partner, give, goods), is_whole=False),
        why_not_stop=lambda goods: _why_not_take(view, Swap(partner, give, goods), is_whole=True),
    )
    return Swap(partner, give, take)


def _ask_trade(view: View, ask: Ask) -> tuple[list[Swap], Route]:
    swaps = [_ask_swap(view, ask, ())]
    while common.ask_keyword(
        ask,
        "Trade with someone else too?",
        "and",
        label="Yes",
        skip=Skip("No, that is all", lambda: _why_not_end_trade(view, swaps)),
        offered=lambda: sum(sum(swap.give) for swap in swaps) < MOST_TRADES,
    ):
        swaps.append(_ask_swap(view, ask, swaps))
    return swaps, common.ask_route(view, ask, "trade")


def _trade(play: Play, action: tuple[list[Swap], Route]) -> None:
    swaps, route = action
    begin(play, "trade", route)
    for swap in swaps:
        partner, coins = play.of(swap.partner).me, TRADE_PRICE * sum(swap.give)
        partner.goods = plus(minus(partner.goods, swap.take), swap.give)
        play.me.goods = plus(minus(play.me.goods, swap.give), swap.take)
        play.pay(coins, swap.partner)
        play.say(f"made {who(swap.partner)} trade {spelled(swap.take)} for {spelled(swap.give)}, plus {coins} coins")


TRADE = Verb(
    verb="trade",
    label="Force a trade",
    usage="trade NAME give 1w take 1c [and NAME give ... take ...]",
    summary=f"Exchange up to {MOST_TRADES} resources with opponents, paying them {TRADE_PRICE} coins for each.",
    example="trade seat 2 give 1w take 1c",
    dialogue=_ask_trade,
    effect=_trade,
    why_not=gate("trade"),
)
