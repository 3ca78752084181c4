"""Threat, shields and damage (GIL-80 to GIL-84, GIL-98)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.gilded_realms.rules import cards, powers
from games.gilded_realms.rules.components import Event, Stance
from games.gilded_realms.rules.config import RealmsConfig, id_order
from games.gilded_realms.rules.log_words import amounts, piece_name
from games.gilded_realms.rules.state import Looming, Piece, Player, Realm, Table
from pbem.engine import counted, listed, tallied, who

STANCE_SHIELDS: dict[Stance | None, int] = {"attack": 2, "defend": 5, "work": 0, None: 0}
FORT_SHIELDS = 2
POP_THREAT = 2
_CAPSTONE_THREAT = 2
WORTH = {"gold": 1, "mat": 1, "sup": 1, "pop": 3, "gem": 4, "card": 5}
"""The damage that each pays, in the order that they are used by default."""
_SHIELDING_SLOT = 2
_LATE_ROUND, _LATE_THREAT = 10, 3


def looming_threat(config: RealmsConfig, looming: Iterable[Looming]) -> int:
    return sum(config.events[one.event].threat for one in looming)


def event_threat(event: Event, this_round: int) -> int:
    """Before dice and the threats that already loom."""
    return event.threat + _LATE_THREAT if this_round >= _LATE_ROUND else event.threat


def own_threat(config: RealmsConfig, realm: Realm) -> int:
    capstones = config.count_capstones(realm.hinterland)
    return POP_THREAT * realm.exhausted + _CAPSTONE_THREAT * capstones + powers.stat(config, realm, "threat")


def threat_parts(config: RealmsConfig, realm: Realm, looming: int = 0) -> list[str]:
    """Any looming threat, then each source of `own_threat`, as in "+2 for 1 exhausted population"."""
    capstones = config.count_capstones(realm.hinterland)
    parts = [
        (POP_THREAT * realm.exhausted, f"{realm.exhausted} exhausted population"),
        (_CAPSTONE_THREAT * capstones, counted(capstones, "unbuilt capstone")),
    ]
    alike: dict[str, list[int]] = {}
    for name, key in powers.sources(config, realm):
        if threat := config.mods[key].get("threat", 0):
            source = (
                f"{config.route_of[name]} route" if name in realm.routes else powers.source_name(config, realm, name)
            )
            alike.setdefault(source, []).append(threat)
    parts += [(sum(threats), tallied([source] * len(threats))) for source, threats in alike.items()]
    own = [f"{threat:+} for {source}" for threat, source in parts if threat]
    return [f"{looming} looming", *own] if looming else own


def standing_shields(config: RealmsConfig, realm: Realm, stance: Stance | None) -> int:
    """Those that cost nothing."""
    return config.levels[realm.levels["mil"]].shields + powers.stat(config, realm, "shields") + STANCE_SHIELDS[stance]


def spare_shields(config: RealmsConfig, realm: Realm) -> int:
    return FORT_SHIELDS * realm.forts + sum(config.sides[unit.side].shields for unit in realm.army)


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


def stand_against(config: RealmsConfig, player: Player, common: int) -> Stand:
    realm = player.realm
    threat = max(0, common + own_threat(config, realm))
    shields = standing_shields(config, realm, player.plan.stance)
    army = sorted(realm.army, key=lambda unit: (-config.sides[unit.side].shields, id_order(unit.card)))
    units: list[Piece] = []
    forts = 0
    for wish in player.plan.lists.get("shield", ["units", "forts"]):
        while wish == "forts" and forts < realm.forts and shields < threat:
            forts, shields = forts + 1, shields + FORT_SHIELDS
        for unit in army:
            if wish in ("units", unit.card, unit.side) and unit not in units and shields < threat:
                units.append(unit)
                shields += config.sides[unit.side].shields
    return Stand(threat, shields, units, forts, _payment(config, player, threat - shields))


def _worth(item: str | Piece) -> int:
    return WORTH[item if isinstance(item, str) else "card"]


def _payment(config: RealmsConfig, player: Player, damage: int) -> list[str | Piece]:
    """Take one item at a time until the damage is covered, then give back each that is not needed."""
    taken: list[str | Piece] = []
    items = _payable(config, player)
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


def _payable(config: RealmsConfig, player: Player) -> Iterator[str | Piece]:
    def dearness(piece: Piece) -> tuple[int, tuple[str, int, str]]:
        side = config.sides[piece.side]
        return 3 if side.icon == "wild" else side.icons or 1, id_order(piece.card)

    realm = player.realm
    stock = {**realm.treasury, "gold": realm.treasury["silver"] // 2, "pop": realm.ready}
    built = sorted(realm.built, key=dearness)
    for wish in (*player.plan.lists.get("pay", ()), *WORTH):
        yield from [wish] * stock.pop(wish, 0)
        for piece in [piece for piece in built if wish in ("card", piece.card, piece.side)]:
            built.remove(piece)
            yield piece


def stand_text(config: RealmsConfig, realm: Realm, stand: Stand) -> str:
    """Of the realm as it is before it pays."""
    own = threat_parts(config, realm)
    counting = f" (counting {listed(own)})" if own else ""
    helpers = [config.sides[unit.side].name for unit in stand.units]
    if stand.forts:
        helpers.append(counted(stand.forts, "fortification"))
    text = f"threat {stand.threat}{counting} with {counted(stand.shields, 'shield')}"
    text += f", using {tallied(helpers)}" if helpers else ""
    if not stand.damage:
        return f"{text}: no damage"
    tokens = powers.added({item: 1} for item in stand.payment if isinstance(item, str))
    lost = [piece_name(config, item) for item in stand.payment if isinstance(item, Piece)]
    if tokens:
        lost.append(amounts(tokens))
    return f"{text}: {stand.damage} damage, paid with {listed(lost)}"


def suffer(table: Table, player: Player) -> None:
    config, realm = table.config, player.realm
    stand = stand_against(config, player, table.state.common_threat)
    table.umpire.announce(f"{who(realm.seat)} met {stand_text(config, realm, stand)}.")
    bear(config, realm, stand)
    cards.discard(table, [item.card for item in stand.payment if isinstance(item, Piece)])


def bear(config: RealmsConfig, realm: Realm, stand: Stand) -> None:
    """The realm gives up its shields and its payment."""
    realm.forts -= stand.forts
    for unit in stand.units:
        realm.army.remove(unit)
        powers.enqueue(config, realm, unit, _SHIELDING_SLOT)
    for item in stand.payment:
        if isinstance(item, str):
            powers.pay(realm, {item: 1})
        else:
            next(place for place in (realm.territory, realm.army, *realm.queue) if item in place).remove(item)
