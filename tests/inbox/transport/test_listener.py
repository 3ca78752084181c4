"""The listener over a real socket, with what it would store caught on the way."""

import asyncio
import smtplib
import socket
import tracemalloc

import pytest

from pbem.inbox.reading.limits import MAX_MAIL_BYTES, MAX_MAIL_LINES
from pbem.inbox.transport import listener, spool
from tests.mails import MAIN_ADDRESS
from tests.system.servers import HOST, PATIENCE, free_port

HEAD = b"From: ann@example.org\r\n\r\n"


@pytest.fixture
def stored(monkeypatch):
    mails = []
    monkeypatch.setattr(listener, "receive_mail", lambda raw, *_, **__: mails.append(raw))
    monkeypatch.setattr(listener, "close_old_connections", lambda: None)
    return mails


@pytest.fixture(params=[smtplib.SMTP, smtplib.LMTP])
def client(request, stored):
    server = listener.Listener(HOST, free_port(), lmtp=request.param is smtplib.LMTP)
    server.start()
    client = request.param(HOST, server.port, "localhost", timeout=PATIENCE)
    client.ehlo()
    yield client
    client.close()
    server.stop()


def begin(client, recipients=1):
    client.mail("ann@example.org")
    for _ in range(recipients):
        client.rcpt(MAIN_ADDRESS)
    assert client.docmd("DATA")[0] == 354


@pytest.mark.parametrize(
    ("piece", "count"),
    [(b"\r\n" * 50_000, 250), (b"\n" * 100_000, 7), (b"x" * 100_000, 361), ((b"x" * 98 + b"\r\n") * 1000, 361)],
    ids=["blank lines", "bare line feeds", "one endless line", "too many bytes"],
)
def test_a_mail_over_a_limit_is_refused_without_being_held_in_memory(client, stored, piece, count):
    begin(client, recipients=2)

    tracemalloc.start()
    for _ in range(count):
        client.send(piece)
    client.send(b"\r\n.\r\n")
    replies = [client.getreply() for _ in range(2 if isinstance(client, smtplib.LMTP) else 1)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert all(code == 552 and b"36 MB or 600,000 lines" in words for code, words in replies)
    assert peak < 5_000_000
    client.sendmail("ann@example.org", MAIN_ADDRESS, HEAD + b"help\r\n")
    assert stored == [HEAD + b"help\r\n"]


def test_a_mail_at_both_limits_arrives_whole(client, stored):
    mail = (b"x" * 58 + b"\r\n") * MAX_MAIL_LINES
    assert len(mail) == MAX_MAIL_BYTES
    begin(client)

    client.send(mail + b".\r\n")

    assert client.getreply()[0] == 250
    assert stored == [mail]


def test_lines_that_begin_with_a_dot_are_restored_and_only_a_lone_dot_ends_the_mail(client, stored):
    begin(client)

    client.send(b"..a\r\n..\r\n...\r\nb\n.\nc.\r\n.\r\nNOOP\r\n")

    assert [client.getreply()[0], client.getreply()[0]] == [250, 250]
    assert stored == [b".a\r\n.\r\n..\r\nb\n.\nc.\r\n"]


@pytest.mark.parametrize("mail", [b"", b"\r\n", b"a\r\n", b"a\r\n\r\n..\r\nlonger line\r\n"])
@pytest.mark.parametrize("step", range(1, 8))
def test_the_end_is_found_however_the_network_cuts_the_mail(mail, step):
    async def receive(held):
        reader, sent = asyncio.StreamReader(), mail + b".\r\nQUIT"
        reading = asyncio.create_task(listener._read_mail(reader, held))
        for start in range(0, len(sent), step):
            reader.feed_data(sent[start : start + step])
            await asyncio.sleep(0)
        await reading
        return await reader.read(100)

    with spool.new_spool() as held:
        assert (asyncio.run(receive(held)), held.content()) == (b"QUIT", mail)


def test_a_mail_that_breaks_off_is_not_stored(client, stored):
    begin(client)

    client.send(HEAD + b"resign\r\n")
    client.sock.shutdown(socket.SHUT_WR)

    with pytest.raises(smtplib.SMTPServerDisconnected):
        client.getreply()
    assert stored == []


def test_with_the_disk_full_the_sender_is_told_to_try_again(client, stored, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(spool.Spool, "add", fail)
    begin(client)

    assert client.getreply()[0] == 421
    assert stored == []


def test_data_needs_a_recipient(client):
    assert client.docmd("DATA")[0] == 503


def test_a_full_lane_asks_the_sender_to_try_again(client, monkeypatch):
    def turn_away(*_, **__):
        raise listener.LaneFull("The allowance is used up.")

    monkeypatch.setattr(listener, "receive_mail", turn_away)

    with pytest.raises(smtplib.SMTPDataError, match=r"451.*allowance"):
        client.sendmail("sam@example.org", MAIN_ADDRESS, HEAD)
