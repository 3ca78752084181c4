"""How far a realm's provinces are likely to rise, from the icons in sight and those that are still to be drawn.

Each level lacks some number of icons. The chance of reaching it is that of drawing so many, by a Poisson distribution.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp, factorial
from typing import NamedTuple

from games.gilded_realms.bot.strong.talents import ConversionTerms, Talents
from games.gilded_realms.rules.components import ICON_OF, NEXT_ICON, PROVINCES, Ability, Province, Side
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.state import Realm

_ICONS_A_ROUND = 0.9
"""That one province can expect from a round's builds."""
_ICONS_AN_EPIC_ROUND = 0.7
_ICONS_STILL_TO_BUILD = 0.3
"""Allowed for while the round's building goes on, so that the first card of a pair looks worth building."""
_ROUNDS_TO_FIND_A_CAPSTONE = 2
_POINTS_OF_PRICE = {"silver": 0.05, "mat": 0.1, "sup": 0.1}
"""Only to choose among converters, and where Artisans go."""


class Bill(NamedTuple):
    """What converters cost. Population counts as the supplies that feed it."""

    silver: float = 0
    mat: float = 0
    sup: float = 0

    @property
    def points(self) -> float:
        return sum(amount * _POINTS_OF_PRICE[kind] for kind, amount in zip(self._fields, self, strict=True))


class _Converter(NamedTuple):
    from_level: int
    each_use: Bill
    tile_silver: int
    """0 once it is owned."""


class _Means(NamedTuple):
    """What one province has for its upgrades."""

    level: int
    icons: int
    single_icons: int
    others_lacking: tuple[int, ...]
    """Foundations, cores and the capstone, for each level to come."""
    converters: tuple[_Converter, ...]
    can_hold: bool


class Climb(NamedTuple):
    """What one province can expect."""

    points: float
    """From the levels to come."""
    chances: tuple[float, ...]
    """Of reaching each of them."""
    lacking: tuple[int, ...]
    """The icons that each still needs."""
    icons: int
    """Those spent on its levels, and those in sight that it can use."""
    converted_points: float
    """The part of `points` that depends on converters."""
    bill: Bill
    net_points: float


class Prospects:
    def __init__(self, config: RealmsConfig, means: Sequence[_Means], wilds: int, supply: float) -> None:
        self.wilds = wilds
        self.climbs = dict(zip(PROVINCES, _with_wilds_shared(config, means, wilds, supply), strict=True))
        climbs = self.climbs.values()
        self.points = sum([climb.points for climb in climbs])
        self.net_points = sum([climb.net_points for climb in climbs])
        self.converted_points = sum([climb.converted_points for climb in climbs])
        self.icons = sum([climb.icons for climb in climbs])
        self.bill = Bill(*map(sum, zip(*[climb.bill for climb in climbs], strict=True)))


def icon_supply(config: RealmsConfig, rounds_left: int, *, is_building: bool) -> float:
    each_round = _ICONS_AN_EPIC_ROUND if config.is_epic else _ICONS_A_ROUND
    return each_round * rounds_left + (_ICONS_STILL_TO_BUILD if is_building else 0)


def prospects_of(
    config: RealmsConfig, realm: Realm, talents: Talents, sides: Sequence[Side], supply: float
) -> Prospects:
    """`sides` are those in the territory or on their way."""
    icons: dict[str, int] = {}
    singles: dict[str, int] = {}
    for side in sides:
        if key := side.province or side.icon:
            icons[key] = icons.get(key, 0) + side.icons
            singles[key] = singles.get(key, 0) + side.icons % 2
    wilds, lacking = icons.get("wild", 0), _others_lacking(config, realm, icons) if config.is_epic else {}
    converters = _converters(config, talents.terms_of_conversion)
    means = [
        _Means(
            realm.levels[province],
            icons.get(icon, 0),
            min(2, singles.get(icon, 0)),
            lacking.get(province, ()),
            converters[province],
            NEXT_ICON[province] in icons,
        )
        for province, icon in ICON_OF.items()
    ]
    return Prospects(config, means, wilds, supply)


def _others_lacking(config: RealmsConfig, realm: Realm, icons: Mapping[str, int]) -> dict[Province, tuple[int, ...]]:
    """Foundations and cores suit any province, and go to those that are furthest on."""
    stock = {kind: icons.get(kind, 0) for kind in ("foundation", "core")}
    lacking = {}
    for province in sorted(PROVINCES, key=lambda one: (-realm.levels[one], -icons.get(ICON_OF[one], 0))):
        shorts = []
        for level in config.levels[realm.levels[province] + 1 : config.top_level + 1]:
            short = _ROUNDS_TO_FIND_A_CAPSTONE if level.cost.capstone and province not in icons else 0
            for kind, needed in (("foundation", level.cost.foundations), ("core", level.cost.cores)):
                taken = min(needed, stock[kind])
                stock[kind] -= taken
                short += 2 * (needed - taken)  # five provinces compete for them
            shorts.append(short)
        lacking[province] = tuple(shorts)
    return lacking


