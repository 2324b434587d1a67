"""Compare classes for rows so far out that ‖z‖² drowns the differences, or overflows.

Each class k is compared with the nearest, r, through ‖zₖ‖² − ‖zᵣ‖² = (zₖ − zᵣ) · (zₖ + zᵣ).
Whatever the two classes have in common then cancels exactly, before it is squared.
"""

import numpy as np

from .loops import column_squares, rows_by_class
from .normals import Normals

FAR = 1e6  # a score beyond this has under ten decimal places left


def compare_far(normals: Normals, X: np.ndarray, possible: np.ndarray) -> np.ndarray:
    """Log-densities up to a constant per row; −∞ for a class that is not `possible`."""
    scores = np.full((len(possible), len(X)), -np.inf)
    patterns, pattern_of = np.unique(np.isnan(X), axis=0, return_inverse=True)
    for blank, rows in zip(patterns, rows_by_class(pattern_of.ravel(), len(patterns)), strict=True):
        scores[np.ix_(possible, rows)] = _compare(
            normals.marginal(~blank), X[rows][:, ~blank].T, np.flatnonzero(possible)
        )
    return scores


def _compare(normals: Normals, columns: np.ndarray, classes: np.ndarray) -> np.ndarray:
    mean, remainder, whiten = normals.mean, normals.remainder, normals.whiten
    # Shrink each row by a power of two, until its z is below 2⁴⁵⁰ and can be squared.
    size = np.maximum(np.abs(columns), np.abs(mean).max(axis=0)[:, None])
    bits = np.frexp(size)[1] - np.frexp(normals.sd.min(axis=0))[1][:, None]
    bits = np.maximum(bits.max(axis=0, initial=0) - 450, 1)

    def shrunk(values: np.ndarray, rows: np.ndarray | slice) -> np.ndarray:
        return np.ldexp(values[:, None], -bits[rows])

    def centred(k: int, rows: np.ndarray | slice) -> np.ndarray:
        x = np.ldexp(columns[:, rows], -bits[rows])
        return x - shrunk(mean[k], rows) - shrunk(remainder[k], rows)

    nearest = np.argmin([column_squares(whiten(k, centred(k, slice(None)))) for k in classes], 0)
    excess = np.empty((len(classes), columns.shape[1]))
    for place in np.unique(nearest):
        r, rows = classes[place], np.flatnonzero(nearest == place)
        D = centred(r, rows)
        z = whiten(r, D)
        for i, k in enumerate(classes):
            gap = shrunk(mean[r], rows) - shrunk(mean[k], rows)
            gap += shrunk(remainder[r] - remainder[k], rows)
            difference = (whiten(k, D) - z) + whiten(k, gap)
            excess[i, rows] = (difference * (difference + 2 * z)).sum(axis=0)
    excess = np.ldexp(excess - excess.min(axis=0), 2 * bits)
    return normals.log_peak[classes % len(normals.sd), None] - 0.5 * excess
