"""A club on one ordinary mailbox, against a Dovecot of the test's own."""

import imaplib
import os
import re
import signal
import threading
import time
import tracemalloc
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone
from imapclient import IMAPClient

from pbem.celery import app
from pbem.inbox.models import IncomingMail, PolledMailbox
from pbem.inbox.reading import MAX_MAIL_BYTES
from pbem.inbox.tasks import handle_mail, poll_imap
from pbem.inbox.transport import imap_folder, imap_watcher, lanes
from pbem.inbox.transport.imap import own_mailbox, poll_mailbox
from pbem.ops.health import beat_for_mail
from pbem.ops.models import Heartbeat
from pbem.ops.tasks import sweep, watch
from pbem.outbox.tasks import send_letter
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.tables.seats.starting import start_game
from tests.mails import MAIN_ADDRESS, as_bytes, compose, reply_to
from tests.outbox.test_delivery import bounce_of
from tests.system.dovecot import FOREIGN_PASSWORD, PASSWORD, running_dovecot
from tests.system.servers import HOST, PATIENCE, eventually, free_port


@pytest.fixture(scope="module")
def dovecot():
    with running_dovecot(tls=True) as server:
        yield server


class Mailbox:
    def __init__(self, port, user):
        self.user, self.server = user, imaplib.IMAP4(HOST, port)
        self.server.login(user, PASSWORD)
        self.server.create("Club")

    def add(self, mail, at=None, folder="Club"):
        """`folder` is in the server's spelling, and is made if need be."""
        self.server.create(f'"{folder}"')
        status, _ = self.server.append(f'"{folder}"', None, at, mail if isinstance(mail, bytes) else as_bytes(mail))
        assert status == "OK"

    def flags(self):
        self.server.select("Club", readonly=True)
        return [line.replace(b"\\Recent", b"") for line in self.server.fetch("1:*", "(FLAGS)")[1]]


@pytest.fixture
def mailbox(dovecot, settings, club):
    user = f"club{time.monotonic_ns()}"
    settings.PBEM_IMAP_URL = f"imap://{user}:p%40ss%2Fword@{HOST}:{dovecot.port}/Club"
    settings.PBEM_PLUS_ADDRESSING = False
    mailbox = Mailbox(dovecot.port, user)
    mailbox.add(compose("old@example.org", MAIN_ADDRESS, "help"))
    poll_mailbox()
    yield mailbox
    mailbox.server.logout()


def poll(club):
    assert poll_mailbox().problem == ""
    return club.work()


def test_a_move_with_a_photo_arrives_and_the_owners_own_mail_is_left_alone(club, mailbox):
    club.start("Ann", "Ben")
    move = reply_to(club.last("turn"), "take best")
    move.add_attachment(bytes(1_000_000), "image", "jpeg")
    mailbox.add(compose("aunt@example.org", MAIN_ADDRESS, "Dear Sam, could you come on Sunday and\nhelp\nus move?"))
    mailbox.add(compose("aunt@example.org", MAIN_ADDRESS, "Are you there?", "Help"))
    mailbox.add(compose("old@example.org", MAIN_ADDRESS, "help"), at=time.time() - 86400)
    mailbox.add(move)

    assert sorted(mail.kind for mail in poll(club)) == ["receipt", "turn"]

    assert poll(club) == []
    assert len(IncomingMail.objects.get().raw) > 1_000_000
    assert mailbox.flags() == [b"%d (FLAGS ())" % number for number in range(1, 6)]


def test_requests_and_bounces_of_our_mail_are_taken(club, mailbox):
    club.start("Ann", "Ben")
    mailbox.add(compose("sam@example.org", MAIN_ADDRESS, "Hi,\ngames\nSam"))
    mailbox.add(bounce_of(club.last("turn")))
    mailbox.add(bounce_of(club.last("welcome"), message_id="<owners-own@example.org>"))

    assert "Our games" in poll(club)[0]["Subject"]
    assert sorted(IncomingMail.objects.values_list("state", flat=True)) == ["bounce", "handled"]


def test_the_mailboxs_owner_can_play(club, mailbox):
    start_game("granada", [player_for(MAIN_ADDRESS, "Owner"), "bot"])
    for _ in range(2):
        for ours in club.work() or [club.last()]:
            mailbox.add(ours.raw)
        mailbox.add(reply_to(club.last("turn"), "take best"))

        (answer,) = poll(club)

        assert (answer.to, answer.kind) == (MAIN_ADDRESS, "turn")


