"""One trouble shows everywhere: on the page, in the banner, in `doctor`, the metrics and the route, and as an alert."""

import json
import smtplib
from datetime import timedelta
from io import StringIO

import pytest
from django.core import mail as django_mail
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, connections
from django.test import Client
from django.utils import timezone

from pbem.inbox.models import PolledMailbox
from pbem.inbox.transport.imap import own_mailbox
from pbem.ops.models import BackupRun, Heartbeat, Incident
from pbem.ops.status import alerts, machine_checks, mail_checks
from pbem.ops.tasks import watch
from pbem.outbox.causes import Cause
from pbem.outbox.failures import note_bounce
from pbem.outbox.models import Letter
from pbem.players.models import Player
from tests.leagues.seasons import person, started
from tests.nudges.mocks import ChatServer
from tests.ops.test_operations import scrape

PLENTY = 10**10  # bytes


@pytest.fixture(autouse=True)
def a_healthy_machine(club, clock, settings, tmp_path, monkeypatch):
    settings.PBEM_METRICS_TOKEN, settings.PBEM_BACKUP_DIR = "sesame", tmp_path
    for queue in Heartbeat.Queue:
        Heartbeat.objects.create(pk=queue, at=timezone.now() + timedelta(days=365))
    monkeypatch.setattr(machine_checks, "free_bytes", lambda: PLENTY)
    monkeypatch.setattr(alerts, "_unstored", {})


@pytest.fixture
def host(club):
    client = Client()
    client.force_login(Player.objects.create_superuser("root@example.org"))
    return client


@pytest.fixture
def chat(settings):
    with ChatServer() as server:
        settings.PBEM_ALERT_URLS = [f"json://127.0.0.1:{server.port}"]
        yield server


def titles(chat):
    return [json.loads(body)["title"] for body in chat.bodies]


def doctor(check):
    try:
        call_command("doctor", only=[check], stdout=(output := StringIO()))
    except CommandError:
        return output.getvalue(), 1
    return output.getvalue(), 0


def revoke_the_password(club, settings, patch):
    def refuse(*_):
        raise smtplib.SMTPAuthenticationError(535, b"5.7.8 Username and Password not accepted")

    patch.setattr(django_mail.EmailMessage, "send", refuse)
    club.start("Ann", "Ben")


def reach_the_cap(club, settings, patch):
    settings.PBEM_DAILY_MAIL_CAP = 1
    club.start("Ann", "bot")
    club.start("Ben", "bot")


def fill_the_disk(club, settings, patch):
    patch.setattr(machine_checks, "free_bytes", lambda: 4096)


def lock_the_mailbox(club, settings, patch):
    settings.PBEM_IMAP_URL = "imap://club:old@127.0.0.1"  # which the checks never call
    an_hour_ago = timezone.now() - timedelta(hours=1)
    PolledMailbox.objects.filter(pk=own_mailbox().pk).update(polled_at=an_hour_ago, problem="Authentication failed")


def fail_a_backup(club, settings, patch):
    BackupRun.objects.create(finished_at=timezone.now(), problem="The stick is gone.")


@pytest.mark.parametrize(
    ("cause", "check", "headline", "detail"),
    [
        (revoke_the_password, "delivery", "Mail is not going out", "535 5.7.8"),
        (reach_the_cap, "cap", "The daily mail cap is holding up games", "holds back 1 turn mail"),
        (fill_the_disk, "disk", "The disk is full", "4.0 KB is free"),
        (lock_the_mailbox, "incoming", "Mail is not coming in", "Authentication failed"),
        (fail_a_backup, "backup", "The nightly backup failed", "The stick is gone."),
    ],
)
def test_a_failure_shows_everywhere(club, settings, monkeypatch, host, chat, cause, check, headline, detail):
    assert club.client.get("/health").json()["status"] == "ok"

    cause(club, settings, monkeypatch)
    watch(), watch()

    for page in ("/admin/status/", "/admin/tables/game/"):
        assert all(words in host.get(page).text for words in (headline, detail)), page
    said, status = doctor(check)
    assert ("FAILED" in said, detail in said, status) == (True, True, 1)
    assert scrape(club.client)["pbem_check_level", check] == 2
    route = club.client.get("/health")
    assert (route.status_code, detail in route.text) == (503, False)
    assert [name for name, verdict in route.json()["checks"].items() if verdict == "failed"] == [check]
    assert club.client.get("/health?only=worker").status_code == club.client.get("/healthz").status_code == 200
    assert (titles(chat), detail in chat.bodies[0]) == ([headline], True)
    assert Letter.objects.filter(topic__startswith="alert:").count() == 1


