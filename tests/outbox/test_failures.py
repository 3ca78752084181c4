"""What each cause of failure does to letters, addresses and clocks. Refusals come from a real SMTP socket."""

import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from pbem.lobby.models import Table
from pbem.ops.checkup import all_checks
from pbem.ops.findings import Trouble
from pbem.ops.health import beat, watch_outbox
from pbem.ops.status import machine_checks
from pbem.ops.tasks import watch
from pbem.outbox import delivery
from pbem.outbox.holds import sending_hold
from pbem.outbox.models import Letter
from pbem.outbox.sending import send_due_letters
from pbem.players.models import Player
from pbem.tables.models import Submission, Turn
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.storing import announce
from tests.mails import address
from tests.outbox.test_delivery import bounce_of, relay  # noqa: F401  (a fixture)
from tests.system.servers import MailSink, free_port

pytestmark = pytest.mark.usefixtures("clock")

FULL, BLOCK, LIMIT = "552 5.2.2 Over quota", "550 5.7.1 Blocked as spam", "550 5.4.5 Daily sending limit exceeded"


@pytest.fixture
def admin(club):
    return Player.objects.create_superuser("root@example.org")


@pytest.fixture
def guarded_relay(settings):
    """Takes only its current password."""
    sink = MailSink()
    sink.password, sink.sign_ins = b"new", []

    def check(server, session, envelope, mechanism, given):
        sink.sign_ins.append(given.password)
        return AuthResult(success=given.password == sink.password, handled=False)

    sink.SMTP_kwargs |= {"authenticator": check, "auth_require_tls": False, "auth_exclude_mechanism": ["LOGIN"]}
    with sink:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", sink.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", "old"
        yield sink


def doctor_says():
    with pytest.raises(Trouble) as trouble:
        all_checks(0)["delivery"].run()
    return f"{trouble.value} {trouble.value.remedy}"


def has_missed():
    return Submission.objects.filter(source="deadline").exists()


def kinds(mails):
    return sorted(mail.kind for mail in mails)


def bounce_all(club, mails, said):
    for mail in mails:
        club.deliver(bounce_of(mail, said=said))
    return club.work()


def test_a_revoked_password_holds_all_mail_and_costs_no_turn(club, admin, guarded_relay, settings, monkeypatch):
    monkeypatch.setattr(machine_checks, "has_beaten_since", lambda *_: True)  # the test is the worker
    began = timezone.now()
    club.start("Ann", "Ben", "Cy", pace="9h")
    for _ in range(10):
        club.wait(days=1)
        watch()

    hold = sending_hold()
    assert (hold.cause, hold.since, hold.server_said[:9]) == ("account", began, "535 5.7.8")
    assert len(guarded_relay.sign_ins) == 11  # one letter tries each time
    assert "535 5.7.8" in doctor_says()
    assert "535" not in club.client.get("/admin/", follow=True).text
    club.client.force_login(admin)
    assert all("535 5.7.8" in club.client.get(page).text for page in ("/admin/", "/admin/outbox/letter/"))
    settings.PBEM_METRICS_TOKEN = "secret"
    metrics = club.client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
    assert "pbem_outbox_held_seconds 864000.0" in metrics

    settings.EMAIL_HOST_PASSWORD = "new"
    club.clock.shift(timedelta(minutes=30))
    send_due_letters()

    assert sending_hold() is None
    assert kinds(guarded_relay.mails) == ["alert", "turn", "welcome", "welcome"]
    assert "535 5.7.8" in next(mail for mail in guarded_relay.mails if mail.kind == "alert").words
    assert Turn.objects.get().wake_at == timezone.now() + timedelta(hours=9)


@pytest.mark.parametrize(
    ("stage", "reply", "cause"),
    [
        ("data_reply", LIMIT, "limit"),
        ("rcpt_reply", "554 5.7.1 Relay access denied", "account"),
        ("rcpt_reply", FULL, None),
        ("rcpt_reply", BLOCK, None),
    ],
)
def test_a_refusal_by_our_server_marks_no_address_and_the_turn_waits(club, relay, stage, reply, cause):  # noqa: F811
    setattr(relay, stage, reply)
    club.start("Ann", "bot", pace="9h")
    for _ in range(6):
        club.wait(hours=12)
    assert getattr(sending_hold(), "cause", None) == cause

    setattr(relay, stage, "250 OK")
    relay.mails.clear()
    club.wait(hours=1)

    assert (kinds(relay.mails), has_missed(), sending_hold()) == (["turn"], False, None)
    assert not delivery.unreachable().exists()


def test_a_letter_outlives_ten_days_offline_and_a_failure_at_boot(club, relay, settings):  # noqa: F811
    settings.EMAIL_PORT = free_port()
    club.start("Ann", "bot", pace="9h")
    club.wait(days=10)
    assert sending_hold().cause == "no-server"

    settings.EMAIL_PORT = relay.port
    club.wait(minutes=30)

    assert (kinds(relay.mails), has_missed()) == (["turn"], False)


def test_a_gathering_table_gets_back_the_time_of_an_outage(club):
    club.start("Ann", "bot", pace="none")
    club.reply(club.write("Ann", "help"), "new granada ben@example.org")
    beat()
    club.clock.shift(timedelta(days=10))
    beat()

    club.wait(days=6.9)
    assert Table.objects.get().state == "gathering"
    club.wait(days=0.2)
    assert Table.objects.get().state == "closed"


