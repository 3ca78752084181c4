import json
from typing import Any

from django.core.management import CommandError, CommandParser

from pbem.leagues import scheduling
from pbem.leagues.entries import import_entrants
from pbem.leagues.models import League, LeagueError
from pbem.leagues.roster.divisions import misspelt_divisions
from pbem.ops.command import PbemCommand
from pbem.ops.migrating import migrate_if_needed
from pbem.ops.roster_files import add_roster_arguments, read_roster_file, report_on


class Command(PbemCommand):
    help = "Import a league's roster, or print a schedule."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="import|plan")
        roster = actions.add_parser("import", help="invite the entrants on a roster to the league's latest season")
        roster.add_argument("league", metavar="LEAGUE", help="its name or short name")
        roster.add_argument("--dry-run", action="store_true", help="only read the file; the league need not exist")
        roster.add_argument("--confirmed", action="store_true", help="they have agreed to play, and are not asked")
        add_roster_arguments(roster)
        plan = actions.add_parser("plan", help="print a balanced round robin")
        plan.add_argument("--players", type=int, required=True, metavar="N")
        plan.add_argument("--table", type=int, required=True, metavar="K", help="players at a table")
        plan.add_argument("--games", type=int, metavar="G", help="games for each player; K if left out")
        plan.add_argument("--json", action="store_true", dest="as_json")
        roster.error = plan.error = lambda message: parser.error(message)  # type: ignore[method-assign]

    def handle(self, *, action: str, **options: Any) -> None:
        try:
            (self._plan if action == "plan" else self._import)(**options)
        except (scheduling.PlanError, LeagueError) as error:
            raise CommandError(str(error)) from None

    def _plan(self, *, players: int, table: int, games: int | None, as_json: bool, **_: Any) -> None:
        tables = scheduling.round_robin(players, table, table if games is None else games)
        numbered = [[player + 1 for player in seated] for seated in tables]
        if as_json:
            self.stdout.write(json.dumps(numbered))
            return
        for number, seated in enumerate(numbered, 1):
            self.stdout.write(f"Table {number}: {' '.join(map(str, seated))}")
        self.stdout.write(str(scheduling.balance_of(tables, players)))

    def _import(self, *, league: str, dry_run: bool, confirmed: bool, **options: Any) -> None:
        roster = read_roster_file(**options)
        if dry_run:
            roster.problems += misspelt_divisions(roster.entrants)
        elif not roster.problems:
            migrate_if_needed()
            season = League.objects.named(league).latest_season()
            import_entrants(season, roster.entrants, by=None, have_agreed=confirmed)
        if dry_run or not roster.problems:
            for entrant in roster.entrants:
                self.stdout.write(f"{entrant.address}\t{entrant.name}")
        report_on(roster, self.stderr)
