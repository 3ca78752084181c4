"""What came of a submission. A report is built once and stored, so add fields only with defaults."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from pbem.engine.contract.umpire import Entry
from pbem.engine.language.message import Message, Question, ReadAs, Reading, Refusal
from pbem.engine.language.message_reader import LONGEST_REMARK
from pbem.engine.play.submitting import Outcome

NO_ORDER = "I found no order in what you wrote. To talk to the table, begin with “say”."


class OfferKind(StrEnum):
    READINGS = "readings"
    MENDED = "mended"
    PREVIEW = "preview"


class Offer(Struct, frozen=True, omit_defaults=True):
    """What a reply of “yes” or a number would play."""

    kind: OfferKind
    choices: list[Reading]
    position: str
    """A fingerprint of what the seat could see when we asked."""
    left_out: list[str] = []
    """The lines of the mail that the choices do without."""
    ends_turn: bool = False


class Report(Struct, frozen=True, kw_only=True, omit_defaults=True):
    played: list[str] = []
    dropped: list[str] = []
    refusal: Refusal | None = None
    ignored: list[str] = []
    requests: list[str] = []
    told: list[str] = []
    """What came of talk and of orders about the table, in sentences."""
    queued: list[str] | None = None
    resigned: bool = False
    is_preview: bool = False
    is_sealed: bool = False
    draft: list[Entry] = []
    """What a preview or a sealed script would do."""
    stops_at_reveal: bool = False
    read_as: list[ReadAs] = []
    talk: list[str] = []
    """Found round the orders, and not passed on."""
    questions: list[Question] = []
    offer: Offer | None = None
    is_as_written: bool = False
    """Exact orders were played in full, and nothing was asked or left to explain."""

    @property
    def talk_to_offer(self) -> list[str]:
        """Without what may be an order gone wrong."""
        refusal = self.refusal or Refusal(NO_ORDER)
        at_fault = {one.line for one in (refusal, *refusal.others) if one.reason != NO_ORDER}
        return [sentence for sentence in dict.fromkeys([*self.talk, *refusal.talk]) if sentence not in at_fault]

    def stored(self) -> Any:
        return msgspec.to_builtins(self)


def said_aloud(talk: Sequence[str]) -> str:
    """The order that passes it on."""
    return f"say {' '.join(talk)[:LONGEST_REMARK]}"


def report_on(message: Message, outcome: Outcome, told: list[str], offer: Offer | None, *, has_queue: bool) -> Report:
    """The report of accepted orders. `has_queue` says whether the seat still has a turn queued after them."""
    queued, draft = outcome.queued, outcome.draft
    if queued and not message.preview and not has_queue:
        queued = None  # the queued turn was due at once, and the log tells what came of it
    return Report(
        played=outcome.played,
        dropped=outcome.dropped,
        refusal=outcome.refusal,
        ignored=message.ignored,
        requests=message.requests,
        told=told,
        queued=queued,
        resigned=message.resigns and not message.preview,
        is_preview=message.preview,
        is_sealed=draft is not None and not message.preview,
        draft=draft.entries if draft else [],
        stops_at_reveal=draft is not None and draft.reached_reveal,
        read_as=message.read_as,
        talk=message.talk,
        questions=message.questions,
        offer=offer,
        is_as_written=_is_as_written(message, outcome),
    )


def _is_as_written(message: Message, outcome: Outcome) -> bool:
    asks = message.preview or message.requests or message.questions or message.table_orders or message.resigns
    needs_explaining = message.read_as or message.talk or outcome.dropped or outcome.refusal
    return bool(outcome.played) and not asks and not needs_explaining


def load_report(stored: Any) -> Report:
    return msgspec.convert(stored, Report)
