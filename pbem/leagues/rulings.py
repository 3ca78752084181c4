"""Withdrawals, penalties and corrections. Each leaves a line in the audit trail, and tells whom it concerns."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction

from django.db import transaction
from django.db.models import F

from pbem.batches import in_short_transactions
from pbem.leagues import entries, letters
from pbem.leagues.access import NOT_YOURS, may_penalise, may_rule_on, may_withdraw
from pbem.leagues.finishes import with_results
from pbem.leagues.models import (
    Decision,
    Entry,
    Fixture,
    LeagueError,
    Season,
    Slot,
    UnratedResult,
    day,
    end_of,
    lock_season,
)
from pbem.leagues.results import table_of
from pbem.leagues.running import advance
from pbem.leagues.standings import Finish, in_points
from pbem.players.models import Player
from pbem.tables.admin import repairs
from pbem.tables.models import Game
from pbem.tables.moves.matches import load_match, lock_game
from pbem.tables.moves.results import Placing, changes_in_words, placings_of
from pbem.tables.seats.halting import halt_if_broken


@transaction.atomic
def answer(entry: Entry, *, is_taking_part: bool) -> str:
    """An entrant's own yes or no, at any time. Returns a sentence for them."""
    season = lock_season(entry.season_id)
    entry = season.entries.get(pk=entry.pk)
    if is_taking_part:
        return entries.confirm(entry)
    if season.state == Season.State.CLOSED:
        raise LeagueError(f"{season} is over.")
    if season.state == Season.State.RUNNING and entry.state == Entry.State.CONFIRMED:
        had_seats, substitute = _has_seats(entry), _next_substitute(entry)
        withdraw(entry, substitute, by=entry.player, reason="At their own wish.")
        _report_withdrawal(entry, substitute)
        return f"You have withdrawn from {season}{', and your seats are given to others' if had_seats else ''}."
    if entry.state not in (Entry.State.WITHDRAWN, Entry.State.REMOVED):
        entries.decline(entry)
    return entries.standing_of(entry)


@transaction.atomic
def replace_departed(entry: Entry, reason: str) -> None:
    """For an entry that was withdrawn as its player left the club."""
    season = lock_season(entry.season_id)
    entry = season.entries.get(pk=entry.pk)
    if season.state != Season.State.RUNNING or not is_replaceable(entry):
        return
    if substitute := _next_substitute(entry):
        withdraw(entry, substitute, by=entry.player, reason=reason)
    else:
        season.decisions.create(by=entry.player, what=f"{entry.mention} withdrew.", reason=reason)
    _report_withdrawal(entry, substitute)


def _next_substitute(entry: Entry) -> Entry | None:
    return entries.waiting_list(entry.season).first() if table_of(entry).has_games_left(entry) else None


def _has_seats(entry: Entry) -> bool:
    return any(not slot.fixture.is_over for slot in entry.slots.select_related("fixture__game"))


def _report_withdrawal(entry: Entry, substitute: Entry | None) -> None:
    if substitute:
        successor = f"{substitute} takes over."
    else:
        successor = (
            "Nobody is waiting, so a computer player takes over." if _has_seats(entry) else "No game is affected."
        )
    letters.tell_organisers(entry.season, f"{entry} has withdrawn from {entry.season}", successor)


@transaction.atomic
def withdraw(entry: Entry, substitute: Entry | None, *, by: Player | None, reason: str) -> None:
    """The substitute takes every unfinished game. Without one, a computer player does, and they are forfeits.

    A substitute can also be given later to somebody who withdrew without one.
    """
    season = lock_season(entry.season_id)
    entry = season.entries.get(pk=entry.pk)
    if season.state != Season.State.RUNNING:
        raise LeagueError("Only a running season has games to withdraw from.")
    if by and not may_withdraw(by, entry):
        raise LeagueError(NOT_YOURS)
    was_playing = entry.state == Entry.State.CONFIRMED
    if not was_playing and not (substitute and is_replaceable(entry)):
        raise LeagueError(f"{entry} is not playing in this season.")
    if substitute and not (substitute := entries.waiting_list(season).filter(pk=substitute.pk).first()):
        raise LeagueError("That substitute is no longer on the waiting list.")
    if substitute and not table_of(entry).has_games_left(entry):
        raise LeagueError(f"{entry} has no game left for a substitute to take. Choose nobody.")
    entry.state = Entry.State.WITHDRAWN
    entry.save()
    if substitute:
        substitute.state, substitute.replaces = Entry.State.CONFIRMED, entry
        substitute.division = entry.division
        substitute.save()
        berth = entry.berths.latest("stage")
        substitute.berths.create(stage=berth.stage, group=berth.group, seeding=berth.seeding)
        letters.send_schedule(substitute)
    for slot in entry.slots.filter(fixture__is_dropped=False).select_related("fixture").order_by("fixture__game"):
        _hand_over(slot, substitute, by, f"The seat's player has withdrawn from {season}.")
    what = f"{entry.mention} withdrew" + (f", and {substitute.mention} took over." if substitute else ".")
    Decision.objects.create(season=season, by=by, what=what, reason=reason)
    if was_playing and by != entry.player:
        letters.tell_entrant(entry, f"You have been withdrawn from {season}", f"The reason given: {reason}")
    if season.is_open_ladder:
        entries.fill_free_place(season)
    advance(season)


