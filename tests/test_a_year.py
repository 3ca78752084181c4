"""A simulated year at a careless club. `scripts/simulate-year` runs 200 games; the suite, one of each kind.

Everything is real but the last step of sending: letters are composed, and then handed to a simulated mail server
without their boards. It has its bad days, on which no turn may be lost.
"""

import heapq
import itertools
import os
import smtplib
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from pbem.engine.contract.registry import installed_games
from pbem.engine.drawing import Picture
from pbem.engine.play.record import verify
from pbem.ops.health import watch_outbox
from pbem.ops.models import Heartbeat
from pbem.ops.tasks import sweep
from pbem.outbox import delivery, holds, send_errors, sending
from pbem.outbox.models import Letter, Recipient
from pbem.players.people import player_for
from pbem.tables.clocks.counted_time import CountedTime
from pbem.tables.clocks.pace import read_pace
from pbem.tables.models import Game, Outage, Seat, Submission, Tenure, Turn
from pbem.tables.moves.matches import load_match, record_of
from pbem.tables.moves.submissions import add_submission
from pbem.tables.seats.board import Board
from pbem.tables.seats.position import Position
from pbem.tables.seats.starting import start_game
from tests.mails import MAIN_ADDRESS, compose
from tests.outbox.test_delivery import bounce_of

GAMES = int(os.environ.get("YEAR_GAMES", len(installed_games())))
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
PACE = read_pace("24h")
FULL_TIME = PACE.turn_time + PACE.grace
TICK = 4 * HOUR
MISSED, VANISHING, BOUNCING, GOING_AWAY = 0.3, 0.1, 0.005, 0.005
OUTAGE_BEGINS, OUTAGE_LASTS = 10 * DAY, 3 * DAY
FILLING_UP, FULL_FOR = 0.02, 3 * DAY
FULL, BLOCK, LIMIT = "552 5.2.2 Mailbox full", "550 5.7.1 Blocked as spam", "550 5.4.5 Daily sending limit exceeded"
PASSWORD = "5.7.8 Username and Password not accepted"
BAD_DAYS = {BLOCK: range(4, 5), LIMIT: range(7, 8), PASSWORD: range(16, 22)}  # of every 40


class SentMail(dict):
    to = ""


