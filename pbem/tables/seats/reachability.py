"""Keeping games going when a player's address stops working, or their wishes change."""

from collections.abc import Iterator, Sequence

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from pbem.engine import listed
from pbem.outbox.delivery import address_lost, address_regained, recipient
from pbem.outbox.memos import Memo, queue_memo
from pbem.players.absence import calendar_changed
from pbem.players.addresses import main_address_changed, use_address, working_address
from pbem.players.models import Player
from pbem.players.preferences import digest_ended, digest_postponed
from pbem.tables.clocks import turn_clock
from pbem.tables.models import Game, Turn
from pbem.tables.moves.changes import Announcement, Change
from pbem.tables.moves.matches import lock_game
from pbem.tables.moves.notices import tell_players


@receiver(address_lost)
@transaction.atomic
def _find_another_way(address: str, **_: object) -> None:
    player = Player.objects.filter(email=address).first()
    if player is None:
        return
    if other := working_address(player):
        use_address(player, other)
        parts = [
            f"Our mail no longer reaches {address}, so it now comes to this address.",
            f"The reason: {recipient(address).problem}",
            f"To change back once it is mended, reply “use address {address}”.",
        ]
        subject = "Your games have moved to this address"
        queue_memo(
            Memo(
                to=other,
                kind="notice",
                subject=subject,
                headline=subject,
                parts=[*parts],
                reply_token=player.reply_token,
            )
        )
        return
    for game, turn in _waiting_turns(player):
        turn_clock.hold_for_bounce(game, turn)
        turn_clock.stop_waiting_for_mail(game, turn.seat)
    games = Game.objects.filter(seats__player=player).exclude(status=Game.Status.FINISHED).order_by("pk")
    for host in Player.objects.filter(pk__in=games.values("host")).exclude(pk=player.pk):
        _tell_host(host, player, list(games.filter(host=host)))


def _tell_host(host: Player, player: Player, games: Sequence[Game]) -> None:
    """Once, though a league's organiser may host many of the player's games."""
    advice = (
        f"If you can reach {player} another way, pass this on. Their seat's page says what is wrong and how to turn "
        "the mail on again. If the address is gone for good, they can reply to any "
        "mail of the game from their new one, and you or an admin will be asked to approve it."
    )
    if len(games) == 1:
        subject = f"{games[0]}: our mail does not reach {player}"
        memo = Memo(to=host.email, kind="notice", subject=subject, headline=subject, parts=[advice], game=games[0].pk)
    else:
        subject = f"Our mail does not reach {player}"
        tables = f"They play at {len(games)} of your tables: {listed([str(game) for game in games])}."
        memo = Memo(to=host.email, kind="notice", subject=subject, headline=subject, parts=[tables, advice])
    queue_memo(memo)


@receiver(address_regained)
def _catch_up(address: str, **_: object) -> None:
    if player := Player.objects.filter(email=address).first():
        _mail_waiting_turns(player)


@receiver([main_address_changed, digest_ended])
@transaction.atomic
def _mail_waiting_turns(player: Player, **_: object) -> None:
    for seat in player.seats.filter(game__paused_for=Game.Pause.ABSENCE):  # they may have missed the mail that said so
        paused = Announcement("the game is paused", "", only_for=seat.index)
        tell_players(seat.game, Change(announcement=paused))
    for game, turn in _waiting_turns(player):
        if turn_clock.is_held(turn):  # a held clock now waits only for this mail
            turn_clock.run(game, turn, awaits_mail=True)
        tell_players(game, Change(asked=[turn], is_awaited=True))


@receiver(digest_postponed)
@transaction.atomic
def _mail_turns_that_cannot_wait(player: Player, **_: object) -> None:
    for game, turn in _waiting_turns(player):
        tell_players(game, Change(asked=[turn]))


@receiver(calendar_changed)
def _look_at_clocks_again(player: Player, **_: object) -> None:
    Turn.objects.filter(seat__player=player, closed_at=None, wake_at__isnull=False).update(wake_at=timezone.now())


def _waiting_turns(player: Player) -> Iterator[tuple[Game, Turn]]:
    """Each with its game locked."""
    waiting = Turn.objects.filter(seat__player=player, closed_at=None, is_owed=True)
    for game_id in sorted(waiting.values_list("seat__game", flat=True)):
        game = lock_game(game_id)
        if turn := waiting.filter(seat__game=game).first():
            yield game, turn
