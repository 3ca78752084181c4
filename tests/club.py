"""The whole service inside one test: real rows and real MIME, with the workers' loop run by hand."""

from datetime import timedelta

from django.core import mail as django_mail
from django.test import Client
from django.utils import timezone

from pbem.engine.play.computer.levels import LEVELS
from pbem.inbox.models import IncomingMail
from pbem.inbox.routing import handle
from pbem.inbox.transport.intake import receive_mail
from pbem.lobby.gathering import close_expired_tables
from pbem.outbox.models import Letter
from pbem.outbox.sending import send
from pbem.players.people import player_for
from pbem.tables.clocks.pace import read_pace
from pbem.tables.mail.digests import queue_due_digests
from pbem.tables.models import Game, Submission
from pbem.tables.moves.matches import load_match
from pbem.tables.pipeline.deadlines import fire_due_clocks
from pbem.tables.pipeline.handling import play_waiting
from pbem.tables.pipeline.thinking import think
from pbem.tables.seats.starting import start_game
from tests.mails import MAIN_ADDRESS, Received, address, as_bytes, compose, reply_to


class Club:
    def __init__(self):
        self.mails = []
        self.client = Client()

    def work(self):
        """Do all that is due, and return the mails that went out."""
        fire_due_clocks()
        close_expired_tables()
        queue_due_digests()
        for mail_id in IncomingMail.objects.filter(state="waiting").order_by("pk").values_list("pk", flat=True):
            handle(mail_id)
        self.play()
        tried = set()
        while due := set(Letter.objects.filter(state="waiting", due_at__lte=timezone.now())) - tried:
            for letter in sorted(due, key=lambda letter: letter.pk):
                send(letter.pk)
            tried |= due
        sent = [Received(mail.message().as_bytes()) for mail in django_mail.outbox]
        django_mail.outbox.clear()
        self.mails += sent
        return sent

    def play(self):
        for game_id in set(Submission.objects.filter(handled_at=None).values_list("game", flat=True)):
            play_waiting(game_id)
        while thinking := Submission.objects.filter(state="thinking").first():
            think(thinking.pk)
            play_waiting(thinking.game_id)

    def wait(self, **amount):
        """Let time pass, with the `clock` fixture."""
        self.clock.shift(timedelta(**amount))
        return self.work()

    def start(self, *names, game="granada", seed="club", pace="72h", **keywords):
        players = [name if name in LEVELS else player_for(address(name), name) for name in names]
        started = start_game(game, players, seed_text=seed, pace=read_pace(pace), **keywords)
        self.work()
        return Game.objects.get(pk=started.pk)

    def deliver(self, message):
        return receive_mail(message if isinstance(message, bytes) else as_bytes(message), IncomingMail.Route.SMTP)

    def send(self, message):
        """Deliver a mail, and return its one answer, or None."""
        self.deliver(message)
        answers = [mail for mail in self.work() if mail["In-Reply-To"] == message["Message-ID"]]
        assert len(answers) <= 1
        return answers[0] if answers else None

    def reply(self, letter, text, sender=None, **headers):
        return self.send(reply_to(letter, text, sender, **headers))

    def write(self, name, text, subject=""):
        """A fresh mail to the main address."""
        return self.send(compose(f"{name} <{address(name)}>", MAIN_ADDRESS, text, subject))

    def last(self, kind=None, to=None):
        return next(
            mail
            for mail in reversed(self.mails)
            if kind in (None, mail.kind) and (to is None or mail.to in (to, address(to)))
        )

    def json(self, letter):
        return self.client.get(letter.link, headers={"Accept": "application/json"}).json()

    def suggestion(self, letter):
        return self.json(letter)["suggestion"]

    def match(self, game):
        return load_match(Game.objects.get(pk=game.pk))
