import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from getpass import getpass
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, CommandParser
from django.urls import reverse

from pbem import environment
from pbem.ops import installing, mailboxes
from pbem.ops.arguments import port_number
from pbem.ops.command import PbemCommand, as_typed
from pbem.ops.migrating import migrate_if_needed
from pbem.players.passwords import password_link_arguments
from pbem.players.people import make_admin, read_person

T = TypeVar("T")

_WELCOME = """\
This connects pbem to an ordinary mailbox, best one that is only for your club.
You need an app password for it, which you make in the security settings of its provider.
Press Enter to take an answer in [brackets], or Ctrl-C to leave.
"""


class Command(PbemCommand):
    help = "Connect an ordinary mailbox, test it, write the settings and a systemd unit, and print an admin link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=port_number, default=8000, help="where the web server is to listen")

    def handle(self, *, port: int, **_: Any) -> None:
        self.stdout.write(_WELCOME)
        migrate_if_needed()
        own = settings.PBEM_ADDRESS
        is_kept = settings.PBEM_IMAP_URL and self._ask(f"Keep the mailbox {own} as it is?", _yes_or_no, "yes")
        chosen = {"PBEM_ADDRESS": own} if is_kept else self._ask_for_mailbox()
        while not self._mail_works(chosen):
            if not self._ask("Try again?", _yes_or_no, "yes"):
                raise CommandError("The mailbox does not work yet, so no settings were written.")
            chosen = self._ask_for_mailbox(chosen["PBEM_ADDRESS"])
        name, address = self._ask("Your own address, as the organiser:", read_person)
        public = self._ask(
            "The site's public address, if it has one:", _read_public_address, settings.PBEM_BASE_URL or "none"
        )
        at_home = not public and self._ask("Open the site to other devices on your home network?", _yes_or_no, "yes")
        names = _names_at_home() if at_home else []
        chosen |= {"PBEM_BASE_URL": public or "none", "PBEM_ALLOWED_HOSTS": ",".join(names)}
        arguments = ["--port", str(port), *(["--host", "0.0.0.0"] if at_home else [])]
        try:
            written = installing.write_settings(settings.PBEM_DATA_DIR, chosen)
            unit = installing.write_unit(settings.PBEM_DATA_DIR, arguments)
        except OSError as error:
            raise CommandError(f"{settings.PBEM_DATA_DIR} cannot be written to: {error.strerror}.") from None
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

    def _ask_for_mailbox(self, earlier: str = "") -> dict[str, str]:
        address, servers = self._ask("The club's mailbox:", _read_mailbox, earlier)
        domain, user = address.partition("@")[2], address
        read_smtp, read_imap = (partial(mailboxes.read_server, usual_port=port) for port in (587, 993))
        if servers and not earlier:
            smtp, imap = read_smtp(servers[0]), read_imap(servers[1])
        else:
            servers = servers or (f"smtp.{domain}", f"imap.{domain}")
            smtp = self._ask("Its server for sending (SMTP):", read_smtp, servers[0])
            imap = self._ask("Its server for reading (IMAP):", read_imap, servers[1])
            user = self._ask("The name that it signs in with:", str, address)
        password = self._ask("Its app password (not shown as you type):", str, is_secret=True)
        return mailboxes.mailbox_settings(address, user, password, smtp, imap)

    def _mail_works(self, chosen: dict[str, str]) -> bool:
        """In a process of its own, which reads these settings just as the service will."""
        self.stdout.write("\nSending a test mail to the mailbox, and waiting for it to arrive...")
        self.stdout.flush()
        command = [sys.executable, "-m", "pbem", "doctor", "--only", "mail"]
        done = subprocess.run(
            command, env=os.environ | chosen | {"PBEM_LOG_LEVEL": "error"}, capture_output=True, text=True
        )
        self.stdout.write(f"{done.stdout or done.stderr}\n")
        return done.returncode == 0

    def _ask(self, question: str, read: Callable[[str], T], default: str = "", *, is_secret: bool = False) -> T:
        prompt = f"{question} [{default}] " if default else f"{question} "
        while True:
            try:
                if answer := (getpass if is_secret and sys.stdin.isatty() else input)(prompt).strip() or default:
                    return read(answer)
            except EOFError:
                raise CommandError(
                    f"There was no answer to “{question.rstrip(':')}”, so nothing was written."
                ) from None
            except (ValueError, ImproperlyConfigured) as error:
                self.stdout.write(str(error))


def _read_mailbox(text: str) -> tuple[str, tuple[str, str] | None]:
    address = environment.own_address(read_person(text)[1])
    return address, mailboxes.known_servers(address)


def _read_public_address(text: str) -> str:
    if (url := environment.base_url(text)).startswith("http:"):
        raise ValueError("A public address begins with https://. For a site on your home network only, answer none.")
    return url


def _yes_or_no(text: str) -> bool:
    if text.lower() not in ("y", "yes", "n", "no"):
        raise ValueError("Please answer yes or no.")
    return text.lower().startswith("y")


def _names_at_home() -> list[str]:
    """How other devices reach this machine. The address at which SSH reached it is the surest."""
    by_ssh = [address for address in os.environ.get("SSH_CONNECTION", "").split()[2:3] if ":" not in address]
    name = socket.gethostname().lower().partition(".")[0]
    return [*by_ssh, f"{name}.local", name]
