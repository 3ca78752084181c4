"""Keeping games going when a player's address stops working, or works again."""

from django.dispatch import receiver

from pbem.outbox.delivery import address_lost, address_regained
from pbem.outbox.memos import Memo, queue_memo
from pbem.players.addresses import main_address_changed, use_address, working_address
from pbem.players.models import Player
from pbem.tables import notices
from pbem.tables.models import Game, Turn


@receiver(address_lost)
def _find_another_way(address: str, **_: object) -> None:
    player = Player.objects.filter(email=address).first()
    if player is None:
        return
    if other := working_address(player):
        use_address(player, other)
        parts = [
            f"Our mail no longer reaches {address}, so it now comes to this address.",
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
    for game in Game.objects.filter(seats__player=player).exclude(status=Game.Status.FINISHED):
        if game.host and game.host != player:
            _tell_host(game, game.host, player)


def _tell_host(game: Game, host: Player, player: Player) -> None:
    subject = f"{game}: our mail does not reach {player}"
    advice = (
        f"If you can reach {player} another way, pass this on. Their seat's page says what is wrong and how to turn "
        "the mail on again. If the address is gone for good, an admin can give "
        "them a new one."
    )
    queue_memo(Memo(to=host.email, kind="notice", subject=subject, headline=subject, parts=[advice], game=game.pk))


@receiver(address_regained)
def _catch_up(address: str, **_: object) -> None:
    if player := Player.objects.filter(email=address).first():
        _mail_waiting_turns(player)


@receiver(main_address_changed)
def _mail_waiting_turns(player: Player, **_: object) -> None:
    for turn in Turn.objects.filter(seat__player=player, closed_at=None, is_owed=True):
        notices.announce_turn(turn)
