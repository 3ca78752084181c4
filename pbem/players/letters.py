"""Writing to a player unasked."""

from msgspec.structs import replace

from pbem.outbox.memos import Memo, queue_memo
from pbem.players.models import Player


def write_to(player: Player, memo: Memo) -> None:
    """At their address, outside their quiet hours, and so that a reply needs no confirming."""
    addressed = replace(memo, to=player.email, reply_token=memo.reply_token or player.reply_token)
    queue_memo(addressed, not_before=player.quiet_until())