def test_a_host_can_have_held_mail_tried_at_once(club, settings, host):
    with pytest.MonkeyPatch.context() as patch:
        revoke_the_password(club, settings, patch)
    assert club.work() == []
    assert 'name="try_mail"' in host.get("/admin/status/").text

    host.post("/admin/status/", {"try_mail": ""})

    assert "turn" in [mail.kind for mail in club.work()]


def test_a_well_club_has_no_banner_and_only_hosts_see_the_page(club, host):
    assert "status-banner" not in host.get("/admin/").text
    assert "All is well" in host.get("/admin/status/").text
    assert club.client.get("/admin/status/").status_code == 302
    club.client.force_login(Player.objects.create_user("olga@example.org", is_staff=True))
    assert club.client.get("/admin/status/").status_code == 403
    assert club.client.get("/health?only=weather").status_code == 400


def test_the_season_page_tells_its_organiser_what_holds_up_games_and_no_more(club, settings, monkeypatch):
    page = f"/admin/leagues/season/{started(players=2, table_size=2, games_per_player=1).pk}/change/"
    club.client.force_login(person("Olga"))
    fail_a_backup(club, settings, monkeypatch)
    assert "Every game is moving" in (before := club.client.get(page).text)

    revoke_the_password(club, settings, monkeypatch)

    after = club.client.get(page).text
    assert ("status-banner" in before, "Mail is not going out" in after) == (False, True)
    assert not any(words in after for words in ("Every game is moving", "535 5.7.8", "backup"))


def test_the_page_says_to_whom_mail_does_not_get_and_that_fails_no_monitor(club, host):
    club.start("Ann", "Ben", "Cy")
    note_bounce([club.last(to="Ann")["Message-ID"]], Cause.GONE, "No such <user>")
    note_bounce([club.last(to="Ben")["Message-ID"]], Cause.FULL, "Over quota")

    page = host.get("/admin/status/").text

    assert all(words in page for words in ("ann@example.org", "No such &lt;user&gt;", "ben@example.org", "Over quota"))
    assert "cy@example.org" not in page
    assert (club.client.get("/health").status_code, club.client.get("/health").json()["status"]) == (200, "warning")
    said, status = doctor("readers")
    assert ("comes back from ann@example.org and ben@example.org" in said, status) == (True, 0)


def test_a_failure_is_told_daily_and_its_end_once_and_a_warning_only_once(club, host, chat, monkeypatch):
    def days_pass(days, *, free):
        monkeypatch.setattr(machine_checks, "free_bytes", lambda: free)
        for _ in range(days * 2):
            watch(), club.wait(hours=12)

    for days, free in ((2, 10**8), (2, 0), (1, PLENTY), (1, 10**8)):
        days_pass(days, free=free)

    told = ["The disk is nearly full", "The disk is full", "The disk is full"]
    assert titles(chat) == [*told, "Mended: The disk is full"]
    assert [mail["Subject"] for mail in club.mails] == told
    assert "Over after 2\xa0days" in host.get("/admin/status/").text


def test_an_alert_that_no_channel_took_is_tried_again(club, settings, monkeypatch, chat):
    fill_the_disk(club, settings, monkeypatch)
    chat.status = 500
    watch()
    chat.status, chat.bodies = 200, []

    watch(), watch()

    assert titles(chat) == ["The disk is full"]


def test_the_alert_goes_once_though_the_database_takes_no_write(club, settings, monkeypatch, host, chat):
    def full(*_, **__):
        raise OperationalError("database or disk is full")

    fill_the_disk(club, settings, monkeypatch)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Incident, "save", full)
        patch.setattr(Letter, "save", full)
        watch(), watch()
    assert titles(chat) == ["The disk is full"]

    monkeypatch.setattr(machine_checks, "free_bytes", lambda: PLENTY)
    watch()

    assert titles(chat)[1:] == ["Mended: The disk is full"]
    assert Incident.objects.get().ended_at


def test_a_dead_database_is_told_once_it_is_more_than_a_restart(club, chat):
    def dead(*_):
        raise OperationalError("connection refused")

    with pytest.MonkeyPatch.context() as patch, connection.execute_wrapper(dead):
        patch.setattr(connections["default"], "in_atomic_block", False)  # as in a worker
        patch.setattr(Incident, "save", dead)
        watch()
        assert (titles(chat), club.client.get("/health").status_code) == ([], 503)
        club.clock.shift(timedelta(minutes=5))
        watch(), watch()

    assert titles(chat) == ["The database cannot be used"]


def test_a_check_that_breaks_down_hides_no_other(club, monkeypatch):
    monkeypatch.setattr(mail_checks, "cap", lambda: 1 / 0)

    checks = club.client.get("/health").json()["checks"]

    assert (checks["cap"], checks["disk"]) == ("failed", "ok")
