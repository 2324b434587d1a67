"""Cutting off the totals and notes below the data."""

import re

from .rows import Row, split_rows
from .shape import Shape

TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|mean|average|median):?", re.IGNORECASE)


def cut_footer(text: str, separator: str, data: list[Row], shape: Shape) -> tuple[str, list[Row]]:
    """The text without its footer, and the rows that were cut."""
    end = text.find("\n", len(text.rstrip(f" \t\n{separator}")))
    end = len(text) if end < 0 else end
    tail = last_rows(text, end, separator)
    neighbours = [row for _, row in tail]
    footer: list[Row] = []
    for start, row in tail:
        if not is_footer(row, [data, neighbours], shape):
            break
        end = start
        footer.insert(0, row)
    return text[:end], footer


def last_rows(text: str, end: int, separator: str) -> list[tuple[int, Row]]:
    """Up to 30 rows, from `end` backwards, each with the place in `text` where it starts."""
    rows: list[tuple[int, Row]] = []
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
