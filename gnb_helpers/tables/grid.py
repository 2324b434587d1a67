"""Handing the data rows to pandas, and making sure that no cell lands in the wrong column."""

import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pandas as pd

from .columns import holds_numbers
from .layout import Layout
from .limits import check_cells
from .numbers import is_word
from .rows import SPACES, Row, split_lines, split_rows
from .scanning import occurrences

NO_MARK = "\x7f"  # As the decimal mark, this makes pandas leave 1.234 as text.


def read_grid(
    layout: Layout, path: Path | None, decimal: str | None, blanks: set[str], texts: set[int]
) -> pd.DataFrame:
    """The cells, indexed by row number. Columns of plain numbers are already numeric.

    Give the `path` if that file holds exactly the layout's text: pandas reads files faster.
    """
    line_count = occurrences("\n", layout.text) + 1
    types = dict.fromkeys(class_columns(layout), "category") | dict.fromkeys(texts, "str")

    def parse(width: int) -> pd.DataFrame:
        check_cells(width * line_count)
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                path or io.BytesIO(layout.text.encode()),
                compression=None,
                sep=r"\s+" if layout.separator == SPACES else layout.separator,
                names=range(width),
                skiprows=rows_to_skip(layout.skipped),
                skip_blank_lines=False,
                skipinitialspace='"' in layout.text,  # It is slow, and only quotes need it.
                decimal=decimal or NO_MARK,
                dtype=types,
                na_values=blanks,
                keep_default_na=False,
            )

    try:
        table = parse(checked_width(layout.sample, layout))
    except pd.errors.ParserError:  # A row further down is longer, if only by blank cells.
        table = parse(checked_width(all_rows(layout), layout))
    if mixed := [i for i, column in table.items() if is_half_converted(column)]:
        types |= dict.fromkeys(mixed, "str")
        table = parse(table.shape[1])
    table.index = row_numbers(line_count, layout.skipped)[: len(table)]
    checked_width(doubtful_rows(table, layout, line_count), layout)
    return table


def class_columns(layout: Layout) -> Iterator[int]:
    """Columns of a few repeated words. As categories, each word is stored and tidied once."""
    for i in layout.columns:
        values = set(layout.cells(i))
        if 0 < len(values) <= len(layout.sample) / 5 and all(map(is_word, values)):
            yield i


def rows_to_skip(numbers: set[int]) -> int | set[int]:
    """pandas counts from 0, and is faster if it need only skip so many rows at the top."""
    return len(numbers) if max(numbers, default=0) == len(numbers) else {n - 1 for n in numbers}


def row_numbers(line_count: int, skipped: set[int]) -> pd.Index:
    """The numbers of the rows that pandas read: a cheap range, if only the top was skipped."""
    if isinstance(top := rows_to_skip(skipped), int):
        return pd.RangeIndex(top + 1, line_count + 1)
    return pd.RangeIndex(1, line_count + 1).difference(sorted(skipped))


def is_half_converted(column: pd.Series) -> bool:
    """Whether pandas made numbers of some cells only, or took the word 'inf' for a number."""
    return column.dtype == object or (column.dtype == float and not holds_numbers(column))


def all_rows(layout: Layout) -> Iterator[Row]:
    rows = split_rows(layout.text, layout.separator)
    return (row for row in rows if row.number not in layout.skipped)


def doubtful_rows(table: pd.DataFrame, layout: Layout, line_count: int) -> Iterable[Row]:
    """Rows that may be too short, which pandas fills up without a word, or too long."""
    overflows = table.iloc[:, layout.shape.width :].notna().any(axis=1)
    numbers = table.index[table[layout.columns[-1]].isna() | overflows].tolist()
    if not numbers or separators_add_up(table, layout):
        return []
    if table.index[-1] < line_count - layout.text.endswith("\n"):
        return all_rows(layout)  # Some cells span lines, so row numbers aren't line numbers.
    lines = layout.text.split("\n")
    rows = split_rows("\n".join(lines[number - 1] for number in numbers), layout.separator)
    return (Row(numbers[row.number - 1], row.cells) for row in rows)


def separators_add_up(table: pd.DataFrame, layout: Layout) -> bool:
    """A quick proof that no row is short: none is long, and no separator is missing."""
    text, separator, width = layout.text, layout.separator, layout.shape.width
    if separator == SPACES or '"' in text or table.shape[1] > width:
        return False
    top = enumerate(islice(split_lines(text, separator), max(layout.skipped, default=0)), start=1)
    skipped = sum(line.count(separator) for number, line in top if number in layout.skipped)
    return occurrences(separator, text) - skipped == len(table) * (width - 1)


def checked_width(rows: Iterable[Row], layout: Layout) -> int:
    """The most cells in a row. Rows may differ only by separators at their end."""
    widest = width = layout.shape.width
    needed = layout.columns[-1] + 1
    for row in rows:
        count = len(row.cells)
        if count != width and not row.reach <= needed <= count:
            raise ValueError(
                f"Row {row} has {count} cells, but most rows have {width}. Write NA for a missing "
                "value, and put quotes round a value that holds the separator. "
                f"To leave the row out, pass skip_rows=[{row.number}]."
            )
        widest = max(widest, count)
    return widest
