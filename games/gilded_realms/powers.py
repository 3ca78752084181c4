"""The effect vocabulary at work: what a realm's advisors, knowledge, routes and cards do for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from games.gilded_realms.components import Ability, Gain, Stance, Stat, Trigger
from games.gilded_realms.kit import COMMANDER, Kit, id_order
from games.gilded_realms.state import Piece, Realm
from games.gilded_realms.wording import amounts, money

K = TypeVar("K", bound=str)

CORE = "core"

_BASE: dict[Stat, int] = {
    "builds": 2, "hinterland": 3, "buildsteps": 2, "unitsteps": 2, "extra": 2, "feed": 2, "goods": 4,
}  # fmt: skip
_MAY_FALL_TO_ZERO = ("builds", "hinterland")


def sources(kit: Kit, realm: Realm, campaigning: Sequence[Piece] = ()) -> list[tuple[str, str]]:
    """All that works for the realm now: what orders call it, and its key in `kit.powers`."""
    if not realm.faction:
        return []
    found = [(CORE, core_key(realm))]
    for advisor in realm.advisors:
        if advisor != COMMANDER:
            found.append((advisor, f"{realm.faction} {advisor}"))
    for name in realm.knowledge + realm.routes:
        found.append((name, name))
    for piece in (*realm.territory, *realm.army, *campaigning):
        if piece.side in kit.powers:
            found.append((piece.card, piece.side))
    return found


def core_key(realm: Realm) -> str:
    """GIL-39: the first two influence upgrades advance the core advisor."""
    return f"{realm.faction} core {min(realm.levels['inf'], 2)}"


def abilities(kit: Kit, realm: Realm, on: str, campaigning: Sequence[Piece] = ()) -> list[tuple[str, Ability]]:
    found = [(name, one) for name, key in sources(kit, realm, campaigning) for one in kit.powers[key] if one.on == on]
    return sorted(found, key=lambda pair: id_order(pair[0])) if found[1:] else found


def source_name(kit: Kit, realm: Realm, name: str) -> str:
    faction = kit.parts.factions[realm.faction]
    names = {CORE: "the core advisor", "a1": faction.a1.name, "a2": faction.a2.name}
    names |= {tile: kit.parts.knowledge[tile].name for tile in realm.knowledge}
    names |= {piece.card: kit.sides[piece.side].name for piece in realm.territory + realm.army}
    return names.get(name, name)


def stat(kit: Kit, realm: Realm, name: Stat, campaigning: Sequence[Piece] = ()) -> int:
    total = _BASE.get(name, 0)
    for _, key in sources(kit, realm, campaigning):
        total += kit.mods[key].get(name, 0)
    return max(0 if name in _MAY_FALL_TO_ZERO else 1, total) if name in _BASE else total


def fort_capacity(kit: Kit, realm: Realm) -> int:
    return kit.parts.levels[realm.levels["mil"]].capacity + stat(kit, realm, "fortcap")


def gain(kit: Kit, realm: Realm, gains: Mapping[K, int]) -> None:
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
            realm.forts = max(realm.forts, min(realm.forts + count, fort_capacity(kit, realm)))
        elif kind == "spawn":
            for card in realm.reserve[:count]:
                realm.reserve.remove(card)
                enqueue(kit, realm, Piece(card, kit.parts.factions[realm.faction].reserve[card]))
        elif kind == "gold":
            realm.treasury["silver"] += 2 * count
        else:
            realm.treasury[kind] += count


def enqueue(kit: Kit, realm: Realm, piece: Piece, slot: int | None = None) -> None:
    realm.queue[(slot or kit.sides[piece.side].slot) - 1].append(piece)


def added(parts: Iterable[Mapping[K, int]]) -> dict[K, int]:
    total: dict[K, int] = {}
    for part in parts:
        for kind, count in part.items():
            total[kind] = total.get(kind, 0) + count
    return total


def yields(
    kit: Kit, realm: Realm, trigger: Trigger, stance: Stance | None = None, campaigning: Sequence[Piece] = ()
) -> dict[Gain, int]:
    return added(one.do for _, one in abilities(kit, realm, trigger, campaigning) if one.stance in (None, stance))


def welcome(kit: Kit, realm: Realm, key: str) -> dict[Gain, int]:
    """Resolve the `now` effects of something just gained."""
    gains = added(ability.do for ability in kit.powers.get(key, ()) if ability.on == "now")
    gain(kit, realm, gains)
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
            have = money(stock) if kind == "silver" else f"{stock} {'ready pop' if kind == 'pop' else kind}"
            tip = f" “buy {count - stock} {kind}” above it would make that up." if kind in ("mat", "sup") else ""
            return f"{what} costs {amounts(price)}, and by then you have {have} ({rule}).{tip}"
    return None


def pay(realm: Realm, price: Mapping[K, int]) -> None:
    for kind, count in _in_tokens(price).items():
        if kind == "pop":
            realm.ready, realm.exhausted = realm.ready - count, realm.exhausted + count
        else:
            realm.treasury[kind] -= count
