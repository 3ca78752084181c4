"""What counts towards a seat's final lead, between two of its turns. The weights are in `bot/weights.json`."""

from games.grinivil.bot.planning.position import RIVAL_PURSE, Position
from games.grinivil.bot.planning.prospects import Prospects, Task
from games.grinivil.rules import flow, land, money, planting, ring, scoring, works
from games.grinivil.rules.components import HOUSE, PUBLICS
from games.grinivil.rules.geography import PLOTS
from games.grinivil.rules.goods import NOTHING, covers, lacking, plus
from games.grinivil.rules.scoring import COINS_PER_VP, HAND_PENALTY
from games.grinivil.rules.state import LAP
from games.grinivil.rules.view import View

Features = dict[str, float]

_LONG_GAME = 14  # rounds; with more to come, it is no earlier
_PATIENCE = 0.7  # the share of a usual game before impatience sets in
_IMPATIENCE = 0.15  # points against each spare block, for each round after that
_FOR_GOING_ON = 4  # as many blocks as it counts for that sudden death has not begun
_TURNS_IN_LAST_LAP = 4
_SPACES_A_TURN = 5
_RESOURCE_PRICE = 4
_PLANTING_VP = [works.planting_reward(count)[1] for count in range(works.MOST_PLANTED + 1)]
_PLANTING_WORTH = [vp + coins / COINS_PER_VP for coins, vp in map(works.planting_reward, range(works.MOST_PLANTED + 1))]


def features_of(position: Position, prospects: Prospects, *, is_patient: bool) -> Features:
    view = position.view
    table, me, seat = view.table, view.me, position.seat
    if prospects.features is None:
        prospects.features = _of_town(view, prospects)
    town = prospects.features
    rivals = [other for other in range(len(table.players)) if other != seat]
    points = [
        player.vp + it.coins / COINS_PER_VP for player, it in zip(table.players, position.state.secrets, strict=True)
    ]
    lead = points[seat] - sum([points[other] for other in rivals]) / len(rivals) + town["public lead"]
    features = {
        "lead": lead + RIVAL_PURSE / COINS_PER_VP - HAND_PENALTY * len(view.mine.hand),
        "rivals' residents": sum([view.hand_sizes[other] for other in rivals]) / len(rivals),
    }
    if me.status != "playing" or table.sudden_death:
        _add_last_lap(features, position, prospects)
    else:
        early = min(position.rounds_left, _LONG_GAME) / _LONG_GAME
        _add_time(features, position, early)
        features["impatience"] = _impatience(position, is_patient=is_patient)
        _add_holdings(features, view, prospects, early)
        _add_residents(features, position, prospects, early)
        for name in _TOWN_FEATURES:
            features[name] = town[name]
        for name, early_name in _EARLY_TOWN_FEATURES:
            features[early_name] = town[name] * early
    if table.is_extra and table.stage == "action":
        features["extra action"] = 1
    return features


_TOWN_FEATURES = ("wishes for unfinished blocks", "nearly finished public", "spare houses", "spare half houses")
_EARLY_TOWN_FEATURES = [(name, f"{name}, early") for name in ("public blocks", "shops", "sites on own land")]


def _of_town(view: View, prospects: Prospects) -> Features:
    town, seat = view.town, view.own_seat
    found: Features = dict.fromkeys([*_TOWN_FEATURES, "public lead", "public blocks", "shops"], 0)
    homes = [project.house for project in prospects.projects]
    for site, built in view.table.buildings.items():
        own = built.floors.count(seat)
        if built.kind in PUBLICS and built.is_finished:
            others = len(built.floors) - built.floors.count(None) - own
            found["public lead"] += scoring.per_block(town, built.kind) * (own - others / (view.config.players - 1))
            found["public blocks"] += own
        elif own and built.kind in PUBLICS:
            found["wishes for unfinished blocks"] += own * town.wishes[built.kind] / built.height
            found["nearly finished public"] += len(built.floors) == built.height - 1
            found["public blocks"] += own / 2
        elif own and built.kind != HOUSE:
            found["shops"] += 1 if built.is_finished else 0.5
        elif own and not built.resident and site not in homes:
            found["spare houses" if built.is_finished else "spare half houses"] += 1
    owners = view.table.owners
    found["sites on own land"] = sum([owners.get(PLOTS[site].slot) == seat for site in town.open_sites])
    return found


def _impatience(position: Position, *, is_patient: bool) -> float:
    """It is never tuned. It keeps games from dragging on, as subsidies pay about as well as the last floors do."""
    latest = position.usual_length if is_patient else flow.LAST_ROUND
    overdue = max(0, min(position.round, latest) - _PATIENCE * position.usual_length)
    return -_IMPATIENCE * overdue * (position.view.me.blocks - flow.LOW_BLOCKS + _FOR_GOING_ON)


