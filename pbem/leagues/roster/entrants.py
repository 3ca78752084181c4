"""The entrants on a roster, with the problems of each row."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from pbem.leagues.roster.columns import ColumnChoice, Columns, find_columns, find_heading
from pbem.leagues.roster.encodings import decode, guess_encoding
from pbem.leagues.roster.rows import MOST_COLUMNS, MOST_ROWS, RosterError, Row, cell_at, has_address
from pbem.leagues.roster.separators import split_rows
from pbem.leagues.roster.workbooks import read_workbook
from pbem.players.address_lists import read_people
from pbem.players.models import LONGEST_NAME
from pbem.players.people import is_address
from pbem.text import one_line

MOST_ENTRANTS = 2000

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w.-]*\w")
_BRACKETED = re.compile(r"(.*?)[<(\[]\s*+(?:mailto:)?([^<>()\[\]@]*@[^<>()\[\]]*)[>)\]]", re.DOTALL | re.IGNORECASE)
_LABEL = re.compile(r"(?i):$|^(organi[sz]er|contact|questions|(run|exported|created) by)\b(?!\S*@)")
_SUMMARY = re.compile(r"(?i)(grand |sub)?(totals?|sum|count)\b.*|\d+ (players|entrants|rows)\b.*|#.*")


@dataclass(frozen=True)
class Entrant:
    row: int
    address: str
    name: str = ""
    division: str = ""


@dataclass
class Roster:
    entrants: list[Entrant] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Any one of these stops the import."""
    notes: list[str] = field(default_factory=list)
    encoding: str = ""
    """What the file was read as. Empty for a workbook, which states its own."""
    columns: Columns | None = None


def read_roster(data: bytes, *, encoding: str = "", choice: ColumnChoice | None = None) -> Roster:
    """The encoding and the columns are guessed unless they are given."""
    roster = Roster()
    try:
        if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
            raise RosterError(
                "This is an old, locked or printed document. Save it as .xlsx or CSV, without a password."
            )
        if data.startswith(b"PK\x03\x04"):
            rows = read_workbook(data)
        else:
            roster.encoding = encoding or guess_encoding(data)
            rows = _text_rows(decode(data, roster.encoding))
        _add_entrants(roster, rows, choice or ColumnChoice())
    except RosterError as error:
        roster.problems.append(str(error))
    return roster


def _text_rows(text: str) -> list[Row]:
    if "\x00" in text.rstrip("\x00"):
        raise RosterError("This file holds a NUL byte, so it is damaged or not a spreadsheet. Save it as .xlsx or CSV.")
    return split_rows(text.rstrip("\x00\x1a"))


def _add_entrants(roster: Roster, rows: list[Row], choice: ColumnChoice) -> None:
    rows = [(number, [_tidy(cell) for cell in cells]) for number, cells in rows]
    rows = [row for row in rows if re.search(r"\w", "".join(row[1]))]  # drops empty rows and lines of dashes
    if len(rows) > MOST_ROWS:
        raise RosterError(f"It has {len(rows):,} rows, and a roster can hold {MOST_ENTRANTS:,} entrants.")
    if not any(has_address(cells) for _, cells in rows):
        raise RosterError("There is no mail address in it. Give each entrant a row with their address.")
    heading_row, heading = find_heading(rows)
    if sum(map(bool, heading)) <= 1:  # under several headings, a second address is somebody's other one
        rows = [(number, person) for number, cells in rows for person in _one_row_each(cells)]
    rows = [_no_wider_than_a_roster(row) for row in rows]
    roster.columns = columns = find_columns((heading_row, heading[:MOST_COLUMNS]), rows, choice)
    top = heading_row or next(number for number, cells in rows if has_address(cells))
    seen: dict[str, Entrant] = {}
    for number, cells in rows:
        if cells == heading[:MOST_COLUMNS]:  # also where two lists were pasted together
            continue
        is_title = number < top and _is_title(cells, columns, has_heading=bool(heading))
        if is_title or (not has_address(cells) and _SUMMARY.fullmatch(next(filter(None, cells)))):
            roster.notes.append(f"Row {number} is taken for a title or remark, and left out.")
            continue
        try:
            entrant = _read_entrant(number, cells, columns)
        except RosterError as error:
            roster.problems.append(f"Row {number}: {error}")
            continue
        others = [cell for cell in cells if _ADDRESS.search(cell) and entrant.address not in cell.lower()]
        roster.notes += [f"Row {number}: only {entrant.address} enters, and not “{cell[:80]}”." for cell in others]
        first = seen.setdefault(entrant.address, entrant)
        if first.division and entrant.division and first.division.casefold() != entrant.division.casefold():
            roster.problems.append(f"Row {number}: {entrant.address} is in another division in row {first.row}.")
        elif first is not entrant:
            roster.notes.append(f"Row {number}: {entrant.address} is also in row {first.row}, and enters once.")
            name, division = first.name or entrant.name, first.division or entrant.division
            seen[entrant.address] = Entrant(first.row, first.address, name, division)
    roster.entrants = list(seen.values())
    if not seen and not roster.problems:
        roster.problems.append("It has a heading, and no entrants.")
    if len(seen) > MOST_ENTRANTS:
        roster.problems.append(f"It has {len(seen):,} entrants, and a roster can hold {MOST_ENTRANTS:,}.")


