"""What a seat has not heard yet."""

from datetime import UTC, datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from pbem.engine.contract.umpire import Entry
from pbem.players.models import Block
from pbem.prepared import prepared
from pbem.tables.models import Game, Move, Remark, Seat, Submission, Turn
from pbem.tables.moves.report import load_report
from pbem.tables.seats.position import Position

_MOST_MOVES = 60
_MOST_ENTRIES = 80
_MOST_REMARKS = 10  # in one mail; the rest travel with the next


def with_signs_of_news(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Most letters have little of this to tell. Each sign that is false saves a query that would find nothing."""
    seat, player = OuterRef("pk"), OuterRef("player")
    talk = Remark.objects.filter(seat__game=OuterRef("game"), is_note=False)
    owed_turns = Turn.objects.filter(seat__player=player, closed_at=None, is_owed=True)
    return seats.annotate(  # type: ignore[no-redef]
        may_have_new_talk=Exists(talk.filter(pk__gt=OuterRef("last_remark_heard"))),
        may_have_notes=Exists(Remark.objects.filter(seat=seat, is_note=True)),
        may_have_used_link=Exists(Submission.objects.filter(seat=seat, source=Submission.Source.WEB)),
        may_be_awaited_elsewhere=Exists(owed_turns.exclude(seat=seat)),
    )


def since_last_turn(position: Position, *, apart_from: Submission | None = None) -> list[Entry]:
    return position.readable(unheard_log(position, apart_from=apart_from))


def unheard_log(position: Position, *, apart_from: Submission | None = None) -> list[Entry]:
    """What has happened since the seat's last move, without names. The answer to `apart_from` tells its own part."""
    seat = position.seat
    known = position.latest_turns[0].last_move_known if position.latest_turns else -1
    entries: list[Entry] = []
    for move in _latest_moves(position, since=known):
        own, others = split_log(move, seat)
        if move.number == known:  # what the seat's own last move set off for others is still news
            entries += others if own else []
        elif apart_from and move.submission_id == apart_from.pk:
            entries += others
        else:
            entries += [entry for entry in move.log() if entry.is_for(seat.index)]
    return entries[-_MOST_ENTRIES:]


def recent_log(position: Position) -> list[Entry]:
    return position.log(_latest_moves(position, since=0))[-_MOST_ENTRIES:]


def _latest_moves(position: Position, *, since: int) -> list[Move]:
    return _moves_backwards(position.game.pk, position.game.last_move, since)[::-1]


@prepared
def _moves_backwards(game_id: int, latest: int, earliest: int) -> QuerySet[Move]:
    return Move.objects.filter(game=game_id, number__gte=earliest, number__lte=latest).order_by("-number")[:_MOST_MOVES]


def split_log(move: Move, seat: Seat) -> tuple[list[Entry], list[Entry]]:
    """Of what the seat may read of a move: what its own orders did, and what happened to others or to the game."""
    entries = [entry for entry in move.log() if entry.is_for(seat.index)]
    if move.seat_id != seat.pk or is_sealing(move):  # a script does nothing until the step closes for all
        return [], entries
    own = [entry for entry in entries if entry.subject in (None, seat.index)]
    return own, [entry for entry in entries if entry not in own]


def is_sealing(move: Move) -> bool:
    return bool(move.event) and move.event["event"] == "sealed"


def _chat(game_id: int, seat_id: int, player_id: int | None, held_since: datetime) -> QuerySet[Remark]:
    whispers = Q(to=seat_id, at__gte=held_since) | Q(player=player_id)
    said = Remark.objects.filter(Q(to=None) | whispers, seat__game=game_id, is_note=False)
    return said.exclude(player__in=Block.objects.filter(player=player_id).values("blocked")).select_related("to")


def unheard_chat(seat: Seat) -> list[Remark]:
    if seat.player_id is None or not seat.may_have_new_talk:
        return []
    return _chat_after(seat.last_remark_heard, seat.game_id, seat.pk, seat.player_id, seat.held_since)


@prepared
def _chat_after(remark_id: int, game_id: int, seat_id: int, player_id: int, held_since: datetime) -> QuerySet[Remark]:
    chat = _chat(game_id, seat_id, player_id, held_since)
    return chat.filter(pk__gt=remark_id).exclude(player=player_id)[:_MOST_REMARKS]


def recent_chat(seat: Seat) -> list[Remark]:
    return list(_chat(seat.game_id, seat.pk, seat.player_id, seat.held_since).order_by("-pk")[:_MOST_REMARKS])[::-1]


def notes(seat: Seat) -> list[str]:
    if seat.player_id is None or not seat.may_have_notes:
        return []
    return _latest_notes(seat.pk, seat.player_id)[::-1]


@prepared
def _latest_notes(seat_id: int, player_id: int) -> QuerySet[Remark, str]:
    own = Remark.objects.filter(seat=seat_id, is_note=True, player=player_id)
    return own.order_by("-pk").values_list("text", flat=True)[:3]


def played_through_link(position: Position) -> list[str]:
    """The orders sent on the web since the turn before this one, so that a leaked link is noticed."""
    seat, previous = position.seat, next((turn for turn in position.latest_turns if turn.closed_at), None)
    if seat.player_id is None or not seat.may_have_used_link:
        return []
    since = previous.opened_at if previous else datetime.fromtimestamp(0, UTC)
    reports = map(load_report, _reports_of_web_orders(seat.pk, seat.player_id, since))
    return [
        order
        for report in reports
        if not report.is_preview
        for order in (*report.played, *(["next", *report.queued] if report.queued else ()))
    ]


@prepared
def _reports_of_web_orders(seat_id: int, player_id: int, since: datetime) -> QuerySet[Submission, Any]:
    sent = Submission.objects.filter(seat=seat_id, player=player_id, arrived_at__gte=since)
    accepted = sent.filter(source=Submission.Source.WEB, state=Submission.State.ACCEPTED)
    return accepted.order_by("pk").values_list("report", flat=True)[:20]


def unreachable_players(position: Position) -> list[str]:
    """For the table's host: whom our mail does not reach."""
    game, seat = position.game, position.seat
    if game.host_id is None or game.host_id != seat.player_id:
        return []
    return [other.name for other in position.seats if other != seat and other.is_unreachable]


def other_waiting_games(seat: Seat) -> list[str]:
    if seat.player_id is None or not seat.may_be_awaited_elsewhere:
        return []
    return [str(Game(pk=pk, rules=rules)) for pk, rules in _games_waiting_elsewhere(seat.player_id, seat.pk)]


@prepared
def _games_waiting_elsewhere(player_id: int, seat_id: int) -> QuerySet[Turn, tuple[int, str]]:
    turns = Turn.objects.filter(seat__player=player_id, closed_at=None, is_owed=True).exclude(seat=seat_id)
    return turns.filter(seat__game__fault="").values_list("seat__game", "seat__game__rules")[:10]
