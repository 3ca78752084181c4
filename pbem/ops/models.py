from django.db import models
from django.utils import timezone

from pbem.inbox.models import IncomingMail


class Heartbeat(models.Model):
    """When a worker last ran a queue's sweep. There is one row for each queue, and its id is the queue's."""

    class Queue(models.IntegerChoices):
        MOVES = 1, "moves"
        MAIL = 2, "mail"

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class SignInAttempt(models.Model):
    """A password that was tried in the admin, and was not found right."""

    account = models.CharField(max_length=64, db_index=True, help_text="A hash, as people mistype passwords here.")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Attempt at {self.at}"


class BackupRun(models.Model):
    """One try at the nightly backup."""

    began_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Backup at {self.began_at}"


class Incident(models.Model):
    """A time in which one of the status checks found trouble."""

    check_name = models.CharField(max_length=20)
    headline = models.CharField(max_length=100)
    is_failure = models.BooleanField(help_text="Or else it was only a warning.")
    began_at = models.DateTimeField(default=timezone.now)
    alerted_at = models.DateTimeField(null=True, blank=True, help_text="When the hosts were last mailed.")
    announced_at = models.DateTimeField(null=True, blank=True, help_text="When their other channels last took it.")
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.headline


class ParkedMail(IncomingMail):
    """For its own list in the admin."""

    class Meta:
        proxy = True
        verbose_name_plural = "parked mail"
