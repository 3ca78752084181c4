import pytest

from pbem.nudges import delivery, host
from pbem.nudges.sending import send_due_nudges
from pbem.web import channels
from tests.nudges.mocks import ChatServer, Posts


@pytest.fixture(autouse=True)
def no_remembered_channels(monkeypatch):
    monkeypatch.setattr(host, "_last_read", ("pbem", []))


@pytest.fixture
def chat():
    with ChatServer() as server:
        yield server


@pytest.fixture
def posts(club, clock, monkeypatch):
    """Stands in for the courier, so that addresses of real services are never called."""
    posts = Posts()
    monkeypatch.setattr(delivery, "deliver", posts.take)
    monkeypatch.setattr(channels, "wait_until", lambda has_happened, seconds: send_due_nudges() or has_happened())
    return posts
