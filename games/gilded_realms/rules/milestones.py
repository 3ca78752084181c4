"""Quests and advisors, in rounds 3 and 6 (GIL-74 to GIL-77)."""

from dataclasses import dataclass

from games.gilded_realms.rules import powers
from games.gilded_realms.rules.components import Gain, Goal
from games.gilded_realms.rules.config import ADVISOR_ROUND, ADVISORS, COMMANDER, QUEST_ROUND, RealmsConfig
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, abilities_text, amounts, side_text
from games.gilded_realms.rules.state import Piece, Player, Realm, Table
from pbem.engine import counted, listed, who

REWARDS = ("gold", "goods", "pop")
_GOAL_NOUNS = {
    "knowledge": "knowledge tile",
    "routes": "trade route",
    "army": "army unit",
    "forts": "fortification",
    "gem": "gem token",
    "campaigns": "campaign",
}


@dataclass(frozen=True, slots=True)
class Aim:
    text: str
    have: int
    need: int
    progress: str

    @property
    def is_met(self) -> bool:
        return self.have >= self.need


def goal_text(goal: Goal, need: int) -> str:
    if goal in _GOAL_NOUNS:
        return counted(need, _GOAL_NOUNS[goal])
    phrases = {str(province): f"{name} at level {need}" for province, name in PROVINCE_NAMES.items()}
    phrases |= {"every": f"every province at level {need}", "any": f"a province at level {need}"}
    return (phrases | {"gold": f"{need} gold", "rested": "no exhausted population"})[goal]


def achievements(realm: Realm) -> dict[str, int]:
    """By each goal that a quest may set."""
    return {str(province): level for province, level in realm.levels.items()} | {
        "every": min(realm.levels.values()),
        "any": max(realm.levels.values()),
        "knowledge": len(realm.knowledge),
        "routes": len(realm.routes),
        "army": len(realm.army),
        "forts": realm.forts,
        "gem": realm.treasury["gem"],
        "gold": realm.treasury["silver"] // 2,
        "campaigns": realm.campaigns,
        "rested": 0 if realm.exhausted else 1,
    }


def aims(config: RealmsConfig, realm: Realm, quest: str) -> list[Aim]:
    have = achievements(realm)
    goals = config.quests[quest].goal.items()
    return [
        Aim(goal_text(goal, need), have[goal], need, _progress(realm, goal, have[goal], need)) for goal, need in goals
    ]


def _progress(realm: Realm, goal: Goal, have: int, need: int) -> str:
    if have >= need:
        return "met"
    if goal == "every":
        return f"{len([level for level in realm.levels.values() if level >= need])} of {len(realm.levels)}"
    return f"{realm.exhausted} to feed" if goal == "rested" else f"{have} of {need}"


def reward_gains(config: RealmsConfig, realm: Realm, reward: str) -> dict[Gain, int]:
    if reward == "pop":
        return {"ready": realm.ready + realm.exhausted if config.quest_readies_all else 2}
    return {"gold": 5} if reward == "gold" else config.quests[realm.quest].reward


def advisor_name(config: RealmsConfig, faction_key: str, advisor: str) -> str:
    faction = config.factions[faction_key]
    return {COMMANDER: config.sides[faction.commander].name, "a1": faction.a1.name, "a2": faction.a2.name}[advisor]


def advisor_text(config: RealmsConfig, faction_key: str, advisor: str) -> str:
    faction = config.factions[faction_key]
    if advisor == COMMANDER:
        side = config.sides[faction.commander]
        return f"{side.name} (commander: {side_text(side)})"
    chosen = faction.a1 if advisor == "a1" else faction.a2
    return f"{chosen.name} ({abilities_text(chosen.abilities)})"


def resolve_milestone(table: Table) -> None:
    for player in table.ranked():
        if table.state.round == QUEST_ROUND:
            _judge_quest(table, player)
        if table.state.round in (ADVISOR_ROUND, QUEST_ROUND):
            advisor = advisor_text(table.config, player.realm.faction, next_advisor(player))
            _appoint(table.config, player.realm, next_advisor(player))
            table.umpire.announce(f"{who(player.realm.seat)} appointed the {advisor}.")


def _judge_quest(table: Table, player: Player) -> None:
    config, realm = table.config, player.realm
    if all(aim.is_met for aim in aims(config, realm, realm.quest)):
        [reward] = player.plan.lists.get("reward", ["pop" if realm.exhausted >= 2 else "gold"])
        gains = reward_gains(config, realm, reward)
        powers.gain(config, realm, gains)
        table.umpire.announce(f"{who(realm.seat)} fulfilled their quest, for {amounts(gains)}.", headline=True)
    else:
        table.umpire.announce(f"{who(realm.seat)} fell short of their quest.")
    realm.quest = ""


def next_advisor(player: Player) -> str:
    return next(one for one in (*player.plan.lists.get("advisor", ()), *ADVISORS) if one not in player.realm.advisors)


def at_the_event(config: RealmsConfig, player: Player, this_round: int) -> Realm:
    """A copy of the realm, with any advisor who joins it before this round's event."""
    realm = player.realm.copy()
    if this_round in (ADVISOR_ROUND, QUEST_ROUND):
        _appoint(config, realm, next_advisor(player))
    return realm


def _appoint(config: RealmsConfig, realm: Realm, advisor: str) -> None:
    realm.advisors.append(advisor)
    if advisor == COMMANDER:
        realm.army.append(Piece(COMMANDER, config.factions[realm.faction].commander))
        powers.welcome(config, realm, realm.army[-1].side)
    else:
        powers.welcome(config, realm, f"{realm.faction} {advisor}")


def quest_text(config: RealmsConfig, key: str) -> str:
    quest = config.quests[key]
    goal = listed(goal_text(goal, need) for goal, need in quest.goal.items())
    return f"Start with {PROVINCE_NAMES[quest.upgrade]} at level 1, {amounts(quest.treasury)}. Goal: {goal}."
