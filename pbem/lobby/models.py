from django.conf import settings
from django.db import models
from django.utils import timezone

from pbem.players.models import LONGEST_NAME
from pbem.tables.models import ComponentSet, Game
from pbem.tables.titles import title_of
from pbem.tokens import Purpose, new_token


class LobbyError(ValueError):
    """Why a request about a table cannot be met, in words for the player."""


class InvitationRefused(LobbyError):
    """Why one of the addresses that a host named cannot be invited."""


class Table(models.Model):
    """A game that is gathering its players. Its row is locked while it changes."""

    class State(models.TextChoices):
        GATHERING = "gathering"
        STARTED = "started"
        CLOSED = "closed", "Cancelled or expired"

    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="hosted_tables")
    rules = models.CharField(max_length=40)
    options = models.JSONField(default=dict)
    components = models.ForeignKey(ComponentSet, models.PROTECT, null=True, blank=True, related_name="+")
    is_public = models.BooleanField(default=False)
    pace = models.CharField(max_length=60)
    is_rated = models.BooleanField(default=False)
    size = models.PositiveSmallIntegerField()
    computers = models.JSONField(default=list, blank=True, help_text="The level of each computer player.")
    open_seats = models.PositiveSmallIntegerField(default=0, help_text="Free for any player to join.")
    guests = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="joined_tables", blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.GATHERING)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    rematch_of = models.ForeignKey(Game, models.PROTECT, null=True, blank=True, related_name="+")
    game = models.OneToOneField(Game, models.PROTECT, null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["expires_at"], condition=models.Q(state="gathering"), name="tables_gathering")]

    def __str__(self) -> str:
        return f"table {self.pk} ({title_of(self.rules)})"

    def seats_taken(self) -> int:
        return 1 + len(self.computers) + self.guests.count()

    def seats_unassigned(self) -> int:
        """Left by guests who declined, for the host to fill."""
        invited = self.invitations.filter(state=Invitation.State.SENT).count()
        return self.size - self.seats_taken() - self.open_seats - invited


def _invitation_token() -> str:
    return new_token(Purpose.INVITATION)


class Invitation(models.Model):
    class State(models.TextChoices):
        SENT = "sent"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        LAPSED = "lapsed"
        WITHDRAWN = "withdrawn"
        LEFT = "left", "Accepted, then left"

    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations")
    address = models.EmailField(db_index=True)
    called = models.CharField(
        max_length=LONGEST_NAME, blank=True, default="", db_default="", help_text="If the guest was invited by name."
    )
    token = models.CharField(max_length=40, unique=True, default=_invitation_token)
    state = models.CharField(max_length=10, choices=State, default=State.SENT)
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.address

    @property
    def guest(self) -> str:
        """As the table's host knows them. An address is shown only to the host who typed it."""
        return self.called or self.address
