"""A club on one Dovecot mailbox, and members who answer their mail, on a moved clock.

pbem signs in to Dovecot to send and to read. The test is its workers, and runs their tasks at each step of the clock.
"""

import heapq
import imaplib
import itertools
import json
import time
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from pbem.inbox.models import IncomingMail
from pbem.inbox.routing import handle
from pbem.inbox.transport.imap import poll_mailbox
from pbem.ops import tasks
from pbem.ops.models import Heartbeat
from pbem.outbox.holds import sending_hold
from pbem.outbox.models import Letter
from pbem.tables.models import Digest, Turn
from pbem.tables.moves.matches import load_match
from tests.mails import MAIN_ADDRESS, Received, as_bytes, compose, reply_to
from tests.system.dovecot import PASSWORD
from tests.system.post_office import headers_of
from tests.system.servers import HOST

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
ASKING_KINDS = ("turn", "reminder", "digest")
FORGETFUL = 0.02  # of turns: answered only after the reminder. The others are answered at any time within 20 hours.

APP_PASSWORDS = """
passdb {{
  driver = passwd-file
  args = {folder}/app-passwords
}}
"""


class Provider:
    """The mailbox's provider. It delivers under a password of its own, which is never revoked."""

    def __init__(self):
        self.dovecot, self.outgoing = None, []

    def set_app_password(self, password):
        time.sleep(1.1)  # Dovecot looks at the file's date once a second
        (self.dovecot.folder / "app-passwords").write_text(f"club:{{PLAIN}}{password}\n")
        time.sleep(1.1)

    def relay(self, raw):
        if headers_of(raw)["To"] == MAIN_ADDRESS:
            self.deliver([raw])
        else:
            self.outgoing.append(raw)

    def deliver(self, mails):
        with imaplib.IMAP4(HOST, self.dovecot.port) as server:
            server.login("club", PASSWORD)
            for raw in mails:
                assert server.append("INBOX", None, timezone.now(), raw)[0] == "OK"


@dataclass(frozen=True)
class Arrival:
    """A mail of the club's that reached its reader."""

    at: datetime
    queued_at: datetime
    to: str
    kind: str
    game: str
    in_reply_to: str
    is_about_a_restore: bool


@dataclass(frozen=True)
class Sent:
    """A member's mail with orders."""

    at: datetime
    sender: str
    message_id: str


class ScriptedClub:
    def __init__(self, club, provider, chat):
        self.club, self.provider, self.chat = club, provider, chat
        self.random, self.began = Random(2031), timezone.now()
        self.arrivals, self.orders_sent, self.alerts, self.counts = [], [], [], Counter()
        self._plans, self._order, self._written = [], itertools.count(), []

    def plan(self, delay, action, *arguments):
        heapq.heappush(self._plans, (timezone.now() + delay, next(self._order), action, arguments))

    def run_for(self, period, *, step=HOUR, is_up=True):
        ends = timezone.now() + period
        while timezone.now() < ends:
            self.step(min(step, ends - timezone.now()), is_up=is_up)

    def step(self, longest=HOUR, *, is_up=True):
        """While a turn mail waits, time goes by the minute, so that its wait is measured."""
        asking = Letter.objects.filter(state="waiting", priority=Letter.Priority.TURN)
        is_waiting = is_up and asking.exists() and not sending_hold()
        self.club.clock.shift(min(MINUTE, longest) if is_waiting else longest)
        while self._plans and self._plans[0][0] <= timezone.now():
            _, _, action, arguments = heapq.heappop(self._plans)
            action(*arguments)
        if self._written:
            self.provider.deliver(self._written)
            self._written = []
        if is_up:
            Heartbeat.objects.update(at=timezone.now())  # pbem was up between the steps too
            self.work()

    def work(self):
        poll_mailbox()
        for mail_id in IncomingMail.objects.filter(state="waiting").order_by("pk").values_list("pk", flat=True):
            handle(mail_id)
        tasks.sweep()
        self.club.play()
        tasks.sweep_outbox()
        tasks.back_up()
        tasks.watch()
        tasks.sweep_outbox()  # the alerts
        while self.chat.bodies:
            self.alerts.append((timezone.now(), json.loads(self.chat.bodies.pop(0))["title"]))
        while self.provider.outgoing:
            self._read(Received(self.provider.outgoing.pop(0)))

    def write(self, sender, text):
        self._written.append(as_bytes(compose(sender, MAIN_ADDRESS, text)))

    def _read(self, mail):
        queued_at = Letter.objects.get(message_id=mail["Message-ID"]).created_at
        facts = mail.to, mail.kind, mail["X-PBEM-Game"], mail["In-Reply-To"], "back to its backup" in mail.words
        self.arrivals.append(arrival := Arrival(timezone.now(), queued_at, *facts))
        self.counts[mail.kind] += 1
        if mail.kind in ASKING_KINDS:
            self._plan_a_move(mail)
        elif mail.kind == "invitation":
            self.plan(self.random.uniform(0, 20) * HOUR, self._reply, mail, "accept")
        elif mail.kind == "confirm":
            self.plan(MINUTE, self._reply, mail, "confirm")
        elif mail.kind == "refusal" and not arrival.is_about_a_restore and self._turns_of(mail):
            self.plan(MINUTE, self._move, mail)

    def _plan_a_move(self, mail):
        luck, is_at_the_phone = self.random.random(), mail.kind == "reminder" or mail["In-Reply-To"]
        if is_at_the_phone:
            self.plan(MINUTE, self._move, mail)
        elif luck >= FORGETFUL:
            self.plan(self.random.uniform(0, 20) * HOUR, self._move, mail)

    def _turns_of(self, mail):
        """None for a mail that a restore has lost."""
        letter = Letter.objects.filter(message_id=mail["Message-ID"], state="sent").first()
        if letter is None:
            return None
        digest = Digest.objects.filter(reply_token=letter.reply_token).first()
        turns = digest.turns.all() if digest else Turn.objects.filter(reply_token=letter.reply_token)
        return list(turns.filter(is_owed=True).select_related("seat__game__components"))

    def _move(self, mail):
        """Members play what the computer player would."""
        turns = self._turns_of(mail)
        if turns == []:
            return
        blocks = []
        for turn in turns or []:
            match = load_match(turn.seat.game)
            heading = f"game {turn.seat.game_id}:\n" if mail.kind == "digest" else ""
            blocks.append(heading + match.rules.suggest(match.view(turn.seat.index)))
        reply = self._reply(mail, "\n".join(blocks) or "done")
        self.orders_sent.append(Sent(timezone.now(), mail.to, reply["Message-ID"]))

    def _reply(self, mail, text):
        self._written.append(as_bytes(reply := reply_to(mail, text)))
        return reply

    def busiest_day(self):
        """The most mails in any 24 hours, as the provider counts them."""
        times = [arrival.at for arrival in self.arrivals]
        return max(index + 1 - bisect_right(times, at - DAY) for index, at in enumerate(times))