def finish_withdrawals() -> None:
    """Hand on the seats that could not change hands when their players withdrew, as their games were halted."""
    left_behind = Slot.objects.filter(
        entry__state=Entry.State.WITHDRAWN,
        fixture__game__finished_at=None,
        fixture__game__fault="",
        fixture__game__seats__player=F("entry__player"),
    )
    for slot in left_behind.select_related("entry", "fixture"):
        with transaction.atomic():
            season = lock_season(slot.entry.season_id)
            substitute = season.entries.filter(replaces=slot.entry, state=Entry.State.CONFIRMED).first()
            _hand_over(slot, substitute, None, f"The seat's player has withdrawn from {season}.")


def is_replaceable(entry: Entry) -> bool:
    return entry.state == Entry.State.WITHDRAWN and not Entry.objects.filter(replaces=entry).exists()


def _hand_over(slot: Slot, substitute: Entry | None, by: Player | None, reason: str) -> None:
    if slot.fixture.game_id:
        game = lock_game(slot.fixture.game_id)
        if game.status == Game.Status.FINISHED:
            return
        if halt_if_broken(game.pk, thorough=False):
            slot.entry.season.decisions.create(
                what=f"{game} is halted, so the seat of {slot.entry.mention} is handed on only once it is mended."
            )
            return
        if slot.index in load_match(game).snapshot.resigned:
            return
        seat, successor = game.seats.get(index=slot.index), substitute.player if substitute else None
        if seat.player != successor:
            try:
                repairs.replace_player(seat, successor, by=by, reason=reason, is_own_wish=by == slot.entry.player)
            except repairs.RepairError as error:
                raise LeagueError(f"{game}: {error}") from None
    if substitute:
        slot.entry = substitute
        slot.save()


@transaction.atomic
def penalise(entry: Entry, points: Decimal, *, by: Player, reason: str) -> None:
    """Negative points are given back."""
    season = lock_season(entry.season_id)
    if not may_penalise(by, entry):
        raise LeagueError(NOT_YOURS)
    if not points:
        raise LeagueError("A penalty of 0 changes nothing.")
    stage, _ = table_of(entry).line_of(entry)
    if not stage.rules.has_points:
        raise LeagueError(
            f"{entry} has no points to change, as only places count here. Correct a game's result instead."
        )
    amount = in_points(Fraction(abs(points)))
    what = f"Took {amount} from {entry.mention}." if points > 0 else f"Gave {amount} to {entry.mention}."
    decision = season.decisions.create(
        by=by, what=what, reason=reason, is_public=True, entry=entry, penalty=points, stage=stage.number
    )
    letters.tell_entrant(entry, f"A ruling in {season}", f"{by}: {decision}", f"The reason given: {reason}")


@transaction.atomic
def correct_result(fixture: Fixture, finishes: Sequence[Finish], *, by: Player, reason: str) -> None:
    """The game's own record stays as it was played. Everything that shows or counts its result follows."""
    season = lock_season(fixture.division.season_id)
    fixture = with_results(season.fixtures()).get(pk=fixture.pk)
    if not may_rule_on(by, fixture):
        raise LeagueError(NOT_YOURS)
    if fixture.game is None:
        raise LeagueError("This game has no result to correct.")
    before, slots = placings_of(list(fixture.game.seats.all())), list(fixture.slots.all())
    wanted = [Placing(finish.place, finish.score, finish.is_forfeit) for finish in finishes]
    try:
        after = repairs.correct(fixture.game, wanted, by=by, reason=reason)
    except repairs.RepairError as error:
        raise LeagueError(str(error)) from None
    changes = changes_in_words(before, after, [slot.entry.mention for slot in slots])
    what = f"Corrected {fixture.game} ({fixture}): {changes}."
    decision = season.decisions.create(by=by, what=what, reason=reason, is_public=True)
    UnratedResult.objects.create(game=fixture.game)
    for slot in slots:
        letters.tell_entrant(slot.entry, f"A ruling in {season}", f"{by}: {decision}", f"The reason given: {reason}")


@transaction.atomic
def move_end(season: Season, last_day: date, *, by: Player, reason: str) -> None:
    """Only ever later: an earlier end would be a way to decide one's own games."""
    season, ends_at = lock_season(season.pk), end_of(last_day)
    if season.state != Season.State.RUNNING or season.ends_at is None or season.is_over_time():
        raise LeagueError("Only a season that is still being played can be extended.")
    if ends_at <= season.ends_at:
        raise LeagueError(f"Choose a day after {day(season.ends_at)}. To finish sooner, close the season.")
    what = f"Moved the season's end from {day(season.ends_at)} to {day(ends_at)}."
    season.end_on(last_day)
    season.save()
    season.decisions.create(by=by, what=what, reason=reason, is_public=True)
    for entry in season.entries.filter(state=Entry.State.CONFIRMED).select_related("player"):
        letters.tell_entrant(entry, f"{season} now ends on {day(ends_at)}", f"The reason given: {reason}")


def mail_entrants(season: Season, recipients: Sequence[Entry], subject: str, text: str, *, by: Player) -> None:
    in_short_transactions(recipients, lambda entry: letters.pass_on(entry, subject, text, by))
    season.decisions.create(by=by, what=f"Mailed “{subject}” to {len(recipients)} entrants.", reason=text)
