from typing import Any

from django.core.management import CommandParser

from pbem.members.joining import invite_people, prospect_of
from pbem.ops.command import PbemCommand
from pbem.ops.migrating import migrate_if_needed
from pbem.ops.roster_files import add_roster_arguments, read_roster_file, report_on


class Command(PbemCommand):
    help = "Invite the people on a roster to the club. Prints each one's address and name, and whether they are new."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only show what would be done")
        parser.add_argument("--confirmed", action="store_true", help="they have agreed to join, and are not asked")
        add_roster_arguments(parser)

    def handle(self, *, dry_run: bool, confirmed: bool, **options: Any) -> None:
        roster = read_roster_file(**options)
        report_on(roster, self.stderr)
        migrate_if_needed()
        if dry_run:
            prospects = [prospect_of(person.address, has_agreed=confirmed) for person in roster.entrants]
        else:
            prospects = invite_people(roster.entrants, by=None, have_agreed=confirmed)
        for person, prospect in zip(roster.entrants, prospects, strict=True):
            self.stdout.write(f"{person.address}\t{person.name}\t{prospect}")
