"""Components and amounts in words, for the log, refusals and mails alike."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from games.gilded_realms.rules.card_kinds import kind_text
from games.gilded_realms.rules.components import Ability, Event, Province, Side, Stat
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.state import REGENT, Bundle, Piece, Plan
from pbem.engine import counted, listed, who

K = TypeVar("K", bound=str)

PROVINCE_NAMES: dict[Province, str] = {
    "inf": "influence",
    "agr": "agriculture",
    "twn": "township",
    "res": "resources",
    "mil": "military",
}
RESOURCE_NAMES = {"mat": "material", "sup": "supply", "det": "determination", "pop": "population"}
_NOUNS = {"gem": "gem", "draw": "extra card", "fort": "fortification", "spawn": "faction building"}
_MODS: dict[Stat, str] = {
    "builds": "{:+} free build",
    "hinterland": "{:+} hinterland space",
    "shields": "shields {:+}",
    "threat": "threat {:+}",
    "attack": "{:+} to raids and sieges",
    "defence": "{:+} against raids",
    "fortcap": "{:+} fortification space",
    "gems": "{:+} to gems at scoring",
    "sale": "{:+} silver per caravan",
    "siege": "lets you besiege looming threats",
    "buildsteps": "{:+} to steps when rushing buildings",
    "unitsteps": "{:+} to steps when rushing units",
}
_PRICES: dict[Stat, str] = {
    "extra": "extra builds cost {} material",
    "feed": "feeding costs {} supply",
    "goods": "goods cost {} silver",
    "study": "knowledge costs {} gold",
}
_WHEN = {
    "now": "on arrival",
    "harvest": "each harvest",
    "upgrade": "after each upgrade",
    "win": "per campaign won",
    "caravan": "per trip",
}


def party(seat: int) -> str:
    return "the Regent" if seat == REGENT else who(seat)


def money(silver: int) -> str:
    gold, odd = divmod(silver, 2)
    if silver == 1:
        return "1 silver"
    return f"{gold}½ gold" if odd else f"{gold} gold"


def amounts(things: Mapping[K, int]) -> str:
    silver, others = 0, []
    for kind, count in things.items():
        if kind in ("gold", "silver"):
            silver += 2 * count if kind == "gold" else count
        elif count:
            others.append(amount(kind, count))
    return listed([money(silver), *others] if silver else others)


def amount(kind: str, count: int) -> str:
    if kind == "sup":
        return counted(count, "supply", "supplies")
    if kind in _NOUNS:
        return counted(count, _NOUNS[kind])
    if kind == "foresee":
        return f"{counted(count, 'event')} foreseen"
    return f"{count} population readied" if kind == "ready" else f"{count} {RESOURCE_NAMES.get(kind, kind)}"


def abilities_text(abilities: Iterable[Ability]) -> str:
    return ", ".join(map(_ability, abilities))


def for_faction(config: RealmsConfig, faction: str, text: str) -> str:
    """The text with the faction's own buildings called by their name."""
    names = {config.sides[side].name for side in config.factions[faction].reserve.values()}
    return text.replace(_NOUNS["spawn"], names.pop()) if len(names) == 1 else text


def _mod(stat: Stat, change: int) -> str:
    if stat in _PRICES:
        return f"{_PRICES[stat].format(abs(change))} {'less' if change < 0 else 'more'}"
    return _MODS[stat].format(change)


def _ability(ability: Ability) -> str:
    match ability.on:
        case "mod":
            return ", ".join(_mod(stat, change) for stat, change in ability.mod.items())
        case "convert":
            return f"{amounts(ability.cost)} gives 1 {'icon' if ability.icon == 'any' else ability.icon} to an upgrade"
        case "act":
            return f"{amounts(ability.do)} for {amounts(ability.cost)}, once a round"
    return f"{amounts(ability.do)} {_WHEN[ability.on]}{f' in {ability.stance} stance' if ability.stance else ''}"


def side_gives(side: Side) -> str:
    if side.die:
        return f"{side.die} die, {counted(side.shields, 'shield')}"
    if side.province:
        return f"crowns {PROVINCE_NAMES[side.province]}"
    return "any 1 icon" if side.icon == "wild" else f"{side.icons} {side.icon}"


def side_text(side: Side) -> str:
    return ", ".join(filter(None, (side_gives(side), abilities_text(side.abilities))))


def card_name(config: RealmsConfig, card: str) -> str:
    return f"{card} {'/'.join(side.name for side in config.sides_of(card))}"


def piece_name(config: RealmsConfig, piece: Piece) -> str:
    return f"{piece.card} {config.sides[piece.side].name}"


def bundle_text(config: RealmsConfig, bundle: Bundle) -> str:
    lots = [amount(kind, count) for kind, count in bundle.lots]
    kinds = [kind_text(config, kind) for kind in bundle.kinds]
    return listed([*(card_name(config, card) for card in bundle.cards), *kinds, *lots])


def stance_text(plan: Plan) -> str:
    if plan.workplace:
        return f"worked the {PROVINCE_NAMES[plan.workplace]} province"
    return f"took {plan.stance} stance"


def event_text(event: Event) -> str:
    if event.options:
        bonuses = "".join(f", plus {amounts(gains)} in {stance} stance" for stance, gains in event.bonus.items())
        return f"a boon of (a) {amounts(event.options[0])} or (b) {amounts(event.options[1])}{bonuses}"
    dice = f" + {counted(event.red_dice, 'red die', 'red dice')}" if event.red_dice else ""
    return f"{'a looming threat' if event.siege else 'an invasion'} of {event.threat}{dice}"