def test_a_hold_stops_the_clocks_of_those_who_had_their_mail_too(club):
    club.start("Ann", "bot", pace="9h")
    club.deliver(bounce_of(club.write("Ann", "help"), said=LIMIT))
    club.work()

    club.clock.shift(timedelta(days=1))
    watch_outbox()

    assert "reminder" not in kinds(club.work() + club.wait(hours=8.9))
    assert kinds(club.wait(hours=0.2)) == ["reminder"]


def test_a_limit_that_is_reported_by_bounces_soon_lets_only_single_letters_out(club):
    club.start("Ann", "Ben", "Cy", "Dee")
    bounce_all(club, club.mails[:], LIMIT)
    bounce_all(club, club.wait(seconds=6), LIMIT)

    for _ in range(3):
        (trying,) = club.wait(minutes=30)
        bounce_all(club, [trying], LIMIT)
    arrived = club.wait(minutes=30) + club.wait(minutes=4)

    assert kinds(arrived) == ["turn", "welcome", "welcome", "welcome"]
    assert (sending_hold(), delivery.unreachable().exists()) == (None, False)


def test_a_full_mailbox_is_tried_for_days_and_then_has_its_whole_turn(club):
    club.start("Ann", "bot", pace="9h")
    mails = [club.last("turn")]
    for _ in range(12):
        assert bounce_all(club, mails, FULL) == []
        mails = club.wait(hours=6)
        assert kinds(mails) == ["turn"]

    assert len(mails[0].words.split()) == len(club.mails[0].words.split())  # with the briefing of a first mail
    assert club.wait(hours=8.9) == []
    assert kinds(club.wait(hours=0.2)) == ["reminder"]


def test_a_mailbox_that_stays_full_holds_a_turn_up_for_four_days_and_still_gets_mail(club):
    club.start("Ann", "bot", pace="9h")
    began, mails = timezone.now(), [club.last("turn")]
    while not has_missed() and timezone.now() - began < timedelta(days=9):
        bounce_all(club, mails, FULL)
        mails = club.wait(hours=3)

    assert timedelta(days=4, hours=12) <= timezone.now() - began <= timedelta(days=5)
    assert "turn" in kinds(mails)


def test_a_notice_does_not_start_a_clock_that_waits_for_its_turn_mail(club):
    game = club.start("Ann", "bot", pace="9h")
    bounce_all(club, [club.last("turn")], FULL)
    game.refresh_from_db()
    tell_players(game, announce(game, "a ruling", "The admin has ruled."))

    assert kinds(club.work()) == ["notice"]
    assert Turn.objects.get(closed_at=None).awaits_mail
    assert kinds(club.wait(hours=4)) == ["turn"]
    assert club.wait(hours=8.9) == []
    assert kinds(club.wait(hours=0.2)) == ["reminder"]


def test_a_bounce_that_gives_no_cause_counts_as_gone_after_two_days(club):
    club.start("Ann", "bot")
    bounce_all(club, [club.last("turn")], "554 No")
    for _ in range(4):
        assert not delivery.unreachable().exists()
        bounce_all(club, club.wait(hours=12), "554 No")

    assert delivery.unreachable().exists()


def test_a_delay_warning_holds_the_clock_once(club):
    club.start("Ann", "bot", pace="9h")
    for _ in range(2):
        club.deliver(bounce_of(club.last("turn"), action="delayed"))
        assert club.work() + club.wait(hours=8.9) == []

    assert kinds(club.wait(hours=0.3)) == ["reminder"]


def test_one_readers_block_is_reported_and_three_hold_all_mail(club, admin):
    club.start("Ann", "Ben", "Cy")
    first, *others = club.mails

    (alert,) = bounce_all(club, [first], BLOCK)
    assert (alert.to, BLOCK in alert.words, sending_hold()) == (admin.email, True, None)
    assert first.to in doctor_says()

    bounce_all(club, others, BLOCK)
    assert sending_hold().cause == "blocked"


class SuppressingPostmark(BaseHTTPRequestHandler):
    def do_POST(self):
        to = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["To"]
        refusal = {"ErrorCode": 406, "Message": f"Found inactive addresses: {to}. Inactive recipients are ones..."}
        is_suppressed = to == address("Ann")
        self.send_response(422 if is_suppressed else 200)
        self.end_headers()
        self.wfile.write(
            json.dumps(refusal if is_suppressed else {"Message": "OK", "MessageID": "1", "To": to}).encode()
        )


def test_a_suppression_list_that_defeats_start_is_explained_to_the_player_and_the_admin(club, admin, settings):
    club.start("Ann", "bot")
    letter = club.last("turn")
    delivery.note_complaint([letter["Message-ID"]])
    with HTTPServer(("127.0.0.1", 0), SuppressingPostmark) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.EMAIL_BACKEND = "anymail.backends.postmark.EmailBackend"
        settings.ANYMAIL = {"POSTMARK_SERVER_TOKEN": "x", "POSTMARK_API_URL": f"http://127.0.0.1:{server.server_port}/"}
        club.reply(letter, "start")
        server.shutdown()

    assert "suppression list. “start” cannot lift that" in club.client.get(letter.link).text
    assert "will not write to ann@example.org" in Letter.objects.get(kind="alert", state="sent").subject
    assert "Remove the address from the suppression list" in doctor_says()


def test_the_seats_page_says_that_a_mailbox_is_full_until_a_letter_gets_through(club):
    club.start("Ann", "bot")
    letter = club.last("turn")
    bounce_all(club, [letter], FULL)
    assert "Over quota" in club.client.get(letter.link).text

    club.wait(minutes=15)

    assert "Over quota" not in club.client.get(letter.link).text
