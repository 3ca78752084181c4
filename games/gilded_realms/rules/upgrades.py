"""What it takes to raise a province, and which cards pay for it (GIL-35 to GIL-40, GIL-96, GIL-97)."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from msgspec import Struct

from games.gilded_realms.rules import powers
from games.gilded_realms.rules.components import ICON_OF, NEXT_ICON, Ability, Cost, Payable, Province, Side
from games.gilded_realms.rules.config import RealmsConfig, id_order
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, amounts
from games.gilded_realms.rules.state import Piece, Player, Realm
from pbem.engine import counted, listed, tallied

Converter = tuple[str, Ability]


class Payment(Struct, frozen=True):
    spent: Sequence[Piece]
    converters: Sequence[Converter]
    price: dict[Payable, int]
    missing: dict[str, int]
    """Icons that nothing supplies."""
    lacks_held: bool

    @property
    def lacks_icons(self) -> bool:
        return bool(self.missing) or self.lacks_held

    def artisans(self, config: RealmsConfig) -> int:
        """How many it spends."""
        return len([piece for piece in self.spent if config.sides[piece.side].icon == "wild"])

    def is_enough(self, realm: Realm) -> bool:
        return not self.lacks_icons and powers.can_pay(realm, self.price)


def cost_of(config: RealmsConfig, realm: Realm, province: Province) -> Cost:
    return config.levels[realm.levels[province] + 1].cost


def next_cost(config: RealmsConfig, realm: Realm, province: Province) -> Cost | None:
    """None at the top level."""
    return cost_of(config, realm, province) if realm.levels[province] < config.top_level else None


def points_gained(config: RealmsConfig, realm: Realm, province: Province) -> int:
    """By its next level."""
    level = realm.levels[province]
    return config.levels[level + 1].points - config.levels[level].points


def icons_needed(cost: Cost, province: Province) -> dict[str, int]:
    """The capstone comes last, so that Artisans stand in for it only when they must."""
    needed = {"foundation": cost.foundations, "core": cost.cores, ICON_OF[province]: cost.own}
    if cost.capstone:
        needed["capstone"] = 1
    return {icon: count for icon, count in needed.items() if count}


def icons_text(icons: dict[str, int]) -> str:
    nouns = ("foundation", "core", "capstone")
    return listed(counted(count, icon) if icon in nouns else f"{count} {icon}" for icon, count in icons.items())


def cost_text(cost: Cost, province: Province) -> str:
    icons = icons_text(icons_needed(cost, province))
    return f"{icons}, holding 1 {NEXT_ICON[province]}" if cost.hold_next else icons


def icon_for(side: Side, province: Province) -> str | None:
    """Another province's capstone is of no use."""
    return side.icon if side.province in (None, province) else None


def converters_for(config: RealmsConfig, realm: Realm, province: Province) -> list[Converter]:
    found = powers.abilities(config, realm, "convert") if cost_of(config, realm, province).own else []
    return [(name, ability) for name, ability in found if ability.icon in (ICON_OF[province], "any")]


def can_hold(config: RealmsConfig, realm: Realm, province: Province, spent: Sequence[Piece]) -> bool:
    return any(config.sides[p.side].icon in (NEXT_ICON[province], "wild") and p not in spent for p in realm.territory)


def payment(
    config: RealmsConfig,
    realm: Realm,
    province: Province,
    chosen: Sequence[Piece] | None = None,
    converters: Sequence[Converter] = (),
) -> Payment:
    """How far these cards and converters go. With no cards chosen, those that waste least are taken."""
    cost = cost_of(config, realm, province)
    needed = icons_needed(cost, province)
    if converters:
        needed[ICON_OF[province]] -= len(converters)
    by_icon: dict[str | None, list[Piece]] = {}
    for piece in sorted(realm.territory if chosen is None else chosen, key=lambda piece: id_order(piece.card)):
        by_icon.setdefault(icon_for(config.sides[piece.side], province), []).append(piece)
    artisans = by_icon.get("wild", [])
    if chosen is None and cost.hold_next and not can_hold(config, realm, province, artisans):
        artisans = artisans[:-1]
    prices = [ability.cost for _, ability in converters]
    spent: list[Piece] = []
    missing = {}
    for icon, count in needed.items():
        cards = _least_waste(config, by_icon[icon], count) if icon in by_icon else []
        short = max(0, count - _icons(config, cards))
        stand_ins, artisans = artisans[:short], artisans[short:]
        spent += cards + stand_ins
        if stand_ins and icon == "capstone":
            prices.append({"gem": 1})
        if short > len(stand_ins):
            missing[icon] = short - len(stand_ins)
    spent = spent if chosen is None else list(chosen)
    lacks_held = cost.hold_next and not can_hold(config, realm, province, spent)
    return Payment(spent, converters, powers.added(prices), missing, lacks_held)


