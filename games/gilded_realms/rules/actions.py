"""Step 3: rushing, learning, feeding, fortifying and once-a-round actions (GIL-25 to GIL-34)."""

from collections.abc import Mapping, Sequence
from math import ceil

from games.gilded_realms.rules import building, powers
from games.gilded_realms.rules.components import Ability, Payable
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, abilities_text, amounts, for_faction
from games.gilded_realms.rules.state import Piece, Player, Realm
from games.gilded_realms.rules.view import View
from pbem.engine import counted, listed

MOST_KNOWLEDGE = 10
Rush = list[tuple[str, int]]


def _queued_as(realm: Realm, name: str, apart_from: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in realm.queued if name in (piece.card, piece.side) and piece not in apart_from]


def _steps_of(realm: Realm, rush: Rush) -> dict[Piece, int]:
    steps: dict[Piece, int] = {}
    for name, count in rush:
        steps[_queued_as(realm, name, list(steps))[0]] = count
    return steps


def still_to_rush(realm: Realm, rush: Rush, name: str) -> list[Piece]:
    """The queued cards that the name could mean, apart from those that the order already rushes."""
    return _queued_as(realm, name, list(_steps_of(realm, rush)))


def rush_price(config: RealmsConfig, realm: Realm, steps: Mapping[Piece, int]) -> dict[Payable, int]:
    """GIL-26, GIL-27."""
    units = sum(count for piece, count in steps.items() if config.sides[piece.side].unit)
    price: dict[Payable, int] = {}
    if buildings := sum(steps.values()) - units:
        price["mat"] = ceil(buildings / powers.stat(config, realm, "buildsteps"))
    if units:
        price["sup"] = ceil(units / powers.stat(config, realm, "unitsteps"))
    return price


def why_not_rush(view: View, rush: Rush, name: str, count: int = 1) -> str | None:
    realm, pieces = view.realm, still_to_rush(view.realm, rush, name)
    if not pieces:
        return f"There is no {name} left in your queue to rush by then (GIL-26)."
    slots = {realm.slot_of(piece) for piece in pieces}
    if len(slots) > 1:
        return f"That could be {listed((piece.card for piece in pieces), 'or')}. Name it by its id."
    if not 1 <= count <= min(slots):
        return f"After the queue has moved, {name} is {counted(min(slots), 'step')} from finished (GIL-26)."
    price = rush_price(view.config, realm, _steps_of(realm, [*rush, (name, count)]))
    return powers.why_not_pay(realm, price, "That much rushing", "GIL-26")


def rush(config: RealmsConfig, player: Player, named: Rush) -> None:
    realm, steps = player.realm, _steps_of(player.realm, named)
    price = rush_price(config, realm, steps)
    powers.pay(realm, price)
    arriving, moved = [], []
    for piece, count in steps.items():
        slot = realm.slot_of(piece)
        realm.queue[slot - 1].remove(piece)
        if slot > count:
            powers.enqueue(config, realm, piece, slot - count)
            moved.append(f"{config.sides[piece.side].name} to slot {slot - count}")
        else:
            arriving.append(piece)
    done = [f"{arrival} to completion" for arrival in building.arrive(config, realm, arriving)]
    spare = _steps_unused(config, realm, steps)
    waste = f". That wastes {counted(spare, 'step')}, which a queued card could have had" if spare else ""
    player.did("rushed", listed(done + moved), f" for {amounts(price)}{waste}", is_minor=True)


def _steps_unused(config: RealmsConfig, realm: Realm, steps: Mapping[Piece, int]) -> int:
    """Those paid for and not taken, as far as a card still in the queue could have taken them."""
    rates = {False: powers.stat(config, realm, "buildsteps"), True: powers.stat(config, realm, "unitsteps")}
    unused = 0
    for is_unit, rate in rates.items():
        taken = sum(count for piece, count in steps.items() if config.sides[piece.side].unit == is_unit)
        left = sum(realm.slot_of(piece) for piece in realm.queued if config.sides[piece.side].unit == is_unit)
        unused += min(-taken % rate, left)
    return unused


def tile_price(config: RealmsConfig, realm: Realm, tile: str) -> dict[Payable, int]:
    return {"gold": max(1, config.knowledge[tile].gold + powers.stat(config, realm, "study"))}


