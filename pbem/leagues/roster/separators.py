"""The rows of a text file, split at whichever separator leaves the addresses whole."""

import csv
import io
import re

from pbem.leagues.roster.rows import RosterError, Row

_SEPARATORS = "\t;,|:"


def split_rows(text: str) -> list[Row]:
    if declared := re.match(r'(?i)"?sep=(.)"?[ \t,;]*(\r\n|\r|\n)', text):
        return _split(text[declared.end() :], declared[1])
    readings = [_split(text, separator) for separator in _SEPARATORS]
    spaced = re.sub(r"(?m) {2,}| (?=[^\s<(\[@]+@\S++ *+\r?$)", "\t", text)
    readings += [
        _split(text, "\x00"),
        _split(spaced, "\t"),
        _split(re.sub(r"(?<!\S)([^\s@]*+@\S++) ", "\\1\t", text), "\t"),
    ]
    return max(readings, key=_clean_addresses)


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
    named = sum(bool(re.fullmatch(r"[^@;|\t]*[<(\[][^\s@<(\[]+@[^\s@]+[>)\]]", cell)) for cell in cells)
    widths = {len(row) for _, row in rows if any("@" in cell for cell in row)}
    return bare + named, -len(widths)