def _add_time(features: Features, position: Position, early: float) -> None:
    me, rounds = position.view.me, position.rounds_left
    spare = me.blocks - flow.LOW_BLOCKS
    features["before the last lap"] = 1
    features["rounds left"] = rounds
    features["early"] = early
    features["blocks there is time for"] = min(spare, rounds / 2 + 1)
    features["space"] = me.space / LAP
    features["lap bill"] = ring.lap_bill(me)
    features["no free worker"] = not me.free_workers
    features["fourth worker, early"] = (me.workers - 3) * early
    if me.sites:
        features["workers tied up, early"] = len(ring.unfinished(position.view.table, me.sites)) * (0.3 + early)
    for name, last in me.abilities.items():
        features[name] = (last - me.travelled) / LAP


def _add_holdings(features: Features, view: View, prospects: Prospects, early: float) -> None:
    me, coins, room = view.me, view.mine.coins, prospects.most_room
    concrete, wood, iron = me.goods
    spare = coins - ring.lap_bill(me) * me.space / LAP
    features["first 10 coins"] = min(spare, 10)
    features["first 25 coins"] = min(spare, 25)
    features["first 50 coins"] = min(spare, 50)
    features["first 50 coins, early"] = min(spare, 50) * early
    features["coins"] = min(spare, 120)
    features["concrete"] = min(concrete, 3)
    features["wood"] = min(wood, 3)
    features["iron"] = min(iron, 3)
    features["further resources"] = max(0, concrete - 3) + max(0, wood - 3) + max(0, iron - 3)
    features["resources, early"] = (concrete + wood + iron) * early
    features["warehouses, early"] = min(me.warehouses, 1) * early
    features["trees"] = min(me.trees, works.MOST_PLANTED)
    features["first 3 trees"] = min(me.trees, room, 3)
    features["planting in hand"] = _PLANTING_VP[min(me.trees, room)]


def _turns_for(task: Task, trees: int) -> float:
    floors = task.house_floors + task.shop_floors
    return 1.3 * (floors + task.roads) + (task.trees > 0) + (task.trees > trees) + 0.5


def _add_residents(features: Features, position: Position, prospects: Prospects, early: float) -> None:
    """Each counts by the chance that there is time for it, after those that are easier."""
    view = position.view
    me, held = view.me, len(view.mine.hand)
    if not held:
        return
    time, blocks, trees, cost = position.rounds_left + _TURNS_IN_LAST_LAP, me.blocks, me.trees, NOTHING
    likely = vp = coins = house_floors = shop_floors = roads = plantings = lacking_trees = lacking_goods = 0.0
    missing = ready = 0
    for task in prospects.tasks:
        turns = _turns_for(task, trees)
        time, blocks = time - turns, blocks - task.house_floors - task.shop_floors
        if blocks < 0:
            break
        chance = min(1, max(0, 0.5 + time / (2 + 1.2 * turns)))
        cost = plus(cost, task.cost)
        missing, missing_before = sum(lacking(me.goods, cost)), missing
        likely += chance
        vp += chance * task.vp
        coins += chance * (task.coins - task.fees - task.compensation)
        house_floors += chance * task.house_floors
        shop_floors += chance * task.shop_floors
        roads += chance * task.roads
        plantings += chance * (task.trees > 0)
        lacking_trees += chance * (task.trees > trees)
        lacking_goods += chance * (missing - missing_before)
        ready += not task.project.turns
        trees = max(0, trees - task.trees)
    features["residents"] = held
    features["residents without a plan, early"] = (held - likely) * early
    features["residents beyond the first"] = held - 1
    features["residents beyond the second"] = max(0, held - 2)
    features["likely residents"] = likely
    features["ready residents"] = ready
    features["likely VP"] = vp
    features["likely coins"] = coins
    features["house floors to build"] = house_floors
    features["shop floors to build"] = shop_floors
    features["roads to pave"] = roads
    features["plantings to make"] = plantings
    features["trees to buy"] = lacking_trees
    features["resources to buy"] = lacking_goods
    for task in prospects.tasks[:1]:
        missing = sum(lacking(me.goods, task.cost))
        outlay = task.fees + task.compensation + _RESOURCE_PRICE * missing
        features["shopping for the next resident"] = missing > 0
        features["coins lacking for the next resident"] = max(0, outlay - view.mine.coins)