def test_a_renumbered_mailbox_loses_nothing_and_doubles_nothing(club, mailbox):
    club.start("Ann", "bot")
    first = reply_to(club.last("turn"), "take best")
    mailbox.add(first)
    (answer,) = poll(club)
    mailbox.server.delete("Club")
    mailbox.server.create("Club")
    mailbox.add(reply_to(answer, "take best"))
    mailbox.add(first)

    assert [mail.kind for mail in poll(club)] == ["turn"]
    assert IncomingMail.objects.count() == 2


def test_a_wrong_password_is_noted_for_the_admin_without_the_password(club, mailbox, settings):
    settings.PBEM_IMAP_URL = settings.PBEM_IMAP_URL.replace("word@", "w0rd@")

    poll_mailbox()

    assert "Authentication failed" in PolledMailbox.objects.get().problem
    assert "w0rd" not in PolledMailbox.objects.get().problem


def test_no_clock_runs_while_the_mailbox_cannot_be_read_and_the_admin_is_told(club, clock, mailbox, settings):
    def hours_pass(hours):
        for _ in range(hours):
            clock.shift(timedelta(hours=1))
            Heartbeat.objects.update(at=timezone.now())  # pbem itself was up
            poll_mailbox(), sweep(), beat_for_mail(), watch(), club.work()
        return [mail.kind for mail in club.mails]

    Player.objects.create_superuser("root@example.org")
    club.start("Ann", "bot", pace="9h")
    poll_mailbox()
    club.mails.clear()
    right = settings.PBEM_IMAP_URL
    settings.PBEM_IMAP_URL = re.sub(r":\d+/", f":{free_port()}/", right)

    assert hours_pass(20) == ["alert"]

    settings.PBEM_IMAP_URL = right
    assert hours_pass(9) == ["alert"]
    assert hours_pass(1) == ["alert", "reminder"]


def test_the_mailbox_is_not_read_behind_the_letters_that_wait_for_a_slow_server():
    queues = [app.amqp.router.route({}, task.name)["queue"].name for task in (poll_imap, handle_mail, send_letter)]

    assert queues == ["moves", "moves", "mail"]


@pytest.mark.parametrize("folder", ["Ind&AOk-sirables", "Unbekannt", "INBOX.Spam", "Junk Email"])
def test_of_a_junk_folder_only_mail_with_our_token_is_taken(club, mailbox, folder):
    club.start("Ann", "bot")
    move = reply_to(club.last("turn"), "take best")
    guessed = compose("ann@example.org", MAIN_ADDRESS, "resign", f"Re: [t{'a' * 26}]")
    for mail in (compose("ann@example.org", MAIN_ADDRESS, "help"), guessed, club.last("turn").raw, move):
        mailbox.add(mail, folder=folder)

    assert [mail["In-Reply-To"] for mail in poll(club)] == [move["Message-ID"]]

    mailbox.add(move)  # the owner says that it is no spam
    assert poll(club) == []
    assert IncomingMail.objects.count() == 1


def test_other_folders_and_replies_long_in_the_junk_are_left(club, mailbox):
    club.start("Ann", "bot")
    PolledMailbox.objects.update(first_polled_at=timezone.now() - timedelta(days=90))  # as after an upgrade
    mailbox.add(reply_to(club.last("turn"), "resign"), at=time.time() - 3600, folder="Junk")
    mailbox.add(reply_to(club.last("turn"), "take best"), folder="Spam recipes")

    assert poll(club) == []
    assert not IncomingMail.objects.exists()


def test_a_junk_folder_that_will_not_open_does_not_stop_the_rest(club, mailbox, dovecot):
    mailbox.add(b"Subject: spam\r\n\r\n", folder="Junk")
    (dovecot.folder / "mail" / mailbox.user / ".Junk" / "cur").chmod(0)
    mailbox.add(compose("sam@example.org", MAIN_ADDRESS, "games"))

    assert len(poll(club)) == 1
    assert "cannot be opened" in PolledMailbox.objects.get(name__endswith="/Junk").problem
    (dovecot.folder / "mail" / mailbox.user / ".Junk" / "cur").chmod(0o700)


@pytest.mark.parametrize(
    ("written", "on_server"),
    [
        ("Spielzüge", "Spielz&APw-ge"),
        ("Spielzu%CC%88ge", "Spielz&APw-ge"),
        ("Spielz&APw-ge", "Spielz&APw-ge"),  # the only spelling that the first release took
        ("Q&A games", "Q&-A games"),
        ("2031", "2031"),
    ],
)
def test_a_folders_name_and_the_password_may_be_in_any_alphabet(club, mailbox, settings, dovecot, written, on_server):
    settings.PBEM_IMAP_URL = f"imap://{mailbox.user}:{quote(FOREIGN_PASSWORD)}@{HOST}:{dovecot.port}/{written}"
    mailbox.add(compose("old@example.org", MAIN_ADDRESS, "help"), folder=on_server)
    assert poll(club) == []

    mailbox.add(compose("sam@example.org", MAIN_ADDRESS, "games"), folder=on_server)

    assert [mail.to for mail in poll(club)] == ["sam@example.org"]


