"""Why a hint's orders are good, in one sentence with numbers."""

from games.gilded_realms.bot.strong.year_ahead import ventures
from games.gilded_realms.rules import caravans, forecast, invasions, powers, upgrades, year
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, abilities_text, amounts
from games.gilded_realms.rules.scoring import own_score
from games.gilded_realms.rules.view import View
from pbem.engine import counted


def why(before: View, after: View) -> str:
    """The two views are the reader's, either side of the orders."""
    if before.phase == "setup":
        clauses = _founding(after)
    elif before.phase == "round":
        clauses = [*_scoring(before, after), *_building(before, after), *_year(after)]
    elif before.phase == "final":
        clauses = _scoring(before, after) or [f"ends on {counted(own_score(after), 'point')}"]
    else:
        clauses = _answer(after)
    *first, last = clauses
    return f"That {', '.join([*first, f'and {last}']) if first else last}."


def _founding(after: View) -> list[str]:
    config, wishes, clauses = after.config, after.me.plan.lists, []
    for key in wishes.get("quest", ()):
        quest = config.quests[key]
        clauses.append(f"starts you with {PROVINCE_NAMES[quest.upgrade]} at level 1, {amounts(quest.treasury)}")
    if first_picks := wishes.get("draft", [])[:3]:
        icons = sum(max(side.icons for side in config.sides_of(card)) for card in first_picks)
        clauses.append(f"asks first for 3 cards that can give {counted(icons, 'icon')} towards upgrades")
    return clauses or ["starts round 1, as there is nothing to choose"]


def _scoring(before: View, after: View) -> list[str]:
    return (
        [f"takes your score from {own_score(before)} to {own_score(after)}"]
        if own_score(after) > own_score(before)
        else []
    )


def _building(before: View, after: View) -> list[str]:
    sides = [after.config.sides[piece.side] for piece in after.realm.built if piece not in before.realm.built]
    clauses = []
    if icons := powers.added({str(side.icon): side.icons} for side in sides if side.icon):
        clauses.append(f"adds {upgrades.icons_text(icons)} towards later upgrades")
    if units := len([side for side in sides if side.die]):
        clauses.append(f"raises {counted(units, 'unit')} at half a point each")
    return clauses


def _year(after: View) -> list[str]:
    config, plan = after.config, after.me.plan
    clauses = [f"wins its campaign about {round(one.chance * 10)} times in 10" for one in ventures(after, after.me)]
    if after.rounds_left or config.harvests_last_round:
        clauses.append(f"harvests {amounts(forecast.harvest(after))}")
    most = forecast.damage_range(after, plan.stance or "defend")[1]
    return [*clauses, f"risks up to {most} damage" if most else "risks no damage"]


def _answer(after: View) -> list[str]:
    """To one of the questions that a table may ask."""
    config, plan = after.config, after.me.plan
    if after.phase == "boon":
        gains = year.boon_gains(year.revealed_event(after), plan.lists.get("boon", []), plan.stance)
        return [f"brings {amounts(gains)}"]
    if after.phase == "pause":
        stand = invasions.stand_against(config, after.me, after.common_threat)
        return [f"meets threat {stand.threat} with {counted(stand.shields, 'shield')}, for {stand.damage} damage"]
    kind = caravans.chosen_route(config, after.realm, after.market, plan.lists.get("route", []))
    return [f"opens a {kind} route: {abilities_text(config.routes[kind].abilities)}" if kind else "opens no route"]
