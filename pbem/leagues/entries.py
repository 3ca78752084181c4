"""Getting into a season: by roster, invitation or signing up, then confirming. Call with the season locked."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from pbem.batches import in_short_transactions
from pbem.engine.contract.wording import counted
from pbem.leagues import letters
from pbem.leagues.divisions import make_divisions, name_divisions
from pbem.leagues.models import Berth, Decision, Division, Entry, League, LeagueError, Season, lock_season
from pbem.leagues.results import table_of
from pbem.leagues.roster import Entrant
from pbem.leagues.roster.divisions import division_key, misspelt_divisions
from pbem.leagues.rungs import Ladder
from pbem.outbox.addresses import is_own_address
from pbem.outbox.queue import count_recent
from pbem.players.admission import admits_without_a_host, why_barred
from pbem.players.models import Player
from pbem.players.people import player_for
from pbem.prepared import prepared
from pbem.tables.clocks.outages import allowing_for_outages

TIME_TO_CONFIRM = timedelta(days=7)
REMINDERS = (timedelta(days=3), timedelta(days=1))  # before the deadline
SIGN_UPS_AN_HOUR = 100

State = Entry.State
UNANSWERED = (State.APPLIED, State.INVITED)


def find_entry(season: Season, address: str) -> Entry | None:
    """By any of its player's addresses."""
    player = Player.objects.with_address(address)
    same = Q(player=player) | Q(address__in=player.addresses.values("email")) if player else Q(address=address)
    return season.entries.filter(same).order_by("-answered_at").first()


def waiting_list(season: Season) -> QuerySet[Entry]:
    return season.entries.filter(state=State.WAITING).select_related("player").order_by("answered_at", "pk")


def enrol(
    season: Season, address: str, name: str = "", *, division: Division | None = None, has_agreed: bool = False
) -> bool:
    """Invite somebody, or enter them if they have agreed. False if they had an entry: its answer and division stay."""
    if why_barred(address):
        return False
    entry = find_entry(season, address)
    is_new = entry is None or entry.state == State.APPLIED
    entry = entry or Entry(season=season, address=address, player=Player.objects.with_address(address))
    if division and season.state == Season.State.ENROLLING and (is_new or entry.division is None):
        entry.division = division
    if is_new:
        entry.state, entry.name = State.INVITED, name
    entry.save()
    if has_agreed and entry.state == State.INVITED:
        enter(entry)
    elif is_new:
        invite(entry)
    return is_new


def enter(entry: Entry) -> None:
    """On the organiser's word."""
    before, news = entry.state, confirm(entry, by_organiser=True)
    if entry.state != before:
        letters.tell_entrant(
            entry, f"You are entered in {entry.season}", news, *letters.challenges_for(entry), with_terms=True
        )


def put_on_waiting_list(entry: Entry) -> None:
    if entry.season.is_open_ladder:
        raise LeagueError("On a ladder nobody need wait. Confirm for them instead.")
    if entry.state != State.WAITING:
        confirm(entry, by_organiser=True)
        entry.state, entry.answered_at = State.WAITING, timezone.now()
        entry.save()
        letters.tell_entrant(entry, f"You are on the waiting list of {entry.season}", standing_of(entry))


def invite(entry: Entry) -> None:
    season = entry.season
    if season.state == Season.State.ENROLLING:
        if season.confirm_by is None and not season.league.starts_when_full:
            season.confirm_by = timezone.now() + TIME_TO_CONFIRM
            season.save(update_fields=["confirm_by"])
        entry.remind_at = _next_reminder(season)
    entry.state, entry.asked_at = State.INVITED, timezone.now()
    entry.save()
    letters.send_invitation(entry)


def why_not_import(season: Season, entrants: Sequence[Entrant]) -> list[str]:
    if season.state == Season.State.CLOSED:
        return ["This season is closed."]
    own = [f"Row {e.row}: {e.address} is this service's own address." for e in entrants if is_own_address(e.address)]
    barred = [f"Row {e.row}: {e.address} is suspended or removed." for e in entrants if why_barred(e.address)]
    if season.state == Season.State.RUNNING:
        return [*own, *barred]
    return [*own, *barred, *misspelt_divisions(entrants, [division.name for division in season.divisions.all()])]


