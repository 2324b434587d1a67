"""Splitting text into rows and cells. Rows are numbered from 1, as in a spreadsheet."""

import csv
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from statistics import mode

from .limits import check_row
from .numbers import is_number

SPACES = " "  # As a separator, this stands for any run of spaces and tabs.
# Each separator, best first, with what shows up inside cells if it is the wrong choice.
SEPARATORS = {"\t": None, ";": r"\t", "|": r"[\t;]", ",": r"[\t;|]|^\d+ +-?\d+$", SPACES: "[;|,]"}


@dataclass
class Row:
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def reach(self) -> int:
        """How many cells there are, up to the last one that holds something."""
        return max((i + 1 for i, cell in enumerate(self.cells) if cell), default=0)

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def start(self) -> str:
        """Enough of the row to recognise it by."""
        text = ", ".join(self.filled)
        return text if len(text) <= 50 else text[:50] + "..."

    def __str__(self) -> str:
        return f"{self.number} ({self.start!r})"


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that aren't empty, one at a time."""
    reader = csv.reader(split_lines(text, separator), delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(reader, start=1):
        check_row(cells=len(cells))
        if any(cells := [cell.strip() for cell in cells]):
            yield Row(number, cells)


def split_lines(text: str, separator: str) -> Iterator[str]:
    for match in re.finditer(r".+\n?|\n", text):
        line = match[0]
        check_row(characters=len(line))
        yield line.replace("\t", " ").strip() + "\n" if separator == SPACES else line


def first_rows(text: str, separator: str, skipped: Container[int] = ()) -> list[Row]:
    """Enough rows to judge the layout by: 300, or fewer if they are very wide."""
    rows, cells = [], 0
    for row in split_rows(text, separator):
        if row.number in skipped:
            continue
        rows.append(row)
        cells += len(row.cells)
        if len(rows) == 300 or (len(rows) >= 30 and cells > 10_000):
            break
    return rows


def find_separator(text: str) -> str:
    """The separator that cuts the rows most evenly and cleanly. One column counts as CSV."""
    scores = {separator: separator_score(text, separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0 else ","


def separator_score(text: str, separator: str) -> float:
    try:
        rows = first_rows(text, separator)
    except csv.Error:  # A wrong separator can make one enormous cell.
        return 0
    width = mode(len(row.cells) for row in reversed(rows)) if rows else 0
    if width < 2:
        return 0
    even = [row for row in rows if len(row.cells) == width]
    cells = [cell for row in even for cell in row.cells]
    sign = SEPARATORS[separator]
    uncut = [cell for cell in cells if sign and re.search(sign, cell) and not is_number(cell)]
    return len(even) / len(rows) * (1 - len(uncut) / len(cells))
