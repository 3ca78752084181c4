"""The computer player's choices for the event phase: its stance, its campaigns and its preferences."""

from collections.abc import Sequence
from math import exp

from games.gilded_realms import campaigns, dice, powers, regent, year
from games.gilded_realms.appraisal import (
    DAMAGE,
    Appraiser,
    abilities_worth,
    expected_damage,
    likely_threats,
    worth,
)
from games.gilded_realms.components import WORKPLACES, Die, Stance
from games.gilded_realms.kit import ADVISOR_ROUND, ADVISORS, COMMANDER, QUEST_ROUND, Kit
from games.gilded_realms.state import Piece
from games.gilded_realms.view import View
from pbem.engine import seat_name

SHIELDS = "shield units forts"


def plan(kit: Kit, view: View, rounds_left: int) -> list[str]:
    realm, threats = view.realm, likely_threats(kit, view)

    def harm(stance: Stance, away: Sequence[Piece] = ()) -> float:
        shields = sum(kit.sides[unit.side].shields for unit in away)
        bonus = worth(powers.yields(kit, realm, "harvest", stance))
        return DAMAGE * expected_damage(kit, realm, threats, stance, shields) - bonus

    choices = [(0.05 - harm("defend"), "defend")]
    choices += [(worth(year.work_bonus(kit, realm, one)) - harm("work"), f"work {one}") for one in WORKPLACES]
    for value, line, units in _campaigns(kit, view, rounds_left):
        choices.append((value + worth({"gold": 1}) - harm("attack", units), line))
    lines = [max(choices)[1], "boon gem " + ("ready " if realm.exhausted else "") + "mat gold"]
    if realm.caravan and realm.caravan.due == view.round:
        routes = kit.parts.routes
        ranked = sorted(routes, key=lambda key: -_route_worth(kit, key, rounds_left))
        lines.append(f"route {' '.join(ranked)}")
    if view.round in (ADVISOR_ROUND, QUEST_ROUND):
        free = [advisor for advisor in ADVISORS if advisor not in realm.advisors]
        lines.append(f"advisor {max(free, key=lambda one: _advisor_worth(kit, realm.faction, one, rounds_left))}")
    return lines


def _route_worth(kit: Kit, key: str, rounds_left: int) -> float:
    abilities = kit.parts.routes[key].abilities
    return abilities_worth(abilities, rounds_left) + sum(worth(ability.do) for ability in abilities)


def _advisor_worth(kit: Kit, faction: str, advisor: str, rounds_left: int) -> float:
    if advisor == COMMANDER:
        side = kit.sides[kit.parts.factions[faction].commander]
        return 0.5 + 0.04 * side.shields * rounds_left + abilities_worth(side.abilities, rounds_left)
    return abilities_worth(kit.powers[f"{faction} {advisor}"], rounds_left)


def _marks(kit: Kit, rolled: Sequence[Die]) -> float:
    return sum(dice.mean(kit, die) for die in rolled)


def _chance(margin: float) -> float:
    return 1 / (1 + exp(-margin))


def _campaigns(kit: Kit, view: View, rounds_left: int) -> list[tuple[float, str, list[Piece]]]:
    """Each campaign that it could launch, with what it expects from it and the units that would go."""
    realm, army = view.realm, dice.strongest(kit, view.realm.army)
    if len(army) < campaigns.RAID_UNITS:
        return []
    det = min(2, realm.treasury["det"])
    spend, bonus = f" det {det}" * bool(det), det + powers.stat(kit, realm, "attack")
    spoils, consolation = worth(powers.yields(kit, realm, "win", "attack")), worth({"gold": 1, "det": 1})
    for_quest = 0.25 * bool(realm.quest and "campaigns" in kit.parts.quests[realm.quest].goal)
    found = []

    units, appraiser = army[: campaigns.RAID_UNITS], Appraiser(kit, realm, rounds_left)
    targets = [("regent", regent.dice(view.round), view.regent, False)] if kit.is_solo else []
    targets += [
        (seat_name(one.seat), dice.defence_dice(kit, one.army), one.hinterland, campaigns.has_cargo(one))
        for one in view.rivals
    ]
    for name, guard, hinterland, has_cargo in targets:
        wishes = [(0.6 * appraiser.card(card) * bool(rounds_left), card) for card in hinterland]
        loot, wish = max([*wishes, (worth({"sup": 2}) if has_cargo else 0.1, "cargo")])
        chance = _chance(_marks(kit, dice.dice_of(kit, units)) + bonus - _marks(kit, guard) - 1.2)
        value = chance * (loot + spoils) + (1 - chance) * consolation + for_quest
        found.append((value, f"raid {name}{spend} take {wish}", units))

    for looming in view.looming if powers.stat(kit, realm, "siege") > 0 else ():
        event = kit.parts.events[looming.event]
        if event.siege and len(units := army[: event.siege.units]) == event.siege.units:
            marks = _marks(kit, dice.dice_of(kit, units)) + bonus + 0.5
            value = _chance(marks - event.siege.middle) * (worth(event.siege.rewards) * looming.has_rewards + spoils)
            value += _chance(marks - event.siege.top) * (worth({"gem": 1}) + 0.03 * event.threat * rounds_left)
            found.append((value + for_quest, f"siege {looming.event}{spend}", units))
    return found
