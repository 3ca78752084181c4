"""What follows a script's last line: standing orders, the defaults, and the telling of what was done."""

from collections.abc import Callable

from games.gilded_realms import actions, campaigns, cards, invasions, milestones, powers, year
from games.gilded_realms.kit import ADVISOR_ROUND, QUEST_ROUND
from games.gilded_realms.state import Player, Table
from games.gilded_realms.wording import amounts, counted, listed, stance_text, tallied
from pbem.engine import who


def finish_script(table: Table, player: Player, play_standing: Callable[[str], None]) -> None:
    """Whatever of steps 2 to 4 the script left out."""
    kit, state, plan = table.kit, table.state, player.plan
    if state.phase == "pause" and table.umpire.is_drafting:
        stand = invasions.stand_against(kit, player, state.common_threat)
        table.umpire.tell(player.realm.seat, f"You met {invasions.stand_text(kit, player.realm, stand)}.")
    if state.phase not in ("round", "final"):
        return
    told = len(plan.deeds)
    if not plan.has_progressed:
        actions.progress(kit, player)
    preview_deeds(table, player, told)
    for kind in sorted(player.always, key=lambda kind: kind == "raid"):
        if order := _standing_order(table, player, kind):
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


def _standing_order(table: Table, player: Player, kind: str) -> str | None:
    """As it is called for now. Feeding and fortifying go only as far as there is room."""
    realm, order = player.realm, player.always[kind]
    if kind in player.plan.given:
        return None
    if kind in ("feed", "fortify"):
        room = realm.exhausted if kind == "feed" else powers.fort_capacity(table.kit, realm) - realm.forts
        count = min(room, int(order.removeprefix(kind) or 1))
        return f"{kind} {count}" if count > 0 else None
    if kind in ("advisor", "reward"):
        return order if table.state.round <= QUEST_ROUND else None
    return order if table.state.phase == "round" or kind.startswith("use ") else None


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
        table.umpire.tell(player.realm.seat, f"You {'also ' * bool(news)}{', '.join(minor)}.")


def _preview_the_rest(table: Table, player: Player) -> None:
    kit, realm, plan = table.kit, player.realm, player.plan
    exhausted = f", and {realm.exhausted} pop exhausted" * bool(realm.exhausted)
    lines = [f"That leaves {amounts(realm.treasury)} in your treasury{exhausted}."]
    if table.state.phase == "round":
        if (unused := min(len(realm.hinterland), powers.stat(kit, realm, "builds") - plan.builds)) > 0:
            lines.append(f"You left {counted(unused, 'free build')} unused, and builds cannot be saved up.")
        if table.state.round in (ADVISOR_ROUND, QUEST_ROUND):
            advisor = milestones.advisor_text(kit, realm.faction, milestones.next_advisor(player))
            lines.append(f"You appoint the {advisor} before the year's event.")
        lines.append(_defences(table, player))
    for line in lines:
        table.umpire.tell(realm.seat, line)


def _defences(table: Table, player: Player) -> str:
    """As the year's event will find them: campaigns are out, and a new advisor is in."""
    kit, plan = table.kit, player.plan
    realm = milestones.at_the_event(kit, player, table.state.round)
    home = campaigns.left_at_home(kit, player.realm.army, plan.campaigns)
    realm.army = [unit for unit in realm.army if unit in home or unit not in player.realm.army]
    spare = invasions.spare_shields(kit, realm)
    looming = invasions.looming_threat(kit, table.state.looming)
    threat = looming + invasions.own_threat(kit, realm)
    sources = listed([f"{looming} looming"] * bool(looming) + invasions.own_threat_parts(kit, realm))
    change = f"{abs(threat)} {'more' if threat > 0 else 'less'}"
    return (
        f"You {stance_text(plan)}, with {counted(invasions.standing_shields(kit, realm, plan.stance), 'shield')}"
        + f", and {spare} more in fortifications and units at home" * bool(spare)
        + "."
        + f" For you, an invasion's threat is {change} than its card says, counting {sources}." * bool(threat)
    )