def import_entrants(
    season: Season, entrants: Sequence[Entrant], *, by: Player | None, divisions: int = 0, have_agreed: bool = False
) -> int:
    """Returns how many are new. Divisions that the roster names are made, and more until there are `divisions`.

    Call it outside any transaction, as a long roster is stored bit by bit.
    """
    with transaction.atomic():
        season = lock_season(season.pk)
        if problems := why_not_import(season, entrants):
            raise LeagueError(" ".join(problems))
        named = make_divisions(season, entrants, divisions) if season.state == Season.State.ENROLLING else {}
    are_new = []

    def add(entrant: Entrant) -> None:
        division = named.get(division_key(entrant.division))
        locked = lock_season(season.pk)
        are_new.append(enrol(locked, entrant.address, entrant.name, division=division, has_agreed=have_agreed))

    in_short_transactions(entrants, add)
    what = f"{'Entered' if have_agreed else 'Invited'} {sum(are_new)} from a roster."
    Decision.objects.create(season=season, by=by, what=what)
    return sum(are_new)


def confirm(entry: Entry, *, by_organiser: bool = False) -> str:
    """Returns a sentence for the entrant. Whoever comes late, or finds the season full, joins the waiting list."""
    season = entry.season
    if season.state == Season.State.CLOSED:
        raise LeagueError(f"{season} is over.")
    is_ladder = season.is_open_ladder
    if entry.state == State.WITHDRAWN and not (is_ladder and (by_organiser or _left_by_choice(entry))):
        raise LeagueError(f"You have withdrawn from {season}, and can enter the next one.")
    if entry.state == State.REMOVED and not by_organiser:
        raise LeagueError(f"The organiser has taken you out of {season}.")
    if why_barred(entry.email):
        raise LeagueError(f"{entry} is not a member of the club at present.")
    if entry.state == State.APPLIED and not _may_apply(entry.email):
        raise LeagueError(f"{season.league} is for members of the club. Ask a host to invite you.")
    if entry.player and not entry.player.is_active:
        raise LeagueError("That account has been closed.")
    is_enrolling = season.state == Season.State.ENROLLING
    if entry.state != State.CONFIRMED and (entry.state != State.WAITING or by_organiser):
        entry.player = entry.player or player_for(entry.address, entry.name)
        if season.entries.filter(player=entry.player).exclude(pk=entry.pk).exists():
            raise LeagueError(f"{entry.player} is entered in {season} under another address.")
        is_late = _is_late(entry)
        has_room = by_organiser or not (_is_full(season) or (is_late and not is_ladder))
        if entry.state != State.WAITING:
            entry.answered_at = timezone.now()
        entry.state = State.CONFIRMED if (is_enrolling or is_ladder) and has_room else State.WAITING
        entry.remind_at = None
        entry.save()
        if is_ladder and has_room:
            _join_at_the_foot(entry)
    return standing_of(entry)


def _left_by_choice(entry: Entry) -> bool:
    withdrawal = entry.season.decisions.filter(what__startswith=f"{entry.mention} withdrew").first()
    return withdrawal is not None and withdrawal.by_id == entry.player_id


def _join_at_the_foot(entry: Entry) -> None:
    entry.division = entry.division or entry.season.divisions.last()
    entry.save()
    lowest = Berth.objects.filter(entry__division=entry.division).aggregate(lowest=Max("seeding"))["lowest"]
    entry.berths.update_or_create(stage=1, defaults={"seeding": lowest + 1})
    entry.season.nudges.create()  # for the days without a game to be counted


def _is_late(entry: Entry) -> bool:
    if entry.deadline is None:
        return False
    return allowing_for_outages(entry.deadline - TIME_TO_CONFIRM, entry.deadline) < timezone.now()


def standing_of(entry: Entry) -> str:
    season = entry.season
    if entry.state == State.WAITING:
        position = list(waiting_list(season)).index(entry) + 1
        return f"You are number {position} on the waiting list of {season}. We will write if a place comes free."
    if entry.state == State.CONFIRMED:
        if season.is_open_ladder:
            ladder = Ladder(table_of(entry))
            return f"You are on rung {ladder.rung_of(entry)} of {len(ladder.rungs)} in {season.league}."
        if season.started_at is None and (size := season.league.starts_when_full):
            return _standing_in_a_cup(entry, size)
        if season.started_at is None:
            return f"You have a place in {season}. We will write when it starts."
        return f"You have a place in {season}."
    if entry.state in UNANSWERED:
        return f"You have yet to confirm your place in {season}."
    return f"You are not taking part in {season}."


