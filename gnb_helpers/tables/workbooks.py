"""An Excel sheet, rewritten as CSV so that one reader serves both."""

import csv
import io
import warnings
import zlib
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook

from .limits import check_bytes, check_cells
from .names import find_position, listing

SAVE_AS = "Open it in the program that made it, and save the table as .csv or .xlsx."
SEPARATOR_LINE = "sep=,\n"


def sheet_as_csv(path: Path, sheet: str | int | None) -> str:
    try:
        # openpyxl warns about styles and drop-down lists, which don't affect the values.
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            unpacked = sum(part.file_size for part in ZipFile(file).infolist())
            check_bytes(unpacked, f"Unpacked, '{path.name}'")
            book = load_workbook(file, read_only=True, data_only=True)
            return SEPARATOR_LINE + as_csv(choose_sheet(book.worksheets, sheet))
    except (BadZipFile, KeyError, OSError, SyntaxError, zlib.error):
        raise ValueError(
            f"'{path.name}' is damaged, or is not an .xlsx workbook (.ods, .numbers and .zip "
            f"files can't be read). {SAVE_AS}"
        ) from None


def choose_sheet(sheets: list[Any], wanted: str | int | None) -> Any:
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs record the wrong size.
    if wanted is not None:
        return sheets[find_position([sheet.title for sheet in sheets], wanted, "sheet")]
    ranks = [rank(sheet) for sheet in sheets]
    best = [sheet for sheet, own in zip(sheets, ranks, strict=True) if own == max(ranks)]
    if len(best) > 1 and max(ranks) > 0:
        raise ValueError(
            f"The workbook has several sheets: {listing(sheet.title for sheet in best)}. "
            f"Choose one, as in sheet={best[0].title!r}."
        )
    return best[0]


def rank(sheet: Any) -> int:
    """0 for a hidden or empty sheet, 1 for a column of remarks, and 2 for a table."""
    if sheet.sheet_state != "visible":
        return 0
    return min(2, max((len(row) - row.count(None) for row in islice(sheet.values, 300)), default=0))


def as_csv(sheet: Any) -> str:
    rows, width = [], 0
    for row in sheet.values:
        rows.append([unmistakable(value) for value in row])
        width = max(width, len(row))
        check_cells(len(rows) * width)
    text = io.StringIO()
    csv.writer(text).writerows([*row, *[None] * (width - len(row))] if row else [] for row in rows)
    return text.getvalue()


def unmistakable(value: object) -> object:
    """A cell that Excel knows to be 1.234 becomes 1.2340, which can't pass for thousands."""
    return f"{value}0" if isinstance(value, float) and str(value)[-4:-3] == "." else value
