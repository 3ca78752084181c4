"""A province as its owner is shown it: what it gives, and how near its next level is."""

from games.gilded_realms.rules import upgrades
from games.gilded_realms.rules.components import NEXT_ICON, WORKPLACES, Province
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.log_words import amounts
from games.gilded_realms.rules.view import View
from pbem.engine import counted


def level_gives(config: RealmsConfig, province: Province, level: int) -> str:
    figures = config.levels[level]
    if province in WORKPLACES:
        return f"{amounts(figures.income[province].base)} a round"
    return "rank and core advisor" if province == "inf" else counted(figures.shields, "shield")


def standing(view: View, province: Province) -> tuple[bool, str, str]:
    """Whether its next level can be had now, and two very short lines on that."""
    config, realm = view.config, view.realm
    if ways := upgrades.ways_to_pay(config, realm, province, view.round):
        return True, "ready", "at a price" if ways[0].price else "to upgrade"
    if view.round < (first_round := upgrades.cost_of(config, realm, province).from_round):
        return False, f"round {first_round}", ""
    paid = upgrades.payment(config, realm, province)
    if not paid.missing:
        return False, "needs", f"1 {NEXT_ICON[province]}" if paid.lacks_held else amounts(paid.price)
    coming = _on_the_way(view, paid)
    return False, f"needs {sum(paid.missing.values())}", f"{coming} queued" if coming else ""


def _on_the_way(view: View, paid: upgrades.Payment) -> int:
    queued = [view.config.sides[piece.side] for piece in view.realm.queued]
    return sum(side.icons for side in queued if side.icon in paid.missing)


def next_level_brings(view: View, province: Province) -> str:
    config, level = view.config, view.realm.levels[province] + 1
    points = counted(upgrades.points_gained(view.config, view.realm, province), "point")
    if view.phase == "final":
        return points
    if province != "inf":
        return f"{points} and {level_gives(config, province, level)}"
    if level < len(config.factions[view.realm.faction].core):
        return f"{points}, rank and a better core advisor"
    return f"{points} and rank"


def upgrade_order(view: View, province: Province) -> str | None:
    """What would raise it now."""
    ways = upgrades.ways_to_pay(view.config, view.realm, province, view.round)
    return upgrades.order_for(province, ways[0]) if ways else None


def still_needed(view: View, province: Province) -> str:
    config, realm = view.config, view.realm
    first_round = upgrades.cost_of(config, realm, province).from_round
    if view.round < first_round:
        return f"round {first_round}"
    paid = upgrades.payment(config, realm, province)
    lacking = upgrades.shortfall(paid, province) if paid.lacks_icons else amounts(paid.price)
    coming = _on_the_way(view, paid)
    return f"{lacking} ({coming} in the queue)" if coming else lacking
