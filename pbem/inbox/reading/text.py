"""Bytes to text whatever the charset claims to be, and text to tidy lines."""

import codecs
import re
from dataclasses import dataclass
from encodings.aliases import aliases
from enum import Enum, auto


class Zone(Enum):
    """What the markup says a line is. Most clients say little, so OPEN is not yet "typed"."""

    OPEN = auto()
    ASIDE = auto()  # probably not typed for us, as in a signature block
    QUOTE = auto()
    LETTER = auto()  # inside the element that wraps our own HTML, where the client has marked no quote


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    zone: Zone = Zone.OPEN
    tails: tuple[str, ...] = ()  # lines joined to this one on a guess that the client had wrapped it

    @property
    def is_quoted(self) -> bool:
        return self.zone in (Zone.QUOTE, Zone.LETTER)


# The two orders that take free text, in which anything may be mentioned.
CHAT = re.compile(r"(?:^[\W\d]{0,4}|; ?)(?:say|note)\b", re.IGNORECASE)

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffc]"
)
_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32"}
_MARKS |= {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
# Clients name a small charset and send its larger successor, or use a name that Python does not know.
_REALLY = {
    "ascii": "cp1252",
    "latin_1": "cp1252",
    "iso8859_9": "cp1254",
    "iso_8859_8_i": "cp1255",
    "iso_8859_8_e": "cp1255",
    "iso_8859_6_i": "iso8859_6",
    "tis_620": "cp874",
    "windows_874": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "windows_949": "cp949",
    "shift_jis": "cp932",
    "sjis": "cp932",
    "windows_31j": "cp932",
    "iso2022_jp": "iso2022_jp_ext",
    "koi8_u": "koi8_u",
}
# Python has codecs that are no charsets, some of them slow, so a mail may only choose among these.
_CHARSETS = {*aliases.values(), *_REALLY.values()}


def tidy(text: str) -> str:
    """One line with single spaces and nothing invisible, fit for a database or a header."""
    return " ".join(_INVISIBLE.sub("", text).split())


def decode(data: bytes, charset: str = "") -> str:
    """Believe the bytes before the label: marks, UTF-16 and valid UTF-8 do not occur by chance."""
    for mark, codec in _MARKS.items():
        if data.startswith(mark):
            return data.decode(codec, "replace")
    if data.count(0) > len(data) // 4:
        return data.decode("utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le", "replace")
    codec = "iso2022_jp_ext" if b"\x1b$B" in data else _codec(charset)
    as_utf8 = data.decode("utf-8", "replace")
    damage = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    if not damage and not (data.isascii() and codec.startswith(("iso2022", "utf_7", "hz"))):
        return as_utf8
    if codec in ("", "utf_8"):
        is_mostly_utf8 = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) >= 2 * damage
        return as_utf8 if is_mostly_utf8 else data.decode("cp1252", "replace")
    try:
        return data.decode(codec, "replace")
    except (LookupError, ValueError, RuntimeError):  # not a text codec, or one that gives up
        return as_utf8


def _codec(charset: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", charset.lower()).strip("_").removeprefix("x_")
    name = aliases.get(name, name)
    name = _REALLY.get(name, name)
    return name if name in _CHARSETS else ""
