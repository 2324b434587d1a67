"""Which likelihood suits a column: the default choices of `MixedNaiveBayes`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .inputs import Labels, show
from .inputs.columns import Column, numbers_in, position_of
from .inputs.words import are_phrases
from .numerics.shapes import is_half_one_value, kurtosis

KINDS = "gaussian", "binned", "kernel", "categorical", "words"
UNDECIDED, NUMBERS = "undecided", "gaussian or binned"  # stages on the way to a kind


def suits_a_bell(X: np.ndarray, labels: Labels) -> np.ndarray:
    """For each column of numbers: is a bell curve a fair picture of it?

    Not if one value fills half of the column, as 0 does in a rare count, or if its tails are
    long. A bell would take each value out there for strong evidence, though it came by chance.
    """
    has_a_spike = np.array([is_half_one_value(x, labels.weights) for x in X.T])
    # Kurtosis measures tails, and a bell's is 3. A wide bell beside a narrow one looks like a long
    # tail too, so the classes must also have shown one when each was measured by its own σ.
    all_together, class_by_class, of_each_class = kurtosis(X, labels)
    has_long_tails = (all_together > 6) & (class_by_class > 4)
    # A typo spoils one class's bell, but bins would blur the differences between all the classes.
    in_enough_classes = (of_each_class > 4).mean(axis=0) >= 1 / 5
    return ~(has_a_spike | (has_long_tails & in_enough_classes))


def choose_kinds(asked: Any, columns: list[Column], labels: Labels) -> np.ndarray:
    """Each column's kind: the one asked for, or else the one that suits it."""
    kinds = _asked_for(asked, [column.name for column in columns])
    table = columns[0].table
    for j, dtype in enumerate(table.cells.dtypes):
        if kinds[j] == UNDECIDED:
            kinds[j] = _kind_of_cells(columns[j], dtype, labels)
    are_numbers = kinds == NUMBERS
    if are_numbers.any():
        bells = suits_a_bell(numbers_in(table, are_numbers).cells, labels)
        kinds[are_numbers] = ["gaussian" if bell else "binned" for bell in bells]
    return kinds


def _kind_of_cells(column: Column, dtype: Any, labels: Labels) -> str:
    """Whether a column holds NUMBERS or "words", or is "categorical"."""
    if dtype.kind in "iuf":  # NumPy's letters for integers and floats
        return NUMBERS
    if isinstance(dtype, pd.CategoricalDtype):
        return "categorical"
    values, codes = column.numbered
    held = pd.api.types.infer_dtype(values)  # a column of Python objects may hold anything
    if held in ("integer", "floating", "mixed-integer-float", "decimal"):
        return NUMBERS
    if len(values) and held.startswith(("date", "time", "period", "complex")):
        raise ValueError(
            f"{column.table.describe(int(codes.argmin()), column.j)}, which is not a category "
            "or a real number. Turn it into one, such as days, or leave the column out."
        )
    copies = np.bincount(codes, labels.weights)[: len(values)]  # the rows that each value fills
    # Phrases are several words long and seldom repeat. A category comes many times over.
    return "words" if are_phrases(values, copies) else "categorical"


def _asked_for(asked: Any, names: list[Any]) -> np.ndarray:
    """The setting `likelihoods`, as a kind for each column, or UNDECIDED."""
    if len(set(names)) < len(names):
        raise ValueError("Each column needs a name of its own. Rename the duplicates.")
    if not isinstance(asked, Mapping | pd.Series | str | None):
        raise ValueError(f"likelihoods must be a dict from column to kind, not {show(asked)}.")
    kinds = np.full(len(names), UNDECIDED, dtype=object)
    asked = dict.fromkeys(names, asked) if isinstance(asked, str) else asked
    for name, kind in () if asked is None else asked.items():
        if kind not in KINDS:
            choices = ", ".join(map(repr, KINDS))
            raise ValueError(f"No likelihood {show(kind)}: choose from {choices}.")
        kinds[position_of(name, names)] = kind
    return kinds
