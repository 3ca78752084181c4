from functools import partial
from typing import Any

from django.core.management import CommandError, CommandParser

from pbem.ops.arguments import whole_number
from pbem.ops.checkup import all_checks
from pbem.ops.command import PbemCommand, print_findings


class Command(PbemCommand):
    help = "Run the status checks, try the settings, site, DNS and a mail's round trip, and say how to mend what fails."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--only", action="append", choices=list(all_checks(0)), help="run just this check")
        seconds = partial(whole_number, low=1, high=3600)
        parser.add_argument("--wait", type=seconds, default=90, metavar="SECONDS", help="for the mail to come back")

    def handle(self, *, only: list[str] | None, wait: int, **_: Any) -> None:
        checks = [check for name, check in all_checks(wait).items() if not only or name in only]
        failed = print_findings(checks, self.stdout)
        if failed:
            raise CommandError(f"These need attention: {', '.join(failed)}.")
