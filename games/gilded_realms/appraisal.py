"""What the computer player thinks things are worth, in points. It reads abilities, and knows no card by name."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from games.gilded_realms import actions, invasions, setting_up, upgrades
from games.gilded_realms.components import ICON_OF, NEXT_ICON, PROVINCES, Ability, Event, Province, Side, Stance, Stat
from games.gilded_realms.dice import mean
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import Realm
from games.gilded_realms.view import View

K = TypeVar("K", bound=str)

_GAINS = {
    "gold": 0.14, "silver": 0.07, "mat": 0.24, "sup": 0.2, "gem": 0.55, "det": 0.08, "pop": 0.55,
    "draw": 0.2, "foresee": 0.1, "ready": 0.3, "fort": 0.2, "spawn": 0.8,
}  # fmt: skip
_MODS_PER_ROUND: dict[Stat, float] = {
    "builds": 0.4, "hinterland": 0.02, "shields": 0.08, "threat": -0.08, "attack": 0.03, "defence": 0.02,
    "fortcap": 0.01, "sale": 0.02, "siege": 0.03, "buildsteps": 0.01, "unitsteps": 0.01,
    "extra": -0.15, "feed": -0.15, "goods": -0.05, "study": -0.04,
}  # fmt: skip
_INCOME_PER_ROUND: dict[Province, float] = {"inf": 0.05, "agr": 0.13, "twn": 0.11, "res": 0.15, "mil": 0.09}
ICON = 0.7
DAMAGE = 0.2


def worth(things: Mapping[K, int]) -> float:
    return sum(_GAINS[kind] * count for kind, count in things.items())


def abilities_worth(abilities: Iterable[Ability], rounds_left: int) -> float:
    total = 0.0
    for ability in abilities:
        if ability.on == "mod":
            total += sum(n * (0.5 if s == "gems" else _MODS_PER_ROUND[s] * rounds_left) for s, n in ability.mod.items())
        elif ability.on == "convert":
            total += max(0, 1.15 - worth(ability.cost)) * (2.2 if ability.icon == "any" else 0.6 + rounds_left / 12)
        elif ability.on == "act":
            total += max(0, worth(ability.do) - worth(ability.cost)) * (rounds_left + 1)
        else:
            often = {"now": 1, "harvest": rounds_left, "upgrade": rounds_left * 0.8 + 1}.get(
                ability.on, rounds_left / 5
            )
            total += worth(ability.do) * often * (0.5 if ability.stance else 1)
    return total


def icons_in_sight(kit: Kit, realm: Realm) -> dict[str, int]:
    """In the territory or on their way. A capstone goes by its province."""
    icons: dict[str, int] = {}
    for piece in (*realm.territory, *actions.queued(realm)):
        side = kit.sides[piece.side]
        if key := side.province or side.icon:
            icons[key] = icons.get(key, 0) + side.icons
    return icons


def prospects(kit: Kit, realm: Realm, icons: Mapping[str, int], rounds_left: int) -> float:
    """What these icons promise: the levels that they buy, and a share of those that they have begun."""
    left, total = dict(icons), 0.0
    patience = min(0.85, 0.3 + 0.2 * rounds_left) if rounds_left else 0.0
    wilds = left.pop("wild", 0)
    gaps = []
    for province in sorted(PROVINCES, key=lambda one: -realm.levels[one]):
        for level in range(realm.levels[province] + 1, kit.top_level + 1):
            cost = kit.parts.levels[level].cost
            prize = float(kit.parts.levels[level].points - kit.parts.levels[level - 1].points)
            prize += _INCOME_PER_ROUND[province] * max(0, rounds_left - 2)
            needed = {province if k == "capstone" else k: n for k, n in upgrades.icons_needed(cost, province).items()}
            have = {icon: min(count, left.get(icon, 0)) for icon, count in needed.items()}
            for icon, count in have.items():
                left[icon] = left.get(icon, 0) - count
            short = sum(needed.values()) - sum(have.values())
            if cost.hold_next and not icons.get(NEXT_ICON[province]) and not wilds:
                prize *= 0.75 if rounds_left else 0.0
            if short:
                gaps.append((short, prize, prize * patience * (sum(have.values()) / sum(needed.values())) ** 1.2))
                break
            total += prize
    for short, prize, share in sorted(gaps, key=lambda gap: (gap[2] - gap[1]) / gap[0]):
        total += prize if short <= wilds else share
        wilds -= short if short <= wilds else 0
    return total + wilds * ICON * patience


class Appraiser:
    """For one realm at one moment."""

    def __init__(self, kit: Kit, realm: Realm, rounds_left: int) -> None:
        self._kit, self._realm, self._rounds_left = kit, realm, rounds_left
        self._icons = icons_in_sight(kit, realm)
        self._base = prospects(kit, realm, self._icons, rounds_left)
        self._units = len(realm.army) + sum(bool(kit.sides[piece.side].die) for piece in actions.queued(realm))
        self._known: dict[str, float] = {}

    def side(self, key: str) -> float:
        if key not in self._known:
            self._known[key] = self._side(self._kit.sides[key])
        return self._known[key]

    def best_side(self, card: str) -> str:
        return max(self._kit.faces(card), key=self.side)

    def card(self, card: str) -> float:
        return self.side(self.best_side(card))

    def _side(self, side: Side) -> float:
        kit, rounds_left = self._kit, self._rounds_left
        if side.die:
            use = (0.035 * side.shields + 0.012 * mean(kit, side.die)) * max(0, rounds_left - side.slot + 1)
            return (0.5 if rounds_left else self._units % 2) + use / max(1, self._units)
        icon = side.province or side.icon or ""
        icons = self._icons | {icon: self._icons.get(icon, 0) + side.icons}
        gain = prospects(kit, self._realm, icons, rounds_left) - self._base
        is_spent_soon = icon in ICON_OF.values() and rounds_left > 1
        return gain + abilities_worth(side.abilities, 1) * (0.3 if is_spent_soon else 0.6) - 0.02 * side.slot


def possible_events(kit: Kit, view: View) -> list[Event]:
    known = view.events[view.round - 1]
    keys = [known] if known else [key for key in setting_up.event_pool(kit, view.round) if key not in view.events]
    return [kit.parts.events[key] for key in keys]


def likely_threats(kit: Kit, view: View) -> list[float | None]:
    """The common threat of each event that this round may bring, with average dice. None is a boon."""
    looming = invasions.looming_threat(kit, view.looming)
    return [
        invasions.event_threat(event, view.round) + looming + event.red_dice * mean(kit, "red")
        if event.threat
        else None
        for event in possible_events(kit, view)
    ]


def expected_damage(kit: Kit, realm: Realm, threats: list[float | None], stance: Stance, away: int = 0) -> float:
    """Shields from units and fortifications count at a discount, since using them has its price."""
    free = invasions.standing_shields(kit, realm, stance) - invasions.own_threat(kit, realm)
    spare = invasions.spare_shields(kit, realm) - away
    gaps = [max(0, threat - free) for threat in threats if threat is not None]
    return sum(max(0, gap - spare) + 0.3 * min(gap, spare) for gap in gaps) / len(threats)
