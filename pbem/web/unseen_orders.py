"""Words for the orders that a preview cannot show, because they draw something or act only later."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pbem.engine.contract.steps import Order
from pbem.engine.language.message import Script
from pbem.engine.play.trial_runs import TrialRun

_SENTENCE_END = re.compile(r"(?<=\.) ")


@dataclass(frozen=True)
class Explained:
    label: str
    order: str
    meaning: str


_DONE = Explained("End my turn", "done", "Whatever you have left open is chosen for you.")


def explain_unseen(script: Script, trial_run: TrialRun | None) -> Sequence[Explained]:
    """All of the script if its trial told nothing, and else the orders that the trial did not get through."""
    orders = [step.first for step in script.steps if not step.condition]
    if trial_run is None or not trial_run.entries:
        return [*map(_explained, orders), *([_DONE] if script.done else [])]
    if not trial_run.reached_reveal:
        return []
    return [_explained(order) for order in orders if order.text not in trial_run.orders]


def _explained(order: Order) -> Explained:
    """Sentences with quoted words teach how to type the order, which is of no use once it is written."""
    summary = order.command.summary
    about_the_game = [sentence for sentence in _SENTENCE_END.split(summary) if "“" not in sentence]
    return Explained(order.command.label, order.text, " ".join(about_the_game))
