"""Real processes, sockets, Celery workers and brokers."""

import contextlib
import os
import re
import smtplib
import uuid
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.club import MAIN_ADDRESS, as_bytes, compose, reply_to
from tests.system.servers import (
    HOST,
    Installation,
    MailSink,
    eventually,
    free_port,
    http,
    is_listening,
    program,
    running,
)


@pytest.fixture
def sink():
    with MailSink() as sink:
        yield sink


def test_the_embedded_stack_plays_by_mail_and_web_survives_kill_9_and_stops_cleanly(tmp_path, sink):
    pbem = Installation(tmp_path, sink)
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
    assert pbem.run("verify", "--all").returncode == 0


@pytest.mark.parametrize("client", [smtplib.SMTP, smtplib.LMTP])
def test_the_listener_as_a_process_of_its_own_relays_nothing(tmp_path, sink, client):
    pbem, port = Installation(tmp_path, sink), free_port()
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


@pytest.fixture
def postgres():
    url, name = os.environ.get("DATABASE_URL", ""), f"pbem_{uuid.uuid4().hex}"
    if not url.startswith("postgres"):
        (pytest.fail if os.environ.get("TESTS_NEED_ALL_PROGRAMS") else pytest.skip)("DATABASE_URL is not PostgreSQL")
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.production_stack
def test_a_whole_game_on_postgresql_and_redis_with_separate_processes(tmp_path, sink, postgres):
    redis_port = free_port()
    pbem = Installation(tmp_path, sink, DATABASE_URL=postgres, CELERY_BROKER_URL=f"redis://{HOST}:{redis_port}/0")
    redis = [program("redis-server"), "--bind", HOST, "--port", str(redis_port), "--save", ""]
    assert pbem.run("migrate", "--no-input").returncode == 0
    with contextlib.ExitStack() as stack:
        stack.enter_context(running(redis, tmp_path / "redis.log", cwd=tmp_path))
        stack.enter_context(pbem.start("gunicorn", "pbem.wsgi", "--bind", f"{HOST}:{pbem.port}", "--threads", 4))
        stack.enter_context(pbem.start("pbem", "listen", "--port", pbem.smtp_port))
        stack.enter_context(pbem.start("celery", "-A", "pbem", "beat"))
        assert eventually(lambda: http(f"{pbem.url}/healthz"), "the web server")[0] == 503
        stack.enter_context(pbem.start("celery", "-A", "pbem", "worker", "--concurrency", 2))
        pbem.wait_until_healthy()

        pbem.run("newgame", "granada", "ann@example.org", *["bot"] * 4)
        first, moves = sink.wait_for(X_PBEM_Kind="turn"), 0

        def seat_once_it_can_act():
            seat = pbem.seat(first)
            return seat if seat["your_turn"] or seat["status"] == "finished" else None

        while (seat := eventually(seat_once_it_can_act, "a turn"))["status"] == "running":
            letter, moves = sink.wait_for(X_PBEM_Turn=seat["turn"], X_PBEM_Kind="turn"), moves + 1
            if moves % 2:
                assert pbem.reply(letter, seat["suggestion"]).kind != "refusal"
            else:
                orders = {"turn": seat["turn"], "orders": seat["suggestion"], "id": moves}
                eventually(lambda orders=orders: http(pbem.url + first.link, orders)[0] == 200, "a web move")

        assert re.search(r"Ann, \d+ points", sink.wait_for(X_PBEM_Kind="result").text)
    assert moves > 10
    assert "Traceback" not in pbem.log.read_text()
    assert pbem.run("verify", "--all").returncode == 0


def test_a_short_turn_time_brings_the_reminder_and_the_default_move_with_nobody_looking(tmp_path, sink):
    pbem = Installation(tmp_path, sink)
    with pbem.serving():
        pbem.run("newgame", "granada", "ann@example.org", "ben@example.org", "--turn-time", "2s")

        reminded = sink.wait_for(X_PBEM_Kind="reminder").to

        assert "default move is made" in sink.wait_for(X_PBEM_Kind="notice", To=reminded).words
