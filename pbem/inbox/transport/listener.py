"""The SMTP and LMTP listener. It takes mail for our own addresses only, and relays nothing."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import TypeVar

from aiosmtpd.controller import Controller
from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope, Session, syntax
from django.conf import settings
from django.db import close_old_connections

from pbem.inbox.models import IncomingMail
from pbem.inbox.reading import MAX_MAIL_BYTES
from pbem.inbox.transport.intake import TOO_LARGE, accepts, receive_mail
from pbem.inbox.transport.lanes import LaneFull
from pbem.inbox.transport.spool import LARGE_MAIL, Spool, new_spool

logger = logging.getLogger(__name__)

T = TypeVar("T")

MOST_RECIPIENTS = 10
_TRY_LATER = "451 4.3.0 We cannot store mail just now. Please try again later."
_LINE_END = b"\r\n"
_MAIL_END = b"\r\n.\r\n"


async def _in_thread(work: Callable[[], T]) -> T:
    def run() -> T:
        close_old_connections()
        return work()

    return await asyncio.to_thread(run)


class _Handler:
    def __init__(self, route: IncomingMail.Route) -> None:
        self.route = route
        self._one_large_mail = asyncio.Lock()

    async def handle_RCPT(self, server: SMTP, session: Session, envelope: Envelope, address: str, _: list[str]) -> str:
        if len(envelope.rcpt_tos) >= MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients."
        try:
            if not await _in_thread(lambda: accepts(address)):
                return "550 5.1.1 There is no such address here. Reply to your latest mail from us."
        except Exception:
            logger.exception("A recipient could not be checked.")
            return _TRY_LATER
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def take(self, spool: Spool, envelope: Envelope) -> str:
        replies = [await self._store(spool, envelope, recipient) for recipient in envelope.rcpt_tos]
        if self.route == IncomingMail.Route.LMTP:
            return "\r\n".join(replies)  # LMTP answers for each recipient
        return max(replies)

    async def _store(self, spool: Spool, envelope: Envelope, recipient: str) -> str:
        if spool.is_over_limit:
            return f"552 5.3.4 {TOO_LARGE}"
        has_return_path = envelope.mail_from not in (None, "", "<>")

        def store() -> None:
            raw = _without_doubled_dots(spool.content())
            receive_mail(raw, self.route, recipient=recipient, has_return_path=has_return_path)

        try:
            async with self._one_large_mail if spool.size > LARGE_MAIL else nullcontext():
                await _in_thread(store)
        except LaneFull as full:
            return f"451 4.7.0 {full} Please try again later."
        except Exception:
            logger.exception("A mail could not be stored.")
            return _TRY_LATER
        return "250 OK"


def _without_doubled_dots(sent: bytes) -> bytes:
    """A sender puts a second dot before any that begins a line (RFC 5321, section 4.5.2)."""
    return sent.removeprefix(b".").replace(b"\r\n.", b"\r\n")


async def _read_mail(reader: asyncio.StreamReader, spool: Spool) -> None:
    """Up to the line with a lone dot, and also past a limit, as no answer may be given before that line."""
    held, to_skip = _LINE_END, len(_LINE_END)  # with the end of the DATA line, so that an empty mail ends too
    while (end := held.find(_MAIL_END)) < 0:
        settled = held[: -len(_MAIL_END)]  # the rest may be the start of the end
        spool.add(settled[to_skip:])
        to_skip = max(0, to_skip - len(settled))
        if not (chunk := await reader.read(sys.maxsize)):  # all that has come
            raise ConnectionResetError
        held = held[len(settled) :] + chunk
    spool.add(held[to_skip : end + len(_LINE_END)])
    reader.feed_data(held[end + len(_MAIL_END) :])  # the next command, if it was sent without waiting


class _SpoolingSMTP(SMTP):
    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        """In place of aiosmtpd's, which keeps each line as an object: 80 MB for 1 MB of blank lines."""
        if not self.envelope or not self.envelope.rcpt_tos or arg:
            await super().smtp_DATA(arg)  # which refuses it
            return
        await self.push("354 End data with <CR><LF>.<CR><LF>")
        with new_spool() as spool:
            try:
                await _read_mail(self._reader, spool)
            except OSError as error:  # such as a full disk; the rest of the mail must not be read as commands
                logger.warning("A mail could not be received: %r", error)
                await self.push("421 4.3.0 We cannot take mail just now. Please try again later.")
                raise ConnectionResetError from error
            reply = await self.event_handler.take(spool, self.envelope)
        self._set_post_data_state()  # type: ignore[no-untyped-call]
        await self.push(reply)


class _SpoolingLMTP(_SpoolingSMTP, LMTP):
    pass


class Listener(Controller):
    def __init__(self, host: str, port: int, *, lmtp: bool = False) -> None:
        self._protocol = _SpoolingLMTP if lmtp else _SpoolingSMTP
        super().__init__(
            _Handler(IncomingMail.Route.LMTP if lmtp else IncomingMail.Route.SMTP),
            hostname=host,
            port=port,
            ready_timeout=30,
            server_hostname=settings.PBEM_ADDRESS.partition("@")[2] or socket.gethostname(),
            data_size_limit=MAX_MAIL_BYTES,
            ident="pbem",
        )

    def factory(self) -> SMTP:
        return self._protocol(self.handler, **self.SMTP_kwargs)
