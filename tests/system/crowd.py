"""Players who answer every turn mail, and who act on nothing else: a lost mail stalls their game for ever."""

import json
import queue
import threading
import time
from collections import Counter, defaultdict
from http.client import HTTPException
from random import Random

from tests.mails import Received, reply_to
from tests.system.post_office import headers_of
from tests.system.servers import PATIENCE, http

_DELIVERED_TWICE = 0.05


class Crowd:
    def __init__(self):
        self.acknowledged = set()
        self.answers = defaultdict(dict)  # for each mail of ours, the kind of each letter that names it, by Message-ID
        self.results, self.letters, self.errors = set(), Counter(), []
        self.may_move = lambda: True
        self._turn_mails, self._played = queue.SimpleQueue(), set()
        self._lock, self._is_over, self._random = threading.Lock(), threading.Event(), Random(0)

    def deliver(self, raw):
        headers = headers_of(raw)
        own_id, kind = headers["Message-ID"].strip(), headers["X-PBEM-Kind"]
        with self._lock:
            self.letters[own_id] += 1
            if self.letters[own_id] > 1:  # a mail client shows a repeat once
                return
            if answered := headers["In-Reply-To"]:
                self.answers[answered.strip()][own_id] = kind
            if kind == "result":
                self.results.add((headers["X-PBEM-Game"], headers["To"]))
        if kind == "turn":
            self._turn_mails.put(raw)

    def start(self, pbem, threads=3):
        for _ in range(threads):
            threading.Thread(target=self._play, args=[pbem], daemon=True).start()

    def stop(self):
        self._is_over.set()

    def unanswered(self):
        with self._lock:
            return self.acknowledged - self.answers.keys()

    def _play(self, pbem):
        while not self._is_over.is_set():
            try:
                self._answer(pbem, Received(self._turn_mails.get(timeout=1)))
            except queue.Empty:
                pass
            except Exception as error:
                self.errors.append(error)

    def _answer(self, pbem, letter):
        while not self.may_move():
            time.sleep(0.05)
        seat = self._until_it_works(lambda: self._look(pbem.url + letter.link))
        situation = hash((seat["turn"], seat["moves"], seat.get("suggestion"), letter["In-Reply-To"]))
        with self._lock:
            if not seat["your_turn"] or seat["turn"] != letter["X-PBEM-Turn"] or situation in self._played:
                return
            self._played.add(situation)
            deliveries = 1 + (self._random.random() < _DELIVERED_TWICE)
        reply = reply_to(letter, seat["suggestion"])
        for _ in range(deliveries):
            self._until_it_works(lambda: pbem.mail(reply))
            with self._lock:
                self.acknowledged.add(reply["Message-ID"])

    def _look(self, link):
        status, text = http(link)
        if status != 200:
            raise OSError(f"The seat's page answered {status}.")
        return json.loads(text)

    def _until_it_works(self, attempt):
        """As a mail server retries what was not acknowledged."""
        give_up = time.monotonic() + 2 * PATIENCE
        while True:
            try:
                return attempt()
            except (OSError, HTTPException):
                if time.monotonic() > give_up or self._is_over.wait(0.3):
                    raise
