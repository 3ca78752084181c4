"""What else this turn offers, a short line each. The picture draws these same panels."""

from collections.abc import Sequence

from games.gilded_realms.display.order_words import spelled_out
from games.gilded_realms.display.wording import (
    can_raid,
    can_rush_buildings,
    can_send_caravan,
    routes_left,
    usable_actions,
)
from games.gilded_realms.rules import actions, building, campaigns, caravans, dice, milestones, powers, regent, upgrades
from games.gilded_realms.rules.components import PROVINCES, Ability
from games.gilded_realms.rules.config import ADVISORS, QUEST_ROUND, RealmsConfig
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, abilities_text, amounts, for_faction
from games.gilded_realms.rules.state import Looming, Realm
from games.gilded_realms.rules.view import View
from pbem.engine import Item, Items, Panel, counted, listed, short_names

KNOWLEDGE = "Knowledge you can afford"


def holdings(title: str, items: Sequence[Item]) -> Panel:
    return Panel(title, [Items(items)] if items else [], "holdings")


def options(view: View, names: Sequence[str]) -> list[Panel]:
    """For a view in which the reader's queue has moved."""
    if not view.is_acting:
        return [_routes(view)] if view.phase == "route" else []
    return [_advisors(view), _routes(view), _targets(view, names), _actions(view), _knowledge(view)]


def _advisors(view: View) -> Panel:
    config, realm = view.config, view.realm
    free = [one for one in ADVISORS if view.appoints_advisor and one not in realm.advisors]
    items = [Item(one, milestones.advisor_text(config, realm.faction, one)) for one in free]
    if view.round == QUEST_ROUND and realm.quest:
        rewards = (amounts(milestones.reward_gains(config, realm, one)) for one in ("gold", "goods", "pop"))
        items.append(Item("reward", f"for a quest met: {', or '.join(rewards)}"))
    return holdings("Appoint an advisor", items)


def route_items(view: View) -> list[Item]:
    return [
        Item(kind, abilities_text(view.config.routes[kind].abilities).replace(" per trip", ""))
        for kind in routes_left(view)
    ]


def _routes(view: View) -> Panel:
    realm = view.realm
    kinds = caravans.routes_open_to(view.config, realm, view.market) if realm.is_caravan_due(view.round) else []
    is_time = view.phase == "route" or (len(kinds) > 1 and not view.config.asks_for_routes)
    items = [item for item in route_items(view) if is_time and item.label in kinds]
    return holdings("Pick a route, paid on every trip", items)


def _targets(view: View, names: Sequence[str]) -> Panel:
    config, items = view.config, []
    if can_raid(view):
        items = [Item(short_names(names, 10)[one.seat], _as_target(config, one)) for one in view.rivals]
        if config.is_solo:
            items.append(Item("Regent", _pair(regent.dice(view.round))))
        items += _sieges(view)
    own = dice.defence_dice(config, view.realm.army)
    return holdings(f"To rob, with your {_pair(own)}", items)


def _sieges(view: View) -> list[Item]:
    """A tile that allows them can be learned and used in the same round."""
    config, proviso = view.config, ""
    if not powers.stat(config, view.realm, "siege"):
        tiles = [config.knowledge[key] for key in _tiles_on_offer(view)]
        if not (needed := [tile.name for tile in tiles if _allows_sieges(tile.abilities)]):
            return []
        proviso = f", if you learn {listed(needed, 'or')}"
    in_reach = [one for one in view.looming if _units_to_besiege(config, one) <= len(view.realm.army)]
    return [Item(one.event, siege_text(config, one) + proviso) for one in in_reach]


def _allows_sieges(abilities: Sequence[Ability]) -> bool:
    return any("siege" in ability.mod for ability in abilities)


def _pair(rolled: Sequence[str]) -> str:
    return f"{len(rolled)} {rolled[0]} dice" if len(set(rolled)) == 1 else f"{listed(rolled)} dice"


def _units_to_besiege(config: RealmsConfig, looming: Looming) -> int:
    siege = config.events[looming.event].siege
    assert siege is not None
    return siege.units


