"""Threat, shields and damage (GIL-80 to GIL-84, GIL-98)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.gilded_realms import actions, cards, powers
from games.gilded_realms.components import Event, Stance
from games.gilded_realms.kit import Kit, id_order
from games.gilded_realms.state import Looming, Piece, Player, Realm, Table
from games.gilded_realms.wording import amounts, counted, listed, piece_name, tallied
from pbem.engine import who

STANCE_SHIELDS: dict[Stance | None, int] = {"attack": 2, "defend": 5, "work": 0, None: 0}
FORT_SHIELDS = 2
POP_THREAT = 2
_CAPSTONE_THREAT = 2
WORTH = {"gold": 1, "mat": 1, "sup": 1, "pop": 3, "gem": 4, "card": 5}
"""The damage that each pays, in the order that they are used by default."""
_SHIELDING_SLOT = 2
_LATE_ROUND, _LATE_THREAT = 10, 3


def looming_threat(kit: Kit, looming: Iterable[Looming]) -> int:
    return sum(kit.parts.events[one.event].threat for one in looming)


def event_threat(event: Event, this_round: int) -> int:
    """Before dice and the threats that already loom."""
    return event.threat + _LATE_THREAT * (this_round >= _LATE_ROUND)


def own_threat(kit: Kit, realm: Realm) -> int:
    capstones = sum(card in kit.capstones for card in realm.hinterland)
    return POP_THREAT * realm.exhausted + _CAPSTONE_THREAT * capstones + powers.stat(kit, realm, "threat")


def own_threat_parts(kit: Kit, realm: Realm) -> list[str]:
    """Each source of `own_threat`, as in "+2 for 1 exhausted pop"."""
    capstones = sum(card in kit.capstones for card in realm.hinterland)
    parts = [
        (POP_THREAT * realm.exhausted, f"{realm.exhausted} exhausted pop"),
        (_CAPSTONE_THREAT * capstones, counted(capstones, "unbuilt capstone")),
    ]
    alike: dict[str, list[int]] = {}
    for name, key in powers.sources(kit, realm):
        if threat := kit.mods[key].get("threat", 0):
            source = f"{kit.route_of[name]} route" if name in realm.routes else powers.source_name(kit, realm, name)
            alike.setdefault(source, []).append(threat)
    parts += [(sum(threats), tallied([source] * len(threats))) for source, threats in alike.items()]
    return [f"{threat:+} for {source}" for threat, source in parts if threat]


def standing_shields(kit: Kit, realm: Realm, stance: Stance | None) -> int:
    """Those that cost nothing."""
    return kit.parts.levels[realm.levels["mil"]].shields + powers.stat(kit, realm, "shields") + STANCE_SHIELDS[stance]


def spare_shields(kit: Kit, realm: Realm) -> int:
    return FORT_SHIELDS * realm.forts + sum(kit.sides[unit.side].shields for unit in realm.army)


@dataclass(frozen=True, slots=True)
class Stand:
    """How a player meets an invasion."""

    threat: int
    shields: int
    units: list[Piece]
    forts: int
    payment: list[str | Piece]

    @property
    def damage(self) -> int:
        return max(0, self.threat - self.shields)


def stand_against(kit: Kit, player: Player, common: int) -> Stand:
    realm = player.realm
    threat = max(0, common + own_threat(kit, realm))
    shields = standing_shields(kit, realm, player.plan.stance)
    army = sorted(realm.army, key=lambda unit: (-kit.sides[unit.side].shields, id_order(unit.card)))
    units: list[Piece] = []
    forts = 0
    for wish in player.plan.lists.get("shield", ["units", "forts"]):
        while wish == "forts" and forts < realm.forts and shields < threat:
            forts, shields = forts + 1, shields + FORT_SHIELDS
        for unit in army:
            if wish in ("units", unit.card, unit.side) and unit not in units and shields < threat:
                units.append(unit)
                shields += kit.sides[unit.side].shields
    return Stand(threat, shields, units, forts, _payment(kit, player, threat - shields))


def _worth(item: str | Piece) -> int:
    return WORTH[item if isinstance(item, str) else "card"]


def _payment(kit: Kit, player: Player, damage: int) -> list[str | Piece]:
    """Take one item at a time until the damage is covered, then give back each that is not needed."""
    taken: list[str | Piece] = []
    items = _payable(kit, player)
    while damage > 0 and (item := next(items, None)):
        taken.append(item)
        damage -= _worth(item)
    kept = []
    for item in taken:
        if damage + _worth(item) <= 0:
            damage += _worth(item)
        else:
            kept.append(item)
    return kept


def _payable(kit: Kit, player: Player) -> Iterator[str | Piece]:
    def dearness(piece: Piece) -> tuple[int, tuple[str, int, str]]:
        side = kit.sides[piece.side]
        return 3 if side.icon == "wild" else side.icons or 1, id_order(piece.card)

    realm = player.realm
    stock = {**realm.treasury, "gold": realm.treasury["silver"] // 2, "pop": realm.ready}
    built = sorted([*realm.territory, *realm.army, *actions.queued(realm)], key=dearness)
    for wish in (*player.plan.lists.get("pay", ()), *WORTH):
        yield from [wish] * stock.pop(wish, 0)
        for piece in [piece for piece in built if wish in ("card", piece.card, piece.side)]:
            built.remove(piece)
            yield piece


def stand_text(kit: Kit, realm: Realm, stand: Stand) -> str:
    """Of the realm as it is before it pays."""
    own = own_threat_parts(kit, realm)
    counting = f" (counting {listed(own)})" if own else ""
    helpers = [kit.sides[unit.side].name for unit in stand.units]
    helpers += [counted(stand.forts, "fortification")] * bool(stand.forts)
    text = f"threat {stand.threat}{counting} with {counted(stand.shields, 'shield')}"
    text += f", using {tallied(helpers)}" if helpers else ""
    if not stand.damage:
        return f"{text}: no damage"
    tokens = powers.added({item: 1} for item in stand.payment if isinstance(item, str))
    lost = [piece_name(kit, item) for item in stand.payment if isinstance(item, Piece)]
    return f"{text}: {stand.damage} damage, paid with {listed(lost + [amounts(tokens)] * bool(tokens))}"


def suffer(table: Table, player: Player) -> None:
    kit, realm = table.kit, player.realm
    stand = stand_against(kit, player, table.state.common_threat)
    table.umpire.announce(f"{who(realm.seat)} met {stand_text(kit, realm, stand)}.")
    realm.forts -= stand.forts
    for unit in stand.units:
        realm.army.remove(unit)
        powers.enqueue(kit, realm, unit, _SHIELDING_SLOT)
    for item in stand.payment:
        if isinstance(item, str):
            powers.pay(realm, {item: 1})
        else:
            next(place for place in (realm.territory, realm.army, *realm.queue) if item in place).remove(item)
            cards.discard(table, [item.card])
