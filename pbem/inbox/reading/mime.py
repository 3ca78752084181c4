"""The MIME tree, as views of the raw mail.

The standard library's parser keeps every line of every attachment as an object, and cannot be stopped at a limit.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pbem.inbox.reading.headers import Headers, from_base64
from pbem.inbox.reading.limits import MAX_HEADER_BYTES, MAX_MAIL_BYTES, MAX_MIME_DEPTH, MAX_PARTS, enforce

_LONGEST_BOUNDARY = 250
_BLANK_LINE = re.compile(rb"^\r*+\n", re.MULTILINE)


@dataclass
class Part:
    headers: Headers
    body: memoryview
    children: list["Part"] = field(default_factory=list)  # an attached message is not opened

    @property
    def content_type(self) -> str:
        declared = self.headers.keyword("content-type")
        is_broken = "/" not in declared or (declared.startswith("multipart/") and not self.children)
        return "text/plain" if is_broken else declared

    def parameter(self, key: str) -> str:
        return self.headers.parameter("content-type", key)

    def content(self) -> bytes:
        match self.headers.keyword("content-transfer-encoding"):
            case "base64":
                return from_base64(bytes(self.body))
            case "quoted-printable":
                return binascii.a2b_qp(self.body)
            case _:
                return bytes(self.body)

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()


def top_headers(raw: bytes) -> Headers:
    return Headers(_split(_as_sent(raw[:MAX_HEADER_BYTES]))[0])


def parse(raw: bytes) -> Part:
    enforce(len(raw), MAX_MAIL_BYTES, "in size")
    parts = header_bytes = 0

    def read(data: memoryview, depth: int) -> Part:
        nonlocal parts, header_bytes
        block, body = _split(data)
        parts += 1
        header_bytes += len(block)
        enforce(depth, MAX_MIME_DEPTH, "levels of MIME nesting")
        enforce(parts, MAX_PARTS, "parts and attachments")
        enforce(header_bytes, MAX_HEADER_BYTES, "bytes of headers")
        part = Part(Headers(block), body)
        if part.headers.keyword("content-type").startswith("multipart/"):
            part.children = [read(section, depth + 1) for section in _sections(body, part.parameter("boundary"))]
        return part

    return read(_as_sent(raw), 0)


def body_parts(part: Part, prefer: str) -> list[Part]:
    """The texts that a mail client would show in turn, choosing the preferred type among alternatives."""
    if not part.children:
        is_attached = part.headers.keyword("content-disposition") == "attachment"
        return [part] if part.content_type in ("text/plain", "text/html") and not is_attached else []
    choices = [texts for child in part.children if (texts := body_parts(child, prefer))]
    if part.content_type == "multipart/alternative":
        return max(choices, key=lambda texts: any(text.content_type == prefer for text in texts), default=[])
    return [text for texts in choices for text in texts]


def _as_sent(raw: bytes) -> memoryview:
    """Undo what saving a mail as a file can do to it."""
    if raw.find(b"\n", 0, MAX_HEADER_BYTES) < 0:
        raw = raw.replace(b"\r", b"\n")
    return memoryview(raw)[len(codecs.BOM_UTF8) if raw.startswith(codecs.BOM_UTF8) else 0 :]


def _split(data: memoryview) -> tuple[bytes, memoryview]:
    start = data[: MAX_HEADER_BYTES + 2]
    blank = _BLANK_LINE.search(start)
    return (bytes(data[: blank.start()]), data[blank.end() :]) if blank else (bytes(start), data[:0])


def _sections(body: memoryview, boundary: str) -> Iterator[memoryview]:
    if not 0 < len(boundary) <= _LONGEST_BOUNDARY:
        return
    delimiter = b"--" + re.escape(boundary.encode()) + rb"(--)?[ \t\r]*+(?=\n|\Z)"
    later = re.compile(b"\n" + delimiter)  # a literal start makes the search through attachments fast
    found = re.match(delimiter, body) or later.search(body)
    while found and not found[1]:
        start = found.end()
        found = later.search(body, start)
        section = body[start + 1 : found.start() if found else len(body)]
        yield section[:-1] if bytes(section[-1:]) == b"\r" else section
