"""Choosing a turn: the best action for the ring space that it uses up, then whatever that leaves open."""

from collections.abc import Iterator
from dataclasses import replace

from games.grinivil import foresight, market, ring, works
from games.grinivil.advice import default_order
from games.grinivil.bot.actions import WEIGHERS, Choice, plantings
from games.grinivil.bot.judgement import Judge
from games.grinivil.components import TYPE_OF, Bonus
from games.grinivil.orders import building, moving
from games.grinivil.sealed import LEAST_BID, LEAST_OFFER
from games.grinivil.view import View

_SPACE = 0.11
_SPACE_IN_LAST_LAP = 0.3
_WORTH_OF_FINISHING = 0.5
_COINS_KEPT = 8


def suggest(view: View) -> str:
    match view.table.stage:
        case "auction":
            return f"bid {_bid(view)}"
        case "crowdfund":
            return f"offer {_offer(view)}"
        case "endgame":
            return "jump"
    return "\n".join(_orders(view)) or "done"


def _bid(view: View) -> int:
    goods = view.me.goods
    gained = market.net_gain(view.kit, view.me, view.table.lot)
    has_use = view.me.blocks and not view.table.sudden_death
    bid = min(6 + (3 if has_use else 1) * gained - sum(goods), view.mine.coins - _COINS_KEPT)
    return bid if bid >= LEAST_BID else LEAST_BID * (view.seat == view.table.active)


def _offer(view: View) -> int:
    assert view.table.project is not None
    site, kind = view.table.project
    fee, judge = view.town.fee_due(view.own_seat, site), Judge(view)
    worth = view.town.wishes[kind] / 3 + 1 if TYPE_OF[kind] == "public" else 1.5
    is_spare = view.me.blocks > sum(len(project.floors) for project in judge.projects.values())
    offer = min(round(6 * worth) - fee, view.mine.coins - fee - _COINS_KEPT) * is_spare
    return max(offer, LEAST_OFFER * (view.seat == view.table.active))


def _orders(seen: View) -> Iterator[str]:
    """Up to the first draw. If that leaves a choice, the turn stays open and this is asked again."""
    view: View | None = seen
    while view is not None:
        choice = _action(view) if view.table.stage == "action" else _follow_up(view)
        if choice is None:
            return
        yield choice.order
        view = choice.outcome() if choice.outcome else None


def _weighed(judge: Judge, view: View) -> Iterator[Choice]:
    per_space = _SPACE_IN_LAST_LAP if judge.is_last_lap else _SPACE
    for action, weigh in WEIGHERS.items():
        for trip in view.trips(action):
            way = per_space * trip.steps + (view.me.vp - trip.vp) / 2
            if best := max(weigh(judge, view, trip), key=lambda choice: choice.worth, default=None):
                yield replace(best, worth=best.worth - way)


def _action(view: View) -> Choice:
    judge = Judge(view)
    choices = list(_weighed(judge, view))
    if moving.why_no_mimic(view) is None:
        choices += [replace(it, order=f"mimic {it.order}") for it in _weighed(judge, moving.as_follower(view))]
    floor = 0 if view.table.is_extra else _WORTH_OF_FINISHING if judge.is_last_lap else -ring.PASS_PENALTY - 1
    return max([*choices, Choice(floor, default_order(view) or "done")], key=lambda choice: choice.worth)


def _follow_up(view: View) -> Choice | None:
    act = view.table.act
    assert act is not None
    if act.rolled_for:
        return Choice(0, f"{act.rolled_for} none", lambda: None)
    if act.bonus:
        use = _bonus_use(Judge(view), act.bonus)
        words = " ".join(str(word) for word in ("bonus", use.what, use.trees, use.place) if word)
        return Choice(0, words, lambda: foresight.after(view, building.use_bonus, use))
    if possible := building.open_associated(view):
        judge = Judge(view)
        order = max([building.Associated("none"), *possible], key=lambda order: _associated_worth(judge, order))
        if order.what != "none" or act.drew:
            text = f"and {order.what} {order.target}".strip()
            return Choice(0, text, lambda: foresight.after(view, building.add_associated, order))
    if moving.why_no_extra(view) is None:
        return Choice(0, "again", lambda: foresight.after(view, moving.begin_extra, True))
    return None


def _bonus_use(judge: Judge, bonus: Bonus) -> building.BonusUse:
    town = judge.town
    if bonus.kind == "road":
        return building.BonusUse("road", max(town.unpaved_roads, key=lambda road: judge.road(road, steps_track=False)))
    if bonus.kind == "plant":
        most = min(bonus.amount, judge.me.trees, works.MOST_PLANTED)
        _, count, sector = max(plantings(judge, most, judge.view.mine.coins))
        return building.BonusUse("plant", sector, count)
    return building.BonusUse("land", town.open_slots[0])


def _associated_worth(judge: Judge, order: building.Associated) -> float:
    view, coins = judge.view, judge.view.mine.coins
    if order.what == "sale":
        return 10 + view.kit.residents[order.target].vp
    if order.what == "road":
        return judge.road(order.target) + judge.coins(coins, -building.ROAD_PRICE) - 1
    if order.what == "floor":
        assert view.table.act is not None
        site = view.table.act.site or ""
        return judge.floor(site, view.table.buildings[site].kind) + judge.coins(coins, -building.FLOOR_PRICE) - 2
    return 0
