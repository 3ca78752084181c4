"""The warning in a round's mail: what threat may come, against the reader's shields in each stance."""

from dataclasses import dataclass

from games.gilded_realms import invasions, milestones
from games.gilded_realms.appraisal import possible_events
from games.gilded_realms.components import Stance
from games.gilded_realms.kit import Kit
from games.gilded_realms.state import Player
from games.gilded_realms.view import View
from games.gilded_realms.wording import event_text, listed

_STANCES: tuple[Stance, ...] = ("defend", "attack", "work")


@dataclass(frozen=True)
class Outlook:
    stance: Stance
    shields: int
    at_most: int
    """With every unit and fortification."""
    damage: str
    is_safe: bool


@dataclass(frozen=True)
class Forecast:
    summary: str
    threat: str
    """In figures, or empty if no invasion can come."""
    outlooks: list[Outlook]


def _span(low: int, high: int) -> str:
    return str(high) if low == high else f"{low} to {high}"


def _common_threats(kit: Kit, view: View) -> list[int]:
    """The least and the most that each possible invasion can bring."""
    if view.phase == "pause":
        return [view.common_threat]
    faces = [face if isinstance(face, int) else 0 for face in kit.parts.dice["red"]]
    looming = invasions.looming_threat(kit, view.looming)
    return [
        invasions.event_threat(event, view.round) + looming + event.red_dice * marks
        for event in possible_events(kit, view)
        for marks in (min(faces), max(faces))
        if event.threat
    ]


def forecast(kit: Kit, view: View, me: Player) -> Forecast:
    realm = milestones.at_the_event(kit, me, view.round) if view.phase == "round" else me.realm
    own, looming = invasions.own_threat(kit, realm), invasions.looming_threat(kit, view.looming)
    threats = [max(0, common + own) for common in _common_threats(kit, view)]
    low, high = min(threats, default=0), max(threats, default=0)
    outlooks = []
    for stance in [view.me.plan.stance] if view.phase == "pause" and view.me.plan.stance else _STANCES:
        shields = invasions.standing_shields(kit, realm, stance)
        most = shields + invasions.spare_shields(kit, realm)
        damage = _span(max(0, low - most), high - most) if high > most else "none"
        outlooks.append(Outlook(stance, shields, most, damage, high <= most))

    events = possible_events(kit, view)
    if view.events[view.round - 1]:
        summary = f"This round's event is {events[0].name}, {event_text(events[0])}."
    else:
        count = sum(bool(event.threat) for event in events)
        summary = f"Of the {len(events)} events that this round may bring, {count} are invasions."
    if threats:
        parts = [f"{looming} looming"] * (bool(looming) and view.phase == "round")
        parts += invasions.own_threat_parts(kit, realm)
        summary += f" Your threat would be {_span(low, high)}{f', counting {listed(parts)}' if parts else ''}."
        if view.phase == "round":
            summary += f" Each pop that you spend and do not feed adds {invasions.POP_THREAT} more."
            if realm.caravan and realm.caravan.due == view.round:
                summary += " The route that your caravan opens may add threat too."
        if len(realm.army) > len(me.realm.army):
            summary += f" The army below counts the {kit.sides[realm.army[-1].side].name}, if you appoint no other."
    return Forecast(summary, _span(low, high) if threats else "", outlooks)
