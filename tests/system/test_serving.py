"""`pbem serve` and `pbem listen`, as real processes."""

import asyncio
import json
import smtplib
import threading

import pytest

from tests.mails import MAIN_ADDRESS, as_bytes, compose, reply_to
from tests.system.servers import HOST, Installation, MailSink, eventually, free_port, http, is_listening


def test_the_embedded_stack_plays_by_mail_and_web_survives_kill_9_and_stops_cleanly(tmp_path, sink):
    pbem = Installation(tmp_path, sink).migrated()
    with pbem.serving() as process:
        pbem.run("newgame", "granada", "ann@example.org", "bot")
        letter = pbem.reply(sink.wait_for(X_PBEM_Kind="turn"), "take best")
        assert http(f"{pbem.url}/mailbox/")[0] == 404
        assert http(f"{pbem.url}/play/{'l' * 27}/mail/")[0] == 405
        assert http(pbem.url + letter.link, {"turn": "0", "orders": "done"})[0] == 409
        eventually(lambda: pbem.seat(letter)["your_turn"], "the computer player")
        letter = sink.wait_for(X_PBEM_Turn=pbem.seat(letter)["turn"])

        acknowledged = reply_to(letter, "take best")
        pbem.mail(acknowledged)
        process.kill()

    with pbem.serving() as process:
        assert "Understood: “take best”" in sink.wait_for(In_Reply_To=acknowledged["Message-ID"]).text
        process.terminate()
        assert process.wait(30) == 0

    log = pbem.log.read_text()
    assert "Traceback" not in log
    assert letter.link not in log
    assert "makeadmin" in log
    events = {json.loads(line).get("event") for line in log.splitlines() if line.startswith("{")}
    assert events >= {"mail.stored", "submission.handled", "letter.sent"}
    assert pbem.run("verify", "--all").returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("client", [smtplib.SMTP, smtplib.LMTP])
def test_the_listener_as_a_process_of_its_own_relays_nothing(tmp_path, sink, client):
    pbem, port = Installation(tmp_path, sink).migrated(), free_port()
    flags = ["--lmtp"] * (client is smtplib.LMTP)
    with pbem.serving(), pbem.start("pbem", "listen", "--port", port, *flags):
        pbem.run("newgame", "granada", "ann@example.org", "bot")
        move = reply_to(sink.wait_for(X_PBEM_Kind="turn"), "take best\n" + "long " * 400)
        unknown = ["someone@example.net", "other@games.example.org", f"play+t{'a' * 26}@games.example.org"]
        eventually(lambda: is_listening(port), "the listener")

        with client(HOST, port, "localhost") as smtp:
            refused = smtp.sendmail(move["From"], [*unknown, move["To"]], as_bytes(move) + b"x" * 5000 + b"\r\n")
            assert smtp.mail(move["From"], ["SIZE=99000000"])[0] == 552
            smtp.rset()
            smtp.sendmail("", MAIN_ADDRESS, as_bytes(compose("sam@example.org", MAIN_ADDRESS, "help")))

        assert {address: code for address, (code, _) in refused.items()} == dict.fromkeys(unknown, 550)
        assert "Understood: “take best”" in sink.wait_for(In_Reply_To=move["Message-ID"]).text
        assert {mail.to for mail in sink.mails} == {"ann@example.org"}


@pytest.mark.slow
def test_a_short_turn_time_brings_the_reminder_and_the_default_move_with_nobody_looking(tmp_path, sink):
    pbem = Installation(tmp_path, sink).migrated()
    with pbem.serving():
        pbem.run("newgame", "granada", "ann@example.org", "ben@example.org", "--turn-time", "2s")

        reminded = sink.wait_for(X_PBEM_Kind="reminder").to

        assert "default move is made" in sink.wait_for(X_PBEM_Kind="notice", To=reminded).words


class StuckSink(MailSink):
    def __init__(self):
        super().__init__()
        self.is_free, self.stuck = threading.Event(), 0
        self.is_free.set()

    async def handle_DATA(self, server, session, envelope):
        self.stuck += not self.is_free.is_set()
        await asyncio.to_thread(self.is_free.wait)
        return await super().handle_DATA(server, session, envelope)


@pytest.mark.slow
def test_a_mail_server_that_holds_every_sender_delays_no_move(tmp_path):
    with StuckSink() as sink, (pbem := Installation(tmp_path, sink).migrated()).serving():
        pbem.run("newgame", "granada", "ann@example.org", "bot")
        letter = sink.wait_for(X_PBEM_Kind="turn")
        sink.is_free.clear()
        try:
            for _ in range(8):
                pbem.mail(reply_to(letter, "status"))
            eventually(lambda: sink.stuck >= 3, "every sender to be stuck")
            move, before = reply_to(letter, "take best"), pbem.seat(letter)["moves"]
            pbem.mail(move)

            eventually(lambda: pbem.seat(letter)["moves"] > before, "the move")
            assert sink.stuck == 3  # so no send has timed out and made room
        finally:
            sink.is_free.set()
        assert "Understood" in sink.wait_for(In_Reply_To=move["Message-ID"]).text
