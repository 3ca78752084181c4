from datetime import datetime
from typing import cast

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import QuerySet
from django.utils import timezone

from pbem.engine.contract.umpire import Entry
from pbem.engine.play.computer.levels import Level
from pbem.players.models import LONGEST_NAME
from pbem.prepared import first, prepared
from pbem.tables.clocks.pace import Pace, read_pace
from pbem.tables.titles import title_of
from pbem.tokens import Purpose, new_token


def _link_token() -> str:
    return new_token(Purpose.LINK)


def _seat_token() -> str:
    return new_token(Purpose.SEAT)


def _turn_token() -> str:
    return new_token(Purpose.TURN)


def _digest_token() -> str:
    return new_token(Purpose.DIGEST)


class ComponentSet(models.Model):
    """Kept as it was when a game began, whatever later releases ship."""

    rules = models.CharField(max_length=40)
    name = models.CharField(max_length=40, blank=True, help_text="Empty for a house set.")
    digest = models.CharField(max_length=64)
    data = models.TextField()
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rules", "name", "digest"], name="one_row_per_component_set"),
            models.UniqueConstraint(fields=["rules", "name"], condition=~models.Q(name=""), name="one_set_per_name"),
        ]

    def __str__(self) -> str:
        return f"{self.rules}: {self.name or f'house set {self.digest[:8]}'}"


class Game(models.Model):
    """Its row is locked while it changes. Its id is the number that players see."""

    class Status(models.TextChoices):
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"

    class Pause(models.TextChoices):
        ABSENCE = "absence", "Nobody is answering"
        AGREEMENT = "agreement", "The players agreed"
        ADMIN = "admin", "An admin's ruling"

    rules = models.CharField(max_length=40)
    rules_version = models.PositiveIntegerField()
    options = models.JSONField(default=dict)
    components = models.ForeignKey(ComponentSet, models.PROTECT)
    seed = models.CharField(max_length=64)
    snapshot = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    paused_for = models.CharField(max_length=10, choices=Pause, blank=True)
    is_cancelled = models.BooleanField(default=False)
    pace = models.CharField(max_length=60)
    is_public = models.BooleanField(default=False, db_index=True, help_text="Anyone may watch.")
    has_chosen_seed = models.BooleanField(default=False)
    allows_vacation = models.BooleanField(default=True)
    is_organised = models.BooleanField(default=False, help_text="Only its organiser ends it early or fills its seats.")
    allows_hints = models.BooleanField(default=True)
    take_back = models.JSONField(null=True, blank=True, help_text="A player's open request to take a turn back.")
    last_move = models.PositiveIntegerField(default=0)
    public_moves = models.PositiveIntegerField("moves", default=0)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    corrected_at = models.DateTimeField(null=True, blank=True, help_text="When a ruling last changed its result.")
    fault = models.TextField(blank=True, db_default="", default="", help_text="Why its rules cannot run it, if so.")

    def __str__(self) -> str:
        return f"{title_of(self.rules)} {self.pk}"

    @property
    def clock(self) -> Pace:
        return read_pace(self.pace)

    @property
    def allows_take_back(self) -> bool:
        """League and rated games are the ones without hints."""
        return self.allows_hints and not self.is_organised

    def owed_turns(self) -> list["Turn"]:
        return list(Turn.objects.filter(seat__game=self, closed_at=None, is_owed=True).select_related("seat__player"))

    def names(self) -> list[str]:
        return _names_at(self.pk)