def _no_wider_than_a_roster(row: Row) -> Row:
    number, cells = row
    if any(cells[MOST_COLUMNS:]):
        raise RosterError(f"Row {number} has over {MOST_COLUMNS} columns. Save only those of the roster.")
    return number, cells[:MOST_COLUMNS]


def _one_row_each(cells: list[str]) -> list[list[str]]:
    """A row that only lists people, as a To line does, becomes a row for each of them."""
    filled = list(filter(None, cells))
    try:
        people = read_people(", ".join(filled))
    except ValueError:  # split it all the same, so that each bad address gets its own problem
        return [[cell] for cell in filled] if len(filled) > 1 and all("@" in cell for cell in filled) else [cells]
    if len({address for _, address in people}) < 2:
        return [cells]
    return [[f"{name} <{address}>"] for name, address in people]


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())


def _is_title(cells: Sequence[str], columns: Columns, *, has_heading: bool) -> bool:
    """For a row above the heading, or above the first address where there is no heading."""
    written = cell_at(cells, columns.address)
    if not has_heading:
        return not re.fullmatch(r"\S+\.[A-Za-z]+", written)  # an address that has lost its @
    is_entrant = is_address(written) or _BRACKETED.fullmatch(written)
    return not is_entrant or bool(_LABEL.search(next(filter(None, cells))))


def _read_entrant(number: int, cells: Sequence[str], columns: Columns) -> Entrant:
    written = cell_at(cells, columns.address)
    name = columns.name_in(cells)
    if "@" not in written and len(elsewhere := [cell for cell in cells if "@" in cell]) == 1:
        if sum(map(bool, cells)) > 1:
            raise RosterError(f"{elsewhere[0][:80]} is not in the column of addresses. Is a separator out of place?")
        written, name = elsewhere[0], ""
    if not written:
        raise RosterError(f"“{(name or next(filter(None, cells)))[:80]}” has no address.")
    own_name, address = _split_person(written)
    name = own_name if "@" in name or not name else name
    return Entrant(number, address, one_line(name, LONGEST_NAME), one_line(cell_at(cells, columns.division), 40))


def _split_person(written: str) -> tuple[str, str]:
    text = written.strip(",; ")
    if len({found.lower() for found in _ADDRESS.findall(text)}) > 1:
        raise RosterError(f"“{written[:80]}” holds more than one address. Give each entrant a row and one address.")
    if bracketed := _BRACKETED.fullmatch(text):
        name, address = bracketed[1].strip(" \"'“”"), bracketed[2].strip()
    else:
        name, address = "", re.sub(r"(?i)^mailto:", "", text.strip('"“”').removeprefix("'").removesuffix("'"))
    if not is_address(address):
        raise RosterError(f"“{written[:80]}” is not a mail address{_what_is_wrong(address)}.")
    return ("" if "@" in name else name), address.lower()


def _what_is_wrong(address: str) -> str:
    if "@" not in address:
        return ": it has no @"
    if " " in address:
        return ": it has a space. With a name, write Name <address>"
    return ": the part after @ has no dot" if "." not in address.rpartition("@")[2] else ""
