import sys
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from pbem.ops.command import PbemCommand
from pbem.ops.migrating import migrate_if_needed
from pbem.players.people import make_admin, read_person


class Command(PbemCommand):
    help = "Make a new or existing player an admin, and set their password. Without a terminal it is read from stdin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", metavar="ADDRESS")

    def handle(self, *, address: str, **_: Any) -> None:
        try:
            name, address = read_person(address)
            password = self._ask_password()
            validate_password(password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        except ValueError as error:
            raise CommandError(str(error)) from None
        migrate_if_needed()
        player = make_admin(address, name)
        player.set_password(password)
        player.save()
        self.stdout.write(f"{player.email} can now sign in at /admin/.")

    def _ask_password(self) -> str:
        if not sys.stdin.isatty():
            return sys.stdin.readline().rstrip("\r\n")
        password = getpass("Choose a password: ")
        if getpass("And once more: ") != password:
            raise ValueError("The two passwords differ.")
        return password
