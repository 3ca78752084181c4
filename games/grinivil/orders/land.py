"""Exploring, paving and trees (GRI-41 to GRI-56, GRI-72 to GRI-75, GRI-101)."""

from collections.abc import Callable, Sequence

from games.grinivil import works
from games.grinivil.goods import counted, listed
from games.grinivil.marker import Route, begin
from games.grinivil.orders import common
from games.grinivil.orders.common import Verb, gate
from games.grinivil.orders.vocabulary import NUMBER, ROAD, SECTOR, SLOT, SUPPLY, TREE_MOVE
from games.grinivil.play import Play
from games.grinivil.view import View
from pbem.engine import Ask

LAND_PRICE = 10
LAND_VP = 3
MOST_TREES_BOUGHT = 6
MOST_REPLANTED = 3
REPLANT_VP = 1

TreeMove = tuple[str, str]


def ask_slot(view: View, ask: Ask) -> str:
    return ask.one(
        "Where does the new land go?",
        SLOT,
        candidates=lambda: view.town.open_slots,
        why_not=lambda slot: view.town.why_not_explore(slot),
    )


def _explore(play: Play, action: tuple[str, Route]) -> None:
    begin(play, "explore", action[1])
    play.pay(LAND_PRICE)
    works.place_land(play, action[0], is_owned=True, terms=f" for {LAND_PRICE} coins, gaining {LAND_VP} VP")
    play.score(LAND_VP)


EXPLORE = Verb(
    verb="explore",
    label="Explore land",
    usage="explore I3",
    summary=f"Pay {LAND_PRICE} coins to add a land tile. You gain {LAND_VP} VP, and others pay you to build there.",
    example="explore I3",
    dialogue=lambda view, ask: (ask_slot(view, ask), common.ask_route(view, ask, "explore", draws=True)),
    effect=_explore,
    why_not=gate("explore", lambda _, trip: common.why_not_afford(trip, LAND_PRICE, "Exploring costs", "GRI-42")),
)


def ask_road(view: View, ask: Ask, why_not: Callable[[str], str | None] = common.allowed) -> str:
    return ask.one(
        "Which road do you pave?",
        ROAD,
        candidates=lambda: view.town.unpaved_roads,
        why_not=lambda road: view.town.why_not_pave(road) or why_not(road),
    )


def pave(play: Play, action: tuple[str, Route]) -> None:
    begin(play, "road", action[1])
    works.pave_and_advance(play, action[0])


PAVE = Verb(
    verb="road",
    label="Pave a road",
    usage="road S2",
    summary="Spend 2 concrete to pave a road, and step along the road track.",
    example="road S2",
    dialogue=lambda view, ask: (ask_road(view, ask), common.ask_route(view, ask, "road")),
    effect=pave,
    why_not=gate("road", lambda view, _: common.why_not_hold(view, works.ROAD_COST, "GRI-51")),
)


def tree_price(count: int) -> int:
    """GRI-72."""
    return count * (1 if count <= 3 else 2)


def _ask_trees(view: View, ask: Ask) -> tuple[int, Route]:
    def why_not(count: int) -> str | None:
        if not 1 <= count <= MOST_TREES_BOUGHT:
            return f"You may buy 1 to {MOST_TREES_BOUGHT} trees (GRI-72)."
        return common.why_not_afford(view.trips("trees")[0], tree_price(count), "That costs", "GRI-72")

    count = ask.one(
        "How many trees do you buy?",
        NUMBER,
        candidates=lambda: range(1, MOST_TREES_BOUGHT + 1),
        why_not=why_not,
        label=lambda count: f"{count} for {counted(tree_price(count), 'coin')}",
    )
    return count, common.ask_route(view, ask, "trees", count)


def _buy_trees(play: Play, action: tuple[int, Route]) -> None:
    count, route = action
    begin(play, "trees", route, count)
    play.pay(tree_price(count))
    play.me.trees += count
    play.say(f"bought {counted(count, 'tree')} for {counted(tree_price(count), 'coin')}")


