"""Prints the counts in docs/mail-budget.md: `scripts/test tests/mail_counts.py -s`. The test suite does not run it."""

import logging

import pytest

from pbem.club.current import change_club
from tests.tables.mail.counting import count_a_game


@pytest.mark.parametrize("rules", ["granada", "tenby", "gilded-realms", "grinivil"])
def test_count(club, rules, caplog):
    caplog.set_level(logging.WARNING, "pbem")
    for sends_receipts in (True, False):
        change_club(sends_receipts=sends_receipts)
        asked, waits, kinds = count_a_game(club, rules)
        assert kinds["result"] == 4
        print(
            f"\n{rules}, receipts {'on' if sends_receipts else 'off'}: asked {asked} times in {waits} waits, "
            f"{kinds.total()} mails, {kinds.total() / asked:.2f} for each time. {dict(kinds)}"
        )
