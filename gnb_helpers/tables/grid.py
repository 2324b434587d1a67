"""Handing the data rows to pandas, and making sure that no cell lands in the wrong column."""

import io
from collections.abc import Iterable, Iterator

import pandas as pd

from .layout import Layout
from .limits import check_cells
from .rows import SPACES, Row, split_rows

NO_MARK = "\x7f"  # As the decimal mark, this makes pandas leave 1.234 as text.


def read_grid(
    layout: Layout, decimal: str | None, blanks: set[str], as_text: set[int]
) -> pd.DataFrame:
    """The cells, indexed by row number. Columns of plain numbers are already numeric."""
    line_count = layout.text.count("\n") + 1

    def parse(width: int) -> pd.DataFrame:
        check_cells(width * line_count)
        return pd.read_csv(
            io.BytesIO(layout.text.encode()),
            sep=r"\s+" if layout.separator == SPACES else layout.separator,
            names=range(width),
            skiprows={number - 1 for number in layout.skipped},
            skip_blank_lines=False,
            skipinitialspace=True,
            decimal=decimal or NO_MARK,
            dtype=dict.fromkeys(as_text, object),
            na_values=blanks,
            keep_default_na=False,
            low_memory=False,
        )

    try:
        table = parse(checked_width(layout.sample, layout))
    except pd.errors.ParserError:  # A row further down is longer, if only by blank cells.
        table = parse(checked_width(all_rows(layout), layout))
    numbers = pd.RangeIndex(1, len(table) + len(layout.skipped) + 1)
    table.index = numbers.difference(sorted(layout.skipped))[: len(table)]
    checked_width(doubtful_rows(table, layout, line_count), layout)
    return table


def all_rows(layout: Layout) -> Iterator[Row]:
    rows = split_rows(layout.text, layout.separator)
    return (row for row in rows if row.number not in layout.skipped)


def doubtful_rows(table: pd.DataFrame, layout: Layout, line_count: int) -> Iterable[Row]:
    """Rows that may be too short, which pandas fills up without a word, or too long."""
    overflows = table.iloc[:, layout.shape.width :].notna().any(axis=1)
    numbers = table.index[table[layout.columns[-1]].isna() | overflows].tolist()
    if not numbers:
        return []
    if table.index[-1] < line_count - layout.text.endswith("\n"):
        return all_rows(layout)  # Some cells span lines, so row numbers aren't line numbers.
    lines = layout.text.split("\n")
    rows = split_rows("\n".join(lines[number - 1] for number in numbers), layout.separator)
    return (Row(numbers[row.number - 1], row.cells) for row in rows)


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
