"""The computer player's choices for the event phase: its stance, its campaigns and its preferences."""

from collections.abc import Sequence
from math import exp

from games.gilded_realms.bot.judgement import DAMAGE, Appraiser, abilities_worth, expected_damage, likely_threats, worth
from games.gilded_realms.rules import campaigns, caravans, dice, powers, regent, year
from games.gilded_realms.rules.components import WORKPLACES, Die, Gains, Stance
from games.gilded_realms.rules.config import ADVISOR_ROUND, ADVISORS, COMMANDER, QUEST_ROUND, RealmsConfig
from games.gilded_realms.rules.state import Piece
from games.gilded_realms.rules.view import View
from pbem.engine import seat_name

SHIELDS = "shield units forts"


def best_stance(view: View, given_away: Sequence[str] = (), *, may_campaign: bool = True) -> str:
    """As an order. It does not raid for a card that it has just `given_away`."""
    realm, threats = view.realm, likely_threats(view)

    def harm(stance: Stance, away: Sequence[Piece] = ()) -> float:
        shields = sum(view.config.sides[unit.side].shields for unit in away)
        bonus = worth(powers.yields(view.config, realm, "harvest", stance))
        return DAMAGE * expected_damage(view.config, realm, threats, stance, shields) - bonus

    choices = [(0.05 - harm("defend"), "defend")]
    choices += [(worth(year.work_bonus(view.config, realm, one)) - harm("work"), f"work {one}") for one in WORKPLACES]
    for value, line, units in _campaigns(view, given_away) if may_campaign else []:
        choices.append((value + worth({"gold": 1}) - harm("attack", units), line))
    return max(choices)[1]


def plan(view: View, given_away: Sequence[str]) -> list[str]:
    realm, rounds_left = view.realm, view.rounds_left
    lines = [best_stance(view, given_away)]
    if not view.config.asks_for_boons:
        lines.append("boon gem ready mat gold" if realm.exhausted else "boon gem mat gold")
    if realm.is_caravan_due(view.round) and not view.config.asks_for_routes:
        lines.append(f"route {' '.join(ranked_routes(view))}")
    if view.round in (ADVISOR_ROUND, QUEST_ROUND):
        free = [advisor for advisor in ADVISORS if advisor not in realm.advisors]
        lines.append(
            f"advisor {max(free, key=lambda one: _advisor_worth(view.config, realm.faction, one, rounds_left))}"
        )
    return lines


def ranked_routes(view: View) -> list[str]:
    config = view.config
    kinds = caravans.routes_open_to(config, view.realm, view.market) if view.phase == "route" else list(config.routes)
    return sorted(kinds, key=lambda key: -_route_worth(config, key, view.rounds_left))


def better_option(view: View) -> str:
    """Of the boon that it is asked about. Readying is worth only as much as there is population to ready."""

    def usable(option: Gains) -> float:
        return worth({**option, "ready": min(option.get("ready", 0), view.realm.exhausted)})

    first, second = year.revealed_event(view).options
    return "b" if usable(second) > usable(first) else "a"


def _route_worth(config: RealmsConfig, key: str, rounds_left: int) -> float:
    abilities = config.routes[key].abilities
    return abilities_worth(abilities, rounds_left) + sum(worth(ability.do) for ability in abilities)


def _advisor_worth(config: RealmsConfig, faction: str, advisor: str, rounds_left: int) -> float:
    if advisor == COMMANDER:
        side = config.sides[config.factions[faction].commander]
        return 0.5 + 0.04 * side.shields * rounds_left + abilities_worth(side.abilities, rounds_left)
    return abilities_worth(config.powers[f"{faction} {advisor}"], rounds_left)


def _marks(config: RealmsConfig, rolled: Sequence[Die]) -> float:
    return sum(dice.mean(config, die) for die in rolled)


def _chance(margin: float) -> float:
    return 1 / (1 + exp(-margin))


def _campaigns(view: View, given_away: Sequence[str]) -> list[tuple[float, str, list[Piece]]]:
    """Each campaign that it could launch, with what it expects from it and the units that would go."""
    realm, army = view.realm, dice.strongest(view.config, view.realm.army)
    rounds_left = view.rounds_left
    if len(army) < campaigns.RAID_UNITS:
        return []
    det = min(2, realm.treasury["det"])
    spend, bonus = f" det {det}" if det else "", det + powers.stat(view.config, realm, "attack")
    spoils, consolation = worth(powers.yields(view.config, realm, "win", "attack")), worth({"gold": 1, "det": 1})
    for_quest = 0.25 if realm.quest and "campaigns" in view.config.quests[realm.quest].goal else 0
    found = []

    units, appraiser = army[: campaigns.RAID_UNITS], Appraiser(view.config, realm, rounds_left)
    targets = [("regent", regent.dice(view.round), view.regent, False)] if view.config.is_solo else []
    targets += [
        (seat_name(one.seat), dice.defence_dice(view.config, one.army), one.hinterland, campaigns.has_cargo(one))
        for one in view.rivals
    ]
    for name, guard, hinterland, has_cargo in targets:
        wishes = [
            (0.6 * appraiser.card(card) if rounds_left else 0, card) for card in hinterland if card not in given_away
        ]
        loot, wish = max([*wishes, (worth({"sup": 2}) if has_cargo else 0.1, "cargo")])
        chance = _chance(
            _marks(view.config, dice.dice_of(view.config, units)) + bonus - _marks(view.config, guard) - 1.2
        )
        value = chance * (loot + spoils) + (1 - chance) * consolation + for_quest
        found.append((value, f"raid {name}{spend} take {wish}", units))

    if powers.stat(view.config, realm, "siege") < 1:
        return found
    for looming in view.looming:
        event = view.config.events[looming.event]
        if event.siege and len(units := army[: event.siege.units]) == event.siege.units:
            marks = _marks(view.config, dice.dice_of(view.config, units)) + bonus + 0.5
            rewards = worth(event.siege.rewards) if looming.has_rewards else 0
            value = _chance(marks - event.siege.middle) * (rewards + spoils)
            value += _chance(marks - event.siege.top) * (worth({"gem": 1}) + 0.03 * event.threat * rounds_left)
            found.append((value + for_quest, f"siege {looming.event}{spend}", units))
    return found
