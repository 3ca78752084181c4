"""Taking the new mail of one IMAP folder. It is opened read-only: nothing is ever marked, moved or deleted."""

import logging
from collections.abc import Callable, Iterator
from datetime import timedelta

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from pbem.inbox.models import IncomingMail, PolledMailbox
from pbem.inbox.reading import MAX_MAIL_BYTES
from pbem.inbox.transport.intake import receive_mail
from pbem.inbox.transport.lanes import LaneFull

logger = logging.getLogger(__name__)

_MAILS_IN_A_SEARCH = 50_000  # its answer is one line, and Python takes none of over a megabyte
_MAILS_IN_A_BATCH = 500
_HEAD_BYTES = 256_000  # all of most mails; the rest is fetched only of mail for us
_PIECE_BYTES = 2_000_000
_CLOCKS_MAY_DIFFER_BY = timedelta(minutes=1)


class NoSuchFolder(IMAPClientError):  # type: ignore[misc]
    pass


class OpenFolder:
    """`row` keeps how far it has been read. Two readers at once do no harm, as a mail is stored only once."""

    def __init__(self, server: IMAPClient, name: bytes, row: PolledMailbox) -> None:
        self._server, self._row = server, row
        try:
            facts = server.select_folder(name, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError as error:
            raise NoSuchFolder(f"The folder of {row.name} cannot be opened: {error}") from None
        self._count: int = facts.get(b"EXISTS", 0)
        self._validity: int = facts.get(b"UIDVALIDITY", 0)
        self._next_uid: int | None = facts.get(b"UIDNEXT")

    def pass_over_all_mail(self) -> None:
        self._start_after(self._newest_uid())

    def take_new_mail(self, is_for_us: Callable[[bytes], bool], on_progress: Callable[[], None]) -> bool:
        """Whether anything was new."""
        if self._row.uid_validity != self._validity:
            self._go_back_to_recent_mail()
        last = self._row.last_uid
        if self._next_uid == last + 1:
            return False
        new = [uid for uid in self._search("UID", f"{last + 1}:*") if uid > last]  # the range always holds the newest
        for start in range(0, len(new), _MAILS_IN_A_BATCH):
            batch = new[start : start + _MAILS_IN_A_BATCH]
            for uid, size in self._arrived_in_our_time(batch):
                if (head := self._fetch(uid, 0, _HEAD_BYTES)) and is_for_us(head):
                    self._store(uid, size, head, on_progress)
                self._note_read(uid)
                on_progress()
            self._note_read(batch[-1])
            on_progress()
        return bool(new)

    def _go_back_to_recent_mail(self) -> None:
        """For a folder that is new to us, or that the server has renumbered."""
        since = (self._row.polled_at or self._row.first_polled_at) - timedelta(days=1)
        recent = self._search("SINCE", since.date())
        self._start_after(recent[0] - 1 if recent else self._newest_uid())

    def _start_after(self, uid: int) -> None:
        self._row.uid_validity, self._row.last_uid = self._validity, uid
        self._row.save(update_fields=["uid_validity", "last_uid"])

    def _note_read(self, uid: int) -> None:
        behind = PolledMailbox.objects.filter(pk=self._row.pk, uid_validity=self._validity, last_uid__lt=uid)
        behind.update(last_uid=uid)

    def _newest_uid(self) -> int:
        """When the folder was opened."""
        if self._next_uid:
            return self._next_uid - 1
        return max(self._server.search([str(self._count)]), default=0) if self._count else 0

    def _search(self, *criteria: object) -> list[int]:
        """From the newest mails back, so that none is passed over when the owner deletes some meanwhile."""
        found: set[int] = set()
        for last in range(self._count, 0, -_MAILS_IN_A_SEARCH):
            first = max(1, last - _MAILS_IN_A_SEARCH + 1)
            found.update(self._server.search([f"{first}:{'*' if last == self._count else last}", *criteria]))
        return sorted(found)

    def _arrived_in_our_time(self, uids: list[int]) -> Iterator[tuple[int, int]]:
        """With their sizes. Old mail gets a new uid when its owner moves it here."""
        began = self._row.first_polled_at - _CLOCKS_MAY_DIFFER_BY
        for uid, facts in sorted(self._server.fetch(uids, ["INTERNALDATE", "RFC822.SIZE"]).items()):
            arrived = facts.get(b"INTERNALDATE")
            if arrived is None or arrived.timestamp() >= began.timestamp():
                yield uid, facts.get(b"RFC822.SIZE", 0)

    def _store(self, uid: int, size: int, head: bytes, on_progress: Callable[[], None]) -> None:
        """Of a mail that is too large only the head is fetched. Some servers guess sizes, so the bytes count too."""
        pieces, length, has_more = [head], len(head), len(head) == _HEAD_BYTES
        while has_more and max(size, length) <= MAX_MAIL_BYTES:
            piece = self._fetch(uid, length, _PIECE_BYTES)
            if piece is None:
                return
            pieces.append(piece)
            length, has_more = length + len(piece), len(piece) == _PIECE_BYTES
            on_progress()
        is_too_large = max(size, length) > MAX_MAIL_BYTES
        raw = head if is_too_large else b"".join(pieces)
        try:
            receive_mail(raw, IncomingMail.Route.IMAP, is_too_large=is_too_large)
        except LaneFull as full:  # to wait for room would hold up the replies behind it
            logger.warning("A mail is left unread in the mailbox. %s", full)

    def _fetch(self, uid: int, start: int, most: int) -> bytes | None:
        """None if the mail was deleted meanwhile."""
        parts = self._server.fetch([uid], [f"BODY.PEEK[]<{start}.{most}>"]).get(uid, {})
        return next((part for name, part in parts.items() if name.startswith(b"BODY[]")), None)
