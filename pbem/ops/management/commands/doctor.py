from functools import partial
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import DatabaseError

from pbem.ops.arguments import whole_number
from pbem.ops.checkup import all_checks
from pbem.ops.command import PbemCommand
from pbem.ops.findings import Skipped, Trouble


class Command(PbemCommand):
    help = "Check the settings, database, queue, workers, site and a mail's round trip, and say how to mend what fails."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--only", action="append", choices=list(all_checks(0)), help="run just this check")
        seconds = partial(whole_number, low=1, high=3600)
        parser.add_argument("--wait", type=seconds, default=90, metavar="SECONDS", help="for the mail to come back")

    def handle(self, *, only: list[str] | None, wait: int, **_: Any) -> None:
        failed = []
        for name, check in all_checks(wait).items():
            if only and name not in only:
                continue
            self.stdout.write(f"{name:<9}", ending="")
            self.stdout.flush()
            try:
                self.stdout.write(f"ok       {check()}")
            except Skipped as reason:
                self.stdout.write(f"skipped  {reason}")
            except Trouble as trouble:
                self.stdout.write(f"FAILED   {trouble}\n{'':18}{trouble.remedy}")
                failed.append(name)
            except DatabaseError:
                self.stdout.write("FAILED   It needs the database.")
                failed.append(name)
        if failed:
            raise CommandError(f"These need attention: {', '.join(failed)}.")
