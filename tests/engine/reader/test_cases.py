"""Sets of mails in plain English, each with what it means. `corpus.py` describes them, and lists the misses."""

import json

import pytest

from pbem.engine.language.message import Refused
from tests.engine.reader.corpus import FOLDER, RIGHT, WRONG, Table, results_of

SETS = [
    pytest.param(path, id=path.stem, marks=[] if path.stem == "first" else [pytest.mark.slow])
    for path in sorted(FOLDER.glob("*.json"))
]
DISPUTED = {
    "c65 on its herald side. from the boon I'd like the supply": "The label spells `boon sup` as `boon a`.",
    "foundry, bazaar, caravan of four supplies. I'll take the gem from the boon": "It spells `boon gem` as `boon b`.",
    "rush my knights, pikemen and the warlord one step each, then defend": "It has three `rush` orders for our one.",
    "remove my park": "It expects a question, but only one of the two parks can be removed.",
}
"""The judge counts these as played wrongly. Their labels are kept as they were written."""


def played_wrongly(results):
    return [str(one) for one in results if one.verdict == WRONG and one.case["text"] not in DISPUTED]


@pytest.mark.parametrize("path", SETS)
def test_nineteen_orders_in_twenty_are_understood_and_none_is_played_wrongly(path):
    results = results_of(path)
    orders = [result for result in results if result.case.get("means")]
    missed = [str(result) for result in orders if result.verdict != RIGHT]

    assert played_wrongly(results) == []
    assert len(missed) <= 0.05 * len(orders), "\n".join(missed)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["seventh", "eighth", "ninth"])
def test_the_sets_that_are_less_well_understood_reach_the_aim_for_a_new_one(name):
    results = results_of(FOLDER.parent / f"{name}.json")
    orders = [result for result in results if result.case.get("means")]

    assert played_wrongly(results) == []
    assert sum(result.verdict == RIGHT for result in orders) >= 0.85 * len(orders)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hazards", "hostile"])
def test_no_misleading_mail_is_played_wrongly(name):
    """Orders worded as remarks, remarks worded as orders, second thoughts, and lists that run backwards."""
    assert played_wrongly(results_of(FOLDER.parent / f"{name}.json")) == []


@pytest.fixture(scope="module")
def granada():
    """Ben can pay exactly for the arena T25, which fits at 1,2. On display are Y5, O5, B1 and Y2."""
    return Table(json.loads((FOLDER / "fourth.json").read_text("utf-8"))[4])


@pytest.mark.parametrize(
    "text",
    [
        "Take the yellow 5. But only if Ada has already moved.",
        "Take the yellow 5. Hmm, no.",
        "take the blue 1 and...",
        "take the blue 1 with its little friend",
        "take the highest",
        "Buy the hostel and build it at 1,2 topsy turvy",
        "Buy the hostel. You can put it above the market 11.",
        "buy T25\nThe arena is intended for 1,2",
    ],
)
def test_words_that_could_change_the_move_are_asked_about(granada, text):
    with pytest.raises(Refused):
        granada.read(text)


def test_next_queues_plain_words_as_it_does_exact_ones(granada):
    message = granada.read("next: buy the hostel")

    assert (message.now.lines, message.queued.lines) == ([], ["buy T03"])