class Year:
    def __init__(self, club):
        self.club, self.random, self.began = club, Random(2031), timezone.now()
        self.plans, self.order = [], itertools.count()
        self.counts, self.will_miss, self.silent_until = Counter(), {}, {}
        self.full_until, self.arrivals = {}, {}
        self.dead_spells = []
        self.players = [player_for(f"p{number}@example.org") for number in range(max(10, GAMES // 2))]
        vanishing = self.random.sample(self.players, round(len(self.players) * VANISHING))
        self.vanishes_at = {player.email: self.began + self.random.uniform(0, 40) * DAY for player in vanishing}
        for player in self.players[::5]:
            player.is_volunteer = True
            player.save()
        kinds = itertools.cycle(installed_games())
        for number in range(GAMES):
            self.plan(number * 100 / max(GAMES, 50) * DAY, self.start, next(kinds), number)

    def plan(self, delay, action, *arguments):
        heapq.heappush(self.plans, (timezone.now() + delay, next(self.order), action, arguments))

    def start(self, game, number):
        start_game(game.slug, self.random.sample(self.players, 2 + number % 3 // 2), pace=PACE, seed_text=str(number))

    def is_gone(self, address):
        return address in self.vanishes_at and self.vanishes_at[address] <= timezone.now()

    def was_dead(self, address, begins, ends):
        return any(dead == address and since <= ends and begins <= until for dead, since, until in self.dead_spells)

    def had_the_mail_in_time(self, miss):
        address = Tenure.objects.filter(seat=miss.seat, began_at__lt=miss.arrived_at).latest("began_at").player.email
        if self.was_dead(address, miss.turn.opened_at, miss.arrived_at):
            return True  # the bound for a dead address applies
        # A miss may leave the turn open, as when it pauses the game, and then more mail follows.
        arrivals = [moment for moment in self.arrivals.get((miss.turn_id, address), []) if moment < miss.arrived_at]
        waits = [miss.arrived_at - moment for moment in arrivals]
        return bool(waits) and waits[0] >= FULL_TIME and waits[-1] >= PACE.grace

    def trouble_for(self, address):
        now = timezone.now()
        day = (now - self.began).days % 40
        if trouble := next((trouble for trouble, days in BAD_DAYS.items() if day in days), None):
            return trouble
        was_full_until = self.full_until.get(address, self.began - 30 * DAY)
        if now - was_full_until > 20 * DAY and self.random.random() < FILLING_UP:
            self.full_until[address] = now + FULL_FOR
        return FULL if now < self.full_until.get(address, now) else None

    def hand_over(self, letter, draft, _recipient):
        trouble = self.trouble_for(draft.to)
        self.counts[trouble or "arrived"] += 1
        if trouble == PASSWORD:
            raise sending._Refused(*send_errors.explain(smtplib.SMTPAuthenticationError(535, PASSWORD), None))
        if trouble:
            sent = SentMail({"Message-ID": letter.message_id})
            sent.to = draft.to
            self.club.deliver(bounce_of(sent, said=trouble))
        else:
            self.read(letter, draft)
        return ""

    def read(self, letter, draft):
        self.counts[f"{draft.kind} mails"] += 1
        soon, turn = self.random.uniform(0, 18) * HOUR, draft.headers.get("X-PBEM-Turn")
        if draft.kind in ("turn", "reminder"):
            self.arrivals.setdefault((int(turn), draft.to), []).append(timezone.now())
            self.counts["mails about a turn already played"] += not Turn.objects.get(pk=turn).is_owed
            if self.random.random() < BOUNCING:
                self.counts["bounces"] += 1
                dead_for = self.random.uniform(1, 6) * DAY
                self.dead_spells.append((draft.to, timezone.now(), timezone.now() + dead_for + TICK))
                self.plan(timedelta(), delivery.fail_address, letter, "Mailbox disabled")
                self.plan(dead_for, delivery.note_alive, draft.to)
            elif not self.will_miss.setdefault(turn, self.random.random() < MISSED):
                self.plan(soon / (4 if draft.kind == "reminder" else 1), self.move, draft.to, int(turn))
        elif "is paused" in draft.subject:
            self.will_miss[turn] = False
            self.plan(soon, self.write, draft.to, draft.reply_token, "say I am here")
        elif "needs a substitute" in draft.subject or "has your seat" in draft.subject:
            self.plan(soon, self.write, draft.to, draft.reply_token, f"takeover {draft.headers['X-PBEM-Game']}")

    def write(self, address, token, text):
        if not self.is_gone(address):
            self.club.deliver(compose(address, MAIN_ADDRESS.replace("@", f"+{token}@"), text))

    def move(self, address, turn_id):
        turn = Turn.objects.filter(pk=turn_id, is_owed=True, seat__player__email=address).first()
        if turn is None or self.is_gone(address):
            return
        if (wait := self.silent_until.get(address, self.began) - timezone.now()) > timedelta():
            self.plan(wait, self.move, address, turn_id)
            return
        match = load_match(turn.seat.game)
        orders = match.rules.suggest(match.view(turn.seat.index))
        if self.random.random() < GOING_AWAY:
            self.counts["vacations"] += 1
            self.silent_until[address] = timezone.now() + 5 * DAY
            self.write(address, turn.reply_token, "away for 5 days")
        if self.random.random() < 0.2:
            self.write(address, turn.reply_token, orders)
        else:
            add_submission(turn.seat, turn, Submission.Source.WEB, orders)
            self.plan(TICK, self.move, address, turn_id)  # if the turn stays open, its page asks for the rest

    def has_work(self):
        return self.plans or Turn.objects.filter(wake_at__isnull=False) or Letter.objects.filter(state="waiting")

    def run(self):
        while timezone.now() < self.began + 365 * DAY and self.has_work():
            if timezone.now() == self.began + OUTAGE_BEGINS:
                self.club.clock.shift(OUTAGE_LASTS)
                sweep()  # players' mail reaches us only after it
            else:
                self.club.clock.shift(TICK)
                Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})  # we were up meanwhile
                watch_outbox()
            while self.plans and self.plans[0][0] <= timezone.now():
                _, _, action, arguments = heapq.heappop(self.plans)
                action(*arguments)
            self.club.work()


@pytest.mark.slow
def test_every_game_with_a_human_left_finishes(club, clock, monkeypatch):
    year = Year(club)
    monkeypatch.setattr(sending, "_hand_over", year.hand_over)
    monkeypatch.setattr(Board, "picture", Picture(1, 1, "#ffffff", "", ()))
    monkeypatch.setattr(Position, "ready_moves", lambda _: [])

    year.run()

    unfinished = Game.objects.exclude(status="finished")
    stranded = Seat.objects.filter(game__in=unfinished, player__isnull=False)
    misses = Submission.objects.filter(source="deadline", state="accepted").select_related("turn")
    uptime = CountedTime(list(Outage.objects.values_list("begins", "ends")))
    print(f"\n{GAMES} games: {dict(Counter(Game.objects.values_list('status', flat=True)))}")
    print(f"{Turn.objects.count()} turns, {len(misses)} missed, {Tenure.objects.count()} tenures; {dict(year.counts)}")
    assert [seat for seat in stranded if not year.is_gone(seat.player.email)] == []
    assert year.counts["mails about a turn already played"] == 0
    assert not Submission.objects.filter(state="parked").exists()
    assert not Letter.objects.filter(state__in=["waiting", "failed"]).exists()
    assert all(year.counts[trouble] for trouble in (FULL, *BAD_DAYS))
    assert holds.sending_hold() is None
    assert not Recipient.objects.exclude(failed_at=None).exists()
    assert misses
    assert [miss.pk for miss in misses if uptime.between(miss.turn.opened_at, miss.arrived_at) < FULL_TIME] == []
    assert [(miss.pk, miss.game_id, miss.arrived_at) for miss in misses if not year.had_the_mail_in_time(miss)] == []
    for game in Game.objects.all():
        verify(record_of(game.pk))
