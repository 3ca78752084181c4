"""Small things that the picture and the panels both show."""

from collections import Counter

from games.gilded_realms.rules import actions, campaigns, caravans, milestones, powers, scoring, upgrades
from games.gilded_realms.rules.config import COMMANDER, QUEST_ROUND, RealmsConfig
from games.gilded_realms.rules.log_words import amounts
from games.gilded_realms.rules.state import Realm
from games.gilded_realms.rules.view import View


def realms_in_rank(view: View) -> list[Realm]:
    """Those that are founded. The reader's is as the reader's own orders leave it."""
    realms = [view.realm if is_reader(view, seat) else view.realms[seat] for seat in view.rank]
    return [realm for realm in realms if realm.faction]


def realms_by_score(view: View) -> list[Realm]:
    return sorted(realms_in_rank(view), key=lambda realm: -scoring.running_score(view.config, realm, view.phase))


def is_reader(view: View, seat: int) -> bool:
    return view.reader is not None and view.realm.seat == seat


def cards_to_play(view: View) -> dict[str, str]:
    """The reader's cards, each with a note on where it is. In the final phase only an epic game's can still score."""
    if not view.is_acting or (view.phase == "final" and not view.config.is_epic):
        return {}
    hoped_for = [card for bundle in view.me.plan.hoped_for for card in bundle.cards]
    notes = dict.fromkeys(view.realm.hinterland, "hinterland") | dict.fromkeys(hoped_for, "if traded")
    for offer in filter(view.card_gone, view.offers):
        notes |= {card: "will not come" for card in offer.brings.cards if card in hoped_for}
    return {card: notes.get(card, "") for card in view.me.held}


def can_raid(view: View) -> bool:
    return view.phase == "round" and len(view.realm.army) >= campaigns.RAID_UNITS


def can_rush_buildings(view: View) -> bool:
    """To any purpose: after the last round they are finished free."""
    has_buildings = any(not view.config.sides[piece.side].unit for piece in view.realm.queued)
    return has_buildings and view.realm.treasury["mat"] > 0 and view.rounds_left > 0


def can_send_caravan(view: View) -> bool:
    goods = view.realm.treasury["mat"] + view.realm.treasury["sup"]
    return view.phase == "round" and goods >= view.config.least_load and not caravans.why_not_send(view)


def usable_actions(view: View) -> list[str]:
    """The once-a-round actions that can be paid for, and would do something."""
    return [
        name
        for name, ability in powers.abilities(view.config, view.realm, "act")
        if not actions.why_not_use(view, name)
        and (set(ability.do) != {"ready"} or view.realm.exhausted)
        and (set(ability.do) != {"spawn"} or view.phase == "round")
    ]


def routes_left(view: View) -> Counter[str]:
    return Counter(view.config.route_of[token] for token in view.market)


def territory_icons(config: RealmsConfig, realm: Realm) -> str:
    totals: Counter[str] = Counter()
    for side in (config.sides[piece.side] for piece in realm.territory):
        totals[side.icon or ""] += side.icons
    return upgrades.icons_text(totals) if totals else ""


def quest_progress(config: RealmsConfig, realm: Realm) -> str:
    if not realm.quest:
        return ""
    aims = milestones.aims(config, realm, realm.quest)
    return f"In round {QUEST_ROUND}: " + ", ".join(f"{aim.text} ({aim.progress})" for aim in aims)


def caravan_text(realm: Realm) -> str:
    if realm.caravan is None:
        return ""
    damage = ", damaged" if realm.caravan.is_damaged else ""
    return f"{amounts(realm.caravan.cargo)}, home in round {realm.caravan.due}{damage}"


def route_names(config: RealmsConfig, realm: Realm) -> str:
    return ", ".join(config.route_of[token] for token in realm.routes)


def power_names(config: RealmsConfig, realm: Realm) -> str:
    """Advisors and knowledge. The commander is shown with the army."""
    sources = [name for name in realm.advisors + realm.knowledge if name != COMMANDER]
    return ", ".join(powers.source_name(config, realm, name) for name in sources)
