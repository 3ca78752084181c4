"""The draw: divisions, groups and tables for those who have confirmed. Making it stores nothing."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from random import Random

from pbem.engine.contract.wording import counted
from pbem.leagues import scheduling
from pbem.leagues.divisions import divide, levels_of
from pbem.leagues.fairness import balance_in_words, drifting_levels, unfair_stages
from pbem.leagues.forecast import typical_length, usual_wait
from pbem.leagues.models import Division, Entry, League, Season
from pbem.leagues.outlook import Step, outlook
from pbem.leagues.pairing import Pairing, StageDraw, draw_stage
from pbem.leagues.stages import Format
from pbem.leagues.table_checks import OpenTables, TablesError
from pbem.leagues.table_lists import WrittenTable
from pbem.leagues.terms import Terms
from pbem.tables.titles import installed_slugs, title_of

_SLACK = 1.5
_A_LADDERS_SEASON = timedelta(days=365)


@dataclass(frozen=True)
class DivisionDraw:
    division: Division
    terms: Terms
    first: StageDraw

    @property
    def entries(self) -> Sequence[Entry]:
        """Strongest first."""
        return self.first.seeded

    @property
    def pairings(self) -> list[Pairing]:
        return self.first.pairings

    @cached_property
    def steps(self) -> list[Step]:
        return outlook(self.terms.stages, [len(group) for group in self.first.groups.values()], self.terms.table_sizes)

    @property
    def tables(self) -> int:
        """With those that results decide."""
        first, *later = self.steps
        drawn = first.tables if first.stage.format == Format.SWISS else len(self.pairings)
        return drawn + sum(step.tables for step in later)

    @property
    def rounds(self) -> int:
        first, *later = [step.rounds(self.terms.games_at_once) for step in self.steps]
        return max([first, *(pairing.round for pairing in self.pairings)]) + sum(later)

    @property
    def warnings(self) -> list[str]:
        found = unfair_stages(self.steps, self.terms)
        if not _has_own_tables(self.division, self.terms):
            return found
        found += OpenTables(self.terms, self.first).remarks_on(self.first)
        chosen = {key for _, keys in self.division.own_tables for key in keys}
        if not chosen <= {entry.pk for entry in self.entries}:
            found.append("Somebody has left since the tables were set by hand, and their seats are gone.")
        return found

    @property
    def balance(self) -> list[str]:
        return balance_in_words(self.terms.stages[0], self.first.groups, self.pairings)


@dataclass
class Draw:
    terms: Terms
    divisions: list[DivisionDraw]
    problems: list[str]

    @property
    def fingerprint(self) -> str:
        """The same for as long as the preview is true."""
        tables = [[([e.pk for e in p.entries], p.fare) for p in drawn.pairings] for drawn in self.divisions]
        seeding = [[entry.pk for entry in drawn.entries] for drawn in self.divisions]
        return hashlib.sha256(repr((self.terms, tables, seeding)).encode()).hexdigest()

    @property
    def games(self) -> int:
        return sum(drawn.tables for drawn in self.divisions)

    @property
    def duration(self) -> timedelta:
        waits = max(typical_length(fare.rules, self._size).waits for fare in self.terms.games)
        return usual_wait(self.terms.pace) * waits * max(drawn.rounds for drawn in self.divisions)

    @property
    def time_allowed(self) -> timedelta:
        if self.terms.is_ladder:
            return self.terms.length or _A_LADDERS_SEASON
        return self.terms.length or timedelta(days=(self.duration * _SLACK).days + 1)

    def mails(self, *, with_receipts: bool) -> int:
        lengths = [typical_length(fare.rules, self._size) for fare in self.terms.games]
        each = sum(length.mails(with_receipts=with_receipts) for length in lengths) / len(lengths)
        results_and_welcomes = self._size * (2 if with_receipts else 1)
        standings = sum(len(drawn.entries) * (drawn.rounds + 2) for drawn in self.divisions)
        return round(self.games * (each + results_and_welcomes) + standings)

    @property
    def warnings(self) -> list[str]:
        """What is unfair about the format, for these numbers."""
        found = [
            f"{drawn.division}. {text}" if len(self.divisions) > 1 else text
            for drawn in self.divisions
            for text in drawn.warnings
        ]
        levels = levels_of([drawn.division for drawn in self.divisions])
        return [*found, *drifting_levels([[division.name for division in level] for level in levels], self.terms)]

    def tables_without_a_judge(self, league: League) -> int:
        judges = {league.deputy_id, *league.organisers.values_list("pk", flat=True)} - {None}
        return sum(judges <= {e.player_id for e in p.entries} for drawn in self.divisions for p in drawn.pairings)

    @property
    def _size(self) -> int:
        return max(self.terms.table_sizes.for_players(len(drawn.entries)) for drawn in self.divisions)


def make_draw(season: Season) -> Draw:
    terms = season.terms
    draw = Draw(terms, [], [])
    if not terms.games:
        draw.problems.append("The league has no game. Add one in its settings.")
        return draw
    if missing := [fare.rules for fare in terms.games if fare.rules not in installed_slugs()]:
        draw.problems.append(f"{title_of(missing[0])} is not installed. Ask an admin, or choose another game.")
        return draw
    divided = divide(season)
    for division, entries in divided.items():
        try:
            drawn = _with_own_tables(division, draw_first_stage(division, entries, terms), terms)
            draw.divisions.append(DivisionDraw(division, terms, drawn))
        except TablesError as error:
            draw.problems.append(f"The tables that were set by hand for {division} no longer fit. {error}")
        except scheduling.PlanError as error:
            draw.problems.append(f"{division} has {counted(len(entries), 'confirmed entrant')}. {error}")
    entered = {entry.player_id for entries in divided.values() for entry in entries}
    if season.league.deputy is None and not season.league.organisers.exclude(pk__in=entered).exists():
        draw.problems.append("An organiser cannot rule on their own games. Name a deputy in the league's settings.")
    return draw


def _has_own_tables(division: Division, terms: Terms) -> bool:
    return bool(division.own_tables) and not terms.is_ladder


def _with_own_tables(division: Division, drawn: StageDraw, terms: Terms) -> StageDraw:
    """Raises TablesError."""
    return (
        OpenTables(terms, drawn).fit(stored_tables(division, drawn.seeded))
        if _has_own_tables(division, terms)
        else drawn
    )


def stored_tables(division: Division, entries: Sequence[Entry]) -> list[WrittenTable]:
    """As they were set by hand, without anybody who has left the division since."""
    by_key = {entry.pk: entry for entry in entries}
    tables = [
        WrittenTable([by_key[key] for key in keys if key in by_key], round) for round, keys in division.own_tables
    ]
    return [table for table in tables if table.entries]


def draw_first_stage(division: Division, entries: Sequence[Entry], terms: Terms) -> StageDraw:
    """Raises PlanError."""
    scheduling.check_numbers(len(entries), terms.table_sizes.for_players(len(entries)), terms.stages[0].games)
    return draw_stage(terms, 1, entries, first_round=1, random=Random(f"{division.season.seed}{division.number}"))
