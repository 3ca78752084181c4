"""A turn's orders as a button tells them: what they do, and what comes of it in numbers."""

from collections.abc import Iterator, Sequence

from games.grinivil.rules import land, log_words, marker, market, resources, ring
from games.grinivil.rules.components import ABILITIES, HEIGHTS, PUBLICS, TYPE_OF, building_name
from games.grinivil.rules.goods import LETTERS, Goods, spelled, total
from games.grinivil.rules.scoring import HAND_PENALTY, per_block
from games.grinivil.rules.view import View
from pbem.engine import LookAhead, ReadyMove, capitalised, counted, tallied, who

_PRICE_UNKNOWN = ("auction", "crowdfund", "import")


def described(position: LookAhead[View], orders: Sequence[str]) -> ReadyMove:
    view, line = position.view, "; ".join(orders)
    if orders[0] == "finish":
        return ReadyMove(line, "Go to Start and end your game", _finishing_effect(view))
    if orders[0] == "done" or orders[0].endswith(" none"):
        return ReadyMove(line, "End your turn" if orders[0] == "done" else "Let it go")
    deeds = []
    for order in orders:
        deeds.append(_deed(position.view, order.split()))
        if not order.startswith("bonus land"):  # what the land would bring is a guess
            position = position.after(order)
    effects = _effects(view, position.view, orders[0].removeprefix("mimic ").split())
    return ReadyMove(line, capitalised(", then ".join(deeds)), capitalised(", ".join(effects)))


def goods_in(words: Sequence[str]) -> Goods:
    return total((int(word[:-1]), LETTERS.index(word[-1])) for word in words if word[0].isdigit())


def _deed(view: View, words: Sequence[str]) -> str:
    cards = view.config.residents
    match words:
        case ["mimic", *rest]:
            return f"as Follower, {_deed(view, rest)}"
        case ["buy" | "sell" as verb, *rest]:
            return f"{verb} {spelled(goods_in(rest))}{' at the discount' if 'discount' in rest else ''}"
        case ["build", site, kind, *_]:
            built = len(view.town.floors_at(site))
            deed = {0: "begin a", HEIGHTS[TYPE_OF[kind]] - 1: "finish the"}.get(built, "add a floor to the")
            return f"{deed} {building_name(kind)} at {site}"
        case ["sale", card, site]:
            return f"sell the house at {site} to {cards[card]}"
        case ["and", "sale", card]:
            return f"sell it to {cards[card]}"
        case ["and", "floor"]:
            return "add its next floor"
        case ["road", road] | ["and", "road", road]:
            return f"pave {road}"
        case ["bonus", "road" | "land" as what, place]:
            return f"{'pave' if what == 'road' else 'explore'} {place} for free"
        case ["plant", count, sector] | ["bonus", "plant", count, sector]:
            return f"plant {counted(int(count), 'tree')} in {sector}"
        case ["trees", count]:
            return f"buy {count} trees"
        case ["take", card]:
            return f"take {cards[card]}, who needs {log_words.needs_words(cards[card])}"
        case ["swap", old, _, new]:
            return f"swap {old} for {cards[new]}, who needs {log_words.needs_words(cards[new])}"
        case ["convert", *direction, count, _]:
            return f"{'buy' if direction else 'sell'} {count} VP"
        case ["auction", _, bid]:
            return f"start an auction, and bid {bid} for 5 resources and 1 VP"
        case ["crowdfund", site, kind, _, offer]:
            return f"crowdfund a {building_name(kind)} at {site}, and offer {offer}"
        case ["import", *items]:
            return f"import {tallied(items)}"
        case ["optimize", kind]:
            return f"optimize for a free {kind}"
        case ["trade", _, seat, _, give, _, take]:
            return f"trade {spelled(goods_in([give]))} for {who(int(seat) - 1)}'s {spelled(goods_in([take]))}"
        case ["replant", *moves]:
            return f"replant {counted(len(moves), 'tree')} from the supply to {moves[0].partition('>')[2]}"
        case [ability] if ability in ABILITIES:
            return f"be the {ability.title()} for a lap: {log_words.POWERS[ability]}"
    names = {"subsidy": "draw a subsidy", "warehouse": "buy a warehouse for one more bay", "pass": "pass"}
    return names.get(words[0], " ".join(words))


def _effects(before: View, after: View, words: Sequence[str]) -> Iterator[str]:
    """Nothing here may depend on what the look-ahead happened to draw."""
    act, me = after.act, after.me
    steps = me.travelled - before.me.travelled
    tile = words[-1] if "at" in words else me.last_tile or ""
    arrival = ring.trip(before.table, before.me, before.mine.coins, steps, tile)
    coins = _coins_after(before, after, words, arrival)
    if vp := me.vp - arrival.vp:
        yield f"+{vp} VP" if vp > 0 else f"−{-vp} VP"
    if words[0] in _PRICE_UNKNOWN and before.table.stage == "action":
        dice = before.config.components.pink_die
        yield f"{min(dice)} to {max(dice)} coins each" if words[0] == "import" else "you pay only if you win"
    elif coins != arrival.coins:
        change = coins - arrival.coins
        yield f"+{counted(change, 'coin')}" if change > 0 else f"costs {counted(-change, 'coin')}"
    elif words[0] == "buy":
        yield "free"
    if words[0] == "crowdfund" and words[2] in PUBLICS:
        yield f"for {per_block(before.town, words[2])} VP at the end"
    elif words[0] == "take":
        yield f"pays {before.config.residents[words[1]].vp} VP if housed, −{HAND_PENALTY} if not"
    if (trees := me.trees - before.me.trees) > 0 and words[0] not in ("trees", "import"):
        yield f"+{counted(trees, 'tree')}"
    if len(after.mine.hand) < len(before.mine.hand):
        yield f"saves the {HAND_PENALTY} VP penalty"
    if after.table.extra_actions > before.table.extra_actions:
        yield "an extra action"
    income = ring.BANKER_INCOME if "banker" in act.income else 0
    shifted = ring.trip(after.table, me, coins + income, act.time)
    if before.table.stage == "action":
        yield f"{counted(steps + act.time, 'space')} on"
    if shifted.bill and before.table.sudden_death:
        yield "which ends your game"
    elif bill := arrival.bill + shifted.bill:
        lost = before.me.vp - arrival.vp + me.vp - shifted.vp
        yield f"past Start ({bill} coins{f', too few so −{lost} VP' if lost else ''})"


def _coins_after(before: View, after: View, words: Sequence[str], arrival: ring.Trip) -> int:
    """Purchases and sales are at today's prices, and new land may bring a fee that is not counted."""
    match words[0]:
        case "buy":
            return arrival.coins - resources.price_at(before, arrival, goods_in(words))
        case "sell":
            return arrival.coins + market.proceeds_of(before.config, before.table.market, goods_in(words))
        case "explore":
            return arrival.coins - land.LAND_PRICE
        case verb if verb in _PRICE_UNKNOWN and before.table.stage == "action":
            return arrival.coins
    return after.mine.coins


def _finishing_effect(view: View) -> str:
    sale = marker.final_sale(view.town, view.own_seat, view.mine)
    left = len(view.mine.hand) - 1 if sale else len(view.mine.hand)
    effects = [f"sells {sale.site} to {sale.card} for {sale.terms(view.own_seat)}"] if sale else []
    effects.append(f"costs {ring.lap_bill(view.me)} coins")
    if left:
        effects.append(f"−{left * HAND_PENALTY} VP for {counted(left, 'resident')} in hand")
    return capitalised(", ".join(effects))
