"""What a realm will have to spend: next round, and over the rest of the game."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from games.gilded_realms.bot.strong.prospects import Bill
from games.gilded_realms.bot.strong.talents import Talents
from games.gilded_realms.rules import caravans, dice, year
from games.gilded_realms.rules.components import WORKPLACES
from games.gilded_realms.rules.state import GOODS, Player, Realm
from games.gilded_realms.rules.view import View

K = TypeVar("K", bound=str)

_TRIPS_A_ROUND = 0.3
_UPGRADES_A_ROUND = 1.2
_WINS_A_ROUND = 0.25
_ACTIONS_TAKEN = 0.7
"""The share of the chances to use a once-a-round action that will be worth taking."""


class Purse(defaultdict[str, float]):
    """Amounts by kind, with money in silver."""

    def add(self, gains: Mapping[K, float], times: float = 1) -> None:
        for kind, count in gains.items():
            if kind == "gold":
                self["silver"] += 2 * count * times
            else:
                self[kind] += count * times


def next_round(view: View, me: Player, realm: Realm, talents: Talents) -> Purse:
    """The treasury with this round's harvest, and with a caravan that comes home in it."""
    config, purse = view.config, Purse(float, realm.treasury)
    purse["draw"] = realm.draws_owed
    if view.phase in ("setup", "final"):
        return purse
    if view.rounds_left or config.harvests_last_round:
        for province in WORKPLACES:
            purse.add(config.levels[realm.levels[province]].income[province].base)
        if me.plan.stance == "work":
            purse.add(year.work_bonus(config, realm, me.plan.workplace or year.default_workplace(realm)))
        for ability in talents.on("harvest"):
            purse.add(ability.do, ability.stance in (None, me.plan.stance))
    if realm.is_caravan_due(view.round):
        _add_trip(view, realm, talents, purse)
    return purse


def whole_game(view: View, me: Player, realm: Realm, talents: Talents, soon: Purse, converters: Bill) -> Purse:
    """With all the income to come, less what feeding, converters and actions will take."""
    config, rounds_left, purse = view.config, view.rounds_left, soon.copy()
    harvests = max(0, rounds_left - (not config.harvests_last_round))
    for province in WORKPLACES:
        purse.add(config.levels[realm.levels[province]].income[province].base, harvests)
    for ability in talents.on("harvest"):
        purse.add(ability.do, harvests / 2 if ability.stance else harvests)
    for ability in talents.on("upgrade"):
        purse.add(ability.do, _UPGRADES_A_ROUND * (rounds_left + (view.phase != "final")))
    for ability in talents.on("win"):
        purse.add(ability.do, _WINS_A_ROUND * rounds_left)
    if realm.caravan and realm.caravan.due > view.round:
        _add_trip(view, realm, talents, purse)
    trips = _TRIPS_A_ROUND * max(0, rounds_left - 1)
    purse["silver"] += trips * talents.stats["sale"]
    for ability in talents.on("caravan"):
        purse.add(ability.do, trips)
    purse.add(converters._asdict(), -1)
    _add_actions(view, realm, talents, purse)
    readied = min(purse["ready"], realm.exhausted + 1.5 * rounds_left + converters.sup / talents.stats["feed"])
    purse["sup"] += (readied - realm.exhausted) * talents.stats["feed"]
    for good in GOODS:
        if purse[good] < 0:
            purse["silver"] += purse[good] * talents.stats["goods"]
            purse[good] = 0
    return purse


def _add_trip(view: View, realm: Realm, talents: Talents, purse: Purse) -> None:
    assert realm.caravan is not None
    purse["silver"] += talents.stats["sale"]
    if view.phase != "route":  # by then the cargo is sold
        purse["silver"] += sum([dice.mean(view.config, die) for die in caravans.sale_dice(view.config, realm.caravan)])
    for ability in talents.on("caravan"):
        purse.add(ability.do)


def _add_actions(view: View, realm: Realm, talents: Talents, purse: Purse) -> None:
    """Those of later rounds, and of the final action phase."""
    for ability in talents.on("act"):
        price = Purse(float)
        price.add(ability.cost)
        chances: float = view.rounds_left + (view.phase != "final")
        if "spawn" in ability.do:
            chances = min(chances, len(realm.reserve))
        if "ready" in ability.do:
            chances = min(chances, realm.exhausted + view.rounds_left)
        uses = _ACTIONS_TAKEN * max(0, min(chances, *(purse[kind] / count for kind, count in price.items())))
        purse.add(price, -uses)
        purse.add(ability.do, uses)
