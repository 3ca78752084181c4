"""The CPU that reading a mail takes: the usual ones in plain English, and the largest that are allowed."""

import json
import time
from contextlib import suppress
from statistics import median, quantiles
from typing import Any

from benchmarks.bench import Bench
from benchmarks.report import print_table, yes
from pbem.engine.language.message import Refused
from pbem.engine.language.message_reader import LONGEST_TEXT, MOST_ORDERS
from tests.engine.reader.corpus import FOLDER, Table

USUAL_MAIL = 0.020  # seconds
LARGEST_MAIL = 2.0


def measure(_: Bench | None = None) -> bool:
    positions = [position for path in sorted(FOLDER.glob("*.json")) for position in json.loads(path.read_text("utf-8"))]
    rows, held = [], True
    for game in dict.fromkeys(position["game"] for position in positions):
        tables = [(Table(position), position["cases"]) for position in positions if position["game"] == game]
        usual = [_seconds(table, case["text"]) for table, cases in tables for case in cases]
        largest = max(_seconds(table, text) for table, cases in tables[::7] for text in _largest_mails(cases))
        has_held = median(usual) < USUAL_MAIL and largest < LARGEST_MAIL
        times = (median(usual), quantiles(usual, n=10)[-1], max(usual), largest)
        rows.append([game, str(len(usual)), *(f"{seconds * 1000:,.0f}" for seconds in times), yes(has_held)])
        held &= has_held
    print_table(["Game", "Mails", "Median, ms", "90th percentile", "Slowest", "Largest allowed", "Met"], rows)
    return held


def _seconds(table: Table, text: str) -> float:
    began = time.process_time()
    with suppress(Refused):
        table.read(text)
    return time.process_time() - began


def _largest_mails(cases: list[dict[str, Any]]) -> list[str]:
    """Each fills the limit: with sentences, with one sentence that never ends, with bare words, and with orders."""
    texts = [case["text"].replace("\n", " ") for case in cases]
    orders = [case["means"].split(";")[0] for case in cases if case.get("means")] or ["done"]
    words = [word for text in texts for word in text.split() if word.isalnum()]
    mails = [
        "\n".join(texts * 1000),
        "\n".join(texts * 25),
        " and ".join(orders * 500),
        ", ".join(orders * 60),
        " ".join(words * 30),
        "\n".join(words * 15),
        "\n".join(["Hello", *(orders * MOST_ORDERS)[: MOST_ORDERS - 1]]),
        "\n".join([orders[0], "Thanks", *texts * 1000]),
    ]
    return [mail[:LONGEST_TEXT] for mail in mails]
