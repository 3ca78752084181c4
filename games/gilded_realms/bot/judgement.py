"""What the computer player thinks things are worth, in points. It reads abilities, and knows no card by name."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct

from games.gilded_realms.rules import actions, dice, invasions, milestones, upgrades, year
from games.gilded_realms.rules.components import ICON_OF, NEXT_ICON, Ability, Province, Side, Stance, Stat
from games.gilded_realms.rules.config import QUEST_ROUND, RealmsConfig
from games.gilded_realms.rules.state import Realm
from games.gilded_realms.rules.upgrades import Payment
from games.gilded_realms.rules.view import View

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


def _mod_worth(stat: Stat, rounds_left: int) -> float:
    return 0.5 if stat == "gems" else _MODS_PER_ROUND[stat] * rounds_left


def abilities_worth(abilities: Iterable[Ability], rounds_left: int) -> float:
    total = 0.0
    for ability in abilities:
        if ability.on == "mod":
            total += sum(amount * _mod_worth(stat, rounds_left) for stat, amount in ability.mod.items())
        elif ability.on == "convert":
            total += max(0, 1.15 - worth(ability.cost)) * (2.2 if ability.icon == "any" else 0.6 + rounds_left / 12)
        elif ability.on == "act":
            total += max(0, worth(ability.do) - worth(ability.cost)) * (rounds_left + 1)
        else:
            times = {"now": 1, "harvest": rounds_left, "upgrade": rounds_left * 0.8 + 1}
            often = times.get(ability.on, rounds_left / 5)
            total += worth(ability.do) * often * (0.5 if ability.stance else 1)
    return total


def icons_in_sight(config: RealmsConfig, realm: Realm) -> dict[str, int]:
    """In the territory or on their way. A capstone goes by its province."""
    icons: dict[str, int] = {}
    for piece in (*realm.territory, *realm.queued):
        side = config.sides[piece.side]
        if key := side.province or side.icon:
            icons[key] = icons.get(key, 0) + side.icons
    return icons


class _Rung(Struct, frozen=True):
    """A level that a province has yet to reach."""

    prize: float
    needed: dict[str, int]
    """A capstone goes by its province."""
    held_icon: str | None


@lru_cache(maxsize=256)
def _ladder(config: RealmsConfig, province: Province, reached: int, rounds_left: int) -> list[_Rung]:
    rungs = []
    for level in range(reached + 1, config.top_level + 1):
        cost = config.levels[level].cost
        prize = float(config.levels[level].points - config.levels[level - 1].points)
        prize += _INCOME_PER_ROUND[province] * max(0, rounds_left - 2)
        needed = {province if k == "capstone" else k: n for k, n in upgrades.icons_needed(cost, province).items()}
        rungs.append(_Rung(prize, needed, NEXT_ICON[province] if cost.hold_next else None))
    return rungs


def _prospects(ladders: Iterable[list[_Rung]], icons: Mapping[str, int], rounds_left: int) -> float:
    """What these icons promise: the levels that they buy, and a share of those that they have begun."""
    left, total = dict(icons), 0.0
    patience = min(0.85, 0.3 + 0.2 * rounds_left) if rounds_left else 0.0
    wilds = left.pop("wild", 0)
    gaps = []
    for ladder in ladders:
        for rung in ladder:
            prize, needed, found = rung.prize, 0, 0
            for icon, count in rung.needed.items():
                needed += count
                if have := left.get(icon):
                    found += min(count, have)
                    left[icon] = max(0, have - count)
            if rung.held_icon and not icons.get(rung.held_icon) and not wilds:
                prize *= 0.75 if rounds_left else 0.0
            if found < needed:
                gaps.append((needed - found, prize, prize * patience * (found / needed) ** 1.2))
                break
            total += prize
    for short, prize, share in sorted(gaps, key=lambda gap: (gap[2] - gap[1]) / gap[0]):
        total += prize if short <= wilds else share
        wilds -= short if short <= wilds else 0
    return total + wilds * ICON * patience


class Appraiser:
    """For one realm at one moment."""

    def __init__(self, config: RealmsConfig, realm: Realm, rounds_left: int) -> None:
        self._config, self._rounds_left = config, rounds_left
        self._icons = icons_in_sight(config, realm)
        self._ladders = [_ladder(config, one, realm.levels[one], rounds_left) for one in realm.highest_first]
        self._base = _prospects(self._ladders, self._icons, rounds_left)
        self._units = len(realm.army) + len(dice.dice_of(config, realm.queued))
        self._known: dict[str, float] = {}

    def side(self, key: str) -> float:
        if key not in self._known:
            self._known[key] = self._side(self._config.sides[key])
        return self._known[key]

    def best_side(self, card: str) -> str:
        return max(self._config.faces(card), key=self.side)

    def card(self, card: str) -> float:
        return self.side(self.best_side(card))

    def _side(self, side: Side) -> float:
        config, rounds_left = self._config, self._rounds_left
        if side.die:
            use = (0.035 * side.shields + 0.012 * dice.mean(config, side.die)) * max(0, rounds_left - side.slot + 1)
            return (0.5 if rounds_left else self._units % 2) + use / max(1, self._units)
        icon = side.province or side.icon or ""
        icons = self._icons | {icon: self._icons.get(icon, 0) + side.icons}
        gain = _prospects(self._ladders, icons, rounds_left) - self._base
        is_spent_soon = icon in ICON_OF.values() and rounds_left > 1
        return gain + abilities_worth(side.abilities, 1) * (0.3 if is_spent_soon else 0.6) - 0.02 * side.slot


def likely_threats(view: View) -> list[float | None]:
    """The common threat of each event that this round may bring, with average dice. None is a boon."""
    looming = invasions.looming_threat(view.config, view.looming)
    return [
        invasions.event_threat(event, view.round) + looming + event.red_dice * dice.mean(view.config, "red")
        if event.threat
        else None
        for event in year.possible_events(view)
    ]


def expected_damage(
    config: RealmsConfig, realm: Realm, threats: list[float | None], stance: Stance, away: int = 0
) -> float:
    """Shields from units and fortifications count at a discount, since using them has its price."""
    free = invasions.standing_shields(config, realm, stance) - invasions.own_threat(config, realm)
    spare = invasions.spare_shields(config, realm) - away
    gaps = [max(0, threat - free) for threat in threats if threat is not None]
    return sum(max(0, gap - spare) + 0.3 * min(gap, spare) for gap in gaps) / len(threats)


def upgrade_merit(view: View, province: Province, way: Payment) -> float:
    """An upgrade that needs a held icon gets a point more, so that it is made before that icon is spent."""
    config, level = view.config, view.realm.levels[province]
    points = upgrades.points_gained(config, view.realm, province)
    artisans = way.artisans(config)
    urgency = 1 if config.levels[level + 1].cost.hold_next else 0
    if view.phase == "final":
        return points - 0.3 * artisans - worth(way.price) - 0.45 * way.price.get("pop", 0) + 0.01 + urgency
    stand_in_cost = 0.3
    if any(config.sides[piece.side].icon == ICON_OF[province] for piece in view.realm.queued):
        stand_in_cost, urgency = 3.3, 0  # the real icon is on its way
    stand_ins = (artisans + len(way.converters)) * stand_in_cost
    return points + 0.08 * view.rounds_left - stand_ins - 0.8 * artisans - worth(way.price) + urgency


def tile_merit(view: View, tile: str) -> float:
    abilities = view.config.knowledge[tile].abilities
    value = abilities_worth(abilities, view.rounds_left)
    if any("siege" in one.mod for one in abilities) and len(view.realm.army) > 1 and view.rounds_left > 1:
        value += 0.3 * len(view.looming)
    if quest_wants(view, "knowledge"):
        value += 0.3
    return value - worth(actions.tile_price(view.config, view.realm, tile))


def quest_wants(view: View, goal: str) -> bool:
    realm = view.realm
    if not realm.quest or view.round > QUEST_ROUND:
        return False
    aims = zip(view.config.quests[realm.quest].goal, milestones.aims(view.config, realm, realm.quest), strict=True)
    return any(key == goal and not aim.is_met for key, aim in aims)
