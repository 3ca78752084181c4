import os
import shlex
import socket
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, CommandParser
from django.urls import reverse

from pbem import environment
from pbem.club.current import change_club
from pbem.oauth.grant import USUAL_FILE
from pbem.ops import installing
from pbem.ops.arguments import port_number
from pbem.ops.asking import agrees, ask
from pbem.ops.command import PbemCommand, as_typed
from pbem.ops.migrating import migrate_if_needed
from pbem.ops.oauth_sign_in import provider_argument
from pbem.ops.setup.club_questions import ask_about_the_club
from pbem.ops.setup.interview import Interview
from pbem.players.hosts import hosts
from pbem.players.passwords import password_link_arguments
from pbem.players.people import make_admin, read_person

_WELCOME = """\
This connects pbem to an ordinary mailbox, best one that is only for your club.
Most providers want an app password, which you make in the security settings of the mailbox.
Press Enter to take an answer in [brackets], or Ctrl-C to leave.
"""


class Command(PbemCommand):
    help = "Connect an ordinary mailbox, test it, write the settings and a systemd unit, and print an admin link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=port_number, default=8000, help="where the web server is to listen")
        parser.add_argument(
            "--oauth",
            type=provider_argument,
            metavar="PROVIDER",
            help="sign in by OAuth: microsoft, google, or the address of another sign-in service",
        )
        parser.add_argument("--scope", default="", help="what to ask that service for, if not the usual")

    def handle(self, *, port: int, oauth: str | None, scope: str, **_: Any) -> None:
        self.stdout.write(_WELCOME)
        migrate_if_needed()
        # A sign-in by OAuth waits here, so that a setup that is left halfway replaces nothing.
        with TemporaryDirectory(dir=settings.PBEM_DATA_DIR, prefix=".setup-") as folder:
            new_grant = Path(folder) / USUAL_FILE
            self._install(Interview(new_grant, oauth or "", scope).working_settings(), new_grant, port)

    def _install(self, chosen: dict[str, str], new_grant: Path, port: int) -> None:
        host = hosts().first()  # on a second run, as for a new password, Enter keeps every answer
        name, address = ask("Your own address, as the club's host:", read_person, host.email if host else "")
        public = ask(
            "The site's public address, if it has one:", _read_public_address, settings.PBEM_BASE_URL or "none"
        )
        was_kept_to_this_machine = (
            host and environment.text("PBEM_BASE_URL") == "none" and not environment.items("PBEM_ALLOWED_HOSTS")
        )
        question = "Open the site to other devices on your home network?"
        at_home = not public and agrees(question, default=not was_kept_to_this_machine)
        names = _names_at_home() if at_home else []
        club = ask_about_the_club(host_address=address, mailbox=chosen["PBEM_ADDRESS"])
        chosen |= {"PBEM_BASE_URL": public or "none", "PBEM_ALLOWED_HOSTS": ",".join(names)}
        arguments = ["--port", str(port), *(["--host", "0.0.0.0"] if at_home else [])]
        try:
            if chosen.get("PBEM_OAUTH_FILE") == str(new_grant):
                new_grant.replace(settings.PBEM_DATA_DIR / USUAL_FILE)
                chosen["PBEM_OAUTH_FILE"] = USUAL_FILE
            written = installing.write_settings(settings.PBEM_DATA_DIR, chosen)
            unit = installing.write_unit(settings.PBEM_DATA_DIR, arguments)
        except OSError as error:
            raise CommandError(f"{settings.PBEM_DATA_DIR} cannot be written to: {error.strerror}.") from None
        if club:
            change_club(**club)
        site = public or f"http://{names[0] if names else '127.0.0.1'}:{port}"
        page = reverse("choose-password", args=password_link_arguments(make_admin(address, name)))
        self.stdout.write(
            f"\nThe settings are in {written}\n\n"
            "1. Start the club, now and whenever this machine starts:\n\n"
            f"    sudo cp {shlex.quote(str(unit))} /etc/systemd/system/\n"
            "    sudo systemctl enable pbem && sudo systemctl restart pbem\n\n"
            f"   Without systemd, run this instead: {as_typed(' '.join(['serve', *arguments]))}\n\n"
            "2. Choose your password for the admin. This link works once, and for three days:\n\n"
            f"    {site}{page}\n\n"
            f"3. Mail “help” from {address} to {chosen['PBEM_ADDRESS']}. If no answer comes, run:\n\n"
            f"    {as_typed('doctor')}"
        )


def _read_public_address(text: str) -> str:
    try:
        url = environment.base_url(text)
    except ImproperlyConfigured:
        raise ValueError("Write it like https://games.example.org, with nothing after the name, or none.") from None
    if url.startswith("http:"):
        raise ValueError("A public address begins with https://. For a site on your home network only, answer none.")
    return url


def _names_at_home() -> list[str]:
    """How other devices reach this machine. The address at which SSH reached it is the surest."""
    by_ssh = [address for address in os.environ.get("SSH_CONNECTION", "").split()[2:3] if ":" not in address]
    name = socket.gethostname().lower().partition(".")[0]
    return [*by_ssh, f"{name}.local", name]
