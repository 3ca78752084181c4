"""The services of docker-compose.yml, on a real PostgreSQL and Redis but outside Docker."""

import contextlib
import re

import pytest

from tests.system.servers import eventually, http
from tests.system.stacks import COMPOSE, SERVICES, Composed


def test_every_service_that_stays_up_has_a_health_check():
    assert [name for name, service in COMPOSE.items() if "healthcheck" not in service] == ["migrate"]


@pytest.mark.parametrize("to_the_end", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["four moves", "whole"])
def test_the_services_start_and_play_a_game_even_with_two_beats(tmp_path, sink, postgres, redis, to_the_end):
    pbem = Composed(tmp_path, sink, postgres.url, redis.url)
    pbem.migrate()
    with contextlib.ExitStack() as stack:
        for name in ("web", "beat", "beat"):
            stack.enter_context(pbem.service(name))
        assert eventually(lambda: http(f"{pbem.url}/healthz"), "the web server")[0] == 503
        assert not any(pbem.is_healthy(name) for name in ("web", "worker", "listener"))
        for name in ("worker", "listener"):
            stack.enter_context(pbem.service(name))
        pbem.wait_until_healthy()
        pbem.run("newgame", "granada", "ann@example.org", *["bot"] * 4)
        assert not pbem.is_healthy("sender")
        assert sink.mails == []  # the worker of moves never waits on a mail server
        stack.enter_context(pbem.service("sender"))
        first, moves = sink.wait_for(X_PBEM_Kind="turn"), 0
        assert all(pbem.is_healthy(name) for name in SERVICES)

        def seat_once_it_can_act():
            seat = pbem.seat(first)
            return seat if seat["your_turn"] or seat["status"] == "finished" else None

        while (seat := eventually(seat_once_it_can_act, "a turn"))["status"] == "running":
            if moves == 4 and not to_the_end:
                break
            letter, moves = sink.wait_for(X_PBEM_Turn=seat["turn"], X_PBEM_Kind="turn"), moves + 1
            if moves % 2:
                assert pbem.reply(letter, seat["suggestion"]).kind != "refusal"
            else:
                orders = {"turn": seat["turn"], "orders": seat["suggestion"], "id": moves}
                eventually(lambda orders=orders: http(pbem.url + first.link, orders)[0] == 200, "a web move")

        if to_the_end:
            assert re.search(r"Ann, \d+ points", sink.wait_for(X_PBEM_Kind="result").text)
    assert moves > 10 if to_the_end else moves == 4
    assert len({mail["Message-ID"] for mail in sink.mails}) == len(sink.mails)
    assert "Traceback" not in pbem.log.read_text()
    assert pbem.run("verify", "--all").returncode == 0