TREES = Verb(
    verb="trees",
    label="Buy trees",
    usage="trees 3",
    summary="Buy up to 3 trees at 1 coin each, or 4 to 6 at 2 coins each.",
    example="trees 3",
    dialogue=_ask_trees,
    effect=_buy_trees,
    why_not=gate("trees"),
)


def ask_planting(view: View, ask: Ask, most: Callable[[], int], rule: str) -> tuple[int, str]:
    def why_not_count(count: int) -> str | None:
        if not 1 <= count <= most():
            return f"You may plant 1 to {most()} trees ({rule})."
        return None if count <= view.me.trees else f"You have only {counted(view.me.trees, 'tree')} (GRI-73)."

    def why_not_sector(sector: str) -> str | None:
        room = view.town.room(sector)
        return None if count <= room else f"{sector} has room for {room}, and all must go in one sector (GRI-73)."

    count = ask.one(
        "How many trees do you plant?",
        NUMBER,
        candidates=lambda: range(1, min(most(), view.town.most_room) + 1),
        why_not=why_not_count,
        label=lambda count: f"{count}, earning {works.planting_words(count)}",
    )
    sector = ask.one(
        "In which sector?",
        SECTOR,
        candidates=lambda: view.town.spots,
        why_not=why_not_sector,
        label=lambda sector: f"{sector}, with {view.town.trees(sector)} of {view.town.spots[sector]} planted",
    )
    return count, sector


def _ask_plant(view: View, ask: Ask) -> tuple[int, str, Route]:
    count, sector = ask_planting(view, ask, lambda: works.MOST_PLANTED, "GRI-73")
    return count, sector, common.ask_route(view, ask, "plant", count)


def _plant(play: Play, action: tuple[int, str, Route]) -> None:
    count, sector, route = action
    begin(play, "plant", route, count)
    works.plant(play, count, sector)


PLANT = Verb(
    verb="plant",
    label="Plant trees",
    usage="plant 5 P2",
    summary="Plant your trees in one sector: 5 coins each for the first three, then 2 VP each, and 3 from the eighth.",
    example="plant 5 P2",
    dialogue=_ask_plant,
    effect=_plant,
    why_not=gate("plant"),
)


def _why_not_replant(view: View, move: TreeMove, earlier: Sequence[TreeMove]) -> str | None:
    source, target = move
    sources, targets = [it[0] for it in earlier], [it[1] for it in earlier]
    if len(earlier) == MOST_REPLANTED:
        return f"You may move up to {MOST_REPLANTED} trees (GRI-101)."
    if source == target:
        return "A tree must move to another sector (GRI-102)."
    if source != SUPPLY and view.town.trees(source) <= sources.count(source):
        return f"{source} has no {'other ' * (source in sources)}tree to move (GRI-101)."
    if view.town.room(target) + sources.count(target) <= targets.count(target):
        return f"{target} has no free spot (GRI-101)."
    return None


def _ask_replant(view: View, ask: Ask) -> tuple[list[TreeMove], Route]:
    moves = ask.some(
        "Which tree goes where?",
        TREE_MOVE,
        candidates=lambda: [(source, target) for source in (SUPPLY, *view.table.trees) for target in view.town.spots],
        why_not=lambda move, earlier: _why_not_replant(view, move, earlier),
        label=lambda move: f"From {move[0]} to {move[1]}",
    )
    return moves, common.ask_route(view, ask, "replant", len(moves))


def _replant(play: Play, action: tuple[list[TreeMove], Route]) -> None:
    moves, route = action
    begin(play, "replant", route, len(moves))
    for source, target in moves:
        if source != SUPPLY:
            play.table.trees[source] -= 1
        play.table.trees[target] = play.town.trees(target) + 1
    play.say(f"replanted {listed(f'{source} to {target}' for source, target in moves)}, gaining {REPLANT_VP} VP")
    play.score(REPLANT_VP)


REPLANT = Verb(
    verb="replant",
    label="Replant trees",
    usage="replant P1>P2 supply>P2",
    summary=f"Move up to {MOST_REPLANTED} trees from sectors or the general supply, and gain {REPLANT_VP} VP.",
    example="replant P1>P2 supply>P2",
    dialogue=_ask_replant,
    effect=_replant,
    why_not=gate("replant"),
)
