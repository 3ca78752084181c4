"""Why the computer player suggests a turn: what it is for, and what it brings in numbers."""

from collections.abc import Sequence
from itertools import takewhile

from games.grinivil.bot import player
from games.grinivil.bot.judgement import Judge
from games.grinivil.bot.move_words import described, goods_in
from games.grinivil.rules import housing, log_words, market, ring, works
from games.grinivil.rules.components import ABILITIES, PUBLICS, building_name
from games.grinivil.rules.geography import PLOTS
from games.grinivil.rules.goods import Goods, covers, plus
from games.grinivil.rules.projects import Project
from games.grinivil.rules.scoring import COINS_PER_VP, HAND_PENALTY, per_block
from games.grinivil.rules.sealed_bids import AUCTION_VP, LEAST_BID
from games.grinivil.rules.state import LAP, SEALED_STAGES
from games.grinivil.rules.view import View
from pbem.engine import LookAhead, counted, listed


def why_suggested(position: LookAhead[View], orders: Sequence[str]) -> str:
    """Where there is an extra action, only the first of the two is explained."""
    view = position.view
    if view.table.stage in SEALED_STAGES:
        return _why_answer(view, orders[0].split())
    if orders[0] == "again":
        has_action = len(orders) > 1
        return (
            why_suggested(position.after("again"), orders[1:]) if has_action else "You have 1 extra action, for free."
        )
    if orders[0] == "done" or orders[0].endswith(" none"):
        return f"Nothing more is worth its price, so you keep your {counted(view.mine.coins, 'coin')}."
    action = list(takewhile(lambda order: order != "again" and not order.endswith(" none"), orders))
    figures = described(position, action).effect
    is_sale = any("sale" in order.split() for order in action)
    purpose = "A resident moves in" if is_sale else _purpose(view, action[0].removeprefix("mimic ").split())
    return f"{purpose}. This turn: {figures[0].lower()}{figures[1:]}." if figures else f"{purpose}."


def _purpose(view: View, words: Sequence[str]) -> str:
    judge = Judge(view)
    if project := next((it for it in judge.projects.values() if _is_step_of(it, words)), None):
        return f"It is a step towards {_sale_words(view, project)}"
    match words:
        case ["buy", *rest]:
            return _why_buy(judge, plus(view.me.goods, goods_in(rest)))
        case ["trees", count]:
            most = min(view.me.trees + int(count), view.town.most_room, works.MOST_PLANTED)
            return f"You could then plant {counted(most, 'tree')} at once, for {works.planting_words(most)}"
        case ["explore", _] | ["bonus", "land", _]:
            is_owned = words[0] == "explore" and view.me.ownership_tokens
            return "It opens 4 sites" + (f", where others pay you {view.town.fee} coins to build" if is_owned else "")
        case ["take", card] | ["swap", _, "for", card] if project := judge.planner.best(card):
            works_left = len(project.floors) + len(project.roads) + (project.trees > 0)
            return f"You would be {counted(works_left, 'step')} from {_sale_words(view, project)}"
        case ["build" | "crowdfund", _, kind, *_] if kind in PUBLICS:
            return f"Once finished, the {building_name(kind)} pays {per_block(view.town, kind)} VP a block, or more"
        case ["road", _] | ["and", "road", _]:
            track = view.config.components.road_track[view.me.road_steps :]
            return f"The road track's next step gives {track[0]}" if track and track[0] else "It links more of the town"
        case ["convert", "to", *_]:
            return f"A VP costs {view.table.die} coins here, and {COINS_PER_VP} at the end"
        case ["convert" | "sell" | "subsidy", *_]:
            return f"You have {counted(view.mine.coins, 'coin')}, and the lap end will take {ring.lap_bill(view.me)}"
        case [ability] if ability in ABILITIES:
            return f"For a lap, {log_words.POWERS[ability]}"
    return _PLAIN_PURPOSES.get(words[0], "It gains most for the spaces that it uses")


_PLAIN_PURPOSES = {
    "plant": "Planting pays at once",
    "build": "It turns a block into points",
    "warehouse": "Another bay makes room for what your next floor needs",
    "replant": "The trees are free, and raise the price of houses there",
    "finish": "Nothing ahead is worth another turn",
    "pass": "No action in reach is worth its price",
    **dict.fromkeys(("auction", "import", "optimize", "trade"), "It gets you resources to build with"),
}


def _is_step_of(project: Project, words: Sequence[str]) -> bool:
    match words:
        case ["build" | "crowdfund", site, kind, *_]:
            return (site, kind) in project.floors
        case [*_, "road", road]:
            return road in project.roads
        case [*_, "plant", _, sector]:
            return project.trees > 0 and sector == PLOTS[project.house].sector
    return False


def _sale_words(view: View, project: Project) -> str:
    vp, _ = housing.price(project.card, view.town.trees(PLOTS[project.house].sector) + project.trees)
    return f"housing {project.card} at {project.house}, which pays {vp} VP and saves a penalty of {HAND_PENALTY}"


def _why_buy(judge: Judge, stock: Goods) -> str:
    for work in judge.works:
        if covers(stock, work.cost) and not covers(judge.me.goods, work.cost):
            deed = f"build on the {building_name(work.kind)} at" if work.kind else "pave"
            if work.kind and not judge.town.floors_at(work.place):
                deed = f"begin a {building_name(work.kind)} at"
            return f"You could then {deed} {work.place}"
    return f"You would hold {counted(sum(stock), 'resource')} for your next floors"


def _why_answer(view: View, words: Sequence[str]) -> str:
    table, coins = view.table, counted(view.mine.coins, "coin")
    if table.stage == "endgame":
        return f"Jumping is free, and puts all {LAP - 1} tiles ahead of you."
    if table.stage == "town":
        if needing := player.residents_needing(view, words[1]):
            return f"Your {listed(needing)} cannot move in without one, and would cost {HAND_PENALTY} VP in hand."
        return f"The town's residents wish for it with {view.town.wishes.get(words[1], 0)} points, and for none more."
    if table.project is None:
        gain = counted(market.net_gain(view.config, view.me, table.lot), "resource")
        if words[1] == "0":
            return f"{gain} and {AUCTION_VP} VP are not worth {LEAST_BID} or more of your {coins}."
        price = market.value_of(view.config, table.market, table.lot)
        return f"Winning brings {gain} and {AUCTION_VP} VP, and the lot would cost {price} coins at the market."
    site, kind = table.project
    worth = f"{per_block(view.town, kind)} VP so far" if kind in PUBLICS else "only what residents pay its builders"
    fee = view.town.fee_due(view.own_seat, site)
    if words[1] == "0":
        return f"A block there earns {worth}, so you keep your {coins} and your {counted(view.me.blocks, 'block')}."
    and_fee = f" and a fee of {fee}" if fee else ""
    return f"A block there earns {worth}, for no resources: it costs {words[1]} of your {coins}{and_fee}."
