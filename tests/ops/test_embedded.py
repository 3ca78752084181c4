"""What keeps `pbem serve` prompt, quiet and small. Its queue and its memory lean on the insides of Kombu and glibc."""

import platform
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from kombu import Connection

from pbem.inbox.routing import handle
from pbem.inbox.tasks import handle_mail
from pbem.ops import memory_queue, sweeper
from pbem.ops.health import SILENT_FOR_TOO_LONG
from pbem.outbox.queue import queue_letter
from pbem.tables.models import Submission
from tests.mails import reply_to


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setattr(memory_queue.Transport, "polling_interval", 3600)
    with Connection(transport=memory_queue.Transport) as connection, connection.SimpleQueue("pinned") as queue:
        yield queue


def test_the_queue_wakes_a_waiting_reader(queue, monkeypatch):
    is_waiting, wait = threading.Event(), memory_queue._news.wait
    monkeypatch.setattr(memory_queue._news, "wait", lambda seconds: (is_waiting.set(), wait(seconds))[1])

    with ThreadPoolExecutor(1) as thread, Connection(transport=memory_queue.Transport) as other:
        reading = thread.submit(queue.get, timeout=20)
        assert is_waiting.wait(20)
        other.SimpleQueue("pinned").put("a move")

        assert reading.result().payload == "a move"


def test_an_empty_queue_is_looked_at_once_until_its_reader_gives_up(queue, monkeypatch):
    looks, get = [], memory_queue.Channel._get
    monkeypatch.setattr(memory_queue.Channel, "_get", lambda *given, **more: (looks.append(1), get(*given, **more))[1])

    with pytest.raises(queue.Empty):
        queue.get(timeout=0.1)

    assert len(looks) == 1


SCATTERING = """
import ctypes, threading, time
from pbem.ops import footprint

def resident():
    return int(open("/proc/self/statm").read().split()[1])

footprint._SECONDS_BETWEEN = 0.05
footprint.stay_small()
pieces = []
thread = threading.Thread(target=lambda: pieces.extend(b"x" * 100_000 for _ in range(1000)))
thread.start(), thread.join()
ctypes.CDLL(None).malloc_stats()
full, pieces, give_up = resident(), pieces[9::10], time.monotonic() + 10
while resident() > full / 2:
    assert time.monotonic() < give_up, "the gaps were not given back"
    time.sleep(0.05)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators are left alone")
def test_threads_share_one_heap_and_its_gaps_are_given_back():
    run = subprocess.run([sys.executable, "-c", SCATTERING], capture_output=True, text=True)

    assert run.returncode == 0, run.stderr
    assert run.stderr.count("Arena") == 1


def test_work_that_the_queue_lost_is_due_at_each_stage(club):
    club.start("Ann", "Ben")
    assert not sweeper.is_work_due()

    mail = club.deliver(reply_to(club.last("turn"), "take best"))
    assert sweeper.is_work_due()
    handle(mail.pk)
    assert sweeper.is_work_due()
    club.play()
    assert sweeper.is_work_due()
    club.work()
    assert not sweeper.is_work_due()


@pytest.mark.parametrize("matter", ["deadline", "letter"])
def test_work_is_due_at_its_time_and_not_before(club, clock, matter):
    if matter == "deadline":
        club.start("Ann", "Ben", pace="2h")
    else:
        queue_letter("any", delay=timedelta(hours=2))

    clock.shift(timedelta(hours=2, seconds=-1))
    assert not sweeper.is_work_due()
    clock.shift(1)
    assert sweeper.is_work_due()


@pytest.mark.parametrize(("due_at", "swept_at"), [((), [0, 20, 40]), ((6, 8), [0, 6, 8, 28, 48])])
def test_it_sweeps_when_work_is_due_and_often_enough_not_to_seem_down(monkeypatch, due_at, swept_at):
    class Clock:
        now = 0

        def is_set(self):
            return self.now >= 50

        def wait(self, seconds):
            self.now += seconds

        def monotonic(self):
            return self.now

    clock, asked = Clock(), {sweeper.sweep: [], sweeper.sweep_outbox: []}
    monkeypatch.setattr(sweeper, "time", clock)
    monkeypatch.setattr(sweeper, "is_work_due", lambda: clock.now in due_at)
    for task, times in asked.items():
        monkeypatch.setattr(task, "apply_async", lambda times=times, **_: times.append(clock.now))

    sweeper.keep_sweeping(clock)

    assert list(asked.values()) == [swept_at, swept_at]
    assert SILENT_FOR_TOO_LONG.seconds > 2 * sweeper.MOST_SECONDS_BETWEEN_SWEEPS


def test_the_worker_that_reads_a_reply_also_plays_it(club):
    club.start("Ann", "Ben")

    handle_mail.run(club.deliver(reply_to(club.last("turn"), "take best")).pk)

    assert Submission.objects.get().state == "accepted"
