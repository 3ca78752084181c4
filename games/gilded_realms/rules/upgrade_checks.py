"""An upgrade as a player names it, and why it may not be made (GIL-35 to GIL-38, GIL-96)."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.gilded_realms.rules import powers, upgrades
from games.gilded_realms.rules.campaigns import pick
from games.gilded_realms.rules.components import Province
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, amounts, piece_name
from games.gilded_realms.rules.state import Player, Realm, Table
from games.gilded_realms.rules.upgrades import Converter, Payment
from games.gilded_realms.rules.view import View
from pbem.engine import counted, listed


@dataclass(frozen=True, slots=True)
class Upgrade:
    province: Province
    cards: Sequence[str] | None
    converters: Sequence[str]


def _converters_called(config: RealmsConfig, realm: Realm, province: Province, names: Sequence[str]) -> list[Converter]:
    if not names:
        return []
    left, found = upgrades.converters_for(config, realm, province), []
    sides = {piece.card: piece.side for piece in realm.territory}
    for name in names:
        if converter := next((one for one in left if name in (one[0], sides.get(one[0]))), None):
            left.remove(converter)
            found.append(converter)
    return found


def payment_for(config: RealmsConfig, realm: Realm, upgrade: Upgrade) -> Payment:
    chosen = None if upgrade.cards is None else pick(upgrade.cards, realm.territory)
    converters = _converters_called(config, realm, upgrade.province, upgrade.converters)
    return upgrades.payment(config, realm, upgrade.province, chosen, converters)


def _why_not_paid(config: RealmsConfig, realm: Realm, upgrade: Upgrade) -> str | None:
    return _why_not_enough(config, realm, upgrade.province, payment_for(config, realm, upgrade))


def _why_not_enough(config: RealmsConfig, realm: Realm, province: Province, paid: Payment) -> str | None:
    if not paid.lacks_icons:
        return powers.why_not_pay(realm, paid.price, "Supplying those icons", "GIL-37")
    cost = upgrades.cost_text(upgrades.cost_of(config, realm, province), province)
    return (
        f"Level {realm.levels[province] + 1} of {PROVINCE_NAMES[province]} takes {cost}, from cards that have reached "
        f"your territory. You are short of {upgrades.shortfall(paid, province)} (GIL-35)."
        f"{_still_queued(config, realm, province, paid)}"
    )


def _still_queued(config: RealmsConfig, realm: Realm, province: Province, paid: Payment) -> str:
    coming = [p for p in realm.queued if upgrades.icon_for(config.sides[p.side], province) in paid.missing]
    if not coming:
        return ""
    cards = listed(
        f"{piece_name(config, piece)} is {counted(realm.slot_of(piece), 'step')} from finished" for piece in coming
    )
    return f" In your queue, {cards}. A “rush” line above the upgrade, with the card and its steps, hurries one along."


def why_not_province(view: View, province: Province) -> str | None:
    cost = upgrades.next_cost(view.config, view.realm, province)
    if cost is None:
        rule = "GIL-94" if view.config.is_epic else "GIL-01"
        return f"Level {view.config.top_level} is the highest in this game ({rule})."
    if view.round < cost.from_round:
        return f"That level cannot be reached before round {cost.from_round} (GIL-96)."
    plain = upgrades.payment(view.config, view.realm, province)
    if plain.is_enough(view.realm) or upgrades.ways_with_converters(view.config, view.realm, province, plain):
        return None
    return _why_not_enough(view.config, view.realm, province, plain)


def why_not_stop_spending(view: View, province: Province, cards: Sequence[str]) -> str | None:
    """The cards must be enough with the help of every converter."""
    config, realm = view.config, view.realm
    every = [name for name, _ in upgrades.converters_for(config, realm, province)]
    if payment_for(config, realm, Upgrade(province, cards, every)).missing:
        return _why_not_paid(config, realm, Upgrade(province, cards, ()))
    return None


def why_not_spend(view: View, province: Province, name: str, chosen: Sequence[str]) -> str | None:
    realm = view.realm
    pieces, cost = pick([*chosen, name], realm.territory), upgrades.cost_of(view.config, realm, province)
    if len(pieces) <= len(chosen):
        missing = f"other {name}" if name in chosen else name
        return f"There is no {missing} in your territory by then (GIL-35)."
    if upgrades.icon_for(view.config.sides[pieces[-1].side], province) not in (
        *upgrades.icons_needed(cost, province),
        "wild",
    ):
        needed = upgrades.cost_text(cost, province)
        return f"{piece_name(view.config, pieces[-1])} cannot be spent on this upgrade, which takes {needed} (GIL-35)."
    if cost.hold_next and not upgrades.can_hold(view.config, realm, province, pieces):
        return f"{piece_name(view.config, pieces[-1])} is needed as the held icon, so it cannot also be spent (GIL-38)."
    return None


def why_not_convert(view: View, province: Province, name: str, chosen: Sequence[str]) -> str | None:
    found = _converters_called(view.config, view.realm, province, [*chosen, name])
    if len(found) <= len(chosen):
        return f"You have no {name} that can supply this icon, and each works once in an upgrade (GIL-38)."
    return powers.why_not_pay(view.realm, powers.added(one.cost for _, one in found), "Using that", "GIL-37")


def why_not_finish(
    view: View, province: Province, cards: Sequence[str] | None, named: Sequence[str] = ()
) -> str | None:
    reason = _why_not_paid(view.config, view.realm, Upgrade(province, cards, named))
    if reason and cards is None and not named:
        way = upgrades.ways_to_pay(view.config, view.realm, province, view.round)[0]
        return f"{reason} For {amounts(way.price)}, “{upgrades.order_for(province, way)}” would do it."
    return reason


def carry_out(table: Table, player: Player, upgrade: Upgrade) -> None:
    upgrades.upgrade(table.config, player, upgrade.province, payment_for(table.config, player.realm, upgrade))
