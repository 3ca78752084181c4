"""Prints the table in docs/mail-budget.md: `scripts/test tests/mail_counts.py -s`. The test suite does not run it."""

import logging
from collections import Counter

import pytest

from pbem.club.current import change_club
from tests.tables.mail.counting import count_a_game

SEEDS = ("one", "two")


@pytest.mark.parametrize("rules", ["granada", "tenby", "gilded-realms", "grinivil"])
def test_count(club, rules, caplog):
    caplog.set_level(logging.WARNING, "pbem")
    for sends_receipts in (True, False):
        change_club(sends_receipts=sends_receipts)
        games = [count_a_game(club, rules, seed) for seed in SEEDS]
        asked, kinds = sum(asked for asked, _ in games), sum((kinds for _, kinds in games), Counter())
        assert kinds["result"] == 4 * len(SEEDS)
        print(
            f"\n{rules}, receipts {'on' if sends_receipts else 'off'}: asked {asked / len(SEEDS):.0f} times a game, "
            f"{kinds.total() / len(SEEDS):.0f} mails, {kinds.total() / asked:.2f} for each time. In all: {dict(kinds)}"
        )