def _add_last_lap(features: Features, position: Position, prospects: Prospects) -> None:
    """Only the tiles still ahead count."""
    view = position.view
    table, me, coins = view.table, view.me, view.mine.coins
    others = [it for seat, it in enumerate(table.players) if seat != position.seat and it.status == "playing"]
    rounds = max([ring.steps_to_start(it) for it in others], default=0) / _SPACES_A_TURN
    features["last lap: rivals' spaces"] = sum([ring.steps_to_start(it) for it in others]) / (len(table.players) - 1)
    features["last lap: rivals' residents"] = sum(
        [view.hand_sizes[seat] for seat in table.seats_from(0) if seat != position.seat]
    ) / (len(table.players) - 1)
    features["last lap: rounds to be skipped"] = max(0, rounds - position.rounds)
    if me.status != "playing":
        return
    ahead = {tile: place for place, tile in enumerate(table.ring[me.space :], 1)}
    builds = min(("build" in ahead) + ("build+" in ahead), me.blocks, me.free_workers + len(me.sites))
    last_build = max(ahead.get("build", 0), ahead.get("build+", 0))
    can_shop = min(ahead.get("market", LAP), ahead.get("discount", LAP)) < last_build - 1
    spare, room = coins - ring.lap_bill(me), prospects.most_room
    features["bill"] = -ring.lap_bill(me) / COINS_PER_VP
    features["last lap"] = 1
    features["last lap: spaces"] = len(ahead)
    features["last lap: coins lacking"] = max(0, -spare)
    features["last lap: coins to spend"] = min(max(0, spare), 40) * len(ahead) / LAP
    features["last lap: resources to build with"] = min(sum(me.goods), 4 * builds)
    features["last lap: builds to shop for"] = builds * can_shop
    if builds:
        features["last lap: best floor"] = _best_floor(view, prospects, can_shop=can_shop)
    if "sell" in ahead:
        features["last lap: resources to sell"] = sum(me.goods)
    if "convert" in ahead:
        features["last lap: conversion"] = min(money.MOST_CONVERTED, max(0, spare) / table.die) * (1 - table.die / 10)
    if "works" in ahead:
        features["last lap: land"] = bool(view.town.open_slots) and spare >= land.LAND_PRICE
    trees = me.trees
    if "plant" in ahead:
        features["last lap: planting"] = _PLANTING_WORTH[min(trees, room)]
        if ahead.get("trees", LAP) < ahead["plant"]:
            more = min(trees + planting.MOST_TREES_BOUGHT, room)
            features["last lap: planting after a purchase"] = _PLANTING_WORTH[more] - _PLANTING_WORTH[min(trees, room)]
            trees += planting.MOST_TREES_BOUGHT
    for name in me.abilities:
        features["last lap: abilities"] = (
            features.get("last lap: abilities", 0) + min(len(ahead), me.abilities[name] - me.travelled) / LAP
        )
    _add_last_sales(features, view, prospects, ahead, builds, trees, can_shop=can_shop)


def _best_floor(view: View, prospects: Prospects, *, can_shop: bool) -> float:
    """In points, of those that the seat has a worker and resources for."""
    town, me, best = view.town, view.me, 0.0
    for work in prospects.floors[:6]:
        if (me.free_workers or work.site in me.sites) and (can_shop or covers(me.goods, work.cost)):
            built = town.floors_at(work.site)
            points = view.config.floor(work.kind, len(built)).vp - work.fee / COINS_PER_VP
            points -= _RESOURCE_PRICE * sum(lacking(me.goods, work.cost)) / COINS_PER_VP
            if work.kind in PUBLICS and len(built) == 2:
                points += scoring.per_block(town, work.kind) * (1 + built.count(view.seat))
            best = max(best, points)
    return best


def _add_last_sales(
    features: Features,
    view: View,
    prospects: Prospects,
    ahead: dict[str, int],
    builds: int,
    trees: int,
    *,
    can_shop: bool,
) -> None:
    """The worth of the sales that could still be made, by how much work they need."""
    me, cost = view.me, NOTHING
    sales, can_pave, can_plant = 1 + ("sale" in ahead), "works" in ahead, "plant" in ahead
    for task in prospects.tasks:
        floors = task.house_floors + task.shop_floors
        needed = plus(cost, task.cost)
        missing = sum(lacking(me.goods, needed))
        outlay = task.fees + task.compensation + _RESOURCE_PRICE * missing + 25 * max(0, floors - builds)
        is_possible = (
            floors <= min(2 * builds, me.blocks)
            and task.roads <= can_pave + min(builds, floors)
            and task.trees <= trees * can_plant
            and (can_shop or not missing)
            and (sales or task.house_floors)
        )
        if not is_possible:
            continue
        steps = floors + task.roads + (task.trees > 0) + (missing > 0) + 2 * (outlay > view.mine.coins)
        name = _LAST_SALES[min(steps, len(_LAST_SALES) - 1)]
        worth = HAND_PENALTY + task.vp + (task.coins - outlay) / COINS_PER_VP
        features[name] = features.get(name, 0) + worth
        cost, builds, sales = needed, max(0, builds - floors), max(0, sales - (not task.house_floors))
        can_pave, can_plant = can_pave and not task.roads, can_plant and not task.trees


_LAST_SALES = [f"last lap: sales {how}" for how in ("ready", "a step away", "2 steps away", "3 steps away", "far away")]
