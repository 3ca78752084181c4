"""Spreadsheet files, in and out."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from itertools import pairwise

Row = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells."""

_SEPARATORS = "\t;,|:"
_MOST_ROWS, _MOST_COLUMNS = 20_000, 200
_LARGEST_UNPACKED = 50_000_000
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# Old encodings, each with the letters beyond ASCII of the languages that it was made for. The first wins a tie.
_WESTERN = ["äöüßé", "àâæçéèêëîïôœùûüÿ", "áéíóúñü", "áâãàçéêíóôõú", "åäöæøéü", "áðéíóúýþæö", "àèéìòù"]
_CENTRAL = ["ąćęłńóśźż", "áčďéěíňóřšťúůýžäôľ", "áéíóöőúüű", "čćđšž", "ăâîşţ"]
_CYRILLIC = ["абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ"]
_OLD_ENCODINGS = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "cp1254": ["çğıöşüİ"],
    "cp1251": _CYRILLIC,
    "cp1253": ["αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ"],
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
    "iso8859_2": _CENTRAL,
    "koi8_r": _CYRILLIC,
}


class RosterError(ValueError):
    pass


def read_rows(data: bytes) -> list[Row]:
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise RosterError("This is an old, locked or printed document. Save it as .xlsx or CSV, without a password.")
    text = _decode(data).lstrip("\ufeff")
    if "\x00" in text.rstrip("\x00"):
        raise RosterError("This file holds a NUL byte, so it is damaged or not a spreadsheet. Save it as .xlsx or CSV.")
    return _read_text(text.rstrip("\x00\x1a"))


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8. Text that a spreadsheet would work out gets an apostrophe."""
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerows([_as_text(cell) for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    is_at_risk = isinstance(cell, str) and re.match(r"(?i)\s*([=+\-@＝＋－＠\d.(#$€£]|(true|false)$)|[\t\r]", cell)
    return f"'{cell}" if is_at_risk else cell


def _read_workbook(data: bytes) -> list[Row]:
    """The sheet with the most addresses."""
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _LARGEST_UNPACKED:
            raise RosterError("This workbook is too large. Save the roster's sheet on its own.")
        sheets = []
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state them wrongly
                    rows = sheet.iter_rows(max_row=_MOST_ROWS, max_col=_MOST_COLUMNS, values_only=True)
                    sheets.append([["" if cell is None else str(cell) for cell in row] for row in rows])
    except RosterError:
        raise
    except Exception:  # a damaged file can fail in any of openpyxl's parsers
        raise RosterError("This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV.") from None
    best = max(sheets, key=lambda rows: sum("@" in cell for row in rows for cell in row), default=[])
    return list(enumerate(best, 1))


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data.count(b"\x00") > len(data) / 5:
        encoding = "utf-16-le" if data[1::2].count(b"\x00") > data[::2].count(b"\x00") else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise RosterError("The file is cut short, or is not text. Save it again as .xlsx or CSV.") from None
    readings = [(data.decode(name, "replace"), alphabets) for name, alphabets in _OLD_ENCODINGS.items()]
    text, alphabets = max(readings, key=lambda reading: _plausibility(*reading))
    if _plausibility(text, alphabets) < 0.7:
        from charset_normalizer import from_bytes

        guess = from_bytes(data, cp_isolation=["cp932", "gb18030", "big5", "cp949", "cp1255", "cp1256"]).best()
        return str(guess) if guess else text
    return text


def _plausibility(text: str, alphabets: Sequence[str]) -> float:
    """The share of unusual words that could be names. General detectors have too little to go on in a roster."""
    words = [word for word in re.findall(r"[A-Za-z\x80-\U0010ffff]+", text[:200_000]) if not word.isascii()]
    parts = [part for word in words for part in re.split("[’‘“”–—\xa0€]", word)]
    return sum(any(_is_spelt_in(part, alphabet) for alphabet in alphabets) for part in parts) / max(1, len(parts))


def _is_spelt_in(word: str, alphabet: str) -> bool:
    unusual = [char for char in word if not char.isascii()]
    if not all(char in alphabet or char.lower() in alphabet for char in unusual):
        return False
    if any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word)):
        return False
    is_latin = unicodedata.name(alphabet[0]).startswith("LATIN")
    return not unusual or (len(unusual) < max(3, len(word)) if is_latin else len(unusual) == len(word))


def _read_text(text: str) -> list[Row]:
    if declared := re.match(r'(?i)"?sep=(.)"?[ \t,;]*(\r\n|\r|\n)', text):
        return _split(text[declared.end() :], declared[1])
    readings = [_split(text, separator) for separator in _SEPARATORS]
    spaced = re.sub(r"(?m) {2,}| (?=[^\s<(\[]+@\S+ *\r?$)", "\t", text)
    readings += [_split(text, "\x00"), _split(spaced, "\t"), _split(re.sub(r"(@\S+) ", "\\1\t", text), "\t")]
    rows = max(readings, key=_clean_addresses)
    filled = [row for row in rows if any(row[1])]
    if len(filled) == 1 and all("@" in cell for cell in filled[0][1] if cell.strip()):  # pasted from a To line
        return [(filled[0][0], [cell]) for cell in filled[0][1]]
    return rows


def _split(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ")
    try:
        rows = list(enumerate(reader, 1))
    except csv.Error:
        raise RosterError(f"Line {reader.line_num} is far too long. Is a closing quotation mark missing?") from None
    return rows


def _clean_addresses(rows: list[Row]) -> tuple[int, int]:
    """How well a separator fits: bare addresses count most, then those with a name that is not half a row."""
    cells = [cell.strip() for _, row in rows for cell in row if "@" in cell]
    bare = sum(bool(re.fullmatch(r"(?:mailto:)?[^\s@,;|:<>\"]+@[^\s@,;|:<>\"]+", cell)) for cell in cells)
    named = sum(bool(re.fullmatch(r"[^@;|\t]*[<(\[][^\s@]+@[^\s@]+[>)\]]", cell)) for cell in cells)
    widths = {len(row) for _, row in rows if any("@" in cell for cell in row)}
    return bare + named, -len(widths)
