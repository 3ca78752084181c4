"""Mail with a seat's token. It is played only if it also comes from one of that player's addresses."""

from datetime import timedelta

from django.utils import timezone

from pbem.inbox import front_desk
from pbem.inbox.answering import Correspondent
from pbem.inbox.asking import ask_to_confirm
from pbem.inbox.models import Confirmation
from pbem.inbox.reading import Reading
from pbem.outbox.memos import Memo, Part, Reply, queue_memo
from pbem.outbox.queue import count_recent
from pbem.players.addresses import add_address
from pbem.players.models import Player
from pbem.players.people import is_address
from pbem.tables.models import Submission
from pbem.tables.playing import settle
from pbem.tables.submissions import wake_game

HELD_NOTICES_AN_HOUR = 20


def take(writer: Correspondent, submission: Submission, reading: Reading) -> None:
    submission.text, submission.cut_text = "\n".join(reading.lines), "\n".join(reading.cut)
    player = submission.seat.player
    if player is None:
        return
    if not writer.is_player(player):
        _hold(writer, submission, player)
        return
    writer.is_proven = True
    if not front_desk.take_from_game_mail(writer, reading.lines):
        submission.state = Submission.State.WAITING
        submission.save()


def _hold(writer: Correspondent, submission: Submission, player: Player) -> None:
    settle(submission, Submission.State.HELD)
    topic, game = f"held:{submission.seat_id}", submission.game
    if count_recent(topic, timedelta(hours=1)) >= HELD_NOTICES_AN_HOUR:
        return
    alias = writer.address if is_address(writer.address) and not writer.player and not writer.failed_dmarc else ""
    why = "failed its sender check (DMARC)" if writer.failed_dmarc else "is not one of your addresses"
    confirmation, parts = ask_to_confirm(
        Confirmation.Matter.HELD_ORDERS,
        player.email,
        f"A reply for your seat in {game} came from {writer.address or 'a sender with no address'}, which {why}. "
        "Nothing was played. Are these your orders?",
        submission.text.splitlines(),
        {"submission": submission.pk, "alias": alias},
    )
    always: list[Part] = [Reply(f"Yes, and always accept {alias}", "confirm always")] if alias else []
    warning = "If they are not, do nothing. Someone may have a forwarded copy of your turn mail, with your seat's link."
    memo = Memo(
        to=player.email,
        kind="held",
        subject=f"{game}: are these orders yours?",
        headline="Your orders are waiting for your word.",
        parts=[*parts, *always, warning],
        reply_token=confirmation.token,
        game=game.pk,
    )
    queue_memo(memo, topic=topic, in_reply_to=writer.message_id)


def release(confirmation: Confirmation, *, always: bool, message_id: str) -> None:
    """Put confirmed orders back in line. Their answer names the confirming mail, as the held one had its own."""
    submission = Submission.objects.get(pk=confirmation.details["submission"])
    player, alias = submission.seat.player, confirmation.details["alias"]
    if always and alias and player and not Player.objects.with_address(alias):
        add_address(player, alias)
    submission.state, submission.handled_at = Submission.State.WAITING, None
    submission.arrived_at, submission.message_id = timezone.now(), message_id
    submission.save()
    wake_game(submission.game_id)
