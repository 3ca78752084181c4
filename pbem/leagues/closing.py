"""Closing a season, and opening the next with promotion and relegation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.db import transaction
from django.utils import timezone

from pbem.leagues import entries, letters
from pbem.leagues.access import may_rule_on
from pbem.leagues.models import Decision, Division, Entry, League, LeagueError, Season, lock_season
from pbem.leagues.results import DivisionTable, tables_of
from pbem.leagues.running import settle_unfinished, unfinished
from pbem.players.models import Player


@dataclass(frozen=True)
class Movement:
    entry: Entry
    to: Division
    is_promotion: bool


def open_first_season(league: League) -> Season:
    season = league.seasons.create(number=1)
    season.divisions.create(name="Division 1", level=1)
    return season


def movements(tables: Sequence[DivisionTable]) -> list[Movement]:
    """Those who withdrew without a substitute count among the relegated, so that a division keeps its size."""
    moves = []
    for upper, lower in pairwise(tables):
        count = min(upper.terms.promoted, len(upper.order) // 2, len(lower.order) // 2)
        gaps = sum(
            (entry.state == Entry.State.WITHDRAWN) - (entry.replaces_id is not None) for entry in upper.entries.values()
        )
        moves += [Movement(entry, upper.division, True) for entry in lower.order[:count]]
        moves += [Movement(entry, lower.division, False) for entry in upper.order[len(upper.order) - count + gaps :]]
    return moves


def why_not_close(season: Season, by: Player) -> str | None:
    if season.state == Season.State.ENROLLING:
        return "This season has not started."
    if not season.is_over_time() and not all(may_rule_on(by, fixture) for fixture in unfinished(season)):
        return (
            "Closing early would decide a game that you play in. Wait for it to finish or for the season's end, "
            "or ask the deputy to adjudicate it."
        )
    return None


@transaction.atomic
def close_season(season: Season, *, by: Player, must_confirm: bool = True) -> Season:
    """Returns the next season. A second run changes nothing."""
    season = lock_season(season.pk)
    if season.state == Season.State.CLOSED:
        return season.league.seasons.get(number=season.number + 1)
    if why_not := why_not_close(season, by):
        raise LeagueError(why_not)
    settle_unfinished(season, by=by)
    season.state, season.closed_at = Season.State.CLOSED, timezone.now()
    season.save()
    following = season.league.seasons.create(number=season.number + 1, capacity=season.capacity)
    tables = tables_of(season)
    successors = {t.division: following.divisions.create(name=t.division.name, level=t.division.level) for t in tables}
    moves = {move.entry: move for move in movements(tables)}
    for table in tables:
        news = {
            entry.pk: f"You are {'promoted' if move.is_promotion else 'relegated'} to {move.to}."
            for entry, move in moves.items()
        }
        letters.send_standings(table, "at the end", news)
        for entry in filter(lambda entry: entry.is_playing, table.order):
            division = successors[moves[entry].to if entry in moves else table.division]
            entries.enrol(following, entry.email, division=division, has_agreed=not must_confirm)
    for entry in entries.waiting_list(season):
        entries.enrol(following, entry.email, has_agreed=not must_confirm)
    told = "".join(
        f" {move.entry.mention} goes {'up' if move.is_promotion else 'down'} to {move.to}." for move in moves.values()
    )
    Decision.objects.create(season=season, by=by, what=f"Closed the season.{told}", is_public=True)
    return following
