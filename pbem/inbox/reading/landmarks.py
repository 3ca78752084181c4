"""The lines with which clients introduce a quoted mail, known by their shape in any language."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from pbem.inbox.reading import phrases
from pbem.inbox.reading.headers import ADDRESS
from pbem.inbox.reading.text import CHAT

MARKER = "Type your orders above this line."
SPAN = 12  # the most lines that one landmark takes

_LONGEST_LINE = 400
_MOST_NAMES = 10
_FIELD = re.compile(r"\*?([^\W\d](?:[^\d:：<>@,;]){0,24}?) ?[:：](?!//)\*? ?(.*)")
_TIME = re.compile(r"(?<!\d)\d\d?[:：.h]\d\d(?!\d)")
_DATE = re.compile(r"(?<!\d)(?:2[05]\d\d|\d\d?[/.-]\d\d?[/.-]\d\d)(?!\d)")  # 25xx is the Thai calendar
_SEPARATOR = re.compile(r"[-_=—–*]{2,}+ ?(\w.*?)[-_=—–*]{2}")
_REPLY_PREFIXES = re.compile(r"(?:\w{1,6} ?[:：] ?)*+")


class Landmarks:
    """Each method takes the texts from some line on, and says how many of them its landmark takes."""

    def __init__(self, *, addresses: Iterable[str], names: Iterable[str], subject: str) -> None:
        self._addresses = {_untagged(address) for address in addresses}
        self._names = [name.casefold() for name in names if len(name) > 3][:_MOST_NAMES]
        self._subject = _REPLY_PREFIXES.sub("", subject, count=1).casefold()

    def header_block(self, texts: Sequence[str]) -> int:
        """`From: ...`, `Sent: ...` and so on, as Outlook and forwarding write them."""
        length = headers = 0
        is_about_our_mail = False
        for number, text in enumerate(texts):
            field = _FIELD.fullmatch(text) if len(text) <= _LONGEST_LINE and not CHAT.match(text) else None
            if field:
                label, value = field.groups()
                is_ours = self._names_us(value) or self._is_subject(value)
                if is_ours or phrases.HEADER_LABEL.fullmatch(label) or ADDRESS.search(value) or _is_dated(value):
                    length, headers = number + 1, headers + 1
                    is_about_our_mail |= is_ours
            elif text:
                if "@" not in text and not _TIME.search(text):  # else the tail of a wrapped field
                    break
            elif headers > 1 or number > length:
                break
            if not headers:
                break
        return length if headers >= (2 if is_about_our_mail else 4) else 0

    def separator(self, texts: Sequence[str]) -> int:
        """`-----Original Message-----`, or any words between dashes above a header block."""
        found = _SEPARATOR.match(texts[0]) if len(texts[0]) <= _LONGEST_LINE else None
        if not found:
            return 0
        following = [text for text in texts[1:] if text]
        return int(bool(phrases.ORIGINAL_MESSAGE.search(found[1]) or self.header_block(following)))

    def attribution(self, texts: Sequence[str], *, before_quote: Sequence[bool]) -> int:
        """`On DATE, NAME wrote:`, perhaps wrapped. Less proof is needed of a line that a marked quote follows."""
        rows = list(takewhile(lambda text: 0 < len(text) <= _LONGEST_LINE, texts[:3]))
        if not rows or CHAT.search(rows[0]):
            return 0
        may_be_wrapped = _DATE.search(rows[0]) or self._has_our_address(rows[0])
        for length in range(1, len(rows) + 1 if may_be_wrapped else 2):
            if length > 1 and self._clues(" ".join(rows[1:length])) > 2 and _is_dated(" ".join(rows[1:length])):
                break  # it begins further down
            text = " ".join(rows[:length])
            clues = self._clues(text)
            if text.endswith((":", "：", "--")):
                if clues >= (1 if before_quote[length - 1] else 3):
                    return length
            elif before_quote[length - 1] and length == 1 and clues >= 3:
                return length
        is_bare_sender = len(rows) > 1 and rows[0].endswith(">") and self._has_our_address(rows[0])
        return 2 if is_bare_sender and _is_dated(rows[1]) else 0  # as Lotus Notes has it

    def _clues(self, text: str) -> int:
        names_sender = self._names_us(text) or ADDRESS.search(text)
        return sum(map(bool, (names_sender, _DATE.search(text), _TIME.search(text), phrases.WROTE.search(text))))

    def _has_our_address(self, text: str) -> bool:
        return any(_untagged(address) in self._addresses for address in ADDRESS.findall(text))

    def _names_us(self, text: str) -> bool:
        return self._has_our_address(text) or any(name in text.casefold() for name in self._names)

    def _is_subject(self, text: str) -> bool:
        return bool(self._subject) and text.casefold().endswith(self._subject)


def is_marker(text: str) -> bool:
    return text.strip("-_=*#|:.[] ").casefold() == MARKER.rstrip(".").casefold()


def _is_dated(text: str) -> bool:
    return bool(_DATE.search(text) and _TIME.search(text))


def _untagged(address: str) -> str:
    local, _, domain = address.lower().strip("'").partition("@")
    return f"{local.partition('+')[0]}@{domain}"
