from datetime import timedelta

from django.db import models
from django.utils import timezone

from pbem.players.models import LONGEST_NAME, Address, Player
from pbem.tokens import Purpose, new_token

TIME_TO_ACCEPT = timedelta(days=30)


def _invitation_token() -> str:
    return new_token(Purpose.MEMBERSHIP)


class InvitationManager(models.Manager["ClubInvitation"]):
    def current(self) -> models.QuerySet["ClubInvitation"]:
        return self.filter(sent_at__gt=timezone.now() - TIME_TO_ACCEPT)

    def unanswered(self) -> models.QuerySet["ClubInvitation"]:
        """Whoever has joined in any way needs theirs no more."""
        return self.current().filter(is_declined=False).exclude(address__in=Address.objects.values("email"))


class ClubInvitation(models.Model):
    """A host's invitation to somebody who is no member. It is deleted once its time is up."""

    address = models.EmailField(unique=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    token = models.CharField(max_length=40, unique=True, default=_invitation_token)
    sent_at = models.DateTimeField(default=timezone.now)
    is_declined = models.BooleanField(default=False)

    objects = InvitationManager()

    class Meta:
        verbose_name = "invitation"

    def __str__(self) -> str:
        return self.address


class Member(Player):
    """A player, as the hosts' pages show them."""

    class Meta:
        proxy = True