@pytest.mark.parametrize("start", ["first look", "renumbered", "long away"])
def test_no_answer_lists_the_whole_of_a_huge_folder(club, mailbox, monkeypatch, dovecot, start):
    """Scaled down: 400 mails overrun a line of 1,000 bytes, as 160,000 do Python's megabyte."""
    monkeypatch.setattr(imaplib, "_MAXLINE", 1000)
    monkeypatch.setattr(imap_folder, "_MAILS_IN_A_SEARCH", 150)
    monkeypatch.setattr(imap_folder, "_MAILS_IN_A_BATCH", 70)
    with IMAPClient(HOST, dovecot.port, ssl=False) as owner:
        owner.login(mailbox.user, PASSWORD)
        earlier = {"msg": b"Subject: old\r\n\r\n", "date": timezone.now() - timedelta(minutes=10)}
        request = as_bytes(compose("amy@example.org", MAIN_ADDRESS, "games"))
        owner.multiappend("Club", [*[earlier] * 200, request, *[earlier] * 200])
    if start != "long away":
        PolledMailbox.objects.update(uid_validity=None if start == "first look" else 1)

    answered = {mail.to for mail in poll(club)}
    mailbox.add(compose("sam@example.org", MAIN_ADDRESS, "games"))

    assert ("amy@example.org" in answered) == (start != "first look")
    assert [mail.to for mail in poll(club)] == ["sam@example.org"]
    assert own_mailbox().last_uid == 403


def test_a_server_that_does_not_tell_its_next_uid_is_read_too(club, mailbox, monkeypatch):
    select = IMAPClient.select_folder
    monkeypatch.setattr(IMAPClient, "select_folder", lambda *given, **how: select(*given, **how) | {b"UIDNEXT": None})
    PolledMailbox.objects.all().delete()
    assert poll(club) == []

    mailbox.add(compose("sam@example.org", MAIN_ADDRESS, "games"))

    assert [mail.to for mail in poll(club)] == ["sam@example.org"]


