"""Finding the column names, below any titles, or finding that there are none."""

import re
from itertools import pairwise, takewhile
from statistics import mode

from .numbers import BLANKS, UNIT, is_word, plain_number
from .rows import Row
from .shape import Shape

ROW_NAMES = "row_name"  # R and pandas save their row names in a first column with no name.


def find_header(rows: list[Row], shape: Shape, header: bool | str | None) -> tuple[Row | None, int]:
    """The header row, if there is one, and the index in `rows` at which the data start."""
    start = rows.index(first_table_row(rows, shape))
    first, below = rows[start], rows[start + 1 :]
    if not (is_header(first, below, shape) if header == "auto" else header):
        return None, start
    has_units = below and shape.words(below[0]) and is_units(below[0])
    return first, start + (2 if has_units else 1)


def first_table_row(rows: list[Row], shape: Shape) -> Row:
    """The fullest row of words above the numbers. Failing that, the first row that isn't a note."""
    above = takewhile(lambda row: not shape.numbers(row) or len(row.filled) < shape.filled, rows)
    headings: dict[int, Row] = {}
    for row in above:
        fits = shape.filled / 2 < name_count(row, shape) <= shape.width
        if fits and shape.words(row) > shape.numbers(row) and not (headings and is_units(row)):
            headings[row.number] = row
    return max(
        headings.values(),
        # Of equally full rows, the header is the first one after the last empty row.
        key=lambda row: (name_count(row, shape), row.number - 1 not in headings, row.number),
        default=first_beyond_notes(rows, shape),
    )


def first_beyond_notes(rows: list[Row], shape: Shape) -> Row:
    for row, following in pairwise(rows):
        # Too many words right on top of the data may be a faulty header, so don't pass over them.
        crowded = name_count(row, shape) > shape.width and following.number == row.number + 1
        if not shape.is_note(row) or (crowded and row.cells[0] != "#"):
            return row
    return rows[-1]


def is_header(first: Row, below: list[Row], shape: Shape) -> bool:
    """Whether the first row holds names. If the signs point both ways, the reader must say."""
    words, numbers = shape.words(first), shape.numbers(first)
    texts = {
        i: [row.at(i) for row in below]
        for i in set(range(shape.width)).difference(shape.numeric)
        if first.at(i) not in BLANKS
    }
    # A class turns up again further down. A column's name seldom does.
    repeats = sum(first.at(i) in values for i, values in texts.items())
    if words > numbers + repeats or words + numbers + repeats == 0:
        return True
    if not below or (repeats * 2 >= len(texts) > 0 and (numbers or not words)):
        return False
    # A word that heads a column of classes, yet never turns up again, is probably its name.
    lone_word = not repeats and any(len(set(cells)) * 5 <= len(cells) for cells in texts.values())
    if words or lone_word or not numbers or is_scale(first, below, shape):
        raise ValueError(
            f"Row {first} could be column names or data. "
            "Pass header=True if it holds names, or header=False if it holds data."
        )
    return False


def is_scale(first: Row, below: list[Row], shape: Shape) -> bool:
    """Whether the first row runs like years or wavelengths, in a way that the others don't."""
    top, *rest = ([rough_value(row.at(i)) for i in shape.numeric] for row in [first, *below])
    if len(top) < 2 or not is_ordered(top):
        return False
    if len(top) >= 3 and is_evenly_spaced(top):
        return not is_evenly_spaced(rest[0])
    others = [value for row in rest for value in row]
    far_above = len(rest) >= 3 and min(top) > 2 * max(others) - min(others)
    return far_above or (len(top) >= 8 and not any(map(is_ordered, rest)))


def rough_value(cell: str) -> float:
    return float(plain_number(cell, ".") or plain_number(cell, ",") or "nan")


def is_ordered(values: list[float]) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))


def is_evenly_spaced(values: list[float]) -> bool:
    return len({round(b - a, 6) for a, b in pairwise(values)}) == 1


def is_units(row: Row) -> bool:
    return all(re.fullmatch(rf"{UNIT}|-|\(.*\)|\[.*\]", cell) for cell in row.filled)


def names_in(row: Row, shape: Shape) -> list[str]:
    """The row's cells, without the '# ' that NumPy writes before a header."""
    first, *rest = row.cells
    return rest if first == "#" and len(rest) >= shape.width else [first.removeprefix("# "), *rest]


def name_count(row: Row, shape: Shape) -> int:
    return sum(map(bool, names_in(row, shape)))


def checked_names(header: Row, data: list[Row], shape: Shape) -> Row:
    """The header, with its names lined up above the columns of the data."""
    names = names_in(header, shape)
    reach = mode(row.reach for row in data)
    firsts = [row.cells[0] for row in data]
    distinct = len(set(firsts)) == len(firsts) and all(c.isdigit() or is_word(c) for c in firsts)
    if len(names) == reach - 1 and distinct:  # R's write.table leaves out even the blank name.
        names = ["", *names]
    if len(names) < reach or any(names[shape.width :]):
        raise ValueError(
            f"The header in row {header} has {len(names)} names, but most rows have {shape.width} "
            "cells. Give each column one name, and put quotes round a name or value that holds "
            "the separator. If the separator was misjudged, pass yours, as in separator=';'. "
            f"If this row isn't the header, pass skip_rows=[{header.number}]."
        )
    return Row(header.number, [names[0] or (ROW_NAMES if any(firsts) else ""), *names[1:]])


def unique_names(header: Row, columns: list[int]) -> list[str]:
    """A blank name becomes `column_3`, and a second `mass` becomes `mass_2`."""
    typed, copies, names = set(header.cells), dict[str, int](), []
    for place, i in enumerate(columns, start=1):
        name = base = header.at(i) or f"column_{place}"
        while name in copies or (name != header.at(i) and name in typed):
            copies[base] = copies.get(base, 1) + 1
            name = f"{base}_{copies[base]}"
        copies[name] = 1
        names.append(name)
    return names
