"""Input that is huge or malformed gets an answer that names the cause, and costs little."""

import io
import tracemalloc

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook

from games.granada.game import Granada
from pbem import batches
from pbem.engine.contract.registry import SetupError
from pbem.engine.language.message_reader import LONGEST_TEXT
from pbem.leagues.admin.enrolling import ArrangeForm
from pbem.leagues.roster import read_roster
from pbem.players.models import Player
from pbem.tables.component_sets import checked_set
from pbem.tables.models import Remark, Submission
from pbem.web import posting
from tests.leagues.seasons import person


@pytest.fixture
def letter(club):
    club.start("Ann", "Ben")
    return club.last("turn")


def post(client, letter, orders):
    return client.post(letter.link, {"turn": letter["X-PBEM-Turn"], "orders": orders}, "application/json")


def test_lines_of_talk_are_limited_and_cost_no_query_each(club, letter):
    assert "at most 200 lines" in post(club.client, letter, "say hi\n" * 5000).json()["error"]
    assert not Remark.objects.exists()

    with CaptureQueriesContext(connection) as queries:
        assert post(club.client, letter, "say hi\n" * 200).status_code == 200
    assert len(queries) < 100


def test_of_refused_orders_no_more_is_kept_than_can_be_read(club, letter):
    assert "I read at most" in post(club.client, letter, "x" * 999_000).json()["error"]

    assert len(Submission.objects.get().text) == LONGEST_TEXT


def test_a_move_that_could_not_be_stored_does_not_get_the_status_of_a_stored_one(letter, monkeypatch):
    def full_disk(*_, **__):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(posting, "add_submission", full_disk)

    response = post(Client(raise_request_exception=False), letter, "take best")

    assert (response.status_code, "database is full" in response.json()["error"]) == (503, True)


@pytest.mark.parametrize("path", ["/", "/play/nothing/", "/no-such-page"])
def test_a_malformed_accept_header_is_named(club, path):
    response = club.client.get(path, headers={"Accept": "text/html;a*=bogus''%ff"})

    assert (response.status_code, "Accept" in response.text) == (400, True)


@pytest.mark.parametrize("day", ["0001-01-01", "0031-06-01", "9999-12-31"])
def test_a_deadline_in_a_far_year_is_refused(day):
    form = ArrangeForm({"confirm_by": day, "divisions": "First"})

    assert "year" in form.errors["confirm_by"][0]


@pytest.mark.parametrize(
    ("file", "cause"), [(b"[" + b"9" * 5000 + b"]", "thousands of digits"), (rb'["\ud800"]', "half a character")]
)
def test_a_component_file_that_python_cannot_hold_is_refused(file, cause):
    with pytest.raises(SetupError, match=cause):
        checked_set(Granada, "odd", file)


def test_a_workbook_of_many_sparse_sheets_takes_little_memory():
    book, file = Workbook(), io.BytesIO()
    book.active["A1"] = "ann@example.org"
    for _ in range(7):
        book.create_sheet()["A20000"] = "x"
    book.save(file)

    tracemalloc.start()
    roster = read_roster(file.getvalue())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert [entrant.address for entrant in roster.entrants] == ["ann@example.org"]
    assert peak < 20_000_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ann@example.org" + ",x" * 300, "over 200 columns"),
        ("x\n" * 20_001 + "ann@example.org", "20,002 rows"),
        ("<" * 60_000 + "ann@example.org", "not a mail address"),
        ("ann@example.org\n" + "a" * 60_000, "Row 2"),
    ],
    ids=["wide", "tall", "brackets", "one long cell"],
)
def test_an_outsize_roster_is_refused_with_its_cause(db, text, cause):
    assert cause in read_roster(text.encode(), encoding="utf-8").problems[0]


def test_long_work_lets_go_of_the_database_between_batches(transactional_db, monkeypatch):
    pauses = []
    monkeypatch.setattr(batches, "_LONGEST_HOLD", 0)
    monkeypatch.setattr(
        batches.time, "sleep", lambda _: pauses.append((connection.in_atomic_block, Player.objects.count()))
    )

    batches.in_short_transactions(["Ann", "Ben", "Cy"], person)

    assert pauses == [(False, 1), (False, 2)]
