"""A turn's clock while the mail that announces it has not arrived."""

from collections.abc import Iterator

from django.db.models import Q
from django.dispatch import receiver

from pbem.outbox.causes import Cause
from pbem.outbox.failures import letter_delayed, letter_failed
from pbem.outbox.models import Letter
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Digest, Game, Turn
from pbem.tables.moves.matches import lock_game

ANNOUNCING_KINDS = ("turn", "reminder", "digest")
"""Only these letters start a clock, as only their coming back makes it wait again."""


def is_mail_on_its_way(turn: Turn) -> bool:
    """Whether a letter to the seat has yet to leave, or has failed through a fault of ours."""
    to_seat = Q(details__seat=turn.seat_id, details__player=turn.seat.player_id)
    digests = Digest.objects.filter(turns=turn).values("reply_token")
    unsent = Q(state=Letter.State.WAITING) | Q(state=Letter.State.FAILED, details__turn=turn.pk)
    return Letter.objects.filter(unsent, to_seat | Q(reply_token__in=digests)).exists()


@receiver(letter_failed)
def _wait_for_the_next_try(letter: Letter, **_: object) -> None:
    for game, turn in _turns_announced_by(letter):
        if letter.state == Letter.State.BOUNCED:
            turn.was_held_for_bounce = True
            turn.save()
        if letter.cause == Cause.FULL and turn.was_held_for_bounce:  # a full mailbox holds a turn up only once
            if turn.awaits_mail:
                turn_clock.run(game, turn)
        elif turn.clock_from:
            turn_clock.run(game, turn, awaits_mail=True)  # which gives back the time since the letter left


@receiver(letter_delayed)
def _allow_for_the_delay(letter: Letter, **_: object) -> None:
    for game, turn in _turns_announced_by(letter):
        if not turn.awaits_mail:
            turn_clock.hold_for_bounce(game, turn)


def _turns_announced_by(letter: Letter) -> Iterator[tuple[Game, Turn]]:
    """Those that are still owed, each with its game locked."""
    if letter.kind not in ANNOUNCING_KINDS:
        return
    in_digest = Digest.objects.filter(reply_token=letter.reply_token).values("turns")
    owed = Turn.objects.filter(Q(reply_token=letter.reply_token) | Q(pk__in=in_digest), closed_at=None, is_owed=True)
    for game_id in sorted(owed.values_list("seat__game", flat=True)):
        game = lock_game(game_id)
        if turn := owed.filter(seat__game=game).first():
            yield game, turn
