"""Reading a roster on the command line, for a league or for the club."""

from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.base import OutputWrapper

from pbem.leagues.roster import ColumnChoice, Roster, read_roster
from pbem.leagues.roster.encodings import describe_encoding
from pbem.ops.arguments import read_file


def add_roster_arguments(parser: CommandParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV or xlsx")
    parser.add_argument("--encoding", default="", metavar="NAME", help="such as cp1257; guessed if left out")
    columns = parser.add_argument_group("columns", "Each is a heading, a letter, a number from 1, or none.")
    columns.add_argument("--address-column", metavar="COLUMN")
    columns.add_argument(
        "--name-column", action="append", default=[], metavar="COLUMN", help="twice for first name and surname"
    )
    columns.add_argument("--division-column", metavar="COLUMN")


def read_roster_file(*, file: str, encoding: str, **options: Any) -> Roster:
    choice = ColumnChoice(options["address_column"], options["name_column"], options["division_column"])
    roster = read_roster(read_file(file), encoding=encoding, choice=choice)
    if not roster.entrants and len(roster.problems) == 1:
        raise CommandError(f"{file}: {roster.problems[0]}")
    return roster


def report_on(roster: Roster, stderr: OutputWrapper) -> None:
    """How it was read, and its problems, which end the command."""
    if roster.encoding:
        stderr.write(f"Read as {describe_encoding(roster.encoding)}. If names have odd letters, give --encoding.")
    if roster.columns:
        stderr.write(f"{roster.columns} To change them, give --address-column, --name-column or --division-column.")
    for line in (*roster.notes, *roster.problems):
        stderr.write(line)
    if roster.problems:
        raise CommandError("Nothing was imported. Mend those rows and try again.")
