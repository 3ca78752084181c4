"""The steps worth trying in the build and action phases. Each function gives the ways to take one kind of step."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from games.gilded_realms.bot.strong.draft import Draft
from games.gilded_realms.bot.strong.judge import Judge
from games.gilded_realms.bot.strong.prospects import own_converter_tiles
from games.gilded_realms.rules import actions, building, caravans, powers, upgrades
from games.gilded_realms.rules.caravans import FULL_LOAD
from games.gilded_realms.rules.components import PROVINCES, Province
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.state import Lot, Piece, Realm
from games.gilded_realms.rules.upgrades import Converter, Payment

_MOST_CONVERTERS = 3
_NOT_WORTH_LEARNING = {"hinterland", "buildsteps", "unitsteps"}


def free_builds(judge: Judge, draft: Draft) -> Iterator[Draft]:
    if draft.me.held and not building.build_price(judge.config, draft.me):
        yield from builds(judge, draft)


def builds(judge: Judge, draft: Draft) -> Iterator[Draft]:
    config, me = judge.config, draft.me
    paid = draft.copy()
    if me.plan.has_progressed or not paid.stock_up(config, building.build_price(config, me)):
        return
    for side, card in _card_for_each_side(judge, draft).items():
        step = _built(config, paid, card, side)
        if given := draft.traded_for.get(card):  # the trade may yet fall through
            step.orders[-1] += f" else build {given} {judge.best_side(me.realm, given)}"
        yield step
    if building.WILD not in me.plan.used and me.realm.treasury["gem"]:
        building.take_wild(paid.me)
        paid.orders.append("wild")
        yield _built(config, paid, paid.me.hand[-1], config.components.wild[0])


def _card_for_each_side(judge: Judge, draft: Draft) -> dict[str, str]:
    """Of the cards that have a side, the one whose other side would be missed least."""
    config = judge.config
    cards = sorted(draft.me.held, key=lambda card: -sum(side.icons for side in config.sides_of(card)))
    return {side: card for card in cards for side in config.faces(card)}


def _built(config: RealmsConfig, paid: Draft, card: str, side: str) -> Draft:
    step = paid.copy()
    building.build(config, step.me, card, side)
    step.orders = [*paid.orders, f"build {card} {side}"]
    return step


def progress(judge: Judge, draft: Draft) -> Iterator[Draft]:
    """A script need not say it."""
    if not draft.me.plan.has_progressed:
        step = draft.copy()
        building.progress(judge.config, step.me)
        yield step


def plain_upgrades(judge: Judge, draft: Draft) -> Iterator[Draft]:
    """With cards alone."""
    for province in PROVINCES:
        for paid in upgrades.ways_to_pay(judge.config, draft.realm, province, judge.view.round):
            if not paid.price:
                yield _upgraded(judge.config, draft.copy(), province, paid)


def upgrades_by_any_means(judge: Judge, draft: Draft) -> Iterator[Draft]:
    """With the rush, the tile and the goods that each needs."""
    config, realm = judge.config, draft.realm
    sides = [config.sides[piece.side] for piece in realm.built]
    in_sight = powers.added({str(side.icon): side.icons} for side in sides)
    for province in PROVINCES:
        cost = upgrades.next_cost(config, realm, province)
        if cost is None or judge.view.round < cost.from_round:
            continue
        needed = upgrades.icons_needed(cost, province)
        short = sum(max(0, count - in_sight.get(icon, 0)) for icon, count in needed.items()) - in_sight.get("wild", 0)
        converters = _converters_in_reach(config, realm, province)
        for size in range(max(0, short), min(len(converters), cost.own, _MOST_CONVERTERS) + 1):
            for group in combinations(converters, size):
                yield from _upgrades_using(judge, draft, province, group)


def _converters_in_reach(config: RealmsConfig, realm: Realm, province: Province) -> list[Converter]:
    to_learn = [
        (key, ability)
        for key, ability in own_converter_tiles(config, province).items()
        if key not in realm.knowledge
        and realm.levels[province] >= config.knowledge[key].level
        and len(realm.knowledge) < actions.MOST_KNOWLEDGE
    ]
    return [*upgrades.converters_for(config, realm, province), *to_learn[:1]]


def _upgrades_using(judge: Judge, draft: Draft, province: Province, converters: Sequence[Converter]) -> Iterator[Draft]:
    config, realm = judge.config, draft.realm
    paid = upgrades.payment(config, realm, province, None, converters)
    rushes: list[dict[Piece, int]] = [] if paid.lacks_icons else [{}]
    is_last_round = judge.view.phase == "round" and not judge.rounds_left  # the queue is about to finish free
    if not is_last_round and (rush := _rush_for(config, realm, province, paid)):
        rushes.append(rush)
    for rush in rushes:
        step = draft.copy()
        if rush and not _rushed(config, step, rush):
            continue
        tiles = [key for key, _ in converters if key in config.knowledge and key not in realm.knowledge]
        if not all(_learned(config, step, tile) for tile in tiles):
            continue
        paid = _sparing_payment(config, step.realm, province, converters)
        if not paid.lacks_icons and step.stock_up(config, paid.price):
            yield _upgraded(config, step, province, paid)


def _rush_for(config: RealmsConfig, realm: Realm, province: Province, paid: Payment) -> dict[Piece, int]:
    """The nearest cards that make up for what is missing, and for any Artisans. Empty if there are too few."""
    artisans = paid.artisans(config)
    short, rush = sum(paid.missing.values()) + artisans, {}
    wanted = upgrades.icons_needed(upgrades.cost_of(config, realm, province), province)
    for piece in realm.queued:
        if short > 0 and upgrades.icon_for(config.sides[piece.side], province) in wanted:
            rush[piece] = realm.slot_of(piece)
            short -= config.sides[piece.side].icons
    if not rush or short > artisans:
        return {}
    price = actions.rush_price(config, realm, rush)
    for piece in realm.queued:  # a step that is paid for anyway
        if piece not in rush and actions.rush_price(config, realm, rush | {piece: 1}) == price:
            rush[piece] = 1
    return rush


def _rushed(config: RealmsConfig, step: Draft, rush: dict[Piece, int]) -> bool:
    if not step.stock_up(config, actions.rush_price(config, step.realm, rush)):
        return False
    actions.rush(config, step.me, [(piece.card, count) for piece, count in rush.items()])
    step.orders.append(f"rush {' '.join(f'{piece.card} {count}' for piece, count in rush.items())}")
    return True


def _learned(config: RealmsConfig, step: Draft, tile: str) -> bool:
    if not powers.can_pay(step.realm, actions.tile_price(config, step.realm, tile)):
        return False
    actions.learn(config, step.me, tile)
    step.orders.append(f"learn {tile}")
    return True


def _sparing_payment(
    config: RealmsConfig, realm: Realm, province: Province, converters: Sequence[Converter]
) -> Payment:
    """It leaves cards that go on working, such as a Water Mill, where others pay with no more waste."""

    def icons(paid: Payment) -> int:
        return sum(9 if config.sides[one.side].icon == "wild" else config.sides[one.side].icons for one in paid.spent)

    usual = upgrades.payment(config, realm, province, None, converters)
    if not any(piece.side in config.lasting_sides for piece in usual.spent):
        return usual
    others = [piece for piece in realm.territory if piece.side not in config.lasting_sides]
    sparing = upgrades.payment(config, replace(realm, territory=others), province, None, converters)
    is_as_good = sparing.spent and not sparing.lacks_icons and icons(sparing) <= icons(usual)
    return sparing if is_as_good else usual


def _upgraded(config: RealmsConfig, step: Draft, province: Province, paid: Payment) -> Draft:
    order = upgrades.order_for(province, paid)
    if paid.spent != upgrades.payment(config, step.realm, province, None, paid.converters).spent:
        order = order.replace(province, f"{province} with {' '.join(piece.card for piece in paid.spent)}", 1)
    upgrades.upgrade(config, step.me, province, paid)
    step.orders.append(order)
    return step


def studies(judge: Judge, draft: Draft) -> Iterator[Draft]:
    config, realm = judge.config, draft.realm
    gold, discount = realm.treasury["silver"] // 2, powers.stat(config, realm, "study")
    for key in actions.tiles_in_reach(config, realm):
        tile = config.knowledge[key]
        is_minor = all(one.mod and set(one.mod) <= _NOT_WORTH_LEARNING for one in tile.abilities)
        can_wait = key in own_converter_tiles(config, tile.province)
        if tile.gold + discount <= gold and not (is_minor or can_wait) and _learned(config, step := draft.copy(), key):
            yield step


def uses(judge: Judge, draft: Draft) -> Iterator[Draft]:
    config, realm = judge.config, draft.realm
    for source, ability in powers.abilities(config, realm, "act"):
        is_idle = ("spawn" in ability.do and not realm.reserve) or ("ready" in ability.do and not realm.exhausted)
        if source not in draft.me.plan.used and not is_idle and (step := draft.copy()).stock_up(config, ability.cost):
            actions.use(config, step.me, source)
            step.orders.append(f"use {source}")
            yield step


def feedings(judge: Judge, draft: Draft) -> Iterator[Draft]:
    for count in range(1, draft.realm.exhausted + 1):
        if (step := draft.copy()).stock_up(judge.config, actions.feed_price(judge.config, draft.realm, count)):
            actions.feed(judge.config, step.me, count)
            step.orders.append(f"feed {count}")
            yield step


def fortifications(judge: Judge, draft: Draft) -> Iterator[Draft]:
    room = powers.fort_capacity(judge.config, draft.realm) - draft.realm.forts
    for count in range(1, min(room, draft.realm.treasury["mat"]) + 1):
        step = draft.copy()
        actions.fortify(judge.config, step.me, count)
        step.orders.append(f"fortify {count}")
        yield step


def caravan_loads(judge: Judge, draft: Draft) -> Iterator[Draft]:
    """As many supplies as can be, as few, and a half of each."""
    if caravans.why_not_send(judge.view):
        return
    treasury = draft.realm.treasury
    for size in {FULL_LOAD, judge.config.least_load}:
        most, least = min(size, treasury["sup"]), max(0, size - treasury["mat"])
        if least > most + 1:
            continue
        for supplies in sorted({most, least, (most + least) // 2}):
            lots: list[Lot] = [("mat", size - supplies), ("sup", supplies)]
            if supplies <= size and (step := draft.copy()).stock_up(judge.config, dict(lots)):
                caravans.send(step.me, lots, judge.view.round)
                step.orders.append(caravans.order_for(lots))
                yield step
