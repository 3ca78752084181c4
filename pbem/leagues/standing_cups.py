"""Cups that need no organiser: each starts once it is full, and closes after its final."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from pbem.leagues import letters
from pbem.leagues.closing import close_season
from pbem.leagues.models import Entry, League, LeagueError, Season, lock_season
from pbem.leagues.running import advance, reporting_faults, start_season, unfinished, unfinished_fixtures
from pbem.outbox.queue import count_recent
from pbem.prepared import prepared


def run_standing_cups() -> None:
    """For the sweep."""
    for season in _full_or_finished():
        with reporting_faults(season):
            if season.state == Season.State.ENROLLING:
                _start(season)
            elif season.terms.starts_when_full:
                _close(season)


@prepared
def _full_or_finished() -> QuerySet[Season]:
    seasons = Season.objects.filter(league__in=League.objects.exclude(starts_when_full=None), closed_at=None)
    entered = Count("entries", filter=Q(entries__state=Entry.State.CONFIRMED))
    is_full = Q(state=Season.State.ENROLLING, entered__gte=F("league__starts_when_full"))
    has_games = Exists(unfinished_fixtures().filter(division__season=OuterRef("pk")))
    return seasons.annotate(entered=entered).filter(is_full | Q(~has_games, state=Season.State.RUNNING))


def _start(season: Season) -> None:
    try:
        start_season(season, by=None)
    except LeagueError as error:
        if not count_recent(topic := f"full:{season.pk}", timedelta(days=3)):
            letters.tell_organisers(season, f"{season} is full, and cannot start", str(error), topic=topic)


@transaction.atomic
def _close(season: Season) -> None:
    season = lock_season(season.pk)
    advance(season)  # a round may have ended this very moment
    if not unfinished(season):
        close_season(season, by=None)
