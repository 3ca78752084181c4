"""The preferences that close a script. Each is a ranking, so it is worked out once and not searched for."""

from collections.abc import Iterator

from games.gilded_realms.bot.strong import choices
from games.gilded_realms.bot.strong.draft import Draft
from games.gilded_realms.bot.strong.features import Judge
from games.gilded_realms.rules import milestones, powers
from games.gilded_realms.rules.components import Gain
from games.gilded_realms.rules.config import QUEST_ROUND

_LIKELY_DAMAGE = 0.1
_NAMES_OF_OPTIONS = ("gold", "mat", "sup", "gem", "ready", "draw")
_PAYMENTS: tuple[Gain, ...] = ("gold", "mat", "sup")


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
    caravan = draft.realm.caravan
    if not caravan or caravan.due != judge.view.round or judge.config.asks_for_routes:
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
    """What would be missed least comes first. Nothing where the default will do."""
    if judge.features(draft.me)["damage"] < _LIKELY_DAMAGE:
        return []
    ranked = sorted(_PAYMENTS, key=lambda kind: judge.points_with(draft.me, {kind: 1}))
    return [] if tuple(ranked) == _PAYMENTS else list(ranked)
