"""What a seat is told in words: what is wanted now, and each rule at the time that it begins to matter."""

from collections.abc import Iterator

from games.granada.display.wording import PAYOUTS
from games.granada.rules.buying import affordable, can_pay_exactly
from games.granada.rules.city import cell_name
from games.granada.rules.money import CURRENCIES, FLIP_FEE, SMALL_CHANGE, small_change
from games.granada.rules.saving import why_not_save
from games.granada.rules.scoring import rankings
from games.granada.rules.state import FINAL_SCORING
from games.granada.rules.view import View
from pbem.engine import Lesson, listed

PRIMER = (
    "Build the city that scores most in three scorings, before the bag of tiles runs out.",
    "Each pays those with the most buildings of each type, and 1 for each outer moat.",
    "On your turn, take money or buy a tile and build it.",
    "A tile is sold for one colour of money, with no change.",
    "Pay the exact price and you go again.",
)

_WARNING_ROUNDS = 2
_END_IN_SIGHT = 2 * len(CURRENCIES)  # tiles in the bag


def wanted(view: View) -> str:
    tiles = listed(f"the {tile.face}" for tile in view.me.unplaced)
    if view.phase == "hand-out":
        return (
            f"Build or reserve {tiles} before the last scoring." if view.me.unplaced else "Your last tiles are placed."
        )
    if not view.has_action:
        return f"Build or reserve {tiles}." if view.me.unplaced else "Your turn is complete: send “done”."
    if view.action == "first":
        return "Take money, buy a tile or rebuild your city."
    extra = "You paid exactly, so take another action"
    return f"{extra}, and build or reserve {tiles}." if view.me.unplaced else f"{extra}, or pass."


def reply_example(view: View) -> str | None:
    """By a fixed rule, since tables without hints show it too."""
    if view.me.unplaced:
        tile = view.me.unplaced[0]
        cells = view.sites_for(tile)
        return f"build the {tile.face} at {cell_name(cells[0])}" if cells else f"reserve the {tile.face}"
    if view.has_action and view.display:
        return f"take the {view.display[-1].currency} {view.display[-1].value}"
    return "pass" if view.has_action else "done"


def coming_scoring(view: View) -> str:
    number = view.next_scoring
    when = "comes when its card turns up in the money deck"
    if number == FINAL_SCORING:
        when = "closes the game when the bag of tiles runs out"
    return (
        f"Scoring {number} {when}, and pays {PAYOUTS[number]} in each type, where N is the number of such buildings "
        f"in all cities{' and with Dirk' if view.config.has_dirk else ''}."
    )


def stall_warning(view: View) -> str | None:
    left = view.idle_turns_left
    if view.phase != "turns" or left > _WARNING_ROUNDS * len(view.players):
        return None
    turns = "this turn" if left == 1 else f"within {left} turns"
    return f"The game ends unless somebody buys a tile {turns} (GRA-49)."


def lessons(view: View) -> list[Lesson]:
    if not view.is_playing:
        return []
    return [*_on_the_end(view), *_on_buying(view), *_on_building(view), *_on_scoring(view)]


def _on_the_end(view: View) -> Iterator[Lesson]:
    if view.phase == "hand-out":
        yield Lesson("last-tiles", "These tiles are free, and any that you leave out is placed for you.")
    elif view.bag_size <= _END_IN_SIGHT:
        yield Lesson(
            "end",
            "The game ends when the bag cannot refill the market, and each tile left goes free to whoever holds the "
            "most money of its colour.",
        )
        if view.final == "auto":
            yield Lesson("final", "Unless you send “final ask”, tiles that you get at the end are placed for you.")


def _on_buying(view: View) -> Iterator[Lesson]:
    if not view.has_action:
        return
    offers = affordable(view)
    if exact := [offer.tile.face for offer in offers if can_pay_exactly(view, offer)]:
        yield Lesson("exact", f"You can pay exactly for the {exact[0]}, which earns you another action at once.")
    if not all(can_pay_exactly(view, offer) for offer in offers):
        yield Lesson("no-change", "If you pay more than the price, you get no change and no extra action.")
    if small_change(view.display):
        yield Lesson("small-change", f"You may take several cards at once if they total {SMALL_CHANGE} or less.")
    out_of_reach = [offer.tile.id for offer in view.market if offer not in offers]
    if view.round > 2 and out_of_reach and not exact and why_not_save(view) is None:
        yield Lesson(
            "save",
            f"Reply “save for {out_of_reach[0]} exactly”, and we take money for you each turn until you can buy it.",
        )


def _on_building(view: View) -> Iterator[Lesson]:
    tiles = list(view.me.unplaced)
    if view.has_action:
        tiles += [offer.tile for offer in affordable(view)]
    if any(tile.moats for tile in tiles):
        yield Lesson(
            "fitting",
            "Tiles never turn: moat (a blue edge) must meet moat, open edge must meet open edge, and no moat may cut "
            "a tile off from the start.",
        )
    if tiles:
        yield Lesson(
            "flip",
            f"As you place a new tile you may flip it, making the {tiles[0].face} the {tiles[0].back}: that costs "
            f"{FLIP_FEE} in any colours, or nothing if it goes to your reserve.",
        )
    if view.me.reserve or not all(view.sites_for(tile) for tile in tiles):
        yield Lesson("reserve", "A tile may wait in reserve, scoring nothing; building it later takes an action.")
    if view.me.reserve and view.me.city:
        yield Lesson("rebuild", "As your action you may swap a reserve tile with one in your city, or remove one.")
    if tiles and view.config.has_dirk and view.phase == "turns":
        yield Lesson("dirk", "Dirk takes places but scores nothing, and you may give him a tile that you just bought.")


def _on_scoring(view: View) -> Iterator[Lesson]:
    if view.me.city:
        yield Lesson(f"scoring-{view.next_scoring}", coming_scoring(view))
    for ranking in rankings(view).values():
        counts = {holding.seat: holding.buildings for holding in ranking}
        if list(counts.values()).count(counts.get(view.seat, 0)) > 1:
            yield Lesson("tie", "Between players with equally many of a type, the dearest such building wins.")
            break
    if any(building.tile.moats for building in view.me.city):
        counting = "in the longest unbroken run" if view.config.moat_rule == "longest" else "anywhere"
        yield Lesson(
            f"moats-{view.config.moat_rule}", f"At every scoring, each moat {counting} on your city’s outline earns 1."
        )