def tiles_in_reach(config: RealmsConfig, realm: Realm) -> list[str]:
    """Those that gold alone stands between (GIL-28)."""
    if len(realm.knowledge) >= MOST_KNOWLEDGE:
        return []
    tiles = config.knowledge.items()
    return [key for key, tile in tiles if realm.levels[tile.province] >= tile.level and key not in realm.knowledge]


def tile_text(view: View, key: str) -> str:
    tile = view.config.knowledge[key]
    return f"{tile.name}, {amounts(tile_price(view.config, view.realm, key))}: {abilities_text(tile.abilities)}"


def why_not_learn(view: View, key: str) -> str | None:
    realm, tile = view.realm, view.config.knowledge[key]
    if key in realm.knowledge:
        return f"You already know {tile.name} (GIL-28)."
    if len(realm.knowledge) >= MOST_KNOWLEDGE:
        return f"You have {MOST_KNOWLEDGE} tiles, and that is the most (GIL-28)."
    if realm.levels[tile.province] < tile.level:
        return f"{tile.name} needs {PROVINCE_NAMES[tile.province]} at level {tile.level} (GIL-28)."
    return powers.why_not_pay(realm, tile_price(view.config, realm, key), tile.name, "GIL-28")


def learn(config: RealmsConfig, player: Player, tile: str) -> None:
    price = tile_price(config, player.realm, tile)
    powers.pay(player.realm, price)
    player.realm.knowledge.append(tile)
    powers.welcome(config, player.realm, tile)
    player.did("learned", config.knowledge[tile].name, f" for {amounts(price)}")


def feed_price(config: RealmsConfig, realm: Realm, count: int) -> dict[Payable, int]:
    return {"sup": count * powers.stat(config, realm, "feed")}


def why_not_feed(view: View, count: int) -> str | None:
    if count > view.realm.exhausted:
        return f"You have {view.realm.exhausted} exhausted population to feed (GIL-30)."
    return powers.why_not_pay(view.realm, feed_price(view.config, view.realm, count), f"Feeding {count}", "GIL-30")


def feed(config: RealmsConfig, player: Player, count: int) -> None:
    price = feed_price(config, player.realm, count)
    powers.pay(player.realm, price)
    powers.gain(config, player.realm, {"ready": count})
    player.plan.given.append("feed")
    player.did("fed", f"{count} population", f" with {amounts(price)}", is_minor=True)


def why_not_fortify(view: View, count: int) -> str | None:
    realm, capacity = view.realm, powers.fort_capacity(view.config, view.realm)
    if realm.forts + count > capacity:
        return f"Your military holds {counted(capacity, 'fortification')}, and you have {realm.forts} (GIL-31)."
    return powers.why_not_pay(realm, {"mat": count}, "That much fortifying", "GIL-31")


def fortify(config: RealmsConfig, player: Player, count: int) -> None:
    powers.pay(player.realm, {"mat": count})
    player.realm.forts += count
    player.plan.given.append("fortify")
    player.did("added", counted(count, "fortification"))


def actions_called(config: RealmsConfig, realm: Realm, name: str) -> list[tuple[str, Ability]]:
    sides = {piece.card: piece.side for piece in realm.territory + realm.army}
    return [(key, one) for key, one in powers.abilities(config, realm, "act") if name in (key, sides.get(key))]


def _unused(config: RealmsConfig, player: Player, name: str) -> tuple[str, Ability] | None:
    return next((pair for pair in actions_called(config, player.realm, name) if pair[0] not in player.plan.used), None)


def why_not_use(view: View, name: str) -> str | None:
    found = _unused(view.config, view.me, name)
    if not actions_called(view.config, view.realm, name):
        return f"You have no {name} with an action to use (GIL-33)."
    if found is None:
        return "That action works once in a round (GIL-33)."
    if set(found[1].do) == {"spawn"} and not view.realm.reserve:
        return "Your faction has no card left in reserve (GIL-34)."
    return powers.why_not_pay(view.realm, found[1].cost, "That action", "GIL-33")


def use(config: RealmsConfig, player: Player, called: str) -> None:
    found = _unused(config, player, called)
    assert found is not None
    source, ability = found
    powers.pay(player.realm, ability.cost)
    powers.gain(config, player.realm, ability.do)
    player.plan.used.append(source)
    player.plan.given.append(f"use {source}")
    name = powers.source_name(config, player.realm, source)
    gained = for_faction(config, player.realm.faction, amounts(ability.do))
    player.did("called on", name, f", paying {amounts(ability.cost)} for {gained}")
