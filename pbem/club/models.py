from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from pbem.club.nudge_services import SERVICES

UNNAMED = "pbem"
LONGEST_CLUB_NAME = 40


class Club(models.Model):
    """What the hosts have chosen for the whole club. There is at most one row: read it with `current.the_club`."""

    class Gate(models.TextChoices):
        """Who may bring in new people."""

        ANYONE = "anyone", "Anyone: strangers may sign up"
        MEMBERS = "members", "Members, by inviting them to a game"
        HOSTS = "hosts", "Only hosts and league organisers"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(
        max_length=LONGEST_CLUB_NAME, blank=True, help_text="The sender of every mail, and the head of every page."
    )
    welcome = models.TextField(
        "welcome text", max_length=2000, blank=True, help_text="On the front page, in invitations and in the help."
    )
    contact = models.CharField(
        max_length=100,
        blank=True,
        help_text="How to reach a person, such as “Ann, ann@example.org”. At the foot of every mail and page.",
    )
    time_zone = models.CharField(
        max_length=60, default="UTC", help_text="For every member who has not chosen their own."
    )
    chosen_gate = models.CharField("who may bring in new people", max_length=10, choices=Gate, blank=True)
    is_members_only = models.BooleanField(
        "pages are for members only",
        default=False,
        help_text="Games, leagues and records then need signing in. The links in players' own mails work as before.",
    )
    sends_receipts = models.BooleanField(
        "send receipts",
        default=True,
        help_text="For orders that were played exactly as written, and for a seat in a new game. Without them the "
        "club needs about half the mail. Each member can choose otherwise.",
    )
    nudge_services = models.JSONField(null=True, blank=True, help_text="Empty until a host has chosen.")
    has_own_mailbox = models.BooleanField(
        "the mailbox is only for the club",
        default=False,
        help_text="Whatever else a member writes to it is then passed on to the hosts. Otherwise it is left there.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "club settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name or UNNAMED

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def gate(self) -> "Club.Gate":
        """Until a host has chosen, PBEM_OPEN_REGISTRATION decides."""
        if self.chosen_gate:
            return Club.Gate(self.chosen_gate)
        return Club.Gate.ANYONE if settings.PBEM_OPEN_REGISTRATION else Club.Gate.MEMBERS

    @property
    def is_open_to_anyone(self) -> bool:
        return self.gate is Club.Gate.ANYONE

    @property
    def allowed_services(self) -> list[str]:
        """For the channels of players and tables."""
        return [key for key in SERVICES if self.nudge_services is None or key in self.nudge_services]

    @property
    def welcome_paragraphs(self) -> list[str]:
        return [line.strip() for line in self.welcome.splitlines() if line.strip()]
