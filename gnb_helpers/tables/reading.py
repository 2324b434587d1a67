"""`read_table`: the steps from a file to a DataFrame, in order."""

import csv
import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal

import pandas as pd

from .columns import as_text, from_text, holds_numbers, narrowed
from .files import load_text
from .grid import read_grid
from .header import unique_names
from .layout import Layout, find_layout
from .names import as_list, find_position, listing
from .numbers import BLANKS, doubtful_number, find_decimal


def read_table(
    path: str | PathLike[str],
    *,
    header: bool | Literal["auto"] | None = "auto",
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    skip_rows: Iterable[int] = (),
    missing: Iterable[str | float] = (),
    text_columns: Iterable[str | int] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, space-separated or .xlsx file into a DataFrame.

    The path is usually enough. Where a file can be read in two ways, the error names the
    argument that settles it. Titles and totals are skipped, and a printed line says so.

    Args:
        path: The file.
        header: Whether the table's first row holds names. Without names, the columns are
            called `column_1`, `column_2` and so on.
        separator: The character between cells. `" "` means any run of spaces and tabs.
        decimal: `"."` or `","`.
        encoding: For text that isn't UTF-8, UTF-16 or Windows-1252, such as `"cp1251"`.
        sheet: The name or position of a workbook's sheet.
        skip_rows: Rows to leave out, numbered from 1 as in a spreadsheet.
        missing: More ways of writing a blank cell, such as `["absent", -999]`.
        text_columns: Names or positions of columns to keep as text.

    >>> from gnb_helpers import data_path
    >>> penguins = read_table(data_path("penguins.csv"))
    >>> penguins.shape
    (344, 8)
    >>> read_table(data_path("people.csv"), header=False, skip_rows=[1]).head(2)
       column_1  column_2  column_3 column_4
    0      6.00       180        12     male
    1      5.92       190        11     male
    """
    skipped = set(as_list(skip_rows))
    check_arguments(header, separator, decimal, skipped)
    blanks = BLANKS | set(map(str, as_list(missing)))
    path = Path(path).expanduser()
    text, is_utf8 = load_text(path, encoding, sheet)
    try:
        layout = find_layout(text, separator, header, skipped)
        decimal = decimal or sample_decimal(layout)
        texts = text_positions(layout, as_list(text_columns))
        unchanged = is_utf8 and len(layout.text) == len(text)
        grid = read_grid(layout, path if unchanged else None, decimal, blanks, texts)
    except (csv.Error, pd.errors.ParserError):
        raise ValueError(
            'A cell starts with a quote (") that is never closed, or is far too long for a table. '
            "Look for the quote in a text editor, and close or remove it."
        ) from None
    table = typed_table(grid, layout, decimal, blanks, texts)
    if layout.notes:
        print(f"Skipped as titles, totals or notes: {listing(row.start for row in layout.notes)}.")
    return table


def check_arguments(header: object, separator: str | None, decimal: object, skipped: set) -> None:
    # In pandas, header=0 means that there is one. Taking it for False would be a silent misread.
    if not (isinstance(header, bool) or header in ("auto", None)):
        raise ValueError("Pass header=True or header=False, and skip_rows= for rows above it.")
    if separator is not None and len(separator.encode()) != 1:
        raise ValueError(r"The separator must be one plain character, such as ';', '\t' or ' '.")
    if decimal not in (".", ",", None):
        raise ValueError("Pass decimal='.' or decimal=','.")
    if not all(isinstance(number, int) and number >= 1 for number in skipped):
        raise ValueError("skip_rows takes row numbers, which start at 1, as in skip_rows=[1, 2].")


def sample_decimal(layout: Layout) -> str | None:
    """The decimal mark, if the first rows settle it. If not, each column must settle its own."""
    columns = [layout.cells(i) for i in layout.shape.numeric]
    cells = [cell for column in columns for cell in column]
    safe = not any(doubtful_number(column, layout.separator) for column in columns)
    return find_decimal(cells) or ("." if safe and any("." in cell for cell in cells) else None)


def text_positions(layout: Layout, wanted: list[str | int]) -> set[int]:
    """The columns that were asked for as text, and codes such as 007, which would lose zeros."""
    columns = layout.columns
    names = unique_names(layout.header, columns)
    codes = {i for i in columns if any(re.fullmatch(r"0\d+", cell) for cell in layout.cells(i))}
    return codes | {columns[find_position(names, name, "column")] for name in wanted}


def typed_table(
    grid: pd.DataFrame, layout: Layout, decimal: str | None, blanks: set[str], texts: set[int]
) -> pd.DataFrame:
    """The grid with names and types, and without its empty rows and nameless empty columns."""
    cells = {i: c if holds_numbers(c) else as_text(c, blanks) for i, c in grid.items()}
    known = set(layout.columns)
    kept = [i for i in cells if i in known or cells[i].count()]
    columns = {}
    for i, name in zip(kept, unique_names(layout.header, kept), strict=True):
        columns[name] = column = cells[i].rename(name)
        if column.dtype == "str" and i not in texts:
            columns[name] = from_text(column, decimal, layout.separator)
    table = without_empty_rows(pd.DataFrame(columns, copy=False))
    table = pd.DataFrame({name: narrowed(column) for name, column in table.items()}, copy=False)
    return table.reset_index(drop=True)


def without_empty_rows(table: pd.DataFrame) -> pd.DataFrame:
    """`dropna(how="all")`, but looking at text, which is slow, only where the numbers are blank."""
    suspects = table[table.select_dtypes("number").isna().all(axis=1)]
    empty = suspects.index[suspects.isna().all(axis=1)]
    return table.drop(empty) if len(empty) else table