def _standing_in_a_cup(entry: Entry, size: int) -> str:
    season = entry.season
    entered = list(season.entries.filter(state=State.CONFIRMED).order_by("answered_at", "pk"))
    if entered.index(entry) >= size:
        return f"{season} has just filled, so you have a place in the next. We will write when it starts."
    if len(entered) >= size:
        return f"You have a place in {season}. It is full, and is about to start."
    missing = counted(size - len(entered), "more has", "more have")
    return f"You have a place in {season}. It starts once {missing} entered, and we will write then."


def decline(entry: Entry, *, by_organiser: bool = False) -> None:
    """For anyone who has no games. A place that comes free goes to the first who waits."""
    season, had_place = entry.season, entry.state == State.CONFIRMED
    if by_organiser and entry.state in (State.CONFIRMED, State.WAITING):
        letters.tell_entrant(entry, f"The organiser has taken you out of {season}")
    entry.state = State.REMOVED if by_organiser else State.DECLINED
    entry.answered_at, entry.remind_at = timezone.now(), None
    entry.save()
    if had_place:
        fill_free_place(season)


def fill_free_place(season: Season) -> None:
    if not _is_full(season) and (first := waiting_list(season).first()):
        letters.tell_entrant(first, f"A place has come free in {season}", confirm(first, by_organiser=True))


def _is_full(season: Season) -> bool:
    if season.league.starts_when_full and season.started_at is None:  # there is always the next cup
        return False
    return season.capacity is not None and season.entries.filter(state=State.CONFIRMED).count() >= season.capacity


def _lock_latest_season(league: League) -> Season:
    """Another may open while we wait for the lock."""
    season = lock_season(league.latest_season().pk)
    return season if season == league.latest_season() else _lock_latest_season(league)


def sign_up(league: League, player: Player) -> str:
    """For somebody who has proved their address."""
    season = _lock_latest_season(league)
    entry = find_entry(season, player.email)
    if entry is None and not league.is_open:
        raise LeagueError(f"{league} is by invitation. Ask its organiser for one.")
    return confirm(entry or Entry(season=season, address=player.email, player=player))


@transaction.atomic
def apply(league: League, address: str, name: str) -> None:
    """For the public form, where anybody can type any address: it is asked once a day at most, and never reminded."""
    season = _lock_latest_season(league)
    if not league.is_open:
        raise LeagueError(f"{league} is by invitation. Ask its organiser for one.")
    if count_recent("sign-up:", timedelta(hours=1), as_prefix=True) >= SIGN_UPS_AN_HOUR:
        raise LeagueError("Too many people are signing up just now. Please try again in an hour.")
    topic = f"sign-up:{address}"
    if _may_apply(address) and not count_recent(topic, timedelta(days=1)):
        entry = find_entry(season, address) or season.entries.create(address=address, name=name, state=State.APPLIED)
        letters.send_invitation(entry, topic=topic)


def _may_apply(address: str) -> bool:
    is_welcome = admits_without_a_host() or Player.objects.with_address(address) is not None
    return is_welcome and not is_own_address(address) and not why_barred(address)


@transaction.atomic
def arrange(
    season: Season, levels: Sequence[Sequence[str]], *, confirm_by: datetime | None, capacity: int | None
) -> None:
    """`levels` has the divisions' names, the top level first."""
    season = lock_season(season.pk)
    if season.state != Season.State.ENROLLING:
        raise LeagueError("The season has begun, so its divisions are fixed.")
    name_divisions(season, levels)
    season.confirm_by, season.capacity = confirm_by, capacity
    season.save()
    season.entries.filter(state=State.INVITED).update(remind_at=_next_reminder(season))


def send_reminders() -> None:
    now = timezone.now()
    for entry in _entries_to_remind(now):
        with transaction.atomic():
            if Entry.objects.filter(pk=entry.pk, remind_at__lte=now).update(remind_at=_next_reminder(entry.season)):
                letters.send_invitation(entry, is_reminder=True)


@prepared
def _entries_to_remind(now: datetime) -> QuerySet[Entry]:
    due = Entry.objects.filter(remind_at__lte=now).order_by("remind_at")  # by id, SQLite reads them all
    return due.select_related("season__league", "player")[:200]


def _next_reminder(season: Season) -> datetime | None:
    times = [season.confirm_by - ahead for ahead in REMINDERS] if season.confirm_by else []
    return next((time for time in times if time > timezone.now()), None)
