"""Check the labels, weights and priors, and number the classes 0, 1, 2 …"""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import DataConversionWarning

from .features import Table
from .loops import small_integers
from .messages import listing, show

NOT_SINGLE = "Each label must be a single word or number."
CONTINUOUS = (
    "The label looks like a continuous measurement ({}), but a classifier needs classes. "
    "Group the values with pandas.cut, or, if each really is a class, use y.astype(str)."
)


@dataclass
class Labels:
    """Row i belongs to `classes[codes[i]]`, and counts as `weights[i]` rows."""

    classes: np.ndarray
    codes: np.ndarray
    sizes: np.ndarray  # the total weight of each class
    weights: np.ndarray | None = None

    def within(self, classes: np.ndarray) -> "Labels":
        """The same labels, numbered by a longer list of classes."""
        position = np.searchsorted(classes, self.classes)
        sizes = np.zeros(len(classes))
        sizes[position] = self.sizes
        return Labels(classes, position[self.codes], sizes, self.weights)

    def only(self, keep: np.ndarray) -> "Labels":
        """The labels of the rows where `keep` is true. A class may be left empty."""
        codes, weights = self.codes[keep], None if self.weights is None else self.weights[keep]
        sizes = np.bincount(codes, weights, len(self.classes)).astype(float)
        return Labels(self.classes, codes, sizes, weights)


def read_labels(table: Table, y: Any, sample_weight: Any) -> tuple[Table, Labels]:
    """The rows that count, and their labels. A row of weight 0 leaves no trace."""
    y = _one_per_row(y, table.cells.shape[0])
    values, codes = _number(y, table)
    labels = Labels(values, codes, np.bincount(codes, minlength=len(values)).astype(float))
    if sample_weight is not None:
        labels.weights = _read_weights(sample_weight, table)
        keep = labels.weights > 0
        table, labels = table if keep.all() else table.only(keep), labels.only(keep)
    present = labels.sizes > 0
    if not present.all():
        codes = (np.cumsum(present) - 1)[labels.codes]
        labels = Labels(values[present], codes, labels.sizes[present], labels.weights)
    return table, labels


def refuse_measurement(labels: Labels) -> None:
    """Whole numbers can be measurements too, such as prices: few of them ever repeat."""
    K, n = len(labels.classes), len(labels.codes)
    if labels.classes.dtype.kind in "iuf" and max(50, n / 2, labels.sizes.sum() / 2) < K:
        raise ValueError(CONTINUOUS.format(f"{K:,} different numbers in {n:,} rows"))


def join_classes(*groups: Any) -> np.ndarray:
    """Every label that is in any of the groups, sorted."""
    arrays = [np.asarray(group) for group in groups]
    _sort_order(np.concatenate([array.astype(object) for array in arrays]))
    return np.unique(np.concatenate(arrays))


