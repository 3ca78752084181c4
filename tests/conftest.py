import pytest

from pbem.web import mailbox, posting
from tests.club import Club


@pytest.fixture
def club(db, monkeypatch):
    """Where a page would wait for a worker, the club does the work."""
    club = Club()

    def work_instead_of_waiting(has_happened, seconds):
        club.work()
        return has_happened()

    monkeypatch.setattr(posting, "wait_until", work_instead_of_waiting)
    monkeypatch.setattr(mailbox, "wait_until", work_instead_of_waiting)
    return club


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("uses_database")
