"""Steps 1 to 3. They touch one player alone, so the computer player can try them out on its view."""

from collections.abc import Iterable, Mapping
from math import ceil
from string import ascii_lowercase

from games.gilded_realms import powers
from games.gilded_realms.components import Ability, Payable
from games.gilded_realms.kit import Kit, id_order
from games.gilded_realms.state import Caravan, Good, Piece, Player, Realm
from games.gilded_realms.wording import amounts, counted, for_faction, listed, tallied

MOST_KNOWLEDGE = 10
FULL_LOAD = 4
WILD = "wild"


def give_up(player: Player, card: str) -> None:
    (player.hand if card in player.hand else player.realm.hinterland).remove(card)


def build_price(kit: Kit, player: Player) -> dict[Payable, int]:
    """GIL-17, GIL-18."""
    if player.plan.builds < powers.stat(kit, player.realm, "builds"):
        return {}
    return {"mat": powers.stat(kit, player.realm, "extra"), "pop": 1}


def build(kit: Kit, player: Player, piece: Piece) -> None:
    price = build_price(kit, player)
    powers.pay(player.realm, price)
    give_up(player, piece.card)
    powers.enqueue(kit, player.realm, piece)
    player.plan.builds += 1
    side, cost = kit.sides[piece.side], f", for {amounts(price)}" if price else ""
    player.did("built", side.name, f" ({piece.card}) in queue slot {side.slot}{cost}")


def new_wild(realm: Realm) -> str:
    laps, letter = divmod(realm.wilds_taken, len(ascii_lowercase))
    realm.wilds_taken += 1
    return f"w{realm.seat + 1}{'z' * laps}{ascii_lowercase[letter]}"


def take_wild(player: Player) -> None:
    powers.pay(player.realm, {"gem": 1})
    player.hand.append(new_wild(player.realm))
    player.plan.used.append(WILD)
    player.did("bought", "a wild card", f" ({player.hand[-1]}) for 1 gem")


def goods_price(kit: Kit, realm: Realm, count: int) -> dict[Payable, int]:
    return {"silver": count * powers.stat(kit, realm, "goods")}


def buy(kit: Kit, player: Player, good: Good, count: int) -> None:
    price = goods_price(kit, player.realm, count)
    powers.pay(player.realm, price)
    player.realm.treasury[good] += count
    player.did("bought", f"{count} {good}", f" for {amounts(price)}", is_minor=True)


def queued(realm: Realm) -> list[Piece]:
    return [piece for slot in realm.queue for piece in slot]


def slot_of(realm: Realm, piece: Piece) -> int:
    return next(number for number, slot in enumerate(realm.queue, 1) if piece in slot)


def _arrive(kit: Kit, realm: Realm, pieces: Iterable[Piece]) -> list[str]:
    """GIL-22 to GIL-24. Returns what came, in words."""
    arrivals = []
    for piece in sorted(pieces, key=lambda piece: id_order(piece.card)):
        (realm.army if kit.sides[piece.side].die else realm.territory).append(piece)
        gains = {} if kit.sides[piece.side].die else powers.welcome(kit, realm, piece.side)
        arrivals.append(kit.sides[piece.side].name + (f" ({amounts(gains)})" if gains else ""))
    return arrivals


def advance_queue(kit: Kit, realm: Realm) -> list[str]:
    first, *rest = realm.queue
    realm.queue = [*rest, []]
    return _arrive(kit, realm, first)


def progress(kit: Kit, player: Player) -> None:
    player.plan.has_progressed = True
    if arrivals := advance_queue(kit, player.realm):
        player.did("finished", tallied(arrivals), is_minor=True)


def rush_price(kit: Kit, realm: Realm, steps: Mapping[Piece, int]) -> dict[Payable, int]:
    """GIL-26, GIL-27."""
    units = sum(count for piece, count in steps.items() if kit.sides[piece.side].unit)
    price: dict[Payable, int] = {}
    if buildings := sum(steps.values()) - units:
        price["mat"] = ceil(buildings / powers.stat(kit, realm, "buildsteps"))
    if units:
        price["sup"] = ceil(units / powers.stat(kit, realm, "unitsteps"))
    return price


def rush(kit: Kit, player: Player, steps: Mapping[Piece, int]) -> None:
    realm, price = player.realm, rush_price(kit, player.realm, steps)
    powers.pay(realm, price)
    arriving, moved = [], []
    for piece, count in steps.items():
        slot = slot_of(realm, piece)
        realm.queue[slot - 1].remove(piece)
        if slot > count:
            powers.enqueue(kit, realm, piece, slot - count)
            moved.append(f"{kit.sides[piece.side].name} to slot {slot - count}")
        else:
            arriving.append(piece)
    done = [f"{arrival} to completion" for arrival in _arrive(kit, realm, arriving)]
    player.did("rushed", listed(done + moved), f" for {amounts(price)}", is_minor=True)


def tile_price(kit: Kit, realm: Realm, tile: str) -> dict[Payable, int]:
    return {"gold": max(1, kit.parts.knowledge[tile].gold + powers.stat(kit, realm, "study"))}


def tiles_in_reach(kit: Kit, realm: Realm) -> list[str]:
    """Those that gold alone stands between (GIL-28)."""
    if len(realm.knowledge) >= MOST_KNOWLEDGE:
        return []
    tiles = kit.parts.knowledge.items()
    return [key for key, tile in tiles if realm.levels[tile.province] >= tile.level and key not in realm.knowledge]


def learn(kit: Kit, player: Player, tile: str) -> None:
    price = tile_price(kit, player.realm, tile)
    powers.pay(player.realm, price)
    player.realm.knowledge.append(tile)
    powers.welcome(kit, player.realm, tile)
    player.did("learned", kit.parts.knowledge[tile].name, f" for {amounts(price)}")


def feed_price(kit: Kit, realm: Realm, count: int) -> dict[Payable, int]:
    return {"sup": count * powers.stat(kit, realm, "feed")}


def feed(kit: Kit, player: Player, count: int) -> None:
    price = feed_price(kit, player.realm, count)
    powers.pay(player.realm, price)
    powers.gain(kit, player.realm, {"ready": count})
    player.plan.given.append("feed")
    player.did("fed", f"{count} pop", f" with {amounts(price)}", is_minor=True)


def fortify(player: Player, count: int) -> None:
    powers.pay(player.realm, {"mat": count})
    player.realm.forts += count
    player.plan.given.append("fortify")
    player.did("added", counted(count, "fortification"))


def use(kit: Kit, player: Player, source: str, ability: Ability) -> None:
    powers.pay(player.realm, ability.cost)
    powers.gain(kit, player.realm, ability.do)
    player.plan.used.append(source)
    player.plan.given.append(f"use {source}")
    name = powers.source_name(kit, player.realm, source)
    gained = for_faction(kit, player.realm.faction, amounts(ability.do))
    player.did("called on", name, f", paying {amounts(ability.cost)} for {gained}")


def send_caravan(player: Player, cargo: Mapping[Good, int], this_round: int) -> None:
    powers.pay(player.realm, cargo)
    player.realm.caravan = Caravan({"mat": 0, "sup": 0, **cargo}, this_round + 1)
    player.did("sent out", "the caravan", f" with {amounts(cargo)}")