@lru_cache(maxsize=64)
def own_converter_tiles(config: RealmsConfig, province: Province) -> dict[str, Ability]:
    """The tiles of a province that supply its own icon. They are best bought with the upgrade that needs them."""
    return {
        key: ability
        for key, tile in config.knowledge.items()
        for ability in tile.abilities
        if tile.province == province and ability.icon == ICON_OF[province]
    }


@lru_cache(maxsize=256)
def _converters(config: RealmsConfig, terms: ConversionTerms) -> dict[Province, tuple[_Converter, ...]]:
    def bill(ability: Ability) -> Bill:
        cost = ability.cost
        silver = cost.get("silver", 0) + 2 * cost.get("gold", 0) + 10 * cost.get("gem", 0)
        return Bill(silver, cost.get("mat", 0), cost.get("sup", 0) + cost.get("pop", 0) * terms.feed)

    found, owned = {}, [ability for key in terms.sources for ability in config.powers[key]]
    for province, icon in ICON_OF.items():
        converters = [_Converter(0, bill(one), 0) for one in owned if one.icon in (icon, "any")]
        for key, ability in own_converter_tiles(config, province).items():
            if key not in terms.sources and terms.can_learn:
                tile = config.knowledge[key]
                converters.append(_Converter(tile.level, bill(ability), 2 * max(1, tile.gold + terms.study)))
        found[province] = tuple(sorted(converters, key=lambda one: Bill(one.tile_silver).points + one.each_use.points))
    return found


def _with_wilds_shared(config: RealmsConfig, means: Sequence[_Means], wilds: int, supply: float) -> list[Climb]:
    """Artisans go, in lots of any size, wherever each earns most."""
    climbs = [_climb(config, one, 0, supply) for one in means]
    given = [0] * len(means)
    while wilds:
        _, index, lot = max(
            ((_climb(config, one, given[index] + lot, supply).net_points - climbs[index].net_points) / lot, index, lot)
            for index, one in enumerate(means)
            for lot in range(1, min(wilds, 3) + 1)
        )
        given[index] += lot
        wilds -= lot
        climbs[index] = _climb(config, means[index], given[index], supply)
    return climbs


@lru_cache(maxsize=4096)
def _climb(config: RealmsConfig, means: _Means, wilds: int, supply: float) -> Climb:
    levels = config.levels[means.level : config.top_level + 1]
    needed = odd_costs = others = 0
    chance, points, converted = 1.0, 0.0, 0.0
    chances, lacking, bills = [], [], []
    conversions: list[_Converter] = []
    for step, level in enumerate(levels[1:]):
        cost = level.cost
        needed += cost.own
        odd_costs += cost.own % 2
        others += means.others_lacking[step] if means.others_lacking else 0
        conversions += [one for one in means.converters if one.from_level <= means.level + step][: cost.own]
        # With only two-icon cards, an odd cost wastes an icon, or else takes a converter.
        is_wasteful = means.icons < needed + odd_costs - means.single_icons
        short = max(needed - means.icons, 1 if is_wasteful else 0)
        unmet = max(0, short - len(conversions)) + others
        lacks = max(0, unmet - wilds)
        reach = _chance_of_drawing(lacks, supply)
        if cost.hold_next and not means.can_hold:
            holding_an_artisan = _chance_of_drawing(unmet - wilds + 1, supply) if wilds else 0
            reach = max(holding_an_artisan, reach * _chance_of_drawing(1, 2 * supply))
        chance = min(chance, reach)
        prize = level.points - levels[step].points
        points += chance * prize
        converted += max(0, chance - _chance_of_drawing(short + others - wilds, supply)) * prize
        chances.append(chance)
        lacking.append(lacks)
        bills.append(_bill_for(conversions, short + others - wilds - supply / 2))
    stops_at = [chance - further for chance, further in zip(chances, [*chances[1:], 0], strict=False)]
    bill = Bill(*(sum(share * one[kind] for share, one in zip(stops_at, bills, strict=True)) for kind in range(3)))
    paid = [level.cost for level in config.levels[: means.level + 1]]
    icons = sum(cost.own + cost.foundations + cost.cores for cost in paid) + min(means.icons, needed)
    return Climb(points, tuple(chances), tuple(lacking), icons, converted, bill, points - bill.points)


def _bill_for(conversions: Sequence[_Converter], icons: float) -> Bill:
    """For so many icons, which may be a fraction. A tile is paid for once."""
    silver = mat = sup = 0.0
    bought = set()
    for converter in sorted(conversions, key=lambda one: Bill(one.tile_silver).points + one.each_use.points):
        share = max(0, min(1, icons))
        icons -= 1
        silver += share * (converter.each_use.silver + (0 if converter in bought else converter.tile_silver))
        mat += share * converter.each_use.mat
        sup += share * converter.each_use.sup
        bought.add(converter)
    return Bill(silver, mat, sup)


def _chance_of_drawing(icons: int, mean: float) -> float:
    """At least so many."""
    return 1 - sum(exp(-mean) * mean**count / factorial(count) for count in range(icons))
