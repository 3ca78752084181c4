"""The sender of a mail, and how we answer them. Answers are rationed, so that forged mail cannot pester anyone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Self

from pbem.club.current import the_club
from pbem.inbox.invitees import open_invitation
from pbem.inbox.language.request_or_prose import likely_request
from pbem.inbox.models import IncomingMail
from pbem.inbox.reading import Heading
from pbem.nudges.addresses import without_addresses
from pbem.outbox.delivery import has_stopped, note_alive
from pbem.outbox.memos import Memo, Part, queue_memo
from pbem.outbox.queue import count_recent
from pbem.players.models import Player
from pbem.players.people import is_address
from pbem.tokens import Purpose

ANSWERS_TO_A_PLAYER_AN_HOUR = 60
ANSWERS_TO_A_STRANGER_A_DAY = 10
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
    in_reply_to: str = ""
    passed_over: Sequence[str] = ()
    """Lines of the mail that were only prose, which its answer lists."""
    offers: Sequence[Part] = ()
    """What else could be done with those lines."""
    cut: Sequence[str] = ()
    """Lines that were set aside as a signature. Its answer lists any request among them."""
    is_proven: bool = False
    """The mail held a token that only this address was sent."""
    last_answer: Memo | None = None
    """For a page that must say the same as the mail."""

    @classmethod
    def of(cls, mail: IncomingMail, heading: Heading) -> Self:
        writer = cls(
            heading.sender, heading.sender_name, mail.message_id, mail.token, mail.failed_dmarc, heading.subject
        )
        writer.in_reply_to = next(iter(heading.references), "")
        if mail.token.startswith(Purpose.PLAYER):
            writer.is_proven = writer.is_player(Player.objects.filter(reply_token=mail.token).first())
        return writer

    @cached_property
    def player(self) -> Player | None:
        return Player.objects.with_address(self.address)

    @property
    def signer(self) -> str:
        """The words that they may sign with."""
        return f"{self.name} {self.address.partition('@')[0]}"

    def is_player(self, player: Player | None) -> bool:
        return player is not None and player == self.player and not self.failed_dmarc

    def may_move_for(self, player: Player) -> bool:
        return self.is_player(player) or (not self.failed_dmarc and player.aliases.filter(email=self.address).exists())

    def note_reply_from(self, address: str) -> None:
        """For a reply with a token that `address` was sent. If it also comes from there, a bounce no longer counts."""
        if self.address == address and not self.failed_dmarc:
            note_alive(address)

    def allowance(self, *, even_if_stopped: bool = False) -> str | None:
        """The topic under which one more answer counts, or None if no more may be sent."""
        topic, left = self._answers_left(even_if_stopped=even_if_stopped)
        return topic if left > 0 else None

    def _answers_left(self, *, even_if_stopped: bool) -> tuple[str, int]:
        if not is_address(self.address):
            return "", 0
        if self.is_proven or (self.player and not has_stopped(self.address)):
            # Counted apart, so that forged mail cannot use up what the real player is owed.
            topic = f"{'proven' if self.is_proven else 'player'}:{self.address}"
            return topic, ANSWERS_TO_A_PLAYER_AN_HOUR - count_recent(topic, _HOUR)
        is_invited = open_invitation(self.address) is not None
        topic = f"{'invited' if is_invited else 'stranger'}:{self.address}"
        is_crowded = count_recent("stranger:", _HOUR, as_prefix=True) >= ANSWERS_TO_ALL_STRANGERS_AN_HOUR
        if self.failed_dmarc or (is_crowded and not is_invited):
            return topic, 0
        if self.player is None and has_stopped(self.address):  # only its own wish to come back is answered, and rarely
            topic = f"stranger:back:{self.address}"
            allowed = 1 if even_if_stopped else 0
            return topic, allowed - count_recent(topic, 30 * _DAY)
        return topic, ANSWERS_TO_A_STRANGER_A_DAY - count_recent(topic, _DAY)

    def answer(
        self,
        headline: str,
        parts: Sequence[Part],
        *,
        kind: str = "receipt",
        reply_token: str = "",
        even_if_stopped: bool = False,
    ) -> None:
        topic, left = self._answers_left(even_if_stopped=even_if_stopped)
        if self.passed_over:
            shown = " · ".join(f"“{without_addresses(line)[:120]}”" for line in self.passed_over[:6])
            parts = [*parts, f"Passed over, as it is not a request: {shown}", *self.offers]
        if unserved := [line for line in self.cut if likely_request(line)]:
            shown = " · ".join(f"“{without_addresses(line)[:120]}”" for line in unserved[:6])
            parts = [*parts, f"Not done, as it stands in your signature: {shown}. Send it at the top of a reply."]
        if left == 1 and kind != "confirm":
            parts = [*parts, "We have answered a lot of mail from this address, so we will stay silent for a while."]
        self.last_answer = Memo(
            to=self.address,
            kind=kind,
            subject=_subject_for(headline.rstrip(".")),
            headline=headline,
            parts=list(parts),
            reply_token=reply_token or (self.player.reply_token if self.player else ""),
            is_requested=True,
        )
        if left > 0:
            queue_memo(self.last_answer, topic=topic, in_reply_to=self.message_id)

    def refuse(self, headline: str, *parts: Part, reply_token: str = "") -> None:
        self.answer(headline, parts, kind="refusal", reply_token=reply_token)


def _subject_for(headline: str) -> str:
    club = str(the_club())
    return headline if headline == f"Welcome to {club}" else f"{club}: {headline}"
