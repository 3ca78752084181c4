from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from pbem.outbox.addresses import link
from pbem.outbox.memos import Link, Part
from pbem.players.models import Player


def password_link_arguments(player: Player) -> tuple[str, str]:
    """For the page where they choose a password for the admin. It works once, and for three days."""
    return urlsafe_base64_encode(str(player.pk).encode()), default_token_generator.make_token(player)


def way_into_the_admin(player: Player) -> list[Part]:
    """For a letter to somebody who has just been let in there."""
    parts: list[Part] = [f"You sign in to the admin as {player.email}.", Link("Open the admin", link("admin:index"))]
    if not link("admin:index"):
        parts.append("Ask for the site's address, choose “Sign in” there, and then open /admin/.")
    elif not player.has_usable_password():
        page = link("choose-password", *password_link_arguments(player))
        parts.insert(0, Link("First choose a password (the link works for three days)", page))
    return parts
