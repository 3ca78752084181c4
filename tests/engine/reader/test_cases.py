"""Sets of mails in plain English, each with what it means. `corpus.py` describes them, and lists the misses."""

import pytest

from tests.engine.reader.corpus import FOLDER, RIGHT, WRONG, results_of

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
@pytest.mark.parametrize("name", ["seventh", "eighth"])
def test_the_sets_that_are_less_well_understood_reach_the_aim_for_a_new_one(name):
    results = results_of(FOLDER.parent / f"{name}.json")
    orders = [result for result in results if result.case.get("means")]

    assert played_wrongly(results) == []
    assert sum(result.verdict == RIGHT for result in orders) >= 0.85 * len(orders)


@pytest.mark.parametrize("name", ["hazards", pytest.param("hostile", marks=pytest.mark.slow)])
def test_no_misleading_mail_is_played_wrongly(name):
    """Orders worded as remarks, remarks worded as orders, second thoughts, and lists that run backwards."""
    assert played_wrongly(results_of(FOLDER.parent / f"{name}.json")) == []
