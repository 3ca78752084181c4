"""The game's side of the engine's search: a turn is an agenda of small decisions, taken in order."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.gilded_realms.bot.strong import bargaining, choices, wishes, works
from games.gilded_realms.bot.strong.draft import Draft
from games.gilded_realms.bot.strong.features import final_features
from games.gilded_realms.bot.strong.judge import Judge
from games.gilded_realms.rules.state import Phase
from games.gilded_realms.rules.view import View
from pbem.engine import Candidate, Effort, LookAhead, Strategy


@dataclass(frozen=True)
class _Decision:
    ways: Callable[[Judge, Draft], Iterable[Draft]]
    is_optional: bool = True


def _may(ways: Callable[[Judge, Draft], Iterable[Draft]], times: int = 1) -> list[_Decision]:
    return [_Decision(ways)] * times


def _must(ways: Callable[[Judge, Draft], Iterable[Draft]], times: int = 1) -> list[_Decision]:
    """If there is a way."""
    return [_Decision(ways, is_optional=False)] * times


_COUNTING = [*_may(works.feedings), *_may(works.uses, 3), *_may(works.studies), *_must(wishes.closing_wishes)]
"""The end of the final action phase, which is judged by the score itself."""

_AGENDAS: dict[Phase, Sequence[_Decision]] = {
    "setup": [*_must(choices.quests), *_must(wishes.draft_ranking)],
    "round": [
        *_must(bargaining.answers),
        *_may(bargaining.swaps_with_regent),
        *_must(works.free_builds, 3),
        *_may(works.builds, 4),
        *_must(works.progress),
        *_may(works.uses),
        *_may(works.upgrades_by_any_means, 4),
        *_may(works.studies, 2),
        *_may(works.upgrades_by_any_means),
        *_may(works.uses, 2),
        *_may(works.feedings),
        *_may(works.caravan_loads),
        *_must(choices.advisors),
        *_must(choices.all_stances),
        *_may(choices.further_campaigns, 2),
        *_may(works.fortifications),
        *_must(wishes.closing_wishes),
        *_must(bargaining.offers),
    ],
    "route": _must(choices.routes),
    "boon": _must(choices.boons),
    "pause": [*_must(choices.shields), *_may(choices.payments)],
    "final": [
        *_must(bargaining.answers),
        *_may(works.uses),
        *_may(works.studies),
        *_may(works.upgrades_by_any_means, 4),
        *_may(works.studies),
        *_may(works.upgrades_by_any_means, 4),
        *_COUNTING,
    ],
}

# A beginner builds what is free, upgrades as soon as the cards are there, and never raids.
_EASY_AGENDAS = _AGENDAS | {
    "round": [
        *_must(bargaining.answers),
        *_must(works.free_builds, 3),
        *_must(works.progress),
        *_must(works.plain_upgrades, 4),
        *_may(works.studies),
        *_may(works.uses),
        *_may(works.feedings),
        *_may(works.caravan_loads),
        *_must(choices.peaceful_stances),
        *_may(works.fortifications),
    ],
    "final": [
        *_must(bargaining.answers),
        *_must(works.plain_upgrades, 8),
        *_may(works.upgrades_by_any_means),
        *_COUNTING,
    ],
}


class RealmsStrategy(Strategy[View, Draft]):
    strong_effort = Effort(positions=130, width=2, finalists=1)
    easy_effort = Effort(width=1, finalists=1, noise=0.1)
    coach_effort = strong_effort

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self.view, self.weigh)

    @cached_property
    def _agenda(self) -> Sequence[_Decision]:
        return (_EASY_AGENDAS if self.is_easy else _AGENDAS)[self.view.phase]

    def position_of(self, imagined: LookAhead[View]) -> Draft:
        return Draft(imagined.view.me)

    def candidates(self, position: Draft) -> Iterable[Candidate[Draft]]:
        """All lines keep in step through the agenda, so that the search compares like with like."""
        if position.stage == len(self._agenda):
            return
        decision = self._agenda[position.stage]
        steps = [] if position.passed_on is decision else list(decision.ways(self._judge, position))
        if decision.is_optional or not steps:
            steps.insert(0, position.unchanged())
            steps[0].passed_on = decision
        for step in steps:
            step.stage += 1
            yield Candidate("\n".join(step.orders), step, is_last=self._leaves_script_standing(step))

    def _leaves_script_standing(self, step: Draft) -> bool:
        """Declining offers that came after its orders needs no new ones."""
        declines = [order.startswith("decline") for order in step.orders]
        return self.view.me.plan.has_written and bool(declines) and all(declines)

    def whole_turns(self) -> Iterable[str]:
        return []

    def features(self, position: Draft) -> Mapping[str, float]:
        is_counting = position.stage == 0 or position.stage > len(self._agenda) - len(_COUNTING)
        if self.view.phase == "final" and is_counting:  # the only drafts judged at stage 0 are whole turns
            return final_features(self.view, position.me)
        if position.features is None:
            position.features = self._judge.features(position.me)
        return position.features
