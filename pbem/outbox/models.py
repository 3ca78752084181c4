from django.db import models
from django.utils import timezone

from pbem.tokens import Purpose, new_token


class Letter(models.Model):
    """A mail to send. The row says what it is about; its composer writes it when its time comes."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        DROPPED = "dropped", "No longer needed"
        FAILED = "failed"
        BOUNCED = "bounced"

    class Priority(models.IntegerChoices):
        """The order in which letters leave under the daily cap."""

        ANSWER = 1, "Answers, sign-in links and alerts"
        TURN = 2, "Turns and reminders"
        OTHER = 3, "Other mail"
        STRANGER = 4, "Mail to strangers"

    composer = models.CharField(max_length=60)
    details = models.JSONField(default=dict)
    topic = models.CharField(max_length=300, blank=True, help_text="Groups letters that are counted or merged.")
    message_id = models.CharField(max_length=300, unique=True)
    in_reply_to = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(default=timezone.now)
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.OTHER, db_default=Priority.OTHER)
    capped_at = models.DateTimeField(null=True, blank=True, help_text="When the daily cap first held it back.")
    attempts = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)

    # Known once it has been refused, or has come back
    cause = models.CharField(max_length=20, blank=True, db_default="", default="")
    failed_at = models.DateTimeField(null=True, blank=True)
    failing_for = models.DurationField(null=True, blank=True, help_text="How long it has been tried in vain.")

    # Known once it has been written
    to = models.CharField(max_length=254, blank=True)
    kind = models.CharField(max_length=20, blank=True)
    subject = models.TextField(blank=True)
    reply_token = models.CharField(max_length=40, blank=True)
    provider_id = models.CharField(max_length=300, blank=True, db_index=True)
    sent_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(state="waiting"), name="letters_waiting"),
            models.Index(fields=["id"], condition=models.Q(state="failed"), name="letters_failed"),
            models.Index(fields=["topic", "created_at"], name="letters_by_topic"),
        ]

    def __str__(self) -> str:
        return self.subject or f"Letter {self.pk}"


class Hold(models.Model):
    """The latest time that all mail had to wait. There is one row; see holds.py."""

    cause = models.CharField(max_length=20)
    server_said = models.TextField()
    since = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    refusals = models.PositiveIntegerField(default=0)
    refused_at = models.DateTimeField(default=timezone.now)
    by_bounce = models.BooleanField(default=False, help_text="The server took the mail, and sent it back afterwards.")
    is_on_trial = models.BooleanField(default=False, help_text="A letter has left, and may yet come back.")
    next_try_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Hold since {self.since:%d %B %Y %H:%M}"


def _unsubscribe_token() -> str:
    return new_token(Purpose.UNSUBSCRIBE)


def _picture_token() -> str:
    return new_token(Purpose.PICTURE)


class Recipient(models.Model):
    """An address that we have written to, and whether we still may. Either way it gets the answers that it asks for."""

    email = models.CharField(max_length=254, unique=True)
    unsubscribe_token = models.CharField(max_length=40, unique=True, default=_unsubscribe_token)
    stopped_at = models.DateTimeField(null=True, blank=True, help_text="Its owner wants no mail from us.")
    restarted_at = models.DateTimeField(null=True, blank=True, help_text="Its owner last asked for our mail.")
    failed_at = models.DateTimeField(null=True, blank=True, help_text="Mail to it bounced for good.")
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.email


class HostedPicture(models.Model):
    """A letter's picture, for providers that cannot send one inline."""

    letter = models.ForeignKey(Letter, models.CASCADE)
    token = models.CharField(max_length=40, unique=True, default=_picture_token)
    png = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture of letter {self.letter_id}"


class LocalMail(models.Model):
    """A mail as it would have been sent, kept while no mail server is set."""

    to = models.CharField(max_length=254)
    subject = models.TextField()
    kind = models.CharField(max_length=20)
    raw = models.BinaryField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.subject
