"""Short letters whose words are settled when they are queued. They are stored, so add fields only with defaults."""

import msgspec
from msgspec import Struct

from pbem.engine.contract.registry import installed_games
from pbem.engine.render.cover import cover_png
from pbem.outbox.addresses import mailto
from pbem.outbox.composers import Draft, composer
from pbem.outbox.models import Letter
from pbem.outbox.queue import queue_letter


class Listing(Struct, tag=True):
    title: str
    rows: list[tuple[str, str]]
    """Each a term and what is said of it."""
    are_orders: bool = False


class Reply(Struct, tag=True):
    """A button that writes a one-line reply."""

    label: str
    words: str
    token: str = ""
    """Where it goes, if not where replies to this letter do."""


class Link(Struct, tag=True):
    label: str
    url: str
    """An empty one is left out."""


class Excerpt(Struct, tag=True):
    """Someone else's words."""

    lines: list[str]


class Quote(Struct, tag=True):
    """A person's message, set apart so that none of it passes for ours."""

    paragraphs: list[str]


Part = str | Listing | Reply | Link | Excerpt | Quote


class Memo(Struct, kw_only=True, omit_defaults=True):
    to: str
    kind: str
    subject: str
    headline: str
    parts: list[Part] = []
    reply_token: str = ""
    game: int | None = None
    is_requested: bool = False
    cover_of: str = ""
    """The slug of a game whose picture heads the letter."""


def queue_memo(memo: Memo, *, topic: str = "", in_reply_to: str = "", at_once: bool = False) -> Letter:
    priority = Letter.Priority.ANSWER if memo.is_requested or memo.kind == "confirm" else Letter.Priority.OTHER
    stored = msgspec.to_builtins(memo)
    return queue_letter(
        "outbox.memo", topic=topic, in_reply_to=in_reply_to, priority=priority, memo=stored, at_once=at_once
    )


@composer("outbox.memo")
def _write(letter: Letter) -> Draft:
    return draft_of(msgspec.convert(letter.details["memo"], Memo))


def draft_of(memo: Memo) -> Draft:
    parts = [(type(part).__name__, part) for part in memo.parts if not isinstance(part, Link) or part.url]
    return Draft(
        to=memo.to,
        kind=memo.kind,
        subject=memo.subject,
        template="memo",
        context={
            "headline": memo.headline,
            "parts": parts,
            "mailto": lambda reply: mailto(reply.token or memo.reply_token, f"Re: {memo.subject}", reply.words),
        },
        reply_token=memo.reply_token,
        pictures=[cover_png(game) for game in installed_games() if game.slug == memo.cover_of],
        is_requested=memo.is_requested,
        headers={} if memo.game is None else {"X-PBEM-Game": str(memo.game)},
    )


def stored_words(letter: Letter) -> list[str]:
    """A memo's paragraphs, without its links. Of any other letter we keep no words."""
    parts = letter.details.get("memo", {}).get("parts", [])
    return [text for part in parts for text in ([part] if isinstance(part, str) else part.get("paragraphs", []))]