def _icons(config: RealmsConfig, cards: Sequence[Piece]) -> int:
    total = 0
    for piece in cards:
        total += config.sides[piece.side].icons
    return total


def _least_waste(config: RealmsConfig, cards: list[Piece], needed: int) -> list[Piece]:
    if needed <= 0:
        return []
    if _icons(config, cards) <= needed:
        return cards
    groups = (group for size in range(1, needed + 1) for group in combinations(cards, size))
    enough = (group for group in groups if _icons(config, group) >= needed)
    return list(min(enough, key=partial(_icons, config)))  # the first has the fewest cards, then the lowest ids


def ways_to_pay(config: RealmsConfig, realm: Realm, province: Province, this_round: int) -> list[Payment]:
    """Those that need the fewest converters. Empty if the province cannot be raised now."""
    if not is_open(config, realm, province, this_round):
        return []
    plain = payment(config, realm, province)
    return [plain] if plain.is_enough(realm) else ways_with_converters(config, realm, province, plain)


def by_cards_alone(config: RealmsConfig, realm: Realm, province: Province, this_round: int) -> Payment | None:
    """None if the province cannot be raised now without paying a price too."""
    if not is_open(config, realm, province, this_round):
        return None
    plain = payment(config, realm, province)
    return None if plain.lacks_icons or plain.price else plain


def is_open(config: RealmsConfig, realm: Realm, province: Province, this_round: int) -> bool:
    """Whether it has a further level, and this round is not too early for that."""
    cost = next_cost(config, realm, province)
    return cost is not None and this_round >= cost.from_round


def ways_with_converters(config: RealmsConfig, realm: Realm, province: Province, plain: Payment) -> list[Payment]:
    """For when the `plain` payment, with cards alone, is not enough."""
    cost = cost_of(config, realm, province)
    if sum(plain.missing.values()) > cost.own:  # converters supply only the province's own icon
        return []
    converters = converters_for(config, realm, province)
    for size in range(max(1, sum(plain.missing.values())), min(len(converters), cost.own) + 1):
        payments = (payment(config, realm, province, None, group) for group in combinations(converters, size))
        if enough := [one for one in payments if one.is_enough(realm)]:
            return enough
    return []


def order_for(province: Province, paid: Payment) -> str:
    using = f" using {' '.join(name for name, _ in paid.converters)}" if paid.converters else ""
    return f"upgrade {province}{using}"


def shortfall(paid: Payment, province: Province) -> str:
    lacking = [icons_text(paid.missing)] if paid.missing else []
    if paid.lacks_held:
        lacking.append(f"1 {NEXT_ICON[province]} to hold")
    return listed(lacking)


def raise_level(config: RealmsConfig, realm: Realm, province: Province) -> None:
    core = powers.core_key(realm)
    realm.levels[province] += 1
    if powers.core_key(realm) != core:
        powers.welcome(config, realm, powers.core_key(realm))


def upgrade(config: RealmsConfig, player: Player, province: Province, paid: Payment) -> None:
    realm = player.realm
    powers.pay(realm, paid.price)
    for piece in paid.spent:
        realm.territory.remove(piece)
        player.plan.spent.append(piece.card)
    raise_level(config, realm, province)
    gains = powers.yields(config, realm, "upgrade")
    powers.gain(config, realm, gains)
    means = [config.sides[piece.side].name for piece in paid.spent]
    if paid.price:
        means.append(amounts(paid.price))
    earned = f", earning {amounts(gains)}" if gains else ""
    level = realm.levels[province]
    player.did("raised", f"{PROVINCE_NAMES[province]} to level {level}", f" with {tallied(means)}{earned}")
