"""Changing who holds a seat. Call with the game locked."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from pbem.engine.contract.umpire import who
from pbem.engine.play.events import Replaced
from pbem.engine.play.match import Match
from pbem.engine.play.submitting import impose
from pbem.outbox.memos import Memo, Part, Reply
from pbem.players.letters import write_to
from pbem.players.models import Player
from pbem.players.names import STAND_IN
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Seat, Submission, Tenure
from pbem.tables.moves import pausing, proposals
from pbem.tables.moves.changes import Change
from pbem.tables.moves.matches import load_match, lock_game
from pbem.tables.moves.notices import tell_players
from pbem.tables.moves.storing import store_moves
from pbem.tables.seats.starting import unused_name
from pbem.tables.seats.tokens import retire_tokens
from pbem.tables.signals import seat_vacated

VOLUNTEERS_ASKED = 5


class SeatError(ValueError):
    pass


def vacate(game: Game, match: Match, seat: Seat, why: str) -> list[Change]:
    """A computer player holds the seat until a substitute takes it. `why` is said to the player who leaves."""
    player = seat.player
    assert player is not None
    change = _hand_over(game, match, seat, None, why)
    seat_vacated.send(Game, seat=seat, player=player)
    parts: list[Part] = [f"{why}."]
    if not game.is_organised and not _was_removed(player, game):
        back = Reply("Take my seat back, if it is still free", f"takeover {game.pk}")
        parts = [f"{why}, so a substitute is sought.", back]
    if player.is_active:
        _write(player, game, f"{game}: a computer player has your seat", *parts)
    changes = [change, *proposals.enact(game, match, proposals.agreed_by_all(game, match))]
    if not game.is_organised and game.status != Game.Status.FINISHED:
        _ask_volunteers(game)
    return changes


def seat_player(game: Game, match: Match, seat: Seat, player: Player, why: str) -> list[Change]:
    """Raises SeatError. `why` is said to the seat's present player, if it has one."""
    if game.status == Game.Status.FINISHED or seat.index in match.snapshot.resigned:
        raise SeatError(f"That seat in {game} has no more turns to play.")
    if player.is_barred:
        raise SeatError(f"{player} is {player.standing}, and can have no seat.")
    if seat.player == player or game.tenures.filter(player=player).exclude(seat=seat).exists():
        raise SeatError(f"{player} has had a seat in {game}, and nobody may have two, even in turn.")
    leaving = seat.player
    changes = [_hand_over(game, match, seat, player, why)]
    if leaving:
        _write(leaving, game, f"{game}: your seat has gone to a substitute", f"{why}.")
    if game.paused_for == Game.Pause.ABSENCE:
        changes.append(pausing.resume(game, f"{who(seat.index)} is here, so the game goes on."))
    return changes


@transaction.atomic
def take_over(player: Player, number: int) -> Seat:
    """Take a vacant seat, by preference one's own old one. Raises SeatError."""
    if not vacant_seats().filter(game=number).exists():
        raise SeatError(f"Game {number} has no seat for a substitute. Someone may have been quicker.")
    game = lock_game(number)
    if _was_removed(player, game):
        raise SeatError(f"An admin took you out of {game}, so only an admin can give you a seat there again.")
    vacant = vacant_seats().filter(game=game)
    seat = vacant.filter(tenures__player=player).first() or vacant.first()
    if seat is None:
        raise SeatError(f"Someone has just taken the seat in {game}.")
    handed_over, *others = seat_player(game, load_match(game), seat, player, "")
    tell_players(game, replace(handed_over, is_awaited=True), *others)
    return seat


def vacant_seats() -> QuerySet[Seat]:
    vacant = Seat.objects.filter(is_vacant=True, game__is_organised=False, game__fault="")
    return vacant.exclude(game__status=Game.Status.FINISHED)


def seats_open_to(player: Player) -> QuerySet[Seat]:
    """The vacant seats, but for those in games where the player was removed or has had another seat."""
    may_return = player.tenures.filter(was_removed=False).values("seat")
    return vacant_seats().filter(~Q(game__in=player.tenures.values("game")) | Q(pk__in=may_return))


def _was_removed(player: Player, game: Game) -> bool:
    return game.tenures.filter(player=player, was_removed=True).exists()


def _hand_over(game: Game, match: Match, seat: Seat, player: Player | None, why: str) -> Change:
    now = timezone.now()
    retire_tokens(seat, f"{why}, so you no longer have a seat in {game}.")
    for submission in seat.submissions.filter(Q(handled_at=None) | Q(state=Submission.State.HELD)):
        submission.state, submission.handled_at = Submission.State.DISCARDED, now
        submission.save(update_fields=["state", "handled_at"])
    seat.tenures.filter(ended_at=None).update(ended_at=now)
    if player:
        held = {"ended_at": None, "was_removed": False}
        Tenure.objects.update_or_create(game=game, seat=seat, player=player, defaults=held)

    others = [other.name for other in game.seats.exclude(pk=seat.pk)]
    seat.player, seat.name = player, unused_name(player.name if player else f"{STAND_IN} (bot)", others)
    seat.held_since, seat.is_vacant, seat.is_briefed = now, player is None, False
    seat.misses_in_a_row, seat.time_saved, seat.vote, seat.level = 0, None, "", "bot"
    seat.save()
    seat.turns.update(last_move_known=-1)
    if turn := seat.open_turn():  # it is asked anew below
        turn_clock.stop(game, turn)
        turn.is_owed, turn.time_left, turn.reminders = False, None, 0
        turn.save()
    change = store_moves(game, match, impose(match, Replaced(seat.index)).happenings)
    return replace(change, newcomers=[seat.index])


def _ask_volunteers(game: Game) -> None:
    volunteers = Player.objects.filter(is_volunteer=True, is_active=True).exclude(tenures__game=game)
    for volunteer in volunteers.order_by("?")[:VOLUNTEERS_ASKED]:
        _write(
            volunteer,
            game,
            f"{game} needs a substitute",
            f"A player has left {game} after {game.public_moves} moves. The pace is {game.clock.describe()}. "
            "The first to answer gets the seat, and a briefing.",
            Reply("Take the seat", f"takeover {game.pk}"),
            Reply("Stop asking me", "substitute off"),
        )


def _write(player: Player, game: Game, subject: str, *parts: Part) -> None:
    write_to(
        player, Memo(to="", kind="notice", subject=subject, headline=f"{subject}.", parts=list(parts), game=game.pk)
    )
