"""Cutting off the totals and notes below the data."""

import re

from .rows import Row, split_rows
from .shape import Shape

FILLER = " \t\r\n,;|"
TOTAL = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|mean|average|median|sd|std|stdev|min|max):?", re.IGNORECASE
)


def cut_empty_end(text: str) -> str:
    """A spreadsheet can save a million rows of bare separators below the data."""
    if text[-200:].strip(FILLER):
        return text
    end = text.find("\n", len(text.rstrip(FILLER)))
    return text[:end] if end >= 0 else text


def cut_footer(text: str, separator: str, data: list[Row], shape: Shape) -> tuple[str, list[Row]]:
    """The text without its footer, and the rows that were cut."""
    end = len(text)
    tail = last_rows(text, separator)
    neighbours = [row for _, row in tail]
    footer: list[Row] = []
    for start, row in tail:
        if not is_footer(row, [data, neighbours], shape):
            break
        end = start
        footer.insert(0, row)
    return text[:end], footer


def last_rows(text: str, separator: str) -> list[tuple[int, Row]]:
    """Up to 30 rows, last first, each with the place in `text` where it starts."""
    rows: list[tuple[int, Row]] = []
    end = len(text)
    while end > 0 and len(rows) < 30:
        start = text.rfind("\n", 0, end) + 1
        if text.count('"', start, end) % 2:
            break  # A lone quote closes a cell that began on an earlier line.
        rows += [(start, row) for row in split_rows(text[start:end], separator)]
        end = start - 1
    return rows


def is_footer(row: Row, samples: list[list[Row]], shape: Shape) -> bool:
    caption = next(filter(TOTAL.fullmatch, row.cells), None)
    if caption is None and not shape.is_note(row):
        return False
    caption = caption or row.filled[0]
    i = row.cells.index(caption)
    # A word that repeats in its column is a class, even if it is "average".
    repeats = any(sum(other.at(i) == caption for other in rows) > 1 for rows in samples)
    return not repeats or caption.startswith("#")
