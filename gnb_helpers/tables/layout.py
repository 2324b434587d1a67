"""Where the table is in the text, judged from its first and last rows."""

import re
from dataclasses import dataclass
from functools import cached_property

from .footer import cut_empty_end, cut_footer
from .header import checked_names, find_header
from .rows import Row, find_separator, first_rows
from .shape import Shape

# Excel's way of naming the separator, on a line of its own.
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)


@dataclass
class Layout:
    text: str  # Without the footer.
    separator: str
    shape: Shape
    header: Row  # Has no cells if the file has no header.
    sample: list[Row]  # The first rows of data.
    skipped: set[int]  # The numbers of the rows in `text` that aren't data.
    notes: list[Row]  # Titles, units, totals and remarks.

    def cells(self, column: int) -> list[str]:
        return [cell for row in self.sample if (cell := row.at(column))]

    @cached_property
    def columns(self) -> list[int]:
        """The positions of the columns that have a name or a value."""
        return [i for i in range(self.shape.width) if self.header.at(i) or self.cells(i)]


def find_layout(
    text: str, separator: str | None, header: bool | str | None, skip_rows: set[int]
) -> Layout:
    if line := SEPARATOR_LINE.match(text):
        text, separator = text[line.end() :], line[1]
    text = cut_empty_end(text)
    separator = separator or find_separator(text)
    rows = first_rows(text, separator, skip_rows)
    if not rows:
        raise ValueError("The file is empty. Save the table again, and check that it has rows.")
    shape = Shape(rows)
    heading, start = find_header(rows, shape, header)
    text, footer = cut_footer(text, separator, rows[start:], shape)
    data = first_rows(text, separator, skip_rows)[start:]
    if not data:
        raise ValueError(f"The file has no data below row {heading or rows[0]}.")
    names = checked_names(heading, data, shape) if heading else Row(0, [])
    skipped = skip_rows | set(range(1, data[0].number))
    notes = [row for row in rows[:start] if row is not heading] + footer
    return Layout(text, separator, shape, names, data, skipped, notes)
