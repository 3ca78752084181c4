"""What a turn still wants, and what happens if its player says no more.

No sentence here ends with an order, which could be wrapped onto a line of its own and quoted back.
"""

from games.grinivil import market, ring
from games.grinivil.components import building_name
from games.grinivil.goods import listed, spelled
from games.grinivil.orders import building, moving
from games.grinivil.sealed import AUCTION_VP, LEAST_BID, LEAST_OFFER
from games.grinivil.view import View
from pbem.engine import who

_ALWAYS_RECALLED = ("buy", "build", "sale", "explore", "road", "trees", "plant", "hurry")
_SEALED_RECALLED = {"auction": ("bid", "auto"), "crowdfund": ("offer", "auto"), "endgame": ("jump", "stay")}


def open_choice(view: View) -> str | None:
    """The verb of a choice that keeps the turn open after its action. A hurry, floor or road alone never does."""
    act = view.table.act
    if act is None:
        return None
    if act.rolled_for or act.bonus:
        return act.rolled_for or "bonus"
    if any(act.drew or order.what == "sale" for order in building.open_associated(view)):
        return "and"
    return "again" if moving.why_no_extra(view) is None else None


def is_complete(view: View) -> bool:
    return view.table.stage == "follow-up" and open_choice(view) is None


def default_order(view: View) -> str | None:
    table = view.table
    if table.stage != "action" or (table.is_extra and not table.has_moved):
        return None
    return "finish" if table.sudden_death else f"pass {table.space_of(ring.tiles_ahead(table)[0])}"


def worth_recalling(view: View) -> tuple[str, ...]:
    table = view.table
    if table.stage != "action":
        return _SEALED_RECALLED.get(table.stage) or (open_choice(view) or "hurry",)
    return (*_ALWAYS_RECALLED, *["mimic"] * (moving.why_no_mimic(view) is None), *["finish"] * bool(table.sudden_death))


def wanted(view: View) -> str:
    table = view.table
    starter = "You" if view.seat == table.active else who(table.active)
    if table.stage == "auction":
        may_pass = "" if view.seat == table.active else ", or “bid 0” to pass"
        room = market.net_gain(view.kit, view.me, table.lot)
        cramped = f"You have room for {f'only {room}' if room else 'no'} more. " if room < sum(table.lot) else ""
        return (
            f"{starter} put {spelled(table.lot)} up for auction, with {AUCTION_VP} VP for the winner. {cramped}"
            f"Send a secret bid of {LEAST_BID} coins or more{may_pass}."
        )
    if table.project:
        site, kind = table.project
        fee = view.town.fee_due(view.own_seat, site)
        least = f"at least {LEAST_OFFER} coins" if view.seat == table.active else "any sum, or “offer 0”"
        return (
            f"{starter} called for offers for a {building_name(kind)} at {site}. Send a secret offer of {least}. "
            f"The highest places the first block, and pays the offer{f' and a fee of {fee}' * bool(fee)}."
        )
    if table.stage == "endgame":
        return "Sudden death has begun. Send “jump” to go to Start for a whole last lap, or “stay” to finish this one."
    return _wanted_action(view) if table.stage == "action" else _wanted_after_action(view)


def _wanted_action(view: View) -> str:
    table, space = view.table, view.me.space
    if table.has_moved:
        return f"You are on the {table.ring[space - 1]} tile and the market is refilled. Take its action, or pass."
    where = f"Your marker is on {f'space {space}' if space else 'Start'}"
    if table.is_extra:
        return f"{where}. Take your extra action, or send “done” to let it go."
    if table.sudden_death:
        return f"This is your last lap. {where}. Take one action on a tile ahead, or send “finish” to go to Start."
    return f"Take one action. {where}, and goes forward to that action's tile by itself."


def _wanted_after_action(view: View) -> str:
    act, choice = view.table.act, open_choice(view)
    if act is None or choice is None:
        return "Your action is made. Send “done” to end your turn."
    if act.bonus:
        example = {"road": "bonus road ROAD", "land": "bonus land SLOT", "plant": "bonus plant COUNT SECTOR"}
        order = example[building.bonus_word(act.bonus)]
        return f"You have earned {act.bonus}. Send “{order}”, or “bonus none” to decline."
    if choice == "import":
        return (
            f"Each item costs {act.price}. Name up to three, as in “import c w tree”, or send “import none” to decline."
        )
    if choice == "convert":
        return f"You rolled {view.table.die}. Send “convert 2 vp” to sell, “convert to 2 vp” to buy, or “done” to stop."
    if choice == "and":
        orders = (f"“{f'and {it.what} {it.target}'.strip()}”" for it in building.open_associated(view))
        return f"You may add to your Build with {listed(orders, 'or')}. Send “and none” to decline."
    return "You have an extra action. Put “again” before it, as in “again trees 3”, or send “again none” to decline."