class Seat(models.Model):
    game = models.ForeignKey(Game, models.PROTECT, related_name="seats")
    index = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="seats",
        help_text="Empty for a computer player.",
    )
    name = models.CharField(max_length=LONGEST_NAME + 10)
    level = models.CharField(max_length=10, default="bot", db_default="bot", help_text="If a computer plays it.")
    link_token = models.CharField(max_length=40, unique=True, default=_link_token)
    reply_token = models.CharField(max_length=40, unique=True, default=_seat_token)
    held_since = models.DateTimeField(default=timezone.now)
    is_vacant = models.BooleanField(default=False, help_text="A computer player holds it until a substitute comes.")
    misses_in_a_row = models.PositiveSmallIntegerField(default=0)
    time_saved = models.DurationField(null=True, blank=True, help_text="In its bank. Empty while that is untouched.")
    vote = models.CharField(max_length=10, blank=True, help_text="The proposal that its player has agreed to.")
    last_remark_heard = models.PositiveBigIntegerField(default=0)
    is_briefed = models.BooleanField(default=False, help_text="Has been sent the mail that teaches the game.")
    page_open_until = models.DateTimeField(null=True, blank=True, help_text="Its page counts as open until then.")

    # The result that counts; see moves/results.py
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    score = models.IntegerField(null=True, blank=True)
    is_forfeit = models.BooleanField("forfeit", default=False, db_default=False)

    # Not stored. A query that wants one of these annotates it.
    away_until: datetime | None
    has_channels: bool
    has_failed_address: bool
    is_unreachable: bool
    may_have_new_talk = may_have_notes = may_have_used_link = may_be_awaited_elsewhere = True

    class Meta:
        ordering = ["game_id", "index"]
        constraints = [
            models.UniqueConstraint(fields=["game", "index"], name="one_seat_per_place"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_per_player"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def computer_level(self) -> Level:
        return cast(Level, self.level)

    def open_turn(self) -> "Turn | None":
        if turn := first(_open_turns_of(self.pk)):
            turn.seat = self  # saves fetching it again
        return turn


@prepared
def _names_at(game_id: int) -> "QuerySet[Seat, str]":
    return Seat.objects.filter(game=game_id).values_list("name", flat=True)


@prepared
def _open_turns_of(seat_id: int) -> "QuerySet[Turn]":
    return Turn.objects.filter(seat=seat_id, closed_at=None)


class Tenure(models.Model):
    """A person's time in a seat. The seat's result belongs to the tenure that has not ended."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="tenures")
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="tenures")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="tenures")
    misses = models.PositiveIntegerField(default=0)
    began_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    was_removed = models.BooleanField(default=False, help_text="By an admin, so only an admin can seat them again.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_tenure_per_game")]

    def __str__(self) -> str:
        return f"{self.player} in game {self.game_id}"


class RetiredToken(models.Model):
    """A reply address that is dead, as after a change of hands or a rewind. Its old holder is told why."""

    token = models.CharField(max_length=40, unique=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    explanation = models.TextField()

    def __str__(self) -> str:
        return self.explanation


class Turn(models.Model):
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="turns")
    key = models.CharField(max_length=100)
    title = models.CharField(max_length=100)
    is_sealed = models.BooleanField(default=False)
    is_anonymous = models.BooleanField(default=False, help_text="Nobody else may learn whether it is owed.")
    is_owed = models.BooleanField(default=True, help_text="False once it has ended, or a sealed order stands.")
    reply_token = models.CharField(max_length=40, unique=True, default=_turn_token)
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    opening_move = models.PositiveIntegerField(default=0)
    last_move_known = models.IntegerField(default=-1, help_text="Later moves are news to the seat.")

    # Its clock; see clocks/turn_clock.py
    time_left = models.DurationField(null=True, blank=True)
    clock_from = models.DateTimeField(null=True, blank=True)
    awaits_mail = models.BooleanField(default=False)
    was_held_for_bounce = models.BooleanField(default=False)
    reminders = models.PositiveSmallIntegerField(default=0)
    wake_at = models.DateTimeField(null=True, blank=True, help_text="When its clock next needs attention.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["seat"], condition=models.Q(closed_at=None), name="one_open_turn_per_seat")
        ]
        indexes = [models.Index(fields=["wake_at"], condition=models.Q(wake_at__isnull=False), name="turns_to_wake")]

    def __str__(self) -> str:
        return self.title

    @property
    def public_id(self) -> str:
        return str(self.pk)


class TurnOpening(models.Model):
    """The game's snapshot as a seat's last two turns began, so that its mail can mark what has changed."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="opening")
    latest = models.TextField()
    previous = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"The last turns of seat {self.seat_id}"


class LessonTaught(models.Model):
    """A rule that a mail has explained to this person."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    rules = models.CharField(max_length=40)
    key = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "rules", "key"], name="a_lesson_is_taught_once")]

    def __str__(self) -> str:
        return f"{self.rules}: {self.key}"


class Outage(models.Model):
    """A time when the service was down, which no clock counts."""

    begins = models.DateTimeField()
    ends = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Down from {self.begins:%d %B %Y %H:%M} to {self.ends:%d %B %Y %H:%M}"


class Digest(models.Model):
    """A day's mail about several turns. Its token stands for those turns and no others."""

    MOST_GAMES = 6  # more come in a second mail, or Gmail would clip it

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    turns = models.ManyToManyField(Turn, related_name="+")
    reply_token = models.CharField(max_length=40, unique=True, default=_digest_token)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Digest {self.pk}"


class DigestReply(models.Model):
    """One mail with submissions to several games, which gets one answer once all are handled."""

    digest = models.ForeignKey(Digest, models.CASCADE)
    message_id = models.TextField(blank=True)
    problems = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Reply to digest {self.digest_id}"


class Submission(models.Model):
    """Something sent to a game, by any route. A game takes them in order of arrival."""

    class Source(models.TextChoices):
        MAIL = "mail"
        WEB = "web"
        COMPUTER = "computer"
        DEADLINE = "deadline"

    class State(models.TextChoices):
        UNREAD = "unread", "Mail not read yet"
        THINKING = "thinking", "A computer player is thinking"
        WAITING = "waiting"
        HELD = "held", "Held for confirmation"
        ACCEPTED = "accepted"
        REFUSED = "refused"
        STALE = "stale", "Not for the open turn"
        DISCARDED = "discarded"
        PARKED = "parked", "Parked after a fault"

    game = models.ForeignKey(Game, models.PROTECT, related_name="submissions")
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="submissions")
    turn = models.ForeignKey(Turn, models.PROTECT, null=True, blank=True, related_name="submissions")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    digest_reply = models.ForeignKey(DigestReply, models.PROTECT, null=True, blank=True, related_name="submissions")
    question = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="replies",
        help_text="If this is a reply such as “yes”: the submission that we had asked about.",
    )
    source = models.CharField(max_length=10, choices=Source)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    key = models.CharField(max_length=100, blank=True, help_text="A repeat with the same key is not taken again.")
    text = models.TextField(blank=True)
    cut_text = models.TextField(blank=True, help_text="What looked like the mail's signature.")
    for_view = models.TextField(
        blank=True, default="", db_default="", help_text="A fingerprint of what the computer player saw as it thought."
    )
    sender_name = models.TextField(blank=True)
    message_id = models.TextField(blank=True)
    arrived_at = models.DateTimeField(default=timezone.now)
    handled_at = models.DateTimeField(null=True, blank=True)
    report = models.JSONField(default=dict)
    fault = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "key"], condition=~models.Q(key=""), name="one_submission_per_key")
        ]
        indexes = [
            models.Index(
                fields=["game", "arrived_at"], condition=models.Q(handled_at=None), name="submissions_unhandled"
            ),
            models.Index(fields=["id"], condition=models.Q(state="parked"), name="submissions_parked"),
        ]

    def __str__(self) -> str:
        return f"Submission {self.pk}"

    @property
    def is_for_open_turn(self) -> bool:
        return self.turn is not None and self.turn.closed_at is None

    @property
    def signer(self) -> str:
        """The words that its sender may sign with."""
        return f"{self.seat.name} {self.sender_name}"


