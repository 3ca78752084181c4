"""The real courier and Apprise, against mocks on loopback."""

import json
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection

from pbem.club.nudge_services import service_of
from pbem.nudges import courier, delivery, sending
from pbem.nudges.channels import send_test
from pbem.nudges.guard import Guard
from pbem.nudges.host import alert_host, has_host_channels
from pbem.nudges.models import Channel
from tests.nudges.mocks import ChatServer
from tests.system.servers import Installation, MailSink


def deliver(url, *, is_trusted):
    return delivery.deliver(url, "Granada 1", "Your turn, Ann.", sender="Club", is_trusted=is_trusted)


def asks_to_connect(address, family=socket.AF_INET):
    """Only the question that Python would put. No socket is made."""
    Guard()("socket.connect", (SimpleNamespace(family=family), address))


@pytest.mark.parametrize(
    "host",
    [
        *("127.0.0.1", "127.8.9.1", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
        *("224.0.0.1", "255.255.255.255", "168.63.129.16", "example.org", "2130706433", "0177.0.0.1", ""),
    ],
)
def test_the_guard_refuses_whatever_is_not_plainly_a_public_address(host):
    with pytest.raises(PermissionError):
        asks_to_connect((host, 443))


def test_the_guard_lets_only_public_ipv4_through():
    asks_to_connect(("93.184.216.34", 443))
    for host in ("::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2a00:1450::1"):
        with pytest.raises(PermissionError):
            asks_to_connect((host, 443, 0, 0), socket.AF_INET6)
    with pytest.raises(PermissionError):
        asks_to_connect("/run/some.sock", socket.AF_UNIX)


def slow(value):
    return pytest.param(value, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    "url",
    [
        "ntfy://localhost:{}/topic",
        slow("ntfys://127.0.0.1:{}/topic"),
        slow("matrix://user:secret@localhost:{}/#room"),
        slow("gotify://localhost:{}/token"),
        slow("mmost://localhost:{}/3ccdd113474722377935511fc85d3dd4"),
        slow("matrix://user:secret@localhost:{}/#room?mode=slack"),
    ],
)
def test_a_players_channel_never_reaches_a_name_that_resolves_to_a_private_address(chat, url, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{chat.port}")

    assert deliver(url.format(chat.port), is_trusted=False) == courier.NOT_PUBLIC
    assert chat.connections == 0


@pytest.mark.slow
def test_a_players_channel_is_posted_to_where_the_guard_allows_it(chat):
    """The guard is told that the mock is public."""
    errand = courier.Errand(f"ntfy://127.0.0.1:{chat.port}/topic", "Granada 1", "Your turn, Zoë.", "Club", False, [])
    program = "import runpy, pbem.nudges.guard as guard; guard.is_public = '127.0.0.1'.__eq__; "
    program += "runpy.run_module('pbem.nudges.courier', run_name='__main__')"

    done = subprocess.run(
        [sys.executable, "-c", program], input=json.dumps(vars(errand)), capture_output=True, text=True
    )

    assert done.stdout.strip() == ""
    assert json.loads(chat.bodies[0])["message"] == "Your turn, Zoë."


def test_the_courier_itself_refuses_an_option_that_is_not_listed(chat):
    assert (
        deliver(f"ntfy://localhost:{chat.port}/topic?mode=private;%61ttach=x", is_trusted=False) == courier.UNREADABLE
    )


def test_a_redirect_is_not_followed_and_the_status_is_told(chat):
    with ChatServer() as elsewhere:
        chat.status, chat.location = 307, f"http://127.0.0.1:{elsewhere.port}/"

        assert "HTTP 307" in deliver(f"ntfy://127.0.0.1:{chat.port}/topic", is_trusted=True)
        assert elsewhere.connections == 0


@pytest.mark.slow
def test_a_server_that_never_answers_is_cut_off(chat, monkeypatch):
    monkeypatch.setattr(delivery, "LONGEST_DELIVERY", 3)
    chat.may_answer.clear()

    assert "too long" in deliver(f"json://127.0.0.1:{chat.port}/?rto=60", is_trusted=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "url",
    [
        *("https://ntfy.sh/a-topic", "ntfys://ntfy.example.org/topic?token=tk_abc", "ntfy://a-topic"),
        f"https://discord.com/api/webhooks/{'1' * 18}/{'aB-_' * 17}",
        "https://hooks.slack.com/services/T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ",
        *("tgram://123456789:abcdefg_hijklmnop/12345", "tgram://123456789:abcdefg_hijklmnop"),
        *("matrixs://syt_token@matrix.example.org/#room", f"pover://{'u' * 30}@{'a' * 30}"),
        *("gotifys://push.example.org/token", "mmosts://chat.example.org/3ccdd113474722377935511fc85d3dd4"),
    ],
)
def test_apprise_reads_each_form_that_we_advise_as_the_service_that_we_take_it_for(url):
    """Nothing is sent."""
    from apprise import Apprise
    from apprise.plugins import url_to_dict

    service = service_of(url)
    assert str(Apprise.instantiate(url).service_name) == service.name
    assert set(url_to_dict(url).get("qsd", ())) <= set(service.options)


def test_the_hosts_are_alerted_while_the_database_is_down(db, chat, settings):
    assert not has_host_channels()
    assert not alert_host("Unwell", "Nobody hears this.")
    Channel.objects.create(url=f"json://127.0.0.1:{chat.port}/", alerts=True)
    assert has_host_channels()
    settings.PBEM_ALERT_URLS = [f"ntfy://127.0.0.1:{chat.port}/alerts"]

    def fail(execute, sql, *more):
        if sql.startswith("SELECT"):
            raise OperationalError("disk I/O error")
        return execute(sql, *more)

    with connection.execute_wrapper(fail):
        assert alert_host("Unwell", "The disk is full.")

    assert ["The disk is full." in body for body in chat.bodies] == [True, True]


def test_the_task_returns_and_mail_leaves_while_a_service_hangs(transactional_db, club, chat):
    channel = Channel.objects.create(url=f"json://127.0.0.1:{chat.port}/", alerts=True)
    send_test(channel)
    chat.may_answer.clear()

    thread = sending.start_sending()
    assert chat.was_called.wait(20)
    assert club.write("Ann", "help")
    assert thread.is_alive()

    chat.may_answer.set()
    thread.join(20)
    channel.refresh_from_db()
    assert channel.worked_at


@pytest.mark.slow
def test_the_service_does_not_load_apprise():
    check = "import django, sys; django.setup(); import pbem.urls, pbem.nudges.tasks; print('apprise' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "False\n"


@pytest.mark.slow
def test_a_running_service_nudges_a_hosts_channel_of_a_game_that_another_process_began(tmp_path, chat):
    add = f"from pbem.nudges.models import *; Channel.objects.create(url='json://127.0.0.1:{chat.port}/', turns=True)"
    with MailSink() as sink, (pbem := Installation(tmp_path, sink)).serving():
        pbem.run("shell", "-c", add)
        pbem.run("newgame", "granada", "ann@example.org", "ben@example.org")

        assert chat.was_called.wait(90)

    assert "Your turn" in chat.bodies[0]
    assert f"json://127.0.0.1:{chat.port}" not in pbem.log.read_text()
