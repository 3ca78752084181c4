"""The rows of an .xlsx workbook."""

import io
import warnings
import zipfile
from typing import Any

from pbem.leagues.roster.rows import MOST_COLUMNS, MOST_ROWS, RosterError, Row

_MOST_SHEETS = 100
_MOST_CELLS = 1_000_000  # in all sheets, with the empty ones before each row's last
_LARGEST_UNPACKED = 20_000_000
_TOO_LARGE = "This workbook is too large. Save the roster's sheet on its own."


def read_workbook(data: bytes) -> list[Row]:
    """Reads the sheet with the most addresses."""
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _LARGEST_UNPACKED:
            raise RosterError(_TOO_LARGE)
        with warnings.catch_warnings(action="ignore"):
            sheets = _rows_by_sheet(load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets)
    except RosterError:
        raise
    except Exception:  # a damaged file can fail in any of openpyxl's parsers
        raise RosterError("This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV.") from None
    return max(sheets, key=lambda rows: sum("@" in cell for _, cells in rows for cell in cells), default=[])


def _rows_by_sheet(sheets: list[Any]) -> list[list[Row]]:
    """Only the rows that hold something, of the sheets that are shown."""
    if len(sheets) > _MOST_SHEETS:
        raise RosterError(_TOO_LARGE)
    found, cells_seen = [], 0
    for sheet in (sheet for sheet in sheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = []
        for number, values in enumerate(sheet.iter_rows(max_row=MOST_ROWS, values_only=True), 1):
            cells_seen += len(values)
            if cells_seen > _MOST_CELLS:
                raise RosterError(_TOO_LARGE)
            if any(value is not None for value in values):
                rows.append((number, ["" if value is None else str(value) for value in values[:MOST_COLUMNS]]))
        found.append(rows)
    return found
