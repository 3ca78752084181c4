"""Finding the entrants in a spreadsheet's rows, whatever its layout."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from pbem.leagues.spreadsheets import RosterError, Row, read_rows
from pbem.players.models import LONGEST_NAME
from pbem.players.people import is_address
from pbem.text import one_line

MOST_ENTRANTS = 2000

# What a heading may be, most telling first, without spaces and punctuation.
_HEADINGS = {
    "address": r"(player|your|contact|primary|adresse)?e?mail(address|adresse?|id|1|1value)?s?|courriel|correo.*",
    "first": r"(first|given|fore|christian)name|first|vorname|prénom|voornaam",
    "last": r"(last|family|sur)name|last|nachname|achternaam|apellidos?",
    "name": r"(full|display|your|real|players?|entrant|member|participant)?names?|nom|nombre|nome|naam",
    "alias": r"player|entrant|member|participant|person|who|nick(name)?|username|handle|spieler|joueur",
    "division": r"div(ision)?|tier|level",
}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_BRACKETED = re.compile(r"(.*?)[<(\[]\s*(?:mailto:)?([^<>()\[\]]*@[^<>()\[\]]*)[>)\]]", re.DOTALL | re.IGNORECASE)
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


@dataclass(frozen=True)
class _Layout:
    address: int
    names: Sequence[int]
    division: int | None = None


def read_roster(data: bytes) -> Roster:
    try:
        rows = [(number, [_tidy(cell) for cell in cells]) for number, cells in read_rows(data)]
    except RosterError as error:
        return Roster(problems=[str(error)])
    rows = [row for row in rows if re.search(r"\w", "".join(row[1]))]  # not empty, nor a mere rule
    if not any(_has_address(cells) for _, cells in rows):
        return Roster(problems=["There is no mail address in it. Give each entrant a row with their address."])
    heading_row, heading = _find_heading(rows)
    layout = _find_columns(heading, [row for row in rows if row[0] > heading_row and _has_address(row[1])] or rows)
    top = heading_row or next(number for number, cells in rows if _has_address(cells))
    roster, seen = Roster(), dict[str, Entrant]()
    for number, cells in rows:
        if cells == heading:  # also where two lists were pasted together
            continue
        is_title = number < top and _is_title(cells, layout, has_heading=bool(heading))
        if is_title or (not _has_address(cells) and _SUMMARY.fullmatch(next(filter(None, cells)))):
            roster.notes.append(f"Row {number} is taken for a title or remark, and left out.")
            continue
        try:
            entrant = _read_entrant(number, cells, layout)
        except RosterError as error:
            roster.problems.append(f"Row {number}: {error}")
            continue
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
    return roster


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())


def _cell(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _roles(cells: Sequence[str]) -> dict[str, int]:
    words = [re.sub(r"\(.*\)|[\W_]", "", cell.casefold()) if "@" not in cell else "" for cell in cells]
    found = {role: [n for n, word in enumerate(words) if re.fullmatch(form, word)] for role, form in _HEADINGS.items()}
    return {role: columns[0] for role, columns in found.items() if columns}


def _find_heading(rows: list[Row]) -> Row:
    """Row 0 if there is none. Titles may stand above it, and sorting may have put it among the entrants."""
    first = next(number for number, cells in rows if _has_address(cells))
    found = [(row, _roles(row[1])) for row in rows if not _has_address(row[1])]
    headings = [
        (len(roles), row[0] < first, row) for row, roles in found if "address" in roles or (roles and row[0] < first)
    ]
    return max(headings, key=lambda h: (h[0], h[1], h[2][0] if h[1] else -h[2][0]))[2] if headings else (0, [])


def _find_columns(heading: Sequence[str], rows: list[Row]) -> _Layout:
    roles, body = _roles(heading), [row for row in rows if _has_address(row[1])]
    columns = range(max(len(cells) for _, cells in body))
    addresses = [sum("@" in _cell(cells, column) for _, cells in body) for column in columns]
    address = roles.get("address", len(addresses))
    if address >= len(addresses) or not addresses[address]:
        address = addresses.index(max(addresses))
    names = [roles[role] for role in ("first", "last") if role in roles]
    if "name" in roles and len(names) < 2:  # beside a first name or a surname, it is the other half
        names = sorted({roles["name"], *names}, key=lambda n: (n != roles.get("first"), n == roles.get("last")))
    elif not names and "alias" in roles and _is_wordy(body, roles["alias"]):
        names = [roles["alias"]]
    elif not names:
        names = [n for n in columns if n not in (address, roles.get("division")) and _is_wordy(body, n)][:1]
    return _Layout(address, [column for column in names if column != address], roles.get("division"))


def _is_title(cells: Sequence[str], layout: _Layout, *, has_heading: bool) -> bool:
    """For a row above the heading, or above the first address where there is no heading."""
    written = _cell(cells, layout.address)
    if not has_heading:
        return not re.fullmatch(r"\S+\.[A-Za-z]+", written)  # an address that has lost its @
    is_entrant = is_address(written) or _BRACKETED.fullmatch(written)
    return not is_entrant or bool(_LABEL.search(next(filter(None, cells))))


def _has_address(cells: Sequence[str]) -> bool:
    return any("@" in cell for cell in cells)


def _is_wordy(body: list[Row], column: int) -> bool:
    """Whether a column could hold names: words, and mostly different ones."""
    values = [value for _, cells in body if (value := _cell(cells, column))]
    words = {value for value in values if "@" not in value and re.search(r"[^\W\d_]", value)}
    return len(words) * 2 > len(values)


def _read_entrant(number: int, cells: Sequence[str], layout: _Layout) -> Entrant:
    written = _cell(cells, layout.address)
    name = " ".join(filter(None, (_cell(cells, column) for column in layout.names)))
    if "@" not in written and len(elsewhere := [cell for cell in cells if "@" in cell]) == 1:
        if sum(map(bool, cells)) > 1:
            raise RosterError(f"{elsewhere[0][:80]} is not in the column of addresses. Is a separator out of place?")
        written, name = elsewhere[0], ""
    if not written:
        raise RosterError(f"“{(name or next(filter(None, cells)))[:80]}” has no address.")
    own_name, address = _split_person(written)
    name = own_name if "@" in name or not name else name
    return Entrant(number, address, one_line(name, LONGEST_NAME), one_line(_cell(cells, layout.division), 40))


def _split_person(written: str) -> tuple[str, str]:
    text = written.strip(",; ")
    if len({found.lower() for found in re.findall(r"[\w.+'-]+@[\w.-]*\w", text)}) > 1:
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
