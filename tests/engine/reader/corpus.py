"""Judges files of plain-English cases, with no server. Run as `python -m tests.engine.reader.corpus FILE...`.

A file lists positions: `game`, `seed`, `players`, any `options`, a `lead_up` of `[name, orders]`, the `seat` to play,
and `cases`. A case has the `text` that a player types and, if it is an order, what it `means`. All are model-labelled.
A label that proved wrong after a set's first run says why under `relabelled`.
`kinds.json` was written with the reader at hand, to try kinds of wording, and so has no first run.
"""

import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import django

from pbem.engine.contract.chance import Chance, new_seed
from pbem.engine.contract.registry import configure, find_game
from pbem.engine.language.message import Refused
from pbem.engine.play.match import Match
from pbem.engine.play.submitting import submit
from pbem.engine.reader.understanding import understand
from tests.formats.released_sets import released_components

RIGHT, MISSED, WRONG = "right", "missed", "played wrongly"
FOLDER = Path(__file__).parent / "cases"
_MONEY_CARDS = re.compile(r"\b[BGOY]\d(?: [BGOY]\d)+\b")
_UNLOGGED = {
    "granada": "done hold save final",
    "tenby": "done hold prefer days",
    "gilded-realms": "faction quest draft raid defer route boon reward guard shield pay",
    "grinivil": "auction bid crowdfund offer hold",
}
"""These orders leave no full trace in the log, so they are compared as they are written."""


class Table:
    def __init__(self, position):
        options = dict(option.split("=") for option in position.get("options", []))
        seed = new_seed(position["seed"])
        self.names = Chance(seed).shuffled("seats", position["players"])
        components = released_components(position["game"])  # which the lead-ups were recorded with
        rules = configure(find_game(position["game"]), len(self.names), options, components=components)
        self.match, _ = Match.start(rules, seed)
        for name, orders in position["lead_up"]:
            seat = self.names.index(name)
            submit(self.match, seat, understand(self.match, seat, orders, names=self.names))
        self.seat = self.names.index(position["seat"])

    def read(self, text, match=None):
        return understand(match or self.match, self.seat, text, names=self.names, sender=self.names[self.seat])

    def effect(self, text):
        """What the text does to a copy of the game, or None if it plays and queues nothing. Raises Refused."""
        match = self.match.copy()
        outcome = submit(match, self.seat, self.read(text, match))
        if not (outcome.played or outcome.queued):
            return None
        entries = [entry for happening in outcome.happenings for entry in happening.entries]
        entries += outcome.draft.entries if outcome.draft else []
        log = [_MONEY_CARDS.sub(lambda cards: " ".join(sorted(cards[0].split())), entry.text) for entry in entries]
        unlogged = [order for order in outcome.played if order.split()[0] in _UNLOGGED[match.rules.slug].split()]
        return log, sorted(unlogged), outcome.queued


@dataclass
class Result:
    case: dict
    verdict: str
    got: str
    is_offered: bool = False

    def __str__(self):
        return f"{self.verdict}: {self.case['text']!r}\n    means: {self.case.get('means')}\n    got: {self.got}"


def judge(table, case):
    wanted = table.effect(case["means"]) if case.get("means") else None
    try:
        effect = table.effect(case["text"])
    except Refused as refused:
        refusal = refused.refusal
        is_offered = any(table.effect(reading.orders) == wanted for reading in refusal.readings)
        got = f"{refusal.reason} [{refusal.line}] {[reading.orders for reading in refusal.readings]}"
        return Result(case, MISSED if wanted else RIGHT, got, is_offered)
    verdict = RIGHT if effect == wanted else WRONG if effect else MISSED
    message = table.read(case["text"])
    return Result(case, verdict, f"{message.now.lines} {message.queued and message.queued.lines}")


def results_of(path):
    tables = [(Table(position), position["cases"]) for position in json.loads(Path(path).read_text("utf-8"))]
    return [judge(table, case) for table, cases in tables for case in cases]


def main(paths):
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    for path in paths:
        results = results_of(path)
        print(*(result for result in results if result.verdict != RIGHT), sep="\n")
        orders = [result for result in results if result.case.get("means")]
        missed = [result for result in orders if result.verdict == MISSED]
        print(
            f"{path}: understood {sum(result.verdict == RIGHT for result in orders)}/{len(orders)}, "
            f"played wrongly {sum(result.verdict == WRONG for result in results)} of {len(results)}, "
            f"right reading offered {sum(result.is_offered for result in missed)}/{len(missed)}"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
