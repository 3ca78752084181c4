"""What only the reader sees: their holdings, what is open to them, and their standing orders."""

from collections.abc import Iterator

from games.grinivil.display.badges import Badge
from games.grinivil.display.resident_panels import hand_panel
from games.grinivil.display.wording import TIE, crowdfunding_facts, lot_facts, tokens_words
from games.grinivil.rules import market, ring
from games.grinivil.rules.building import next_cost, payments
from games.grinivil.rules.flow import LOW_BLOCKS
from games.grinivil.rules.goods import spelled
from games.grinivil.rules.log_words import standing_orders_words
from games.grinivil.rules.view import View
from pbem.engine import Block, Item, Items, Note, Panel, Stressed, counted, listed

_WARN_AT_BLOCKS = 4


def holdings_panels(view: View, badge: Badge) -> Iterator[Panel]:
    is_playing = view.me.status == "playing"
    if is_playing and (warning := _sudden_death_warning(view)):
        yield Panel("", [Note(warning, "warning")], "holdings")
    if view.table.stage == "auction":
        lot = [Note(f"{spelled(view.table.lot)}."), *map(Note, lot_facts(view))]
        yield Panel("Up for auction", lot, "holdings", describes_picture=True)
    elif view.table.stage == "crowdfund":
        yield Panel("The crowdfunding", [*map(Note, crowdfunding_facts(view))], "holdings", describes_picture=True)
    elif view.table.stage == "town":
        yield Panel("Buildings left", [Note(f"{tokens_words(view)}.")], "holdings", describes_picture=True)
    yield _purse_panel(view, badge)
    yield hand_panel(view)


def _purse_panel(view: View, badge: Badge) -> Panel:
    me, config = view.me, view.config
    figures = [counted(view.mine.coins, "coin"), f"{me.vp} VP", counted(me.trees, "tree"), counted(me.blocks, "block")]
    places = [*me.sites, *(name.title() for name in me.abilities)]
    workers = f"{me.free_workers} of {me.workers} free" + (f" (at {listed(places)})" if places else "")
    storage = f"{market.bays(config, me)} bays, each for {config.components.bay_size} of one kind"
    facts = [
        Item("Resources", spelled(me.goods) if any(me.goods) else "none", [f"You have {storage}."]),
        Item("Workers", workers),
        Item("Your mark", badge.chip),
    ]
    blocks: list[Block] = [Note(Stressed(", ".join(figures))), Items(facts)]
    if me.status == "playing":
        blocks.append(Note(_next_lap(view), "aside"))
    return Panel("What you have", blocks, "holdings", view.seat, describes_picture=True)


def _next_lap(view: View) -> str:
    me = view.me
    bill, steps = ring.lap_bill(me), ring.steps_to_start(me)
    returning = len(me.sites) - len(ring.unfinished(view.table, me.sites))
    wages = f" ({ring.TAX} tax, {bill - ring.TAX} wages)" if bill > ring.TAX else " in tax"
    back = f", and you get {counted(returning, 'worker')} back" if returning else ""
    lost_vp = me.vp - ring.trip(view.table, me, view.mine.coins, steps).vp
    penalty = f" You cannot pay it all, which would cost {lost_vp} VP." if lost_vp else ""
    return f"Start is {steps} ahead. Reaching it costs {bill} coins{wages}{back}.{penalty}"


def _sudden_death_warning(view: View) -> str | None:
    table = view.table
    if table.stage == "endgame":
        return None
    if table.sudden_death:
        return "Last lap: reaching Start ends your game, with one final house sale if you can make one."
    if table.fewest_blocks > _WARN_AT_BLOCKS:
        return None
    return (
        f"Someone is down to {table.fewest_blocks} blocks, and at {LOW_BLOCKS} sudden death begins. "
        f"Then {standing_orders_words(view.config, view.mine)['Sudden death']}. "
        "Change that with “endgame jump”, “endgame stay” or “endgame ask” in any mail."
    )


def openings_panel(view: View) -> Panel:
    town = view.town
    room = [f"{town.room(sector)}{TIE}in{TIE}{sector}" for sector in town.spots if town.room(sector)]
    sites = [site for site in town.open_sites if view.me.blocks and _has_resources_for(view, site)]
    with_fee = [site for site in sites if town.fee_due(view.own_seat, site)]
    groups = [", ".join(site for site in sites if site not in with_fee)]
    if with_fee:
        groups.append(f"for a land fee of {town.fee}: {', '.join(with_fee)}")
    openings = {
        "build": Item("Sites you have the resources for", "; ".join(filter(None, groups)) or "no site"),
        "road": Item("Roads to pave", ", ".join(town.unpaved_roads) or "none"),
        "explore": Item("Land to explore", ", ".join(town.open_slots) or "none"),
        "plant": Item("Room for trees", ", ".join(room) or "none"),
    }
    for action, item in openings.items():
        if _is_left_behind(view, action):
            openings[action] = Item(item.label, item.words, ["Its tile is out of reach on this last lap."])
    return Panel("Open now", [Items(list(openings.values()))], "holdings")


def _is_left_behind(view: View, action: str) -> bool:
    """GRI-133. A bonus or an associated action may still allow it, so what is open stays listed."""
    table = view.table
    spaces = [table.space_of(tile) for tile in ring.tiles_for(action) if tile in table.ring]
    return bool(table.sudden_death) and not table.has_moved and all(space <= view.me.space for space in spaces)


def _has_resources_for(view: View, site: str) -> bool:
    costs = (next_cost(view.town, site, kind) for kind in view.town.kinds_for(site))
    return any(payments(view.me.goods, cost, view.me.abilities) for cost in costs)


def standing_orders_panel(view: View) -> Panel:
    orders = standing_orders_words(view.config, view.mine)
    if "crowdfund" not in view.table.ring:
        del orders["Crowdfunding"]
    if not view.config.has_municipality:
        del orders["The town builds on your land"]
    items = Items([Item(subject, answer) for subject, answer in orders.items()])
    small_print = "Only you see these. Change them with “auto”, “prefer”, “keep”, “endgame” and “final”."
    return Panel("Your standing orders", [items, Note(small_print, "aside")])
