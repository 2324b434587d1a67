"""Naive Bayes for columns of categories, such as colours or islands."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from .features import NO_INFINITY, Table
from .labels import Labels
from .loops import small_integers
from .smoothing import DiscreteNaiveBayes


class CategoricalNaiveBayes(DiscreteNaiveBayes):
    """Each feature is a roll of a loaded die: P(xⱼ | c) is that category's share of class c.

    Columns hold text or numbers, as they are. `alpha` is added to the count of every category.
    A category that `fit` never saw is no evidence for any class, so it counts as a blank.
    For column j, `categories_[j]` lists the categories and `probabilities_[j]` is
    classes × categories.

    >>> X = [["red"], ["red"], ["green"], ["red"]]
    >>> model = CategoricalNaiveBayes().fit(X, ["cherry", "cherry", "apple", "apple"])
    >>> model.categories_[0].tolist(), model.probabilities_[0].tolist()
    (['green', 'red'], [[0.5, 0.5], [0.25, 0.75]])
    >>> model.predict_proba([["red"], ["blue"]]).round(2).tolist()
    [[0.4, 0.6], [0.5, 0.5]]
    """

    def _fit_likelihood(self, table: Table, labels: Labels) -> list[str]:
        self.categories_, self.probabilities_ = [], []
        K = len(labels.classes)
        values_of, codes_of = _encode(table)
        # Narrow codes stay in the cache while the columns are read one by one.
        narrow = codes_of.astype(np.min_scalar_type(max(map(len, values_of))))
        for values, codes in zip(values_of, narrow.T, strict=True):
            pairs = codes * np.intp(K) + labels.codes
            counts = np.bincount(pairs, labels.weights, (len(values) + 1) * K)
            counts = counts.reshape(-1, K)[:-1]  # the last line counts the blanks
            order = _sorted(values, np.flatnonzero(counts.any(axis=1)))
            self.categories_.append(values[order])
            self.probabilities_.append(self._smooth(counts[order].T, axis=1))
        # One table for all the columns, whose line 0 serves blank and unknown cells.
        self._logs = np.log(np.vstack([np.ones(K), *(p.T for p in self.probabilities_)]))
        lines = iter(range(1, len(self._logs)))
        self._line_of = [{value: next(lines) for value in c.tolist()} for c in self.categories_]
        return []

    def _lines(self, table: Table) -> np.ndarray:
        """For each cell, the line of `_logs` that holds its log-probabilities."""
        values_of, codes = _encode(table)
        lines: list[int] = []
        starts = []
        for values, line_of in zip(values_of, self._line_of, strict=True):
            starts.append(len(lines))
            lines += [line_of.get(value, 0) for value in values.tolist()] + [0]
        return np.take(lines, codes + starts)

    def _log_likelihood(self, table: Table) -> np.ndarray:
        lines = self._lines(table)
        n, d = lines.shape
        picks = np.ones(n * d), lines.ravel(), np.arange(0, n * d + 1, d)
        return (sparse.csr_array(picks, shape=(n, len(self._logs))) @ self._logs).T.copy()

    def _log_terms(self, row: Table) -> np.ndarray:
        return self._logs[self._lines(row)[0]].T

    def _draw(self, k: int, n: int, rng: np.random.Generator) -> np.ndarray:
        columns = [
            rng.choice(categories, size=n, p=p[k]) if len(categories) else np.full(n, np.nan)
            for categories, p in zip(self.categories_, self.probabilities_, strict=True)
        ]
        return np.column_stack(columns)

    def _block_rows(self) -> int:
        return 8192  # each block costs a little for every column

    def _convert(self, table: Table) -> Table:
        return super()._convert(table) if table.is_sparse else table

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags


def _encode(table: Table) -> tuple[list[np.ndarray], np.ndarray]:
    """Each column's values, and each cell's position among them: one past the end if blank."""
    cells = table.cells
    if found := small_integers(cells):
        return [found[0]] * cells.shape[1], found[1]
    values_of, codes_of = [], np.empty(cells.shape, dtype=np.intp, order="F")
    for j, column in enumerate(cells.T):
        try:
            codes, values = pd.factorize(column)
        except TypeError:
            i = next(i for i, cell in enumerate(column) if not pd.api.types.is_hashable(cell))
            raise TypeError(
                f"{table.describe(i, j)}, but each argument must be a string or a number."
            ) from None
        infinite = (values == np.inf) | (values == -np.inf) if values.dtype.kind in "fO" else []
        if np.any(infinite):
            i = int((codes == np.argmax(infinite)).argmax())
            raise ValueError(f"{table.describe(i, j)}. {NO_INFINITY}")
        values_of.append(values)
        codes_of[:, j] = np.where(codes < 0, len(values), codes)
    return values_of, codes_of


def _sorted(values: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """The positions in `seen`, in order of value; as text, if a column mixes types."""
    try:
        return seen[values[seen].argsort()]
    except TypeError:
        return seen[np.argsort([repr(value) for value in values[seen]])]
