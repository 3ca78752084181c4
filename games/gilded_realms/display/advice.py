"""What a turn mail asks for, and which orders it recalls."""

from games.gilded_realms.display.provinces import upgrade_order
from games.gilded_realms.display.wording import can_raid, can_send_caravan, usable_actions
from games.gilded_realms.rules import building, caravans, powers, trades, year
from games.gilded_realms.rules.components import PROVINCES
from games.gilded_realms.rules.config import ADVISOR_ROUND, QUEST_ROUND
from games.gilded_realms.rules.log_words import PROVINCE_NAMES, amounts
from games.gilded_realms.rules.stances import STANCE
from games.gilded_realms.rules.view import View
from pbem.engine import counted, listed, who

_SETUP_CHOICES = {"faction": "a faction", "quest": "a quest", "draft": "your first cards"}


def wanted(view: View) -> str:
    plan = view.me.plan
    if view.phase == "setup":
        return f"Choose {listed(_SETUP_CHOICES[verb] for verb in verbs_worth_recalling(view))}."
    if view.phase == "pause":
        return f"The Sarakar are here with threat {view.common_threat}. Choose your shields, and how to pay for damage."
    if view.phase == "route":
        return "Your caravan is home. Choose a trade route."
    if view.phase == "boon":
        event = year.revealed_event(view)
        first, second = map(amounts, event.options)
        return f"The year brings a boon, {event.name}. Take (a) {first} or (b) {second}."
    offers = "".join(
        f"{who(one.proposer)} offers you {trades.terms_text(view.config, one)}: "
        f"accept, decline or counter {trades.offer_id(one)}. "
        for one in view.offers_worth_answering()
    )
    if offers and plan.has_written:
        return f"{offers}Your orders stand, unless you send new ones with your answer."
    if not view.rivals and not view.config.is_solo:
        return "Everyone else has resigned. Send any orders, and the game is yours."
    if view.phase == "final":
        return f"{offers}Make your last upgrades{', and feed your population' if view.realm.exhausted else ''}."
    if plan.has_progressed:
        return "Your queue has moved. Take any actions, and pick a stance."
    if not view.rounds_left:
        return f"{offers}Build, and pick a stance. Then your whole queue is finished free, for your last upgrades."
    choices = "a stance and an advisor" if view.appoints_advisor else "a stance"
    return f"{offers}Build, upgrade, and pick {choices}."


def left_out(view: View) -> list[str]:
    plan = view.me.plan
    if "pass" in plan.given:
        return []
    if view.phase == "setup":
        return [_SETUP_CHOICES[verb] for verb in verbs_worth_recalling(view) if verb not in plan.given]
    is_round = view.phase == "round"
    builds = min(len(view.me.held), view.free_builds)
    is_left = {
        counted(builds, "free build"): is_round and builds > 0,
        "an upgrade": view.phase in ("round", "final") and any(upgrade_order(view, one) for one in PROVINCES),
        "a stance": is_round and not plan.stance and STANCE not in view.me.always,
        "an advisor": view.appoints_advisor and "advisor" not in (*plan.lists, *view.me.always),
    }
    return [part for part, is_so in is_left.items() if is_so]


def reply_example(view: View) -> str:
    if view.phase == "setup":
        return f"I'll play the {next(iter(view.config.factions.values())).name}"
    if view.phase == "pause":
        return "use my units as shields"
    if view.phase == "route":
        route = caravans.chosen_route(view.config, view.realm, view.market, ())
        return f"take the {route} route" if route else f"route {caravans.NO_ROUTE}"
    if view.phase == "boon":
        return "take the first option"
    if view.phase == "final":
        ready = (PROVINCE_NAMES[one] for one in PROVINCES if upgrade_order(view, one) == f"upgrade {one}")
        return next((f"upgrade {name}" for name in ready), "pass")
    if view.me.plan.has_progressed or not view.me.held or building.why_not_build(view):
        return "work the township"
    card = view.me.held[0]
    return f"build the {view.config.sides_of(card)[0].name} on {card}"


def verbs_worth_recalling(view: View) -> list[str]:
    if view.phase == "setup":
        on_offer = {"faction": view.config.factions, "quest": view.me.quests, "draft": view.pool}
        return [verb for verb, things in on_offer.items() if things]
    if view.phase in ("route", "boon"):
        return [view.phase]
    if view.phase not in ("round", "final"):
        return ["shield", "pay"]
    realm, is_round = view.realm, view.phase == "round"
    verbs = {
        "build": is_round,
        "upgrade": True,
        "rush": is_round,
        "learn": True,
        "buy": not is_round,
        "feed": realm.exhausted or not is_round,
        "fortify": is_round,
        "use": usable_actions(view),
        "caravan": can_send_caravan(view),
        "work": is_round,
        "defend": is_round,
        "raid": can_raid(view),
        "siege": is_round and view.looming and powers.stat(view.config, realm, "siege"),
        "advisor": view.round in (ADVISOR_ROUND, QUEST_ROUND),
        "reward": view.round == QUEST_ROUND,
        "route": realm.is_caravan_due(view.round) and not view.config.asks_for_routes,
        "keep": is_round
        and len(view.me.held)
        > powers.stat(view.config, realm, "builds") + powers.stat(view.config, realm, "hinterland"),
        "swap" if view.config.is_solo else "offer": True,
    }
    return [verb for verb, matters in verbs.items() if matters]