def test_an_oversized_mail_is_refused_without_being_loaded(club, mailbox, dovecot):
    club.start("Ann", "bot")
    line = b"x" * 998 + b"\r\n"
    raw = as_bytes(reply_to(club.last("turn"), "take best")) + line * (MAX_MAIL_BYTES // len(line))
    (dovecot.folder / "mail" / mailbox.user / ".Club" / "new" / "1.huge").write_bytes(raw)

    tracemalloc.start()
    poll_mailbox()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < MAX_MAIL_BYTES / 10
    assert "larger than 36 MB" in club.work()[0].words


def test_a_mail_is_measured_as_it_comes_where_the_server_understates_its_size(club, mailbox, monkeypatch, dovecot):
    monkeypatch.setattr(imap_folder, "MAX_MAIL_BYTES", 500_000)
    monkeypatch.setattr(imap_folder, "_PIECE_BYTES", 100_000)
    monkeypatch.setattr(imap_folder.OpenFolder, "_arrived_in_our_time", lambda _, uids: [(uid, 9) for uid in uids])
    club.start("Ann", "bot")
    heads = [as_bytes(reply_to(club.last("turn"), "status")) for _ in range(2)]
    fitting, too_large = heads[0].ljust(456_000, b"x"), heads[1].ljust(500_001, b"x")
    mailbox.add(fitting), mailbox.add(too_large)

    poll_mailbox()

    first, second = IncomingMail.objects.order_by("pk")
    assert (bytes(first.raw), first.problem) == (fitting, "")
    assert "larger than" in second.problem


@pytest.fixture
def watching(transactional_db, mailbox, monkeypatch):
    monkeypatch.setattr(imap_watcher, "_STEP", 0.02)
    yield
    imap_watcher.stop_watching()


def arrives(mailbox, mail, **where):
    mailbox.add(mail, **where)
    return eventually(IncomingMail.objects.filter(message_id=mail["Message-ID"]).exists, "the mail to be stored")


def request():
    return compose("sam@example.org", MAIN_ADDRESS, "games")


@pytest.mark.parametrize("scheme", ["imaps", "imap+tls"])
def test_one_encrypted_connection_hears_of_mail_by_idle_and_is_made_again_when_it_drops(
    watching, mailbox, dovecot, settings, monkeypatch, scheme
):
    monkeypatch.setenv("SSL_CERT_FILE", str(dovecot.folder / "certificate"))
    port = dovecot.tls_port if scheme == "imaps" else dovecot.port
    settings.PBEM_IMAP_URL = f"{scheme}://{mailbox.user}:{quote(PASSWORD, safe='')}@{HOST}:{port}/Club"
    settings.PBEM_IMAP_SECONDS = 600  # longer than any test waits
    eventually(lambda: len(dovecot.sign_ins(mailbox.user)) == 2, "the owner's and the first look's sign-in")
    idling, idle = threading.Semaphore(0), IMAPClient.idle
    monkeypatch.setattr(IMAPClient, "idle", lambda server: (idle(server), idling.release()))

    for _ in range(2):
        poll_imap()
        assert idling.acquire(timeout=PATIENCE)
        assert arrives(mailbox, request())

    assert not imap_watcher.Watcher().take_lease()
    (ours,) = dovecot.sign_ins(mailbox.user)[2:]
    assert idling.acquire(timeout=PATIENCE)
    os.kill(int(ours), signal.SIGKILL)
    assert idling.acquire(timeout=PATIENCE)
    assert arrives(mailbox, request())
    assert own_mailbox().problem == ""

    imap_watcher.stop_watching()
    assert imap_watcher.Watcher().take_lease()


@pytest.mark.parametrize("idle", ["offered", "missing", "broken"])
def test_the_kept_connection_looks_at_the_junk_too_whatever_becomes_of_idle(
    watching, club, mailbox, dovecot, settings, monkeypatch, idle
):
    settings.PBEM_IMAP_SECONDS = 0.05
    monkeypatch.setattr(imap_watcher, "_AFTER_A_FAULT", (0.01, 0.01))
    if idle != "offered":
        monkeypatch.setattr(IMAPClient, "idle", lambda server: server.select_folder("an error from the server"))
    if idle == "missing":
        monkeypatch.setattr(IMAPClient, "capabilities", lambda server: (b"IMAP4REV1",))
    club.start("Ann", "bot")
    poll_imap()

    for _ in range(6):
        assert arrives(mailbox, reply_to(club.last("turn"), "status"), folder="Junk")

    assert len(dovecot.sign_ins(mailbox.user)[2:]) == (4 if idle == "broken" else 1)


def test_a_certificate_that_nobody_vouches_for_gets_no_password(mailbox, dovecot, settings):
    for start in (f"imaps://stranger:secret@{HOST}:{dovecot.tls_port}", f"imap+tls://a:b@{HOST}:{dovecot.port}"):
        settings.PBEM_IMAP_URL = start

        assert "CERTIFICATE_VERIFY_FAILED" in poll_mailbox().problem


def waits_of_a_watcher(count):
    waits, watcher = [], imap_watcher.Watcher()

    def note(seconds, until=None):
        waits.append(seconds)
        if len(waits) == count:
            raise KeyboardInterrupt

    watcher._wait = note
    with pytest.raises(KeyboardInterrupt):
        watcher.watch()
    return waits


def test_a_refused_password_is_offered_ever_more_rarely_and_a_server_that_is_down_is_tried_sooner(watching, settings):
    settings.PBEM_IMAP_URL = settings.PBEM_IMAP_URL.replace("word@", "w0rd@")

    assert waits_of_a_watcher(7) == [60, 120, 240, 480, 960, 1800, 1800]
    assert "Authentication failed" in own_mailbox().problem

    settings.PBEM_IMAP_URL = re.sub(r":\d+/", f":{free_port()}/", settings.PBEM_IMAP_URL)
    assert waits_of_a_watcher(9) == [1, 2, 4, 8, 16, 32, 64, 120, 120]


def test_a_watcher_whose_lease_was_taken_stops(watching, mailbox, monkeypatch):
    monkeypatch.setattr(imap_watcher, "LEASE", timedelta(seconds=0.1))
    watcher, anothers = imap_watcher.Watcher(), timezone.now() + timedelta(hours=1)
    assert watcher.take_lease()
    watcher.start()
    assert arrives(mailbox, request())

    PolledMailbox.objects.update(busy_until=anothers)

    eventually(lambda: not watcher.is_alive(), "the watcher to stop")
    assert own_mailbox().busy_until == anothers


def test_a_move_behind_a_flood_of_strangers_mail_is_still_taken(club, mailbox, monkeypatch):
    club.start("Ann", "Ben")
    monkeypatch.setattr(lanes, "MAILS_A_DAY", 0)
    mailbox.add(compose("sam@example.org", MAIN_ADDRESS, "help"))
    mailbox.add(reply_to(club.last("turn"), "take best"))

    assert sorted(mail.kind for mail in poll(club)) == ["receipt", "turn"]
