"""What to do about a column that is empty, or has no spread.

Each rule compares a column only with itself, so none depends on a unit or an offset.
"""

import numpy as np

from .messages import Notes
from .moments import Moments, divide

BORROWED = "No spread in {columns} within {classes}, so a variance was borrowed from all classes."


def usable_columns(moments: Moments, seen: np.ndarray, notes: Notes) -> np.ndarray:
    """Columns that vary, and that every class with rows has a value in."""
    if not moments.flat.any():
        return np.ones(len(moments.unit), dtype=bool)
    absent = (moments.count == 0) & seen[:, None]
    unobserved = absent.any(axis=0)
    notes.add("Ignoring {columns}: always blank in {classes}.", absent.any(axis=1), unobserved)
    constant = (moments.total_squares() <= moments.noise.sum(axis=0)) & ~unobserved
    notes.add("Ignoring {columns}: the same in every row.", columns=constant)
    return ~(constant | unobserved)


def pooled_variances(moments: Moments, ddof: int) -> np.ndarray:
    """Each column's variance within classes; failing that, a small share of its whole variance."""
    count = moments.count
    within = np.where(moments.flat, 0, moments.squares).sum(axis=0)
    pooled = divide(within, np.maximum(count - ddof, 0).sum(axis=0))
    if pooled.all():
        return pooled
    N, K = count.sum(axis=0), (count > 0).sum(axis=0)
    total = moments.total_squares() / np.where(ddof < N, N - ddof, N)
    return np.where(pooled > 0, pooled, total / np.maximum(N - K + 1, 1))


def borrowed_variances(moments: Moments, ddof: int) -> np.ndarray:
    """Stand-ins for variances of zero: the pooled one ÷ the class's size.

    The more rows of a class agree, the surer we may be of it, but never certain.
    """
    return pooled_variances(moments, ddof) / np.maximum(moments.count, 1)


def mend_variances(variances: np.ndarray, moments: Moments, ddof: int, notes: Notes) -> np.ndarray:
    """Replace each variance of zero, and leave the others exactly as they are."""
    flat = moments.flat | (variances == 0)
    if not flat.any():
        return variances
    mended = flat & (moments.count > 0)
    notes.add(BORROWED, mended.any(axis=1), mended.any(axis=0))
    return np.where(flat, borrowed_variances(moments, ddof), variances)
