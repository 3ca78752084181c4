"""Answering mail that is not about one seat, without becoming a way to pester anyone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Self

from pbem.inbox.models import IncomingMail
from pbem.inbox.reading import Heading
from pbem.outbox.delivery import has_stopped
from pbem.outbox.memos import Memo, Part, queue_memo
from pbem.outbox.queue import count_recent
from pbem.players.models import Player
from pbem.players.people import is_address
from pbem.tokens import Purpose

ANSWERS_TO_A_PLAYER_AN_HOUR = 30
ANSWERS_TO_A_STRANGER_A_DAY = 5
ANSWERS_TO_ALL_STRANGERS_AN_HOUR = 60

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


@dataclass
class Correspondent:
    """Whoever a mail says it is from. From can be forged, so a token is needed before anything is done."""

    address: str
    name: str = ""
    message_id: str = ""
    token: str = ""
    failed_dmarc: bool = False
    subject: str = ""
    is_proven: bool = False
    """The mail held a token that only this address was sent."""

    @classmethod
    def of(cls, mail: IncomingMail, heading: Heading) -> Self:
        writer = cls(
            heading.sender, heading.sender_name, mail.message_id, mail.token, mail.failed_dmarc, heading.subject
        )
        if mail.token.startswith(Purpose.PLAYER):
            writer.is_proven = writer.is_player(Player.objects.filter(reply_token=mail.token).first())
        return writer

    @cached_property
    def player(self) -> Player | None:
        return Player.objects.with_address(self.address)

    def is_player(self, player: Player | None) -> bool:
        return player is not None and player == self.player and not self.failed_dmarc

    def allowance(self, *, even_if_stopped: bool = False) -> str | None:
        """The topic under which one more answer counts, or None if no more may be sent."""
        if not is_address(self.address):
            return None
        if not (self.is_proven or even_if_stopped) and has_stopped(self.address):
            return None
        if self.player or self.is_proven:
            # Counted apart, so that forged mail cannot use up what the real player is owed.
            topic = f"{'proven' if self.is_proven else 'player'}:{self.address}"
            return topic if count_recent(topic, _HOUR) < ANSWERS_TO_A_PLAYER_AN_HOUR else None
        topic = f"stranger:{self.address}"
        is_spent = count_recent(topic, _DAY) >= ANSWERS_TO_A_STRANGER_A_DAY
        is_flood = count_recent("stranger:", _HOUR, as_prefix=True) >= ANSWERS_TO_ALL_STRANGERS_AN_HOUR
        return None if is_spent or is_flood or self.failed_dmarc else topic

    def answer(
        self,
        headline: str,
        parts: Sequence[Part],
        *,
        kind: str = "receipt",
        reply_token: str = "",
        even_if_stopped: bool = False,
    ) -> None:
        if topic := self.allowance(even_if_stopped=even_if_stopped):
            memo = Memo(
                to=self.address,
                kind=kind,
                subject=f"pbem: {headline.rstrip('.')}",
                headline=headline,
                parts=list(parts),
                reply_token=reply_token or (self.player.reply_token if self.player else ""),
                is_requested=True,
            )
            queue_memo(memo, topic=topic, in_reply_to=self.message_id)

    def refuse(self, headline: str, *parts: Part, reply_token: str = "") -> None:
        self.answer(headline, parts, kind="refusal", reply_token=reply_token)
