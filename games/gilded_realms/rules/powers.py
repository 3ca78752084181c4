"""The effect vocabulary at work: what a realm's advisors, knowledge, routes and cards do for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from games.gilded_realms.rules.components import Ability, Gain, Stance, Stat, Trigger
from games.gilded_realms.rules.config import COMMANDER, RealmsConfig, id_order
from games.gilded_realms.rules.log_words import amount, amounts, money
from games.gilded_realms.rules.state import Piece, Realm

K = TypeVar("K", bound=str)

CORE = "core"

_BASE: dict[Stat, int] = {
    "builds": 2, "hinterland": 3, "buildsteps": 2, "unitsteps": 2, "extra": 2, "feed": 2, "goods": 4,
}  # fmt: skip
_MAY_FALL_TO_ZERO = ("builds", "hinterland")


def sources(config: RealmsConfig, realm: Realm, campaigning: Sequence[Piece] = ()) -> list[tuple[str, str]]:
    """All that works for the realm now: what orders call it, and its key in `config.powers`."""
    if not realm.faction:
        return []
    found = [(CORE, core_key(realm))]
    for advisor in realm.advisors:
        if advisor != COMMANDER:
            found.append((advisor, f"{realm.faction} {advisor}"))
    for name in realm.knowledge + realm.routes:
        found.append((name, name))
    for piece in (*realm.territory, *realm.army, *campaigning):
        if piece.side in config.powers:
            found.append((piece.card, piece.side))
    return found


def core_key(realm: Realm) -> str:
    """GIL-39: the first two influence upgrades advance the core advisor."""
    return f"{realm.faction} core {min(realm.levels['inf'], 2)}"


def abilities(
    config: RealmsConfig, realm: Realm, on: str, campaigning: Sequence[Piece] = ()
) -> list[tuple[str, Ability]]:
    found = [
        (name, one) for name, key in sources(config, realm, campaigning) for one in config.powers[key] if one.on == on
    ]
    return sorted(found, key=lambda pair: id_order(pair[0])) if len(found) > 1 else found


def source_name(config: RealmsConfig, realm: Realm, name: str) -> str:
    faction = config.factions[realm.faction]
    names = {CORE: "the core advisor", "a1": faction.a1.name, "a2": faction.a2.name}
    names |= {tile: config.knowledge[tile].name for tile in realm.knowledge}
    names |= {piece.card: config.sides[piece.side].name for piece in realm.territory + realm.army}
    return names.get(name, name)


def stat(config: RealmsConfig, realm: Realm, name: Stat, campaigning: Sequence[Piece] = ()) -> int:
    change = 0
    for _, key in sources(config, realm, campaigning):
        change += config.mods[key].get(name, 0)
    return changed_stat(name, change)


def changed_stat(name: Stat, change: int) -> int:
    total = _BASE.get(name, 0) + change
    return max(0 if name in _MAY_FALL_TO_ZERO else 1, total) if name in _BASE else total


def fort_capacity(config: RealmsConfig, realm: Realm) -> int:
    return config.levels[realm.levels["mil"]].capacity + stat(config, realm, "fortcap")


def gain(config: RealmsConfig, realm: Realm, gains: Mapping[K, int]) -> None:
    """What cannot be applied is lost."""
    for kind, count in gains.items():
        if kind == "draw":
            realm.draws_owed += count
        elif kind == "foresee":
            realm.foresees_owed += count
        elif kind == "ready":
            readied = min(count, realm.exhausted)
            realm.ready, realm.exhausted = realm.ready + readied, realm.exhausted - readied
        elif kind == "fort":
            realm.forts = max(realm.forts, min(realm.forts + count, fort_capacity(config, realm)))
        elif kind == "spawn":
            for card in realm.reserve[:count]:
                realm.reserve.remove(card)
                enqueue(config, realm, Piece(card, config.factions[realm.faction].reserve[card]))
        elif kind == "gold":
            realm.treasury["silver"] += 2 * count
        else:
            realm.treasury[kind] += count


def enqueue(config: RealmsConfig, realm: Realm, piece: Piece, slot: int | None = None) -> None:
    realm.queue[(slot or config.sides[piece.side].slot) - 1].append(piece)


def added(parts: Iterable[Mapping[K, int]]) -> dict[K, int]:
    total: dict[K, int] = {}
    for part in parts:
        for kind, count in part.items():
            total[kind] = total.get(kind, 0) + count
    return total


def yields(
    config: RealmsConfig,
    realm: Realm,
    trigger: Trigger,
    stance: Stance | None = None,
    campaigning: Sequence[Piece] = (),
) -> dict[Gain, int]:
    return added(one.do for _, one in abilities(config, realm, trigger, campaigning) if one.stance in (None, stance))


def welcome(config: RealmsConfig, realm: Realm, key: str) -> dict[Gain, int]:
    """Resolve the `now` effects of something just gained."""
    gains = added(ability.do for ability in config.powers.get(key, ()) if ability.on == "now")
    gain(config, realm, gains)
    return gains


def _in_tokens(price: Mapping[K, int]) -> dict[str, int]:
    tokens = {str(kind): count for kind, count in price.items()}
    if "gold" in tokens:
        tokens["silver"] = tokens.get("silver", 0) + 2 * tokens.pop("gold")
    return tokens


def _stock(realm: Realm, kind: str) -> int:
    return realm.ready if kind == "pop" else realm.treasury[kind]


def can_pay(realm: Realm, price: Mapping[K, int]) -> bool:
    return all(_stock(realm, kind) >= count for kind, count in _in_tokens(price).items())


def why_not_pay(realm: Realm, price: Mapping[K, int], what: str, rule: str) -> str | None:
    for kind, count in _in_tokens(price).items():
        if (stock := _stock(realm, kind)) < count:
            have = money(stock) if kind == "silver" else amount(kind, stock).replace("population", "ready population")
            tip = f" “buy {amount(kind, count - stock)}” above it would make that up." if kind in ("mat", "sup") else ""
            return f"{what} costs {amounts(price)}, and by then you have {have} ({rule}).{tip}"
    return None


def pay(realm: Realm, price: Mapping[K, int]) -> None:
    for kind, count in _in_tokens(price).items():
        if kind == "pop":
            realm.ready, realm.exhausted = realm.ready - count, realm.exhausted + count
        else:
            realm.treasury[kind] -= count
