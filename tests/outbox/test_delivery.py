"""Retries, bounces and unsubscribing, against a real SMTP socket where one is involved."""

import re
from datetime import timedelta
from email.utils import make_msgid

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from pbem.outbox.models import Letter, Recipient
from pbem.players.addresses import add_address
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.tables.models import Game
from tests.mails import MAIN_ADDRESS, address
from tests.system.servers import MailSink


@pytest.fixture
def relay(settings):
    with MailSink() as sink:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", sink.port
        yield sink


def later(**amount):
    return time_machine.travel(timezone.now() + timedelta(**amount))


def bounce_of(letter, *, action="failed", message_id=None, said="550 5.1.1 No such user"):
    return f"""From: Mail Delivery System <MAILER-DAEMON@example.org>
To: {MAIN_ADDRESS}
Subject: Undelivered Mail Returned to Sender
Message-ID: {make_msgid(domain="example.org")}
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b
Content-Type: message/delivery-status

Reporting-MTA: dns; example.org

Final-Recipient: rfc822; {letter.to}
Action: {action}
Status: {"5.0.0" if action == "failed" else "4.2.2"}
Diagnostic-Code: smtp; {said}

--b
Content-Type: text/rfc822-headers

Message-ID: {message_id or letter["Message-ID"]}

--b--
""".encode()


@pytest.fixture
def bens_turn(club):
    club.start("Ann", "Ben", pace="none")
    if club.last("turn").to != address("Ben"):
        club.reply(club.last("turn"), "take best")
    return club.last("turn")


def test_a_send_is_retried_with_back_off_under_the_same_message_id(club, relay):
    relay.data_reply = "451 4.3.0 Busy"
    club.start("Ann", "bot", pace="none")
    for seconds in (1, 6, 8, 17):
        with later(seconds=seconds):
            club.work()
    relay.data_reply = "250 OK"
    with later(seconds=60):
        club.work()

    tries = [mail["Message-ID"] for mail in relay.mails if mail.kind == "turn"]
    assert len(tries) == 4
    assert set(tries) == {Letter.objects.get(kind="turn", state="sent").message_id}


def test_after_days_a_letter_surfaces_in_the_admin_where_it_can_be_retried(club, clock, relay):
    relay.rcpt_reply = "501 5.5.4 Bad argument"
    club.start("Ann", "bot", pace="9h")
    for _ in range(9):
        club.wait(hours=12)
    assert not Letter.objects.filter(state="failed").exists()  # no other mail leaves, so the fault may be ours
    Letter.objects.create(message_id="<other@x>", state="sent", sent_at=timezone.now())
    for _ in range(3):
        club.wait(hours=12)
    assert not Letter.objects.filter(kind="reminder").exists()

    club.client.force_login(Player.objects.create_superuser("root@example.org"))
    assert "Bad argument" in club.client.get("/admin/outbox/letter/?state__exact=failed").text
    relay.rcpt_reply = "250 OK"
    failed = Letter.objects.get(kind="turn")
    club.client.post("/admin/outbox/letter/", {"action": "retry", "_selected_action": failed.pk})
    club.work()
    assert [mail.kind for mail in relay.mails] == ["turn"]


def test_a_server_that_knows_no_such_user_counts_as_a_bounce(club, relay):
    relay.rcpt_reply = "550 5.1.1 No such user"

    club.start("Ann", "bot")

    assert "No such user" in Recipient.objects.get(failed_at__isnull=False).problem


def test_a_hard_bounce_moves_the_player_to_their_other_address(club, bens_turn):
    add_address(player_for(address("Ben")), "ben@new.example")

    club.deliver(bounce_of(bens_turn))

    assert sorted((mail.kind, mail.to) for mail in club.work()) == [
        ("notice", "ben@new.example"),
        ("turn", "ben@new.example"),
    ]


def test_a_host_of_several_of_their_games_is_told_once(club, bens_turn):
    second = club.start("Ann", "Ben")
    club.start("Cy", "Ben")
    club.work()

    club.deliver(bounce_of(bens_turn))

    told = sorted(club.work(), key=lambda mail: mail.to)
    assert [mail.to for mail in told] == [address("Ann"), address("Cy")]
    assert "2 of your tables" in told[0].words
    assert str(second) in told[0].words


def test_with_no_other_address_the_host_is_told_and_the_page_offers_a_way_back(club, bens_turn):
    club.deliver(bounce_of(bens_turn))

    (told,) = club.work()
    assert (told.to, "does not reach Ben" in told["Subject"]) == (address("Ann"), True)
    assert "does not reach Ben" in club.client.get(club.mails[0].link).text + club.client.get(club.mails[1].link).text
    assert "No such user" in club.client.get(bens_turn.link).text

    club.client.post(f"{bens_turn.link}mail/")
    assert [(mail.kind, mail.to) for mail in club.work()] == [("turn", address("Ben"))]
    assert "No such user" not in club.client.get(bens_turn.link).text


def test_a_reply_from_the_address_clears_its_bounce(club, bens_turn):
    club.deliver(bounce_of(bens_turn))
    club.work()

    assert club.reply(bens_turn, "take best").kind == "receipt"
    assert not Recipient.objects.filter(failed_at__isnull=False).exists()


@pytest.mark.parametrize("report", [{"action": "delayed"}, {"message_id": "<forged@games.example.org>"}])
def test_a_delay_or_a_bounce_of_mail_we_never_sent_stops_no_mail(club, bens_turn, report):
    club.deliver(bounce_of(bens_turn, **report))

    assert club.work() == []
    assert not Recipient.objects.filter(failed_at__isnull=False).exists()


def test_one_click_unsubscribe_stops_mail_without_resigning(club, bens_turn):
    link = re.match(r"<http://[^/]+(\S+)>,", bens_turn["List-Unsubscribe"])[1]
    assert bens_turn["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    club.client.get(link)
    assert not Recipient.objects.filter(stopped_at__isnull=False).exists()

    assert Client(enforce_csrf_checks=True).post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200

    assert club.reply(bens_turn, "take best").kind == "receipt"
    club.reply(club.last("turn"), "take best")
    assert club.last("turn").to == address("Ann")
    assert (Game.objects.get().status, club.json(bens_turn)["your_turn"]) == ("running", True)
    club.reply(bens_turn, "start")
    assert club.last("turn").to == address("Ben")
