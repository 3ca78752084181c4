"""A season from its start to its last game."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from pbem.club.current import the_club
from pbem.leagues import letters, standings_letters
from pbem.leagues.divisions import open_next_season
from pbem.leagues.draw import make_draw
from pbem.leagues.entries import UNANSWERED
from pbem.leagues.game_starts import start_games
from pbem.leagues.ladder import update_rungs
from pbem.leagues.models import Berth, Decision, Entry, Fixture, LeagueError, Nudge, Season, day, lock_season
from pbem.leagues.outages import make_up_for_outages
from pbem.leagues.pairing import store_stage
from pbem.leagues.progress import move_on
from pbem.leagues.results import DivisionTable, tables_of
from pbem.leagues.terms import Unfinished
from pbem.players.models import Player
from pbem.players.people import tell_admins
from pbem.prepared import prepared
from pbem.tables.admin import repairs
from pbem.tables.models import Game
from pbem.tables.moves.matches import load_match, lock_game
from pbem.tables.seats.halting import halt_if_broken

logger = logging.getLogger(__name__)

GAMES_AT_A_STROKE = 30  # the sweep starts the rest, so that a large season never holds the database for long


def start_season(season: Season, *, by: Player | None, fingerprint: str | None = None) -> bool:
    """False if it had started already. With the fingerprint of a preview, only that draw is started."""
    if season.state == Season.State.ENROLLING and not (trial_run := make_draw(season)).problems:
        _ = trial_run.time_allowed  # the slow parts are remembered, and so are not done under the lock
    with transaction.atomic():
        season = lock_season(season.pk)
        if season.state != Season.State.ENROLLING:
            return False
        draw = make_draw(season)
        if draw.problems:
            raise LeagueError(" ".join(draw.problems))
        if fingerprint not in (None, draw.fingerprint):
            raise LeagueError("The entrants or settings have changed since that preview. Here is the new schedule.")
        season.state, season.started_at = Season.State.RUNNING, timezone.now()
        season.stored_terms = msgspec.to_builtins(draw.terms)
        last_day = season.started_at + draw.time_allowed
        season.end_on(last_day.astimezone(the_club().zone).date())
        season.save()
        if draw.terms.starts_when_full:
            _open_next_cup(season, [entry for drawn in draw.divisions for entry in drawn.entries])
        season.entries.update(remind_at=None)
        season.entries.exclude(state=Entry.State.CONFIRMED).update(division=None)
        for drawn in draw.divisions:
            Entry.objects.bulk_update(drawn.entries, ["division"])
            store_stage(drawn.division, drawn.first)
            for entry in drawn.entries:
                letters.send_schedule(entry)
        what = f"Started the season, to end on {day(last_day)}."
        Decision.objects.create(season=season, by=by, what=what, is_public=True)
        advance(season)
    return True


def _open_next_cup(season: Season, playing: Sequence[Entry]) -> None:
    """Those who came too late for this one, or have yet to answer, are entered in that."""
    others = season.entries.filter(state__in=[*UNANSWERED, Entry.State.CONFIRMED])
    others.exclude(pk__in=[entry.pk for entry in playing]).update(season=open_next_season(season), division=None)


def advance_seasons() -> None:
    """For the sweep: draw, start, report and adjudicate whatever is due."""
    for season in _seasons_to_advance(timezone.now()):
        with reporting_faults(season), transaction.atomic():
            advance(lock_season(season.pk))


@prepared
def _seasons_to_advance(now: datetime) -> QuerySet[Season]:
    over_time = Season.objects.filter(state=Season.State.RUNNING, ends_at__lte=now)
    settleable = unfinished_fixtures().exclude(game__fault__gt="")
    to_settle = over_time.filter(Exists(settleable.filter(division__season=OuterRef("pk"))))
    idle = Berth.objects.filter(sinks_at__lte=now).values("entry__season")
    due = Nudge.objects.values("season").union(idle, to_settle.order_by().values("pk"))  # one query, for an idle sweep
    return Season.objects.filter(pk__in=due)


@contextmanager
def reporting_faults(season: Season) -> Iterator[None]:
    """The other leagues must go on."""
    try:
        yield
    except Exception as error:
        logger.exception("%s could not be advanced.", season)
        tell_admins(f"{season} is held up by a fault", repr(error), topic=f"season:{season.pk}")


def nudge_running_seasons() -> None:
    """For when a worker starts: tables may have been waiting for a game that is installed again."""
    for season in Season.objects.filter(state=Season.State.RUNNING):
        season.nudges.create()


def warn_of_endings() -> None:
    """For the sweep. The end settles games for good, so organisers get the chance to extend the season."""
    due = Season.objects.filter(state=Season.State.RUNNING, warn_at__lte=timezone.now())
    for season_id in due.values_list("pk", flat=True):
        with transaction.atomic():
            season = lock_season(season_id)
            if left := unfinished(season):
                make_up_for_outages(season)
            if due.filter(pk=season.pk).update(warn_at=None) and season.ends_at and (left or season.terms.is_ladder):
                rule = Unfinished(season.terms.unfinished).label
                text = f"Games still to finish: {len(left)}. Unless you extend the season, those left by then {rule}."
                if season.terms.is_ladder:
                    text += " Challenges stop then, until you close the season and start the next."
                letters.tell_organisers(season, f"{season} ends on {day(season.ends_at)}", text)


def advance(season: Season) -> None:
    """The season must be locked. A second run changes nothing."""
    season.nudges.all().delete()  # first, so that a result which comes meanwhile keeps its own
    if season.state != Season.State.RUNNING:
        return
    if season.is_over_time() and unfinished(season):
        make_up_for_outages(season)
    if season.is_over_time():
        settle_unfinished(season, by=None)
    allowance, was_reported = GAMES_AT_A_STROKE, False
    for table in tables_of(season):
        if table.terms.is_ladder:
            update_rungs(table)
            continue
        stage, complete = table.current.number, table.rounds_complete
        if not season.is_over_time():
            table = move_on(table)
        if complete > table.division.rounds_reported:
            _report(table, stage, complete)
            was_reported = True
        allowance -= start_games(table, allowance)
    if not allowance:
        season.nudges.create()
    if was_reported and not unfinished(season) and not _closes_by_itself(season):
        letters.tell_organisers(
            season, f"Every game of {season} is over", "Check the standings, then close the season."
        )


def _report(table: DivisionTable, stage: int, round: int) -> None:
    division, season = table.division, table.division.season
    division.rounds_reported = round
    division.save(update_fields=["rounds_reported"])
    if not (table.current.is_decided and _closes_by_itself(season)):  # closing sends the same news
        standings_letters.report_round(table, stage, round)
    if any(fixture.is_held and fixture.round == round + 1 for fixture in table.fixtures):
        text = f"The next games of {division} start once you have checked their tables."
        letters.tell_organisers(season, f"{season}: a draw waits for you", text)


def _closes_by_itself(season: Season) -> bool:
    return bool(season.league.starts_when_full and season.terms.starts_when_full)


def unfinished_fixtures() -> QuerySet[Fixture]:
    return Fixture.objects.filter(is_dropped=False).exclude(game__status=Game.Status.FINISHED)


def unfinished(season: Season) -> list[Fixture]:
    fixtures = unfinished_fixtures().filter(division__season=season)
    return list(fixtures.select_related("game", "division").defer("game__snapshot").order_by("game", "pk"))


def settle_unfinished(season: Season, *, by: Player | None) -> None:
    """Apply the published rule. Games that never began do not count."""
    rule, fixtures = Unfinished(season.terms.unfinished), unfinished(season)
    halted = [fixture for fixture in fixtures if fixture.game_id and halt_if_broken(fixture.game_id)]
    if halted and by is not None:
        raise LeagueError(f"{halted[0].game} is halted by a fault. Wait until that is mended, or cancel the game.")
    fixtures = [fixture for fixture in fixtures if fixture not in halted]  # those are settled when they go on
    reason = f"{season} has ended. By its published terms, unfinished games {rule.label}."
    for fixture in fixtures:
        if fixture.game is None:
            fixture.is_dropped = True
            fixture.save()
        elif (game := lock_game(fixture.game.pk)).status != Game.Status.FINISHED:
            _settle(game, rule, by, reason)
    if fixtures:
        what = f"Settled the unfinished games: {'; '.join(map(str, fixtures))}."
        Decision.objects.create(season=season, by=by, what=what, reason=reason, is_public=True)


def _settle(game: Game, rule: Unfinished, by: Player | None, reason: str) -> None:
    if rule == Unfinished.VOID:
        repairs.cancel(game, by=by, reason=reason)
    elif rule == Unfinished.SHARED:
        resigned, seats = load_match(game).snapshot.resigned, game.seats.count()
        last = seats - len(resigned) + 1
        repairs.adjudicate(game, [last if seat in resigned else 1 for seat in range(seats)], by=by, reason=reason)
    else:
        repairs.adjudicate(game, by=by, reason=reason)
