from datetime import timedelta

from django.db import models
from django.utils import timezone

from pbem.tables.models import DigestReply, Game, Submission
from pbem.tokens import Purpose, new_token


class IncomingMail(models.Model):
    """A mail exactly as it came. It is stored before it is acknowledged, and read afterwards."""

    class Route(models.TextChoices):
        SMTP = "smtp", "SMTP"
        LMTP = "lmtp", "LMTP"
        WEBHOOK = "webhook"
        IMAP = "imap", "IMAP"
        LOCAL = "local", "Local mailbox"

    class State(models.TextChoices):
        WAITING = "waiting"
        HANDLED = "handled"
        AUTOMATIC = "automatic", "Automatic mail, not answered"
        BOUNCE = "bounce"
        REFUSED = "refused", "Over a limit"
        PARKED = "parked", "Parked after a fault"
        LOST = "lost", "From the time that a restore lost"

    class Lane(models.TextChoices):
        MEMBERS = "members"
        STRANGERS = "strangers"

    raw = models.BinaryField()
    route = models.CharField(max_length=10, choices=Route)
    sender = models.TextField(blank=True)
    has_return_path = models.BooleanField(default=True)
    failed_dmarc = models.BooleanField("failed DMARC", default=False)
    token = models.CharField(max_length=40, blank=True)
    lane = models.CharField(
        max_length=10, choices=Lane, blank=True, db_default="", default="", help_text="Empty for a reply to our mail."
    )
    key = models.CharField(max_length=64, help_text="A hash of its Message-ID, or of its content without one.")
    message_id = models.TextField(blank=True)
    received_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)
    submission = models.OneToOneField(Submission, models.PROTECT, null=True, blank=True, related_name="mail")
    digest_reply = models.OneToOneField(DigestReply, models.PROTECT, null=True, blank=True, related_name="mail")
    prompt_words = models.CharField(
        max_length=64,
        blank=True,
        db_default="",
        default="",
        help_text="A hash of its text, if it came right after ours.",
    )
    is_emptied = models.BooleanField(default=False, help_text="Its content was deleted after the retention period.")

    class Meta:
        verbose_name_plural = "incoming mail"
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="each_mail_once")]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(state="waiting"), name="mail_waiting"),
            models.Index(fields=["id"], condition=models.Q(state="parked"), name="mail_parked"),
            models.Index(fields=["received_at"], condition=models.Q(is_emptied=False), name="mail_kept"),
            models.Index(fields=["lane", "received_at"], name="mail_by_lane"),
        ]

    def __str__(self) -> str:
        return f"Mail {self.pk}"

    def submissions(self) -> list[Submission]:
        """Its places in games' lines."""
        if self.digest_reply:
            return list(self.digest_reply.submissions.order_by("game"))
        return [self.submission] if self.submission else []


class PolledMailbox(models.Model):
    """How far an IMAP folder has been read."""

    name = models.TextField(unique=True)
    uid_validity = models.PositiveBigIntegerField(null=True, blank=True)
    last_uid = models.PositiveBigIntegerField(default=0)
    first_polled_at = models.DateTimeField(default=timezone.now)
    polled_at = models.DateTimeField("last read", null=True, blank=True)
    busy_until = models.DateTimeField(default=timezone.now)
    problem = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "polled mailboxes"

    def __str__(self) -> str:
        return self.name


class Restore(models.Model):
    """The club was filled from a backup. For a while, replies may answer mails that the backup does not know."""

    REPLIES_COME_FOR = timedelta(days=30)

    at = models.DateTimeField(default=timezone.now)
    backup_made_at = models.DateTimeField()
    has_lost_play = models.BooleanField(default=False, help_text="Or else the club only moved to another machine.")
    doubted_at = models.DateTimeField(null=True, blank=True, help_text="A reply showed that play was lost after all.")
    games_to_restart = models.ManyToManyField(Game, related_name="+")

    def __str__(self) -> str:
        return f"Restore at {self.at}"

    @classmethod
    def recent(cls) -> "models.QuerySet[Restore]":
        return cls.objects.filter(at__gt=timezone.now() - cls.REPLIES_COME_FOR).order_by("at", "pk")


def _confirmation_token() -> str:
    return new_token(Purpose.CONFIRMATION)


class Confirmation(models.Model):
    """Something that happens only once the owner of `address`, who alone was sent the token, agrees."""

    class Matter(models.TextChoices):
        HELD_ORDERS = "held-orders"
        REQUEST = "request"
        NEW_ADDRESS = "new-address"
        OWNERS_WORD = "owners-word", "New address, for the account's owner"
        LOST_ADDRESS = "lost-address"
        SIGN_IN = "sign-in"

    token = models.CharField(max_length=40, unique=True, default=_confirmation_token)
    matter = models.CharField(max_length=20, choices=Matter)
    address = models.EmailField()
    question = models.TextField()
    lines = models.JSONField(default=list, help_text="What was asked for, in the asker's words.")
    details = models.JSONField(default=dict)
    asked_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.question
