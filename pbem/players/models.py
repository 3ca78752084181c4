from datetime import UTC, datetime, time, timedelta
from itertools import count
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from pbem.club.current import the_club
from pbem.players.names import is_reserved, name_key
from pbem.prepared import first, prepared
from pbem.text import one_line
from pbem.tokens import Purpose, new_token

LONGEST_NAME = 40


def _reply_token() -> str:
    return new_token(Purpose.PLAYER)


def _calendar_token() -> str:
    return new_token(Purpose.CALENDAR)


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(email=(username or "").strip().lower())

    @transaction.atomic
    def create_user(self, email: str, password: str | None = None, *, name: str = "", **fields: Any) -> "Player":
        email = email.strip().lower()
        zone = {"time_zone": the_club().time_zone, "has_own_time_zone": "time_zone" in fields}
        player = self.model(email=email, name=self.free_name(name, email), **zone | fields)
        player.set_password(password)
        player.save()
        player.addresses.create(email=email)
        return player

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)

    def with_address(self, email: str) -> "Player | None":
        return first(_players_at(email.lower()))

    def why_not_name(self, name: str) -> str:
        """Empty if a player may take it."""
        if not name_key(name):
            return "A name needs a letter or two."
        if is_reserved(name):
            return f"“{name}” could be taken for a computer player, or for a word of ours. Choose another name."
        if name_key(name) in self._name_keys():
            return f"“{name}” is another member's name, or too like it. Add a surname or an initial."
        return ""

    def free_name(self, wanted: str, email: str) -> str:
        """For a newcomer, who is never turned away over a name: a second Ann becomes Ann 2."""
        choices = (one_line(text, LONGEST_NAME) for text in (wanted, email.partition("@")[0].capitalize()))
        name = next((name for name in choices if name_key(name) and not is_reserved(name)), "Newcomer")
        taken, numbered = self._name_keys(), (f"{name[: LONGEST_NAME - 5].strip()} {number}" for number in count(2))
        if name_key(name) not in taken:
            return name
        return next(other for other in numbered if name_key(other) not in taken)

    def _name_keys(self) -> set[str]:
        return set(map(name_key, self.values_list("name", flat=True)))


class Player(AbstractBaseUser, PermissionsMixin):
    class Standing(models.TextChoices):
        """Whoever is not a member is not active either, which is what shuts them out."""

        MEMBER = "member"
        SUSPENDED = "suspended"
        REMOVED = "removed"

    email = models.EmailField(unique=True, help_text="Where the player's mail goes.")
    name = models.CharField(max_length=LONGEST_NAME)
    reply_token = models.CharField(max_length=40, unique=True, default=_reply_token)
    calendar_token = models.CharField(max_length=40, unique=True, default=_calendar_token)
    time_zone = models.CharField(max_length=60, default="UTC")
    has_own_time_zone = models.BooleanField(default=False, db_default=False, help_text="Or it follows the club's.")
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_to = models.PositiveSmallIntegerField(null=True, blank=True)
    digest_hour = models.PositiveSmallIntegerField(null=True, blank=True)
    next_digest_at = models.DateTimeField(null=True, blank=True, db_index=True)
    is_volunteer = models.BooleanField(default=False, help_text="Is asked when a game needs a substitute.")
    wants_pictures = models.BooleanField(default=True, help_text="Or else mails show the board as tables.")
    is_asked_first = models.BooleanField(
        default=False, db_default=False, help_text="Before anything but exact orders is played."
    )
    wants_receipts = models.BooleanField(
        null=True, blank=True, help_text="For orders that were played as written. Unknown means the club's choice."
    )
    is_listed = models.BooleanField(default=True, db_default=True, help_text="On the member list.")
    wants_table_news = models.BooleanField(default=False, db_default=False, help_text="Is told of open tables.")
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.MEMBER, db_default="member")
    standing_reason = models.TextField(blank=True, default="", db_default="")
    suspended_until = models.DateTimeField(null=True, blank=True)
    is_staff = models.BooleanField("may use the admin", default=False)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name

    def get_session_auth_hash(self) -> str:
        """Revoking one's links changes the reply token, and so ends the sessions that a leaked one may have opened."""
        return salted_hmac(__name__, super().get_session_auth_hash() + self.reply_token, algorithm="sha256").hexdigest()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def gets_receipts(self) -> bool:
        return the_club().sends_receipts if self.wants_receipts is None else self.wants_receipts

    @property
    def is_barred(self) -> bool:
        return self.standing != Player.Standing.MEMBER

    @property
    def why_barred(self) -> str:
        """In words for the player. Empty for a member."""
        if self.suspended_until:
            until = self.suspended_until.astimezone(self.zone)
            return f"Your membership is suspended until {until.day} {until:%B %Y}."
        return "You have been removed from the club." if self.is_barred else ""

    def quiet_until(self) -> datetime | None:
        """The end of the quiet hours, if it is in them now."""
        if self.quiet_from is None or self.quiet_to is None:
            return None
        hour = timezone.now().astimezone(self.zone).hour
        is_quiet = (hour - self.quiet_from) % 24 < (self.quiet_to - self.quiet_from) % 24
        return self._next_time_it_is(self.quiet_to) if is_quiet else None

    def schedule_digest(self) -> None:
        self.next_digest_at = None if self.digest_hour is None else self._next_time_it_is(self.digest_hour)

    def away_until(self) -> datetime | None:
        return self.absences.filter(ends__gt=timezone.now()).values_list("ends", flat=True).first()

    def _next_time_it_is(self, hour: int) -> datetime:
        now = timezone.now()
        today = now.astimezone(self.zone).date()
        moments = (datetime.combine(today + timedelta(days), time(hour), self.zone).astimezone(UTC) for days in (0, 1))
        return next(moment for moment in moments if moment > now)


@prepared
def _players_at(address: str) -> QuerySet[Player]:
    return Player.objects.filter(addresses__email=address)


class Absence(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="absences")
    begins = models.DateTimeField()
    ends = models.DateTimeField()

    def __str__(self) -> str:
        return f"Away until {self.ends:%d %B %Y}"


class Address(models.Model):
    """A verified address, from which its player may send orders."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="addresses")
    email = models.EmailField(unique=True)
    verified_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "addresses"

    def __str__(self) -> str:
        return self.email


class Alias(models.Model):
    """An address that a player accepts orders from. It never confirmed that itself, so it counts for nothing else."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    email = models.EmailField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "email"], name="one_row_per_alias")]

    def __str__(self) -> str:
        return self.email


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocks_against")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_row_per_block")]

    def __str__(self) -> str:
        return f"Block {self.pk}"


class BarredMailbox(models.Model):
    """The mailbox of a suspended or removed member. It outlives their account, so it holds only a hash."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, db_index=True)
    until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Barred mailbox {self.pk}"
