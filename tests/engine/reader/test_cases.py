"""Sets of mails in plain English, each with what it means. `corpus.py` describes them, and lists the misses."""

import json

import pytest

from pbem.engine.language.message import Refused
from tests.engine.reader.corpus import FOLDER, MISSED, RIGHT, WRONG, Table, results_of

UNDERSTOOD = {
    "first": 183, "second": 158, "third": 198, "fourth": 188, "sixth": 207, "seventh": 224, "eighth": 217,
    "ninth": 206, "tenth": 187, "eleventh": 221, "twelfth": 220, "thirteenth": 221, "kinds": 265,
}  # fmt: skip
"""The level that each set is held to. Raise it when the reader gets better."""
SETS = [
    pytest.param(path, id=path.stem, marks=[] if path.stem == "first" else [pytest.mark.slow])
    for path in sorted(FOLDER.glob("*.json"))
]


def played_wrongly(results):
    return [str(one) for one in results if one.verdict == WRONG]


@pytest.mark.parametrize("path", SETS)
def test_a_set_is_understood_as_well_as_ever_and_none_of_it_is_played_wrongly(path):
    results = results_of(path)
    orders = [result for result in results if result.case.get("means")]
    missed = [str(result) for result in orders if result.verdict != RIGHT]

    assert played_wrongly(results) == []
    assert len(orders) - len(missed) >= UNDERSTOOD[path.stem], "\n".join(missed)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hazards", "hostile"])
def test_no_misleading_mail_is_played_wrongly_and_half_of_the_questions_offer_its_meaning(name):
    """Orders worded as remarks, remarks worded as orders, second thoughts, and lists that run backwards."""
    results = results_of(FOLDER.parent / f"{name}.json")
    missed = [result for result in results if result.verdict == MISSED]

    assert played_wrongly(results) == []
    assert 2 * sum(result.is_offered for result in missed) >= len(missed)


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
