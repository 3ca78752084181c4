"""What follows a script's last line: standing orders, the defaults, and the telling of what was done."""

from collections.abc import Callable

from games.gilded_realms.rules import (
    building,
    cards,
    forecast,
    invasions,
    milestones,
    powers,
    standing_orders,
    year,
)
from games.gilded_realms.rules.config import ADVISOR_ROUND, QUEST_ROUND
from games.gilded_realms.rules.log_words import RESOURCE_NAMES, amounts, stance_text
from games.gilded_realms.rules.state import Player, Table
from pbem.engine import counted, listed, tallied, who


def finish_script(table: Table, player: Player, play_standing: Callable[[str], None]) -> None:
    """Whatever of steps 2 to 4 the script left out."""
    config, state, plan = table.config, table.state, player.plan
    if state.phase == "pause" and table.umpire.is_drafting:
        stand = invasions.stand_against(config, player, state.common_threat)
        table.umpire.tell(player.realm.seat, f"You met {invasions.stand_text(config, player.realm, stand)}.")
    if state.phase in ("route", "boon") and state.phase in player.always and state.phase not in plan.given:
        play_standing(player.always[state.phase])
    if state.phase not in ("round", "final"):
        return
    told = len(plan.deeds)
    if not plan.has_progressed:
        building.progress(config, player)
    preview_deeds(table, player, told)
    for kind in sorted(player.always, key=lambda kind: kind == "raid"):
        if order := standing_orders.due_now(table, player, kind):
            play_standing(order)
    told = len(plan.deeds)
    cards.put_away(table, player)
    preview_deeds(table, player, told)
    plan.stance = plan.stance or "defend"
    if plan.stance == "work":
        plan.workplace = plan.workplace or year.default_workplace(player.realm)
    if table.umpire.is_drafting:
        _preview_the_rest(table, player)
    else:
        _tell_deeds(table, player)


def preview_deeds(table: Table, player: Player, already_told: int) -> None:
    """At the close they are told to all, in one sentence."""
    if table.umpire.is_drafting:
        for deed in player.plan.deeds[already_told:]:
            table.umpire.tell(player.realm.seat, f"You {deed.verb} {deed.what}{deed.detail}.")


def _tell_deeds(table: Table, player: Player) -> None:
    # They leave the state here, or a change of wording would stop a stored game from verifying.
    deeds, player.plan.deeds = player.plan.deeds, []
    news = [deed for deed in deeds if not deed.is_minor]
    verbs = dict.fromkeys(deed.verb for deed in news)
    if clauses := [f"{verb} {tallied(deed.what for deed in news if deed.verb == verb)}" for verb in verbs]:
        table.umpire.announce(f"{who(player.realm.seat)} {', '.join(clauses)}.")
    if minor := [f"{deed.verb} {deed.what}" for deed in deeds if deed.is_minor]:
        opening = "You also" if news else "You"
        table.umpire.tell(player.realm.seat, f"{opening} {', '.join(minor)}.")


def _preview_the_rest(table: Table, player: Player) -> None:
    config, realm, plan = table.config, player.realm, player.plan
    exhausted = f", and {realm.exhausted} population exhausted" if realm.exhausted else ""
    lines = [f"That leaves {amounts(realm.treasury)}{exhausted}."]
    if table.state.phase == "round":
        lines += _rush_warnings(table, player)
        if (unused := min(len(realm.hinterland), powers.stat(config, realm, "builds") - plan.builds)) > 0:
            lines.append(f"You left {counted(unused, 'free build')} unused, and builds cannot be saved up.")
        if table.state.round in (ADVISOR_ROUND, QUEST_ROUND):
            advisor = milestones.advisor_text(config, realm.faction, milestones.next_advisor(player))
            lines.append(f"You appoint the {advisor} before the year's event.")
        lines.append(_defences(table, player))
    for line in lines:
        table.umpire.tell(realm.seat, line)


def _rush_warnings(table: Table, player: Player) -> list[str]:
    """A unit may be rushed for its shields or its die. A building is rushed for an upgrade."""
    is_idle = False
    for deed in player.plan.deeds:
        if deed.verb == "rushed" and RESOURCE_NAMES["mat"] in deed.detail:
            is_idle = True
        elif deed.verb == "raised":
            is_idle = False
    if not is_idle:
        return []
    reason = "the queue moves free every round"
    if table.state.round == table.config.rounds:
        reason = "every queued card is finished free after this round"
    return [f"Warning: no upgrade follows your rush, and {reason}. To keep the material, send new orders without it."]


def _defences(table: Table, player: Player) -> str:
    config, plan = table.config, player.plan
    realm = forecast.defending_realm(config, player, table.state.round)
    spare = invasions.spare_shields(config, realm)
    looming = invasions.looming_threat(config, table.state.looming)
    threat = looming + invasions.own_threat(config, realm)
    text = f"You {stance_text(plan)}, with {counted(invasions.standing_shields(config, realm, plan.stance), 'shield')}"
    if spare:
        text += f", and {spare} more in fortifications and units at home"
    if threat:
        change = f"{abs(threat)} {'more' if threat > 0 else 'less'}"
        sources = listed(invasions.threat_parts(config, realm, looming))
        text += f". Any threat is {change} for you, counting {sources}"
    return f"{text}."
