"""Optimize, Import and Trade (GRI-93 to GRI-100)."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.grinivil.rules import market
from games.grinivil.rules.action_checks import why_not_afford, why_not_hold
from games.grinivil.rules.actor import Actor
from games.grinivil.rules.goods import (
    KIND_NAMES,
    KINDS,
    NOTHING,
    Goods,
    Lot,
    covers,
    minus,
    plus,
    spelled,
    total,
    units,
)
from games.grinivil.rules.marker import Route, begin
from games.grinivil.rules.view import View
from pbem.engine import counted, listed, who

TREE = len(KIND_NAMES)
"""Stands with the kinds of resource, among what Import offers."""

IMPORT_NAMES = (*KIND_NAMES, "tree")
MOST_IMPORTS = 3
ON_OFFER = (1, 1, 1, 2)
MOST_TRADES = 3
TRADE_PRICE = 2


def why_not_from_bag(view: View, kind: int) -> str | None:
    return None if view.table.bag[kind] else f"The bag has no {KIND_NAMES[kind]} (GRI-37)."


def optimize(actor: Actor, action: tuple[int, Route]) -> None:
    kind, route = action
    begin(actor, "optimize", route)
    goods = plus(actor.take_from_bag(units(kind)), actor.draw(actor.me.warehouses))
    actor.say(f"optimized and gained {spelled(goods)}")
    actor.receive(goods)


@dataclass(frozen=True, slots=True)
class Import:
    items: Sequence[Lot] | None
    """None rolls first, and leaves the choice open."""
    limit: int | None
    route: Route


def why_not_import(view: View, items: Sequence[Lot]) -> str | None:
    counts = [sum(count for count, kind in items if kind == offered) for offered in range(len(ON_OFFER))]
    if sum(counts) > MOST_IMPORTS or any(count > most for count, most in zip(counts, ON_OFFER, strict=True)):
        return f"Import offers 1c, 1w, 1i and 2 trees, of which you may buy {MOST_IMPORTS} (GRI-97)."
    if missing := next(filter(None, (why_not_from_bag(view, kind) for kind in KINDS if counts[kind])), None):
        return missing
    if (act := view.table.act) and act.rolled_for:
        cost = sum(counts[:TREE]) * market.unit_price(act.price, view.me.abilities) + counts[TREE] * act.price
        if cost > view.mine.coins:
            return f"That costs {cost} coins, and you have {view.mine.coins} (GRI-97)."
    return market.why_not_store(
        view.config, view.me, plus(view.me.goods, total(item for item in items if item[1] != TREE))
    )


def import_items(actor: Actor, action: Import) -> None:
    if actor.table.stage == "action":
        begin(actor, "import", action.route)
        actor.refill_market()
        actor.act.price = actor.roll("import", actor.config.components.pink_die)
        actor.say(f"rolled an import price of {actor.act.price}")
    actor.act.rolled_for = "import" if action.items is None else None
    if action.items is None:
        return
    price, goods, trees, cost = actor.act.price, NOTHING, 0, 0
    wanted = [kind for count, kind in action.items for _ in range(count)]
    if action.limit is not None and price > action.limit:
        wanted = []
    for kind in wanted:
        each = price if kind == TREE else market.unit_price(price, actor.me.abilities)
        if cost + each > actor.mine.coins:
            continue
        if kind == TREE:
            trees, cost = trees + 1, cost + each
        elif actor.table.bag[kind]:
            goods, cost = plus(goods, units(kind)), cost + each
    actor.pay(cost)
    actor.me.trees += trees
    actor.receive(actor.take_from_bag(goods))
    bought = [f"1 {KIND_NAMES[kind]}" for kind in KINDS if goods[kind]]
    if trees:
        bought.append(counted(trees, "tree"))
    actor.say(f"imported {listed(bought)} for {counted(cost, 'coin')}" if bought else "imported nothing")


@dataclass(frozen=True, slots=True)
class Swap:
    partner: int
    give: Goods
    take: Goods


def why_not_partner(view: View, seat: int, earlier: Sequence[Swap]) -> str | None:
    if seat == view.seat:
        return "Trade with an opponent, not with yourself (GRI-99)."
    if view.table.players[seat].status != "playing":
        return f"{who(seat)} is no longer playing, and cannot be made to trade (GRI-135)."
    if any(swap.partner == seat for swap in earlier):
        return f"Put all you trade with {who(seat)} in one “give” and one “take”."
    return None


def why_not_give(view: View, give: Goods, earlier: Sequence[Swap]) -> str | None:
    for swap in earlier:
        give = plus(give, swap.give)
    if sum(give) > MOST_TRADES:
        return f"You may trade {MOST_TRADES} resources in all (GRI-99)."
    return why_not_hold(view, give, "GRI-100") or why_not_afford(
        view.trips("trade")[0], TRADE_PRICE * sum(give), "These trades cost", "GRI-99"
    )


def why_not_take(view: View, swap: Swap, *, is_whole: bool) -> str | None:
    partner, count = view.table.players[swap.partner], sum(swap.give)
    if not covers(partner.goods, swap.take):
        return f"{who(swap.partner)} has only {spelled(partner.goods)} (GRI-100)."
    is_even = sum(swap.take) == count or (sum(swap.take) < count and not is_whole)
    if not is_even or max(plus(swap.give, swap.take)) > count:
        return "Each trade is one of yours for one of theirs, of another kind (GRI-100)."
    after = plus(minus(partner.goods, swap.take), swap.give)
    return market.why_not_store(view.config, partner, after, who(swap.partner)) if is_whole else None


def why_not_end_trade(view: View, swaps: Sequence[Swap]) -> str | None:
    goods = view.me.goods
    for swap in swaps:
        goods = plus(minus(goods, swap.give), swap.take)
    return market.why_not_store(view.config, view.me, goods)


def is_legal_swap(view: View, swap: Swap) -> bool:
    reason = why_not_give(view, swap.give, ()) or why_not_take(view, swap, is_whole=True)
    return not (reason or why_not_end_trade(view, [swap]))


def trade(actor: Actor, action: tuple[list[Swap], Route]) -> None:
    swaps, route = action
    begin(actor, "trade", route)
    for swap in swaps:
        partner, coins = actor.of(swap.partner).me, TRADE_PRICE * sum(swap.give)
        partner.goods = plus(minus(partner.goods, swap.take), swap.give)
        actor.me.goods = plus(minus(actor.me.goods, swap.give), swap.take)
        actor.pay(coins, swap.partner)
        actor.say(f"made {who(swap.partner)} trade {spelled(swap.take)} for {spelled(swap.give)}, plus {coins} coins")
