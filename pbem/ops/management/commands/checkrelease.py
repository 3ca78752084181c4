from importlib.metadata import version
from typing import Any

from django.core.management import CommandError

from pbem.ops.backups.copies import copy_of_the_club, has_games_table
from pbem.ops.checkup import SETTINGS_CHECK
from pbem.ops.command import PbemCommand, print_findings, progress

_ON_THE_COPY = "import django; django.setup(); from pbem.ops.release_check import check_this_copy; check_this_copy()"


class Command(PbemCommand):
    help = "Try this release on a copy of the club: upgrade it, replay its games, write its letters, open its pages."

    def handle(self, **_: Any) -> None:
        if not has_games_table():
            raise CommandError("There is no club here to copy. Check PBEM_DATA_DIR and DATABASE_URL.")
        failed = print_findings([SETTINGS_CHECK], self.stdout)
        with progress("rows") as show, copy_of_the_club(show) as copy:
            self.stdout.write(f"{'upgrade':<9}ok       A copy of the club is brought up to date.")
            status = copy.run("-c", _ON_THE_COPY)
        if failed or status:
            raise CommandError(f"Do not start pbem {version('pbem')} on this club yet. The club itself is unchanged.")
        self.stdout.write(f"pbem {version('pbem')} works on a copy of this club. The club itself is unchanged.")
