"""Two measures of a column's shape, which say whether a bell curve fits it."""

import numpy as np

from ..inputs import Labels
from .loops import gather, rows_by_class
from .sums import divide


def is_half_one_value(x: np.ndarray, weights: np.ndarray | None) -> bool:
    """Does one value fill half of the column or more, blanks aside?"""
    if weights is None:  # sorted, such a value stands at both ends of a stretch of that length
        x = np.sort(x)
        n = x.searchsorted(np.nan)  # blanks sort last
        half = (n + 1) // 2
        return n == 0 or bool((x[: n - half + 1] == x[half - 1 : n]).any())
    present = ~np.isnan(x)
    counts = np.bincount(np.unique(x[present], return_inverse=True)[1], weights[present])
    return bool(counts.max(initial=0) >= (0.5 - 1e-9) * counts.sum())


def kurtosis(X: np.ndarray, labels: Labels) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """How long each column's tails are: the mean of z⁴, where z = (x − μ) / σ. A bell's is 3.

    μ is the mean of the row's class. In the first result σ is pooled over the classes, and in the
    second it is the class's own. The third is the second for each class alone: classes × columns.
    """
    unit = np.fmax(np.fmax.reduce(X, axis=0), -np.fmin.reduce(X, axis=0))  # or x⁴ could overflow
    n, squares, fourths = np.zeros((3, len(labels.classes), X.shape[1]))
    for k, rows in enumerate(rows_by_class(labels.codes, len(labels.classes))):
        D = gather(X, rows)
        D /= unit[:, None]
        w = np.ones(len(rows)) if labels.weights is None else labels.weights[rows]
        n[k] = w.sum()
        if has_blanks := np.isnan(D @ w).any():
            blank = np.isnan(D)
            D[blank], n[k] = 0, ~blank @ w
        D -= divide(D @ w, n[k])[:, None]
        if has_blanks:
            D[blank] = 0
        squares[k] = np.square(D, out=D) @ w
        fourths[k] = np.square(D, out=D) @ w
    total = n.sum(axis=0)
    pooled = divide(fourths.sum(axis=0) * total, squares.sum(axis=0) ** 2)
    each = divide(fourths * n, squares**2)
    return pooled, divide((each * n).sum(axis=0), total), each
