"""The syntax of header fields, read leniently and in linear time.

The standard library's parsers recurse on nested comments, and what they make of a malformed address
differs between Python's patch releases.
"""

import binascii
import re
from itertools import groupby

from pbem.inbox.reading.text import decode, tidy

_LONGEST_VALUE = 16_000
_LONGEST_ADDRESS = 254

ADDRESS = re.compile(r"(?<![\w.+=%'-])[\w.+=%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}")
_FIELD = re.compile(rb"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_PARAMETER = re.compile(r"""[;\s]([\w-]++) ?= ?(?:"([^"]*+)"|([^;\s]++))""")
_ENCODED_WORD = re.compile(r"=\?([^?\s]++)\?([bq])\?([^?]*+)\?=(?:\s++(?==\?))?", re.IGNORECASE)
_QUOTED_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"?|\((?:[^()]|\([^()]*+\))*+\)?')
_MAILBOX = re.compile(r"""[^\s<>()\[\],;:"\\@]+@[^\s<>(),;"\\@]+""")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")


class Headers:
    """A block of fields by lower-case name. A missing field reads as the empty string."""

    def __init__(self, block: bytes) -> None:
        self._fields: dict[str, list[bytes]] = {}
        for field in _FIELD.finditer(block):
            self._fields.setdefault(field[1].decode().lower(), []).append(field[2])

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def __getitem__(self, name: str) -> str:
        return _unfold(self._fields.get(name, [b""])[0])

    def all(self, *names: str) -> list[str]:
        return [_unfold(value) for name in names for value in self._fields.get(name, [])]

    def keyword(self, name: str) -> str:
        """The value without its parameters, such as `text/plain`."""
        return re.split(r"[;( ]", self[name], maxsplit=1)[0].lower()

    def parameter(self, name: str, key: str) -> str:
        found = _PARAMETER.findall(self[name])
        return next((quoted or bare for each, quoted, bare in found if each.lower() == key), "")

    def mailboxes(self, *names: str) -> list[tuple[str, str]]:
        """The display name and lower-case address of everyone in these fields."""
        return [mailbox for value in self.all(*names) for mailbox in _mailboxes(value)]


def message_ids(text: str) -> tuple[str, ...]:
    # A mail library would decode an encoded word, line breaks and all, when the id is used again.
    return tuple(dict.fromkeys(each for each in _MESSAGE_ID.findall(text) if "=?" not in each))


def blank_comments(value: str) -> str:
    """The value with spaces in place of quoted strings and comments, so that its punctuation can be trusted."""
    return _QUOTED_OR_COMMENT.sub(lambda found: " " * len(found[0]), value)


def decode_words(value: str) -> str:
    """Undo RFC 2047. Neighbouring words are joined as bytes, since clients split them inside a character."""
    pieces: list[tuple[str, bytes]] = []
    position = 0
    for word in _ENCODED_WORD.finditer(value):
        if word.start() > position:
            pieces.append(("", value[position : word.start()].encode()))
        data = word[3].encode()
        data = from_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True)
        pieces.append((word[1].partition("*")[0].lower(), data))
        position = word.end()
    runs = groupby(pieces, key=lambda piece: piece[0])
    return tidy("".join(decode(b"".join(data for _, data in run), name) for name, run in runs) + value[position:])


def from_base64(data: bytes) -> bytes:
    """Decode as much as there is, whatever the padding."""
    for ending in (b"==", b"A=="):
        try:
            return binascii.a2b_base64(data + ending)
        except binascii.Error:
            continue
    return b""


def _unfold(value: bytes) -> str:
    return tidy(decode(value[:_LONGEST_VALUE]))


def _mailboxes(value: str) -> list[tuple[str, str]]:
    mailboxes = []
    bare = blank_comments(value)
    for entry in re.finditer(r"[^,;]+", bare):
        bracketed = list(re.finditer(r"<([^<>]*+)>", entry[0]))
        for found in bracketed or re.finditer(r"([^\s:]+)", entry[0]):
            address = found[1].strip().lower()
            if len(address) <= _LONGEST_ADDRESS and _MAILBOX.fullmatch(address):
                name = value[entry.start() : entry.start() + found.start()] if len(bracketed) == 1 else ""
                mailboxes.append((decode_words(re.sub(r'\\(.)|"', r"\1", name)), address))
    return mailboxes
