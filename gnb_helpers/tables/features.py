"""`features_and_label`: what a model may learn from, and what it should predict."""

from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from .columns import narrowed, spread
from .identifiers import is_date, is_identifier
from .labels import check_classes, merge_spellings, without_blanks
from .names import as_list, find_position, listing
from .numbers import is_quantity

OVERRULE = "If it is a measurement, name it in keep=[...]"


def features_and_label(
    table: pd.DataFrame,
    label: str | int,
    *,
    keep: Iterable[str | int] = (),
    merge_labels: bool = True,
) -> tuple[pd.DataFrame, pd.Series]:
    """Split a table into numeric features `X` and labels `y`, and print what was left out.

    Text, dates, identifiers, empty columns and rows without a label are left out. Blank cells
    stay NaN, and true and false become 1 and 0. The table itself doesn't change.

    Args:
        table: A DataFrame, such as `read_table` returns.
        label: The column to predict: its name in any letter case, or its position.
            The first column is 0 and the last is -1.
        keep: Numeric columns to keep even if they look like identifiers or dates.
        merge_labels: Whether `Adelie` and `adelie` are the same class.

    >>> from gnb_helpers import load_penguins
    >>> X, y = features_and_label(load_penguins(), "Species")
    Left out 'island', 'sex': text, not numbers.
    >>> X.shape, y.name
    ((344, 5), 'species')
    """
    if not isinstance(table, pd.DataFrame):
        raise TypeError("The table must be a DataFrame. To read a file, use read_table(path).")
    names = [str(name) for name in table.columns]
    position = find_position(names, label, "column")
    kept = {find_position(names, name, "column") for name in as_list(keep)}
    labels = without_blanks(table.iloc[:, position].infer_objects())
    labels, merges = merge_spellings(labels) if merge_labels else (labels, [])
    labelled = labels.notna().to_numpy()
    y = narrowed(labels[labelled])
    check_classes(y)
    others = {i: column for i, (_, column) in enumerate(table.items()) if i != position}
    features, notes = choose_features(others, kept, labels)
    if not features:
        raise ValueError(" ".join(["No column of measurements is left to learn from.", *notes]))
    if unlabelled := len(table) - len(y):
        notes.append(f"Left out {unlabelled:,} of {len(table):,} rows: no label.")
    for note in notes + merges:
        print(note)
    return pd.concat([plain(column[labelled]) for column in features], axis=1), y


def choose_features(
    columns: dict[int, pd.Series], kept: set[int], labels: pd.Series
) -> tuple[list[pd.Series], list[str]]:
    """The features, and a sentence for each reason to leave columns out."""
    features, left_out = [], defaultdict(list)
    for i, column in columns.items():
        if column.dtype == object:  # A table built by hand may keep its numbers as objects.
            column = column.convert_dtypes()
        reason = why_unusable(column)
        if not reason and i not in kept:
            reason = why_misleading(column, labels, leads=i == 0 and len(columns) > 1)
        if reason:
            left_out[reason].append(column.name)
        else:
            features.append(column)
    return features, [f"Left out {listing(names)}: {why}." for why, names in left_out.items()]


def why_unusable(column: pd.Series) -> str | None:
    if column.dtype.kind in "biuf" and column.count():
        return None
    cells = [str(cell) for cell in spread(column)]
    if not cells:
        return "empty"
    if column.dtype.kind in "mM" or is_date(column):
        return "dates or times"
    words = [cell for cell in cells if not is_quantity(cell)]
    if len(words) < len(cells) / 2 or all(cell[:1].isdigit() for cell in cells):
        return f"stored as text, not as plain numbers (one cell is {(words or cells)[0][:50]!r})"
    return "text, not numbers"


def why_misleading(column: pd.Series, labels: pd.Series, leads: bool) -> str | None:
    if column.dtype.kind == "b":
        return None
    if is_date(column):
        return f"dates, written as numbers. {OVERRULE}"
    if is_identifier(column, labels, leads):
        return f"an identifier or row number, which can give the answer away. {OVERRULE}"
    return None


def plain(column: pd.Series) -> pd.Series:
    """The column as ordinary NumPy numbers, with NaN for blanks."""
    return column.astype("float64" if column.dtype.kind == "f" or column.hasnans else "int64")
