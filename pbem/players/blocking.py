"""Blocking a member. Their invitations, talk and nudges no longer reach whoever blocked them, and they are not told."""

from django.db.models import Q, QuerySet

from pbem.players.directory import MemberError
from pbem.players.models import Block, Player


def block(player: Player, other: Player) -> str:
    if player == other:
        raise MemberError("You cannot block yourself.")
    player.blocks.get_or_create(blocked=other)
    return (
        f"{other} can no longer invite you, nudge you or join your tables, and you will not see their talk. "
        "They are not told. Games that you share go on, and a league may still seat you together."
    )


def unblock(player: Player, other: Player) -> str:
    was_blocked, _ = player.blocks.filter(blocked=other).delete()
    return f"{other} is no longer blocked." if was_blocked else f"{other} was not blocked."


def has_blocked(player: Player, other: Player) -> bool:
    return player.blocks.filter(blocked=other).exists()


def blocked_by(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(blocks_against__player=player).order_by("name")


def kept_apart_from(player: Player) -> QuerySet[Player]:
    """Those whom the player has blocked, and those who have blocked the player."""
    theirs = Block.objects.filter(blocked=player).values("player")
    return Player.objects.filter(Q(pk__in=player.blocks.values("blocked")) | Q(pk__in=theirs))