class Move(models.Model):
    """One event of the game's record, with the log that it wrote. The setup and announcements have no event."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="moves")
    number = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.PROTECT, null=True, blank=True, related_name="moves")
    submission = models.ForeignKey(Submission, models.PROTECT, null=True, blank=True, related_name="moves")
    event = models.JSONField(null=True, blank=True)
    entries = models.JSONField(default=list)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["game_id", "number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_per_number")]

    def __str__(self) -> str:
        return f"Move {self.number}"

    def log(self) -> list[Entry]:
        return msgspec.convert(self.entries, list[Entry])


class Ruling(models.Model):
    """Something that an admin did to a game."""

    game = models.ForeignKey(Game, models.PROTECT, related_name="rulings")
    act = models.CharField(max_length=20)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for the command line.",
    )
    what = models.TextField(blank=True, db_default="", default="", help_text="What was ruled, with `who` for names.")
    reason = models.TextField()
    after_move = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.act} in game {self.game_id}"


class Remark(models.Model):
    """Table talk, or a private note."""

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="remarks")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    speaker = models.CharField(max_length=LONGEST_NAME + 10)
    to = models.ForeignKey(Seat, models.PROTECT, null=True, blank=True, related_name="+", help_text="Empty for all.")
    text = models.TextField()
    is_note = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Remark {self.pk}"
