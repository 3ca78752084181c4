"""Which channels hear of a turn, a reminder or a result. A nudge holds only what the whole table may know."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from pbem.engine.contract.wording import listed
from pbem.nudges.models import Channel, Subject
from pbem.nudges.sending import queue_nudge
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Seat, Turn
from pbem.tables.moves import open_pages
from pbem.tables.moves.changes import Change

_OF_THE_HOSTS = Q(player=None) & (Q(turns=True) | Q(reminders=True) | Q(results=True))


def has_channels() -> Exists:
    """To annotate seats with, so that a table with no channel costs no query."""
    own = Q(player=OuterRef("player"), game=None)
    return Exists(_working().filter(own | Q(game=OuterRef("game")) | _OF_THE_HOSTS))


def nudge(game: Game, changes: Sequence[Change], people: Sequence[Seat]) -> None:
    """`people` are the seats that players hold."""
    own = Q(player__in=[seat.player_id for seat in people], game=None)
    wanted = own | Q(game=game) | _OF_THE_HOSTS if len(people) > 1 else own | Q(game=game)
    for channel in _working().filter(wanted):
        is_personal = channel.player_id is not None and channel.game_id is None
        reader = next(seat for seat in people if seat.player_id == channel.player_id) if is_personal else None
        for change in changes:
            _nudge_of(change, game, channel, reader)


def _working() -> QuerySet[Channel]:
    return Channel.objects.filter(failures__lt=Channel.MOST_FAILURES)


def _nudge_of(change: Change, game: Game, channel: Channel, reader: Seat | None) -> None:
    if change.has_ended:
        subject, turns = Subject.RESULTS, []
    elif change.overdue:
        subject, turns = Subject.REMINDERS, [change.overdue]
    else:
        subject, turns = Subject.TURNS, [] if change.is_awaited else list(change.asked)
    turns = [turn for turn in turns if _may_hear_of(turn, reader)]
    if subject not in channel.subjects or not (turns or change.has_ended):
        return
    body = _result(game) if change.has_ended else _call_to_play(game, turns, subject, reader)
    only_turn, due_at = turns[0] if len(turns) == 1 else None, timezone.now()
    if only_turn and subject == Subject.TURNS:
        due_at += open_pages.wait_for_a_move(game, only_turn.seat)
    if reader and reader.player:
        due_at = max(due_at, reader.player.quiet_until() or due_at)
    body = f"{body}\n{settings.PBEM_BASE_URL}".strip()  # the front page, as a seat's link would let anyone play
    queue_nudge(channel, str(game), body, turn_id=only_turn.pk if only_turn else None, due_at=due_at)


def _may_hear_of(turn: Turn, reader: Seat | None) -> bool:
    return turn.seat_id == reader.pk if reader else turn.seat.player_id is not None and not turn.is_anonymous


def _call_to_play(game: Game, turns: Sequence[Turn], subject: Subject, reader: Seat | None) -> str:
    names = listed(turn.seat.name for turn in turns)
    call = f"Your turn, {names}." if subject == Subject.TURNS else f"A reminder, {names}: it is your turn."
    if reader and reader.player and (due_at := turn_clock.due_at(game, turns[0])):
        local = due_at.astimezone(reader.player.zone)
        return f"{call} Answer by {local:%A} {local.day} {local:%B, %H:%M %Z}."
    return call


def _result(game: Game) -> str:
    placed = list(game.seats.filter(place__isnull=False).order_by("place", "index"))
    if game.is_cancelled or not placed:
        return "The game is cancelled."
    winners = [seat.name for seat in placed if seat.place == 1 and not seat.is_forfeit]
    verdict = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}" if winners else "Nobody wins"
    scores = ", ".join(f"{seat.name} {'forfeits' if seat.is_forfeit else seat.score}" for seat in placed)
    return f"{verdict}. {scores}."
