import gc
import os
import tempfile
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from psycopg._preparing import PrepareManager

from pbem.club import current
from pbem.engine.render.png import to_png
from pbem.tables.mail import digests, letters
from pbem.tables.seats import position
from pbem.web import channels, mailbox, posting
from tests.club import Club


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Spares PostgreSQL half of its work. Tests of real processes run without these two savings."""

    def delete_all_rows(style, tables, **_):
        return [f'DELETE FROM "{table}"' for table in tables]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(PrepareManager, "clear", lambda self: False)  # or each test's rollback throws the plans away
        patch.setattr(PrepareManager, "prepared_max", 2000)
        patch.setattr(connection.ops, "sql_flush", delete_all_rows)  # TRUNCATE makes every table's files anew
        yield


@pytest.fixture(autouse=True)
def _club_settings_of_its_own(monkeypatch):
    """Each test reads them afresh and only once, so that its queries do not depend on how long it takes."""
    current.forget_club()
    monkeypatch.setattr(current, "SECONDS_KEPT", float("inf"))


@pytest.fixture
def club(db, monkeypatch, request):
    """Where a page would wait for a worker, the club does the work."""
    club = Club()

    def work_instead_of_waiting(has_happened, seconds):
        club.work()
        return has_happened()

    if not request.node.get_closest_marker("real_pictures"):  # drawing is most of what a mail costs
        for module in (letters, digests):
            monkeypatch.setattr(
                module, "to_png", lambda picture: to_png(replace(picture, width=4, height=4, shapes=()))
            )
    if "caplog" not in request.fixturenames:  # or a fault in ready moves would only be logged, and no test would see it
        monkeypatch.setattr(position.Position, "_advice", lambda self, advise: advise(self.board.view))
    monkeypatch.setattr(posting, "wait_until", work_instead_of_waiting)
    monkeypatch.setattr(channels, "wait_until", lambda has_happened, seconds: False)  # nudges are left unsent
    monkeypatch.setattr(mailbox, "wait_until", work_instead_of_waiting)
    return club


@pytest.fixture
def clock(club):
    """Time stands still on Monday 6 January 2031 at noon, until `club.wait` moves it."""
    with time_machine.travel(datetime(2031, 1, 6, 12, tzinfo=UTC), tick=False) as club.clock:
        yield club.clock


def differs_by_database(item):
    """Locks, real commits and the queues are where SQLite and PostgreSQL part ways."""
    if "live_server" in item.fixturenames:  # it commits only so that a browser sees the rows
        return False
    mark = item.get_closest_marker("django_db")
    commits = "transactional_db" in item.fixturenames or (mark and mark.kwargs.get("transaction"))
    return commits or item.nodeid.startswith(("tests/ops/", "tests/outbox/", "tests/web/test_sent_forms.py"))


def pytest_configure(config):
    """The workers inherit this folder, for what only one of them need make."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        folder = tempfile.TemporaryDirectory(prefix="pbem-shared-")
        config.add_cleanup(folder.cleanup)
        os.environ["TESTS_SHARED_FOLDER"] = folder.name


def pytest_collection_finish():
    """The suite keeps much for good, which the collector need not go over again and again."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("uses_database")
            if differs_by_database(item):
                item.add_marker("sqlite")
    yield  # here -m chooses by those marks, and pytest-django sorts
    items.sort(key=lambda item: item.path.parent.name != "system")  # first, so that others run while these wait
