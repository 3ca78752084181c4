from django.conf import settings
from django.db import models
from django.utils import timezone

from pbem.nudges.addresses import LONGEST_ADDRESS, masked_address


class Subject(models.TextChoices):
    """What a channel can be told of. Each value is a field of Channel."""

    TURNS = "turns"
    REMINDERS = "reminders"
    RESULTS = "results"


class Channel(models.Model):
    """A player's, a table's (added by one of its players), or with no player the hosts'."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="channels")
    game = models.ForeignKey("tables.Game", models.CASCADE, null=True, blank=True, related_name="channels")
    url = models.CharField("address", max_length=LONGEST_ADDRESS)
    alerts = models.BooleanField(default=False, help_text="When the club is unwell.")
    turns = models.BooleanField(default=False, help_text="Whose turn it is, in every game between members.")
    reminders = models.BooleanField(default=False, help_text="Whose time is running out.")
    results = models.BooleanField(default=False, help_text="Who has won.")
    added_at = models.DateTimeField(default=timezone.now)
    tested_at = models.DateTimeField(null=True, blank=True)
    worked_at = models.DateTimeField(null=True, blank=True)
    problem = models.TextField(blank=True, help_text="Why the latest try failed.")
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")

    MOST_FAILURES = 15
    """Then it rests until a test gets through."""

    class Meta:
        ordering = ["id"]
        verbose_name = "hosts' channel"

    def __str__(self) -> str:
        return masked_address(self.url)

    @property
    def subjects(self) -> list[Subject]:
        return [subject for subject in Subject if getattr(self, subject)]


class Nudge(models.Model):
    """A message that waits to go to one channel. It is deleted once it is sent or given up."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="nudges")
    turn = models.ForeignKey(
        "tables.Turn", models.CASCADE, null=True, blank=True, related_name="+", help_text="Sent only while it is owed."
    )
    title = models.TextField()
    body = models.TextField()
    is_test = models.BooleanField(default=False)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.title
