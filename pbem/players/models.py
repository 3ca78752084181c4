from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models, transaction
from django.utils import timezone

from pbem.text import one_line
from pbem.tokens import Purpose, new_token

LONGEST_NAME = 40


def _reply_token() -> str:
    return new_token(Purpose.PLAYER)


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(email=(username or "").strip().lower())

    @transaction.atomic
    def create_user(self, email: str, password: str | None = None, *, name: str = "", **fields: Any) -> "Player":
        email = email.strip().lower()
        name = one_line(name, LONGEST_NAME) or one_line(email.partition("@")[0].capitalize(), LONGEST_NAME)
        player = self.model(email=email, name=name, **fields)
        player.set_password(password)
        player.save()
        player.addresses.create(email=email)
        return player

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)

    def with_address(self, email: str) -> "Player | None":
        return self.filter(addresses__email=email.lower()).first()


class Player(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(unique=True, help_text="Where the player's mail goes.")
    name = models.CharField(max_length=LONGEST_NAME)
    reply_token = models.CharField(max_length=40, unique=True, default=_reply_token)
    is_staff = models.BooleanField("may use the admin", default=False)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name


class Address(models.Model):
    """A verified address, from which its player may send orders."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="addresses")
    email = models.EmailField(unique=True)
    verified_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "addresses"

    def __str__(self) -> str:
        return self.email
