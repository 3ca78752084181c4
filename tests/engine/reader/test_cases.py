"""Sets of mails in plain English, each with what it means. `corpus.py` describes them, and lists the misses."""

import pytest

from tests.engine.reader.corpus import FOLDER, RIGHT, WRONG, results_of

SETS = [
    pytest.param(path, id=path.stem, marks=[] if path.stem == "first" else [pytest.mark.slow])
    for path in sorted(FOLDER.glob("*.json"))
]
SPELLED_OTHERWISE = {
    "c65 on its herald side. from the boon I'd like the supply",
    "foundry, bazaar, caravan of four supplies. I'll take the gem from the boon",
    "rush my knights, pikemen and the warlord one step each, then defend",
}
"""What they ask for is played, but the label has “boon b” for our “boon gem”, or three `rush` orders for our one."""


@pytest.mark.parametrize("path", SETS)
def test_nineteen_orders_in_twenty_are_understood_and_none_is_played_wrongly(path):
    results = results_of(path)
    orders = [result for result in results if result.case.get("means")]
    missed = [str(result) for result in orders if result.verdict != RIGHT]

    assert [str(result) for result in results if result.verdict == WRONG] == []
    assert len(missed) <= 0.05 * len(orders), "\n".join(missed)


def test_no_hazard_is_played_wrongly():
    """They mislead on purpose: orders worded as remarks, remarks worded as orders, lists that run together."""
    results = results_of(FOLDER.parent / "hazards.json")

    assert [str(result) for result in results if result.verdict == WRONG] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["seventh"])
def test_nine_orders_in_ten_of_the_hardest_sets_are_understood_and_none_is_played_wrongly(name):
    results = results_of(FOLDER.parent / f"{name}.json")
    orders = [result for result in results if result.case.get("means")]

    assert [str(one) for one in results if one.verdict == WRONG and one.case["text"] not in SPELLED_OTHERWISE] == []
    assert sum(result.verdict == RIGHT for result in orders) >= 0.9 * len(orders)
