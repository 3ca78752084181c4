"""What this round's invasion and harvest may bring the reader, for a view in which the reader's queue has moved."""

from games.gilded_realms.rules import campaigns, invasions, milestones, year
from games.gilded_realms.rules.components import Gain, Stance
from games.gilded_realms.rules.config import RealmsConfig
from games.gilded_realms.rules.state import Player, Realm
from games.gilded_realms.rules.view import View


def realm_at_the_event(view: View) -> Realm:
    return defending_realm(view.config, view.me, view.round) if view.phase == "round" else view.realm


def defending_realm(config: RealmsConfig, player: Player, this_round: int) -> Realm:
    """As the year's event will find it: campaigns are out, and a new advisor is in."""
    realm = milestones.at_the_event(config, player, this_round)
    home = campaigns.left_at_home(config, player.realm.army, player.plan.campaigns)
    realm.army = [unit for unit in realm.army if unit in home or unit not in player.realm.army]
    return realm


def harvest(view: View) -> dict[Gain, int]:
    """With the stance and the campaigns that the reader has planned."""
    plan, realm = view.me.plan, milestones.at_the_event(view.config, view.me, view.round)
    gains = year.income(view.config, realm, plan.stance, plan.workplace)
    gains["gold"] = gains.get("gold", 0) + len(plan.campaigns)
    return {kind: count for kind, count in gains.items() if view.rounds_left or kind not in ("draw", "foresee")}


def _common_threats(view: View) -> list[int]:
    """The least and the most that each possible invasion can bring."""
    if view.phase == "pause":
        return [view.common_threat]
    faces = [face if isinstance(face, int) else 0 for face in view.config.components.dice["red"]]
    looming = invasions.looming_threat(view.config, view.looming)
    return [
        invasions.event_threat(event, view.round) + looming + event.red_dice * marks
        for event in year.possible_events(view)
        for marks in (min(faces), max(faces))
        if event.threat
    ]


def threat_range(view: View) -> tuple[int, int]:
    """Both are 0 if no invasion can come."""
    own = invasions.own_threat(view.config, realm_at_the_event(view))
    threats = [max(0, common + own) for common in _common_threats(view)]
    return min(threats, default=0), max(threats, default=0)


def shields(view: View, stance: Stance) -> int:
    """With every unit at home and every fortification."""
    realm = realm_at_the_event(view)
    return invasions.standing_shields(view.config, realm, stance) + invasions.spare_shields(view.config, realm)


def damage_range(view: View, stance: Stance) -> tuple[int, int]:
    (low, high), held_off = threat_range(view), shields(view, stance)
    return max(0, low - held_off), max(0, high - held_off)
