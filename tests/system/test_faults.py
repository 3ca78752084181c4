"""Games go on by mail while their servers are killed. `scripts/faults` runs this at full size."""

import contextlib
import json
import os
import sys
import threading
import time
from collections import Counter
from functools import partial
from itertools import cycle, islice
from random import Random

import pytest

from tests.system.crowd import Crowd
from tests.system.post_office import MOODS, PostOffice
from tests.system.servers import Installation
from tests.system.stacks import SERVICES, Composed, Postgres, Process, Redis

IS_FULL = bool(os.environ.get("FAULTS_AT_FULL_SIZE"))
if IS_FULL:
    TABLES = list(islice(cycle([("granada", 4), ("tenby", 4), ("gilded-realms", 4), ("grinivil", 4)]), 68))
    FEWEST_MOVES, FEWEST_FAULTS = 5000, 200
else:
    TABLES = [("gilded-realms", 2), ("gilded-realms", 2), ("tenby", 1)]
    FEWEST_MOVES, FEWEST_FAULTS = 48, 12
STALLED = 600 if IS_FULL else 150  # seconds with no new mail; a letter that met many faults backs off for minutes

START = """
from django.core.management import call_command
for number, (game, players) in enumerate({tables}):
    call_command("newgame", game, *[f"p{{number}}.{{seat}}@example.org" for seat in range(players)], turn_time="none")
"""
AUDIT = """
import json
from pbem.inbox.models import IncomingMail
from pbem.tables.models import Game, Move, Submission
print(json.dumps({
    "mails": list(IncomingMail.objects.values_list("message_id", "state")),
    "submissions": list(Submission.objects.values_list("message_id", "state")),
    "played": list(Move.objects.exclude(submission=None).values_list("submission__message_id", flat=True)),
    "games": list(Game.objects.values_list("status", flat=True)),
}))
"""


def kill_9(process, seconds):
    process.kill()
    time.sleep(seconds / 4)
    process.start()


def restart_postgres(postgres, mode, seconds):
    postgres.stop(mode)
    time.sleep(seconds / 4)
    postgres.start()


def upset(office, mood, seconds):
    with office.misbehaving(mood):
        time.sleep(seconds)


@contextlib.contextmanager
def production_stack(folder, office):
    with Postgres() as postgres, Redis(folder) as redis, contextlib.ExitStack() as stack:
        pbem = Composed(folder, office, postgres.url, redis.url)
        pbem.migrate()
        services = {name: stack.enter_context(pbem.service(name)) for name in SERVICES}
        faults = {f"kill -9 {name}": partial(kill_9, services[name]) for name in ("worker", "sender", "listener")}
        faults |= {f"restart PostgreSQL ({m})": partial(restart_postgres, postgres, m) for m in ("fast", "immediate")}
        faults |= {"flush Redis": lambda _: redis.flush(), "stop Redis": partial(kill_9, redis)}
        faults |= {f"mail server: {mood}": partial(upset, office, mood) for mood in MOODS}
        yield pbem, list(faults.items())


@contextlib.contextmanager
def embedded_stack(folder, office):
    pbem = Installation(folder, office)
    command = [sys.executable, "-m", "pbem", "serve", "--port", pbem.port, "--smtp-port", pbem.smtp_port]
    with Process(command, pbem.log, env=pbem.env) as process:

        def kill(seconds):
            kill_9(process, seconds)
            pbem.wait_until_healthy()

        yield pbem, [("kill -9 pbem serve", kill)]


class Saboteur(threading.Thread):
    """Spreads the faults over the moves. The players wait for it if they get ahead."""

    def __init__(self, faults, crowd):
        super().__init__(daemon=True)
        self.faults, self.crowd, self.done, self.is_over = faults, crowd, Counter(), threading.Event()
        crowd.may_move = lambda: self.is_over.is_set() or self.owed() < 2

    def owed(self):
        due = len(self.crowd.acknowledged) * FEWEST_FAULTS // FEWEST_MOVES
        return min(due, FEWEST_FAULTS) - self.done.total()

    def run(self):
        random = Random(0)
        try:
            while self.done.total() < FEWEST_FAULTS:
                for name, fault in random.sample(self.faults, len(self.faults))[: FEWEST_FAULTS - self.done.total()]:
                    while self.owed() < 1:
                        if self.is_over.wait(0.02):
                            return
                    time.sleep(random.uniform(0, 0.1))  # to strike at any stage of the latest move
                    outlasts_timeout = IS_FULL and "hang" in name and self.done[name] % 6 == 0
                    fault(35 if outlasts_timeout else random.uniform(0.3, 2))
                    self.done[name] += 1
        except Exception as error:
            self.crowd.errors.append(error)


def wait_for_the_end(crowd, saboteur):
    seats, progress, progressed_at, told_at = sum(players for _, players in TABLES), None, 0, 0
    while len(crowd.results) < seats or crowd.unanswered() or saboteur.owed():
        assert not crowd.errors
        if progress != (progress := (len(crowd.acknowledged), len(crowd.letters))):
            progressed_at = time.monotonic()
        assert time.monotonic() - progressed_at < STALLED, f"stalled; unanswered: {crowd.unanswered()}"
        if time.monotonic() - told_at > 30:
            told_at = time.monotonic()
            print(f"{progress[0]} mails in, {saboteur.done.total()} faults, {len(crowd.results)} of {seats} results")
        time.sleep(0.2)


@pytest.mark.slow
@pytest.mark.parametrize("stack", [production_stack, embedded_stack])
def test_no_move_is_lost_or_doubled_and_every_game_ends(tmp_path, stack):
    crowd, began = Crowd(), time.monotonic()
    with PostOffice(crowd.deliver) as office, stack(tmp_path, office) as (pbem, faults):
        pbem.wait_until_healthy()
        assert pbem.run("shell", "-c", START.format(tables=TABLES)).returncode == 0
        (saboteur := Saboteur(faults, crowd)).start()
        crowd.start(pbem)
        try:
            wait_for_the_end(crowd, saboteur)
        finally:
            crowd.stop()
            saboteur.is_over.set()
            saboteur.join()
        stored = json.loads(pbem.run("shell", "-v0", "-c", AUDIT).stdout)
        verified = pbem.run("verify", "--all")

    outcomes, played = dict(stored["submissions"]), set(stored["played"])
    print(f"\n{stack.__name__}, {len(TABLES)} games, {time.monotonic() - began:.0f} s")
    print(f"Faults: {saboteur.done.total()}, {dict(sorted(saboteur.done.items()))}")
    print(f"Mails acknowledged: {len(crowd.acknowledged)}, {dict(Counter(outcomes.values()))}")
    print(f"Letters: {len(crowd.letters)}, of which repeated: {sum(count > 1 for count in crowd.letters.values())}")
    assert sorted(stored["mails"]) == [[mail, "handled"] for mail in sorted(crowd.acknowledged)]
    assert sorted(mail for mail, _ in stored["submissions"]) == sorted(crowd.acknowledged)
    assert played == {mail for mail, state in outcomes.items() if state == "accepted"}
    assert set(outcomes.values()) <= {"accepted", "refused", "stale"}
    for mail in crowd.acknowledged:
        (kind,) = crowd.answers[mail].values()
        assert (kind == "refusal") == (mail not in played)
    assert stored["games"] == ["finished"] * len(TABLES)
    assert "game.advice_failed" not in pbem.log.read_text()
    assert verified.returncode == 0, verified.stdout
    assert len(played) >= FEWEST_MOVES
    assert saboteur.done.total() >= FEWEST_FAULTS
