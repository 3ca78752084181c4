"""The preferences that close a script. Each is a ranking, so it is worked out once and not searched for."""

from collections.abc import Iterator
from math import ceil

from games.gilded_realms.bot.strong import choices
from games.gilded_realms.bot.strong.draft import Draft
from games.gilded_realms.bot.strong.judge import Judge
from games.gilded_realms.rules import actions, forecast, milestones, powers
from games.gilded_realms.rules.config import QUEST_ROUND
from games.gilded_realms.rules.invasions import WORTH

_POP_KEPT_FOR_BUILDING = 2
_NAMES_OF_OPTIONS = ("gold", "mat", "sup", "gem", "ready", "draw")
_PAYMENTS = ("gold", "mat", "sup")
"""In the order of the default."""


def closing_wishes(judge: Judge, draft: Draft) -> Iterator[Draft]:
    step, view = draft.copy(), judge.view
    if view.phase == "round":
        for verb, wishes in (
            ("boon", _boons(judge, draft)),
            ("route", _routes(judge, draft)),
            ("reward", _reward(judge, draft)),
            ("pay", _payments(judge, draft)),
        ):
            if wishes:
                step.wish(verb, *wishes)
    held, room = draft.me.held, powers.stat(judge.config, draft.realm, "hinterland")
    if len(held) > room > 0 and judge.rounds_left:
        step.wish("keep", *sorted(held, key=lambda card: -judge.card_gain(draft.realm, card))[:room])
    if view.phase == "final" and not step.me.plan.deeds:
        step.orders.append("pass")
    yield step


def draft_ranking(judge: Judge, draft: Draft) -> Iterator[Draft]:
    realm = judge.after_answer(draft.me).realm
    if pool := judge.view.pool:
        yield draft.copy().wish("draft", *sorted(pool, key=lambda card: -judge.card_gain(realm, card)))


def _boons(judge: Judge, draft: Draft) -> list[str]:
    """The better option of each boon that may come, named by something that it holds. The clearest case comes first."""
    if judge.config.asks_for_boons:
        return []
    cases = []
    for event in judge.year.boons:
        (worse, _), (better, option) = sorted(
            [(judge.points_with(draft.me, option), option) for option in event.options], key=lambda one: one[0]
        )
        cases += [(worse - better, kind) for kind in option if kind in _NAMES_OF_OPTIONS]
    return list(dict.fromkeys(kind for _, kind in sorted(cases)))


def _routes(judge: Judge, draft: Draft) -> list[str]:
    if not draft.realm.is_caravan_due(judge.view.round) or judge.config.asks_for_routes:
        return []
    ranked = sorted(choices.routes(judge, draft), key=lambda step: -judge.points(step.me))
    return [step.me.plan.lists["route"][0] for step in ranked]


def _reward(judge: Judge, draft: Draft) -> list[str]:
    config, realm = judge.config, draft.realm
    if judge.view.round != QUEST_ROUND or not realm.quest:
        return []
    rewards = {one: milestones.reward_gains(config, realm, one) for one in milestones.REWARDS}
    return [max(rewards, key=lambda one: judge.points_with(draft.me, rewards[one]))]


def _payments(judge: Judge, draft: Draft) -> list[str]:
    """What would be missed least comes first. Population costs the supplies that will feed it."""
    me, realm = draft.me, draft.realm
    least, most = forecast.damage_range(judge.view.with_trading_over(me), me.plan.stance or "defend")
    if not most:
        return []
    damage = ceil((least + most) / 2)
    losses = {kind: {kind: -damage} for kind in _PAYMENTS}
    if not judge.rounds_left or realm.ready - most / WORTH["pop"] >= _POP_KEPT_FOR_BUILDING:
        losses["pop"] = {"sup": -actions.feed_price(judge.config, realm, ceil(damage / WORTH["pop"]))["sup"]}
    ranked = sorted(losses, key=lambda kind: -judge.points_with(me, losses[kind]))
    return [] if tuple(ranked[:3]) == _PAYMENTS else ranked
