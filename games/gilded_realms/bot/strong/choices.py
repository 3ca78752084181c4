"""The choices worth trying for the event phase: stance, campaigns, and the questions that a table may ask."""

from collections.abc import Iterator

from games.gilded_realms.bot.strong.draft import Draft
from games.gilded_realms.bot.strong.judge import Judge
from games.gilded_realms.rules import campaigns, caravans, powers, stances
from games.gilded_realms.rules.components import WORKPLACES
from games.gilded_realms.rules.config import ADVISORS
from games.gilded_realms.rules.state import REGENT, Campaign
from pbem.engine import seat_name

_MOST_DET = 2


def advisors(judge: Judge, draft: Draft) -> Iterator[Draft]:
    if judge.view.appoints_advisor:
        yield from (draft.copy().wish("advisor", one) for one in ADVISORS if one not in draft.realm.advisors)


def peaceful_stances(judge: Judge, draft: Draft) -> Iterator[Draft]:
    for workplace in (*WORKPLACES, None):
        step = draft.copy()
        stances.take_stance(step.me, "work" if workplace else "defend", workplace)
        step.orders.append(f"work {workplace}" if workplace else "defend")
        yield step


def all_stances(judge: Judge, draft: Draft) -> Iterator[Draft]:
    yield from peaceful_stances(judge, draft)
    yield from _campaigns(judge, draft)


def further_campaigns(judge: Judge, draft: Draft) -> Iterator[Draft]:
    if draft.me.plan.campaigns:
        yield from _campaigns(judge, draft)


def _campaigns(judge: Judge, draft: Draft) -> Iterator[Draft]:
    planned = draft.me.plan.campaigns
    home = campaigns.left_at_home(judge.config, draft.realm.army, planned)
    if len(home) < campaigns.RAID_UNITS:
        return
    det = min(_MOST_DET, draft.realm.treasury["det"] - sum(one.det for one in planned))
    for campaign in (*_raids(judge, draft, det), *_sieges(judge, draft, det)):
        is_new_target = all(campaign.target != one.target for one in planned)
        if is_new_target and campaigns.units_needed(judge.config, campaign) <= len(home):
            step = draft.copy()
            stances.take_stance(step.me, "attack")
            step.me.plan.campaigns.append(campaign)
            step.orders.append(_order_for(campaign))
            yield step


def _raids(judge: Judge, draft: Draft, det: int) -> Iterator[Campaign]:
    view, realm = judge.view, draft.realm
    targets = [(rival.seat, rival.hinterland, campaigns.has_cargo(rival)) for rival in view.rivals]
    own = [*draft.me.held, *(piece.card for piece in realm.built)]  # a trade may have brought one of theirs
    can_build = realm.ready > len([one for one in draft.me.plan.campaigns if one.build])
    for seat, hinterland, has_cargo in targets or [(REGENT, view.regent, False)] * judge.config.is_solo:
        cards = [card for card in hinterland if card not in own]
        cards.sort(key=lambda card: -judge.card_gain(realm, card))
        if cards:  # they may build the best before the raid, so the next best is named too
            yield Campaign(seat, det=det, take=tuple(cards[:2]))
            if can_build:
                yield Campaign(seat, det=det, take=tuple(cards[:2]), build=judge.best_side(realm, cards[0]))
        if has_cargo or not cards:
            yield Campaign(seat, det=det, take=("cargo",) if has_cargo else ())


def _sieges(judge: Judge, draft: Draft, det: int) -> Iterator[Campaign]:
    if powers.stat(judge.config, draft.realm, "siege") > 0:
        yield from (Campaign(one.event, is_siege=True, det=det) for one in judge.view.looming)


def _order_for(campaign: Campaign) -> str:
    if isinstance(campaign.target, str):
        words = ["siege", campaign.target]
    else:
        words = ["raid", "regent" if campaign.target == REGENT else seat_name(campaign.target)]
    if campaign.det:
        words += ["det", str(campaign.det)]
    if campaign.take:
        words += ["take", *campaign.take]
    if campaign.build:
        words += ["build", campaign.build]
    return " ".join(words)


def quests(judge: Judge, draft: Draft) -> Iterator[Draft]:
    return (draft.copy().wish("quest", key) for key in draft.me.quests)


def boons(judge: Judge, draft: Draft) -> Iterator[Draft]:
    return (draft.copy().wish("boon", letter) for letter in "ab")


def shields(judge: Judge, draft: Draft) -> Iterator[Draft]:
    return (draft.copy().wish("shield", *ranked.split()) for ranked in ("units forts", "forts units", "forts", "units"))


def payments(judge: Judge, draft: Draft) -> Iterator[Draft]:
    return (draft.copy().wish("pay", kind) for kind in ("mat", "sup", "pop", "gem"))


def routes(judge: Judge, draft: Draft) -> Iterator[Draft]:
    for kind in caravans.routes_open_to(judge.config, draft.realm, judge.view.market):
        yield draft.copy().wish("route", kind)