def read_priors(priors: Any, classes: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """P(class), in the order of `classes`. A class without any rows yet gets 0."""
    if priors is None:
        return sizes / sizes.sum()
    uniform = isinstance(priors, str) and priors == "uniform"
    p = (np.ones(len(classes)) if uniform else _given_priors(priors, classes)) * (sizes > 0)
    if not p.any():
        raise ValueError("Every class that has rows has a prior of 0, so none can be predicted.")
    return p / p.sum()


def _given_priors(priors: Any, classes: np.ndarray) -> np.ndarray:
    known = f"the data has {listing('class', classes, most=10)}"
    if isinstance(priors, Mapping | pd.Series):
        priors, labels = dict(priors), dict.fromkeys(classes.tolist())
        if unknown := [label for label in priors if label not in labels]:
            raise ValueError(f"priors has unknown {listing('label', unknown)}; {known}.")
        if missing := [label for label in labels if label not in priors]:
            raise ValueError(f"priors is missing {listing('class', missing)}.")
        priors = [priors[label] for label in labels]
    try:
        p = np.array(priors, dtype=float, ndmin=1)
    except (TypeError, ValueError):
        raise ValueError(
            f"priors must be None, 'uniform', or a list or dict of numbers, not {show(priors)}."
        ) from None
    if p.shape != classes.shape:
        raise ValueError(f"priors has the wrong length, {len(p)}: give one per class; {known}.")
    if (p < 0).any():
        raise ValueError(f"priors can't be negative, but one is {p.min():g}.")
    if not abs(p.sum() - 1) < 1e-6:
        raise ValueError(f"priors must sum to 1, but these sum to {p.sum():.7g}.")
    return p


def _one_per_row(y: Any, n: int) -> Any:
    if y is None:
        raise ValueError("Give a label for each row: y should be a 1d array, not None.")
    if not isinstance(y, pd.Series | np.ndarray):
        y = _label_array(y)
    if y.ndim == 2 and y.shape[1] == 1:
        advice = "A column-vector y was passed when a 1d array was expected. Its column is used."
        warnings.warn(advice, DataConversionWarning, stacklevel=5)
        y = np.asarray(y)[:, 0]
    if y.ndim != 1:
        raise ValueError(f"y should be a 1d array of labels, but its shape is {y.shape}.")
    if len(y) != n:
        raise ValueError(f"X has {n:,} rows but y has {len(y):,} labels: give one for each row.")
    return y.to_numpy() if isinstance(y, pd.Series) and isinstance(y.dtype, np.dtype) else y


def _label_array(y: Any) -> np.ndarray:
    try:
        array = np.asarray(y)
    except ValueError:
        raise ValueError(NOT_SINGLE) from None
    # NumPy would turn [1, "a", nan] into three words.
    return np.array(y, dtype=object) if array.dtype.kind == "U" else array


def _number(y: Any, table: Table) -> tuple[np.ndarray, np.ndarray]:
    """Sorted values, some perhaps unused, and the position of each label among them."""
    if isinstance(y, np.ndarray) and (found := small_integers(y)):
        return found
    try:
        codes, values = pd.factorize(y)
    except TypeError:
        raise ValueError(NOT_SINGLE) from None
    values = np.asarray(values)
    if values.dtype == object and not all(isinstance(value, str) for value in values):
        values = pd.Series(values).infer_objects().to_numpy()
    empty = [k for k, value in enumerate(values) if isinstance(value, str) and not value.strip()]
    if empty or codes.min() < 0:
        row = table.row_name(int(np.isin(codes, [-1, *empty]).argmax()))
        raise ValueError(f"The label in row {row} is blank (NaN). Fill it in, or drop the row.")
    if values.dtype.kind in "fc":
        odd = values[~np.isfinite(values) | (values != values.real.round())]
        if odd.size:
            raise ValueError(CONTINUOUS.format(f"it holds {show(odd[0])}"))
    order = _sort_order(values)
    return values[order], np.argsort(order)[codes]


def _sort_order(values: np.ndarray) -> np.ndarray:
    try:
        return np.argsort(values)
    except TypeError:
        kinds = {type(value): value for value in values}.values()
        raise ValueError(
            f"The labels are of mixed types, such as {listing('label', kinds)}. "
            "Make them all text or all numbers."
        ) from None


def _read_weights(sample_weight: Any, table: Table) -> np.ndarray:
    try:
        w = np.asarray(sample_weight, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("sample_weight must hold numbers only, with no blanks.") from None
    n = table.cells.shape[0]
    if w.shape != (n,):
        raise ValueError(f"sample_weight has shape {w.shape}: give one for each of the {n} rows.")
    bad = ~((w >= 0) & (w < 1e100))
    if bad.any():
        i = int(bad.argmax())
        raise ValueError(
            f"The weight of row {table.row_name(i)} is {w[i]:g}. A weight is a count of rows: "
            "it can't be negative, blank, or as large as 1e100."
        )
    if not w.any():
        raise ValueError("Every weight is zero, which leaves no rows to learn from.")
    return w
