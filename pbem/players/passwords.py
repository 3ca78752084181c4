from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from pbem.players.models import Player


def password_link_arguments(player: Player) -> tuple[str, str]:
    """For the page where they choose a password for the admin. It works once, and for three days."""
    return urlsafe_base64_encode(str(player.pk).encode()), default_token_generator.make_token(player)
