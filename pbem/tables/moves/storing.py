"""Storing what the engine did: moves, the snapshot and the turns. The game must be locked."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from pbem.engine.contract.results import Result
from pbem.engine.contract.rules import Turn as DueTurn
from pbem.engine.contract.umpire import Entry
from pbem.engine.play.events import Event, Played, Woken
from pbem.engine.play.match import Match
from pbem.engine.play.submitting import Happening
from pbem.outbox.delivery import failed
from pbem.prepared import first, prepared, prepared_update
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Move, Seat, Submission, Turn, TurnOpening
from pbem.tables.moves.changes import Announcement, Change
from pbem.tables.moves.results import Placing, store_placings
from pbem.tables.moves.submissions import prompt_computer
from pbem.tables.moves.take_back_requests import lapse_if_outdated, open_request


def store_moves(
    game: Game, match: Match, happenings: Sequence[Happening], submission: Submission | None = None
) -> Change:
    """Add the events to the record, and bring the snapshot and the turns up to date."""
    if not happenings:
        return Change()
    seats = _seats_of(game)
    last_own_move: dict[int, int] = {}
    for happening in happenings:
        event = happening.event
        game.last_move += 1
        lapse_if_outdated(game, event)
        if any(entry.only_for is None for entry in happening.entries):
            game.public_moves += 1
        if event.seat is not None and not _is_news_to_its_seat(event):
            last_own_move[event.seat] = game.last_move
        Move.objects.create(
            game=game,
            number=game.last_move,
            seat=None if event.seat is None else seats[event.seat],
            submission=submission,
            event=msgspec.to_builtins(event),
            entries=msgspec.to_builtins(happening.entries),
        )
    change = _store_position(game, match, seats, last_own_move, submission)
    return replace(change, happenings=happenings, cause=submission)


def _is_news_to_its_seat(event: Event) -> bool:
    """What orders left in advance did, their owner has yet to hear."""
    return isinstance(event, Woken) or (isinstance(event, Played) and (event.from_queue or event.from_routine))


def store_position(game: Game, match: Match) -> Change:
    """Store a position that no event led to, such as the first."""
    return _store_position(game, match, _seats_of(game), {}, None)


def announce(game: Game, subject: str, text: str, *, known_to: Seat | None = None) -> Change:
    """Write a line in the log that is no event of the game, and save the game."""
    game.last_move += 1
    Move.objects.create(game=game, number=game.last_move, entries=msgspec.to_builtins([Entry(text, headline=True)]))
    game.save()
    return Change(announcement=Announcement(subject, text, known_to=known_to.index if known_to else None))


def _seats_of(game: Game) -> list[Seat]:
    seats = _seats_with_players(game.pk)
    for seat in seats:
        seat.game = game
    return seats


@prepared
def _seats_with_players(game_id: int) -> QuerySet[Seat]:
    return (
        Seat.objects.filter(game=game_id)  # type: ignore[no-redef]
        .select_related("player")
        .annotate(has_failed_address=Exists(failed().filter(email=OuterRef("player__email"))))
    )


@prepared
def _open_turns_at(game_id: int) -> QuerySet[Turn]:
    return Turn.objects.filter(seat__game=game_id, closed_at=None)


def _store_position(
    game: Game, match: Match, seats: Sequence[Seat], last_own_move: dict[int, int], submission: Submission | None
) -> Change:
    game.snapshot = match.encode()
    open_turns = {turn.seat_id: turn for turn in _open_turns_at(game.pk)}
    asked = []
    for seat in seats:
        turn, due = open_turns.get(seat.pk), match.turn_of(seat.index)
        if turn:
            turn.seat = seat  # saves fetching it again
            if due is None or due.key != turn.key:
                _close_turn(game, turn, last_own_move.get(seat.index))
                turn = None
        if due is None:
            continue
        turn = turn or _new_turn(game, seat, due)
        was_owed, turn.is_owed = turn.is_owed, due in match.owed()
        if turn.is_owed and not was_owed:
            _start_clock(game, turn)
            asked.append(turn)
        elif was_owed != turn.is_owed or turn.pk is None:
            turn_clock.stop(game, turn)  # which also saves it
        prompt_computer(turn, in_hand=submission)
    game.save()
    result = match.result()
    if result and game.status != Game.Status.FINISHED:
        _finish(game, seats, result)
        return Change(has_ended=True)
    return Change(asked=asked)


def _close_turn(game: Game, turn: Turn, own_move: int | None) -> None:
    turn.closed_at, turn.is_owed = timezone.now(), False
    if own_move is not None and not turn.is_sealed:
        turn.last_move_known = own_move
    else:  # what a sealed step or another seat's move did to this seat is still news to it
        turn.last_move_known = turn.opening_move
    turn_clock.close(game, turn)


def _new_turn(game: Game, seat: Seat, due: DueTurn) -> Turn:
    """The turn is not yet saved, nor owed."""
    if seat.vote:  # a vote lapses now, or the last player to agree could wait until they are ahead
        seat.vote = ""
        seat.save(update_fields=["vote"])
    if (request := open_request(game)) and request.seat == seat.index:  # for the same reason
        game.take_back = None
    if seat.player_id:
        _keep_opening(game, seat)
    known = first(_last_move_known_to(seat.pk))
    return Turn(
        seat=seat,
        key=due.key,
        title=due.title,
        is_sealed=due.sealed,
        is_anonymous=due.anonymous,
        is_owed=False,
        opening_move=game.last_move,
        last_move_known=-1 if known is None else known,
    )


@prepared
def _last_move_known_to(seat_id: int) -> QuerySet[Turn, int]:
    return Turn.objects.filter(seat=seat_id).order_by("-pk").values_list("last_move_known", flat=True)[:1]


def _keep_opening(game: Game, seat: Seat) -> None:
    if not _add_opening(seat.pk, game.snapshot):
        TurnOpening.objects.create(seat=seat, latest=game.snapshot)


@prepared_update
def _add_opening(seat_id: int, snapshot: str) -> int:
    return TurnOpening.objects.filter(seat=seat_id).update(previous=F("latest"), latest=snapshot)


def _start_clock(game: Game, turn: Turn) -> None:
    turn_clock.start(game, turn, awaits_mail=True)
    if turn.seat.has_failed_address:
        turn_clock.hold_for_bounce(game, turn)


def _finish(game: Game, seats: Sequence[Seat], result: Result) -> None:
    game.take_back = None
    game.status, game.paused_for, game.finished_at = Game.Status.FINISHED, "", timezone.now()
    game.is_cancelled = not result.standings
    game.save()
    if result.standings:
        by_seat = zip(seats, sorted(result.standings, key=lambda standing: standing.seat), strict=True)
        # In a league, a computer player only ever stands in for somebody who has left.
        placings = [Placing(one.place, one.score, game.is_organised and not seat.player_id) for seat, one in by_seat]
        store_placings(seats, placings)