def _as_target(config: RealmsConfig, realm: Realm) -> str:
    loot = [counted(len(realm.hinterland), "card")] if realm.hinterland else []
    if campaigns.has_cargo(realm):
        loot.append("a caravan")
    return f"{_pair(dice.defence_dice(config, realm.army))}, {listed(loot, 'or') if loot else 'nothing'}"


def siege_text(config: RealmsConfig, looming: Looming) -> str:
    event = config.events[looming.event]
    assert event.siege is not None
    loot = f"{event.siege.middle} for {amounts(event.siege.rewards)}, " if looming.has_rewards else ""
    return f"{event.name}: {event.siege.units} units must roll {loot}{event.siege.top} to defeat it for a gem"


def _actions(view: View) -> Panel:
    """Only those that the treasury covers."""
    config, realm, items = view.config, view.realm, []
    for name in usable_actions(view):
        [(_, ability), *_] = actions.actions_called(config, realm, name)
        items.append(Item(f"use {name}", for_faction(config, realm.faction, abilities_text([ability]))))
    for province in PROVINCES:
        ways = upgrades.ways_to_pay(config, realm, province, view.round)
        if ways and ways[0].converters:
            sources = spelled_out(view, " ".join(name for name, _ in ways[0].converters))
            items.append(Item("upgrade", f"{PROVINCE_NAMES[province]} using {sources}, for {amounts(ways[0].price)}"))
    if view.phase == "round" and not building.why_not_buy(view, 1):
        items.append(Item("buy", f"1 material or supply for {amounts(building.goods_price(config, realm, 1))}"))
    if not actions.why_not_feed(view, 1):
        items.append(Item("feed", f"{amounts(actions.feed_price(config, realm, 1))} for each exhausted population"))
    if view.phase == "round":
        if rates := _rush_rates(view):
            items.append(Item("rush", ", ".join(rates)))
        if not actions.why_not_fortify(view, 1):
            items.append(Item("fortify", "2 shields, once, for 1 material"))
        room = powers.stat(config, realm, "hinterland")
        if view.rounds_left and len(view.me.held) - view.free_builds > room:
            items.append(Item("keep", f"{counted(room, 'unbuilt card')} of your choice: the rest are lost"))
        if can_send_caravan(view):
            items.append(Item("caravan", f"{caravans.FULL_LOAD} material or supplies, for gold and a route"))
    return holdings("You can also", items)


def _rush_rates(view: View) -> list[str]:
    config, realm, rates = view.config, view.realm, []
    queued = [config.sides[piece.side] for piece in realm.queued]
    if can_rush_buildings(view):
        rates.append(
            f"buildings {powers.stat(config, realm, 'buildsteps')} steps for 1 material (wasted unless you upgrade)"
        )
    if realm.treasury["sup"] and any(side.unit for side in queued):
        rates.append(f"units {powers.stat(config, realm, 'unitsteps')} steps for 1 supply")
    return rates


def _knowledge(view: View) -> Panel:
    config, items = view.config, []
    for key in _tiles_on_offer(view):
        tile, price = config.knowledge[key], actions.tile_price(config, view.realm, key)
        threats = f" ({_looming_now(view)})" if _allows_sieges(tile.abilities) else ""
        items.append(Item(tile.name, f"{amounts(price)}: {abilities_text(tile.abilities)}{threats}"))
    return holdings(KNOWLEDGE, items)


def _looming_now(view: View) -> str:
    return listed((view.config.events[one.event].name for one in view.looming), empty="none now")


def _tiles_on_offer(view: View) -> list[str]:
    """The dearest first."""
    config, keys = view.config, []
    for key in sorted(actions.tiles_in_reach(config, view.realm), key=lambda key: -config.knowledge[key].level):
        can_matter = view.phase != "final" or any(map(_works_at_the_end, config.knowledge[key].abilities))
        if can_matter and powers.can_pay(view.realm, actions.tile_price(config, view.realm, key)):
            keys.append(key)
    return keys


def _works_at_the_end(ability: Ability) -> bool:
    return ability.on in ("convert", "act", "upgrade") or not ability.mod.keys().isdisjoint(("gems", "feed", "goods"))
