"""Giving each column its type: numbers, true/false or text."""

import numpy as np
import pandas as pd

from .numbers import (
    BLANKS_AMONG_NUMBERS,
    doubtful_number,
    find_decimal,
    is_quantity,
    plain_number,
    split_unit,
)

TRUTH = {"true": True, "false": False}


def holds_numbers(column: pd.Series) -> bool:
    """Whether pandas has already read the whole column as ordinary numbers."""
    return column.dtype.kind in "iuf" and not np.isinf(column.to_numpy()).any()


def as_text(column: pd.Series, blanks: set[str]) -> pd.Series:
    """The cells without surrounding spaces, and NaN where they are blank."""
    if column.dtype == "category":
        words = as_text(column.cat.categories.to_series(), blanks).array
        cells = words.take(column.cat.codes.to_numpy(), allow_fill=True)
        return pd.Series(cells, index=column.index, copy=False)
    text = column.astype("str").str.strip()
    return text.mask(text.isin(blanks))


def spread(column: pd.Series) -> list[str]:
    """Up to 2,000 filled cells, from all along the column."""
    cells = column.iloc[:: len(column) // 2000 + 1].dropna()
    return (cells if len(cells) >= 100 else column.dropna().head(2000)).tolist()


def from_text(column: pd.Series, decimal: str | None, separator: str) -> pd.Series:
    """The column as truth values or numbers, if that is what its text spells."""
    cells = spread(column)
    if cells and all(cell.lower() in TRUTH for cell in cells):
        truth = column.map({cell: TRUTH.get(cell.lower()) for cell in column.dropna().unique()})
        if truth.count() == column.count():
            return truth.astype("boolean")
    return to_numbers(column, decimal, separator) if is_meant_as_numbers(cells) else column


def is_meant_as_numbers(cells: list[str]) -> bool:
    """Numbers with a few slips, as opposed to codes of which some happen to be all digits."""
    known = set(filter(is_quantity, set(cells)))
    numbers = [cell for cell in cells if cell in known]
    words = [c for c in cells if c not in known and c.lower() not in BLANKS_AMONG_NUMBERS]
    if len(set(words)) > 3:  # Many different words must be rare to count as slips.
        return len(words) * 10 <= len(numbers)
    return not cells or len(numbers) >= max(len(words), 1) or len(known) > 3


def to_numbers(column: pd.Series, decimal: str | None, separator: str) -> pd.Series:
    values = [c for c in column.dropna().unique().tolist() if c.lower() not in BLANKS_AMONG_NUMBERS]
    if not values:
        return pd.Series(np.nan, index=column.index, name=column.name)
    units = [split_unit(cell)[1] for cell in values[:100]]
    unit = max(units, key=units.count)
    digits = [without_unit(cell, unit) for cell in values] if unit else values
    decimal = decimal or find_decimal(digits) or assume_point(column, digits, separator)
    plain = pd.Series([plain_number(cell, decimal) for cell in digits], index=values, dtype=object)
    if plain.hasnans:
        raise stray_cell(column, plain.index[plain.isna()][0], decimal)
    return column.map(pd.to_numeric(plain))


def without_unit(cell: str, unit: str) -> str:
    """A cell in another unit keeps it, so that 5 g never passes for 5 kg."""
    digits, own_unit = split_unit(cell)
    return digits if own_unit == unit else cell


def assume_point(column: pd.Series, digits: list[str], separator: str) -> str:
    """With nothing in the file to prove the decimal mark, take a point only where that is safe."""
    if cell := doubtful_number(digits, separator):
        row = column.str.contains(cell, regex=False).idxmax()
        raise ValueError(
            f"In row {row}, column {column.name!r}, the mark in {cell!r} could start the decimals "
            "or group the thousands. Pass decimal='.' if your file writes one and a half as 1.5, "
            "or decimal=',' if it writes 1,5."
        )
    return "."


def stray_cell(column: pd.Series, cell: str, decimal: str) -> ValueError:
    row = (column == cell).idxmax()
    found = f"Row {row}, column {column.name!r} holds {cell[:50]!r}"
    keep = f"text_columns=[{column.name!r}] to keep the column as text"
    if is_quantity(cell):
        return ValueError(
            f"{found}, which doesn't match the other numbers: they have one unit or none, and "
            f"decimal={decimal!r}. Correct the cell, or pass the other decimal mark, or {keep}."
        )
    return ValueError(
        f"{found}, among numbers. Correct the cell, or pass missing=[{cell[:50]!r}] to count it "
        f"as blank, skip_rows=[{row}] to leave the row out, or {keep}."
    )


def narrowed(column: pd.Series) -> pd.Series:
    """Integers and booleans where no blank prevents it, however the file spelled them."""
    if column.dtype == "boolean" and not column.hasnans:
        return column.astype(bool)
    if column.dtype == float and is_whole(column.iloc[:100]) and is_whole(column):
        return column.astype("int64")
    return column


def is_whole(column: pd.Series) -> bool:
    """Whether every cell is a whole number, small enough for a float to hold exactly."""
    values = column.to_numpy(dtype=float)
    return bool(((values == values.round()) & (abs(values) < 2**53)).all())
