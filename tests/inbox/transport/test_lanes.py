"""A flood of mail from anybody neither delays a player's move nor fills the disk."""

from collections import deque

import pytest

from pbem.inbox import routing
from pbem.inbox.models import IncomingMail
from pbem.inbox.retention import delete_old_mail
from pbem.inbox.transport import intake, lanes
from pbem.inbox.transport.lanes import LaneFull
from tests.inbox.transport import test_providers as providers
from tests.inbox.transport.test_providers import letter  # noqa: F401
from tests.mails import MAIN_ADDRESS, as_bytes, compose, reply_to
from tests.outbox.test_delivery import bounce_of


def from_stranger(number, text="Buy my watches"):
    return compose(f"stranger{number}@example.net", MAIN_ADDRESS, text)


@pytest.fixture
def queue(monkeypatch):
    """The mails that workers have been woken for, in order."""
    woken = deque()
    for module in (intake, routing):
        monkeypatch.setattr(module, "wake", lambda _, mail_id: woken.append(mail_id))
    return woken


def test_a_move_is_read_ahead_of_a_flood_which_is_then_read_to_its_end(club, queue):
    club.start("Ann", "Ben")
    for number in range(20):
        club.deliver(from_stranger(number))
    routing.wake_waiting_mail()

    move = club.deliver(reply_to(club.last("turn"), "take best"))

    assert queue.index(move.pk) == 4
    while queue:
        routing.handle(queue.popleft())
    assert not IncomingMail.objects.filter(state="waiting").exists()


@pytest.mark.parametrize(("limit", "amount"), [("MAILS_A_DAY", 2), ("BYTES_A_DAY", 25_000)])
def test_a_full_lane_turns_away_only_its_own_mail_and_only_for_a_day(club, clock, monkeypatch, limit, amount):
    club.start("Ann", "Ben")
    turn, spam = club.last("turn"), "Buy my watches\n" * 700
    monkeypatch.setattr(lanes, limit, amount)
    for number in range(2):
        club.deliver(from_stranger(number, spam))

    with pytest.raises(LaneFull, match="strangers"):
        club.deliver(from_stranger(3, spam))

    assert club.write("Ann", "games").kind == "receipt"
    assert club.reply(turn, "take best").kind == "receipt"
    assert club.deliver(bounce_of(turn)).lane == ""
    club.wait(days=1, seconds=1)
    assert club.deliver(from_stranger(3, spam))


def test_a_provider_is_asked_to_try_again(club, letter, monkeypatch):  # noqa: F811
    monkeypatch.setattr(lanes, "MAILS_A_DAY", 0)
    mail = from_stranger(1)

    assert providers.postmark(mail, as_bytes(mail)).status_code == 429


def test_nothing_is_kept_of_a_strangers_mail_after_the_retention_period(club, clock, settings):
    club.start("Ann", "Ben")
    club.send(from_stranger(1))
    club.write("Ann", "games")
    club.clock.shift((settings.PBEM_MAIL_RETENTION_DAYS + 1) * 86400)

    delete_old_mail()

    assert list(IncomingMail.objects.values_list("sender", flat=True)) == ["ann@example.org"]
