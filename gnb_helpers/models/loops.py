"""The tuned inner loops. No statistics is decided here: they only make the arithmetic quick.

Two habits do most of the work. Rows are taken in blocks that fit the processor's cache. And
arrays are laid out with rows along the last axis, so that NumPy's innermost loop is a long one.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

CACHE = 2**16  # numbers in a block
PANEL = 64  # triangular matrices are handled in pieces about this wide


def blocks(n: int, width: int, at_least: int = 16) -> Iterator[slice]:
    """Slices that cover n rows, each of about CACHE numbers."""
    step = max(CACHE // max(width, 1), at_least)
    return (slice(start, start + step) for start in range(0, n, step))


def small_integers(a: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """`values, codes` with a == values[codes], when a subtraction can find them."""
    if a.dtype.kind not in "biuf":
        return None
    low, high = a.min().item(), a.max().item()
    if not (high - low < 256 and abs(low) < 1000):
        return None
    codes = a.astype(np.intp, copy=False)
    if a.dtype.kind == "f" and not (codes == a).all():
        return None
    return np.arange(low, high + 1).astype(a.dtype), codes - int(low) if low else codes


def rows_by_class(codes: np.ndarray, K: int) -> list[np.ndarray]:
    """The row numbers of each class."""
    if K <= 4:
        return [(codes == k).nonzero()[0] for k in range(K)]
    order = np.argsort(codes.astype(np.min_scalar_type(K)), kind="stable")  # a radix sort
    return np.split(order, np.cumsum(np.bincount(codes, minlength=K))[:-1])


def gather(X: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A float64 copy of X[rows].T."""
    if X.flags.f_contiguous:
        return X.T.take(rows, axis=1).astype(float, copy=False)
    picked = X.take(rows, axis=0) if X.flags.c_contiguous else X[rows]
    return picked.T.astype(float, order="C" if X.shape[1] < 16 else "K", copy=False)


def class_sums(X: Any, codes: np.ndarray, weights: np.ndarray | None, K: int) -> np.ndarray:
    """The weighted sum of each class's rows: X times a table of who belongs where."""
    n = len(codes)
    if K <= 16:
        members = codes == np.arange(K)[:, None]
        return (members.astype(float) if weights is None else members * weights) @ X
    w = np.ones(n) if weights is None else weights
    sums = sparse.csc_array((w, codes, np.arange(n + 1)), shape=(K, n)) @ X
    return sums.toarray() if sparse.issparse(sums) else sums


def times(coefficients: np.ndarray, X: Any) -> np.ndarray:
    """coefficients @ X.T, for dense or sparse X."""
    return np.ascontiguousarray(coefficients @ X.T)


def column_squares(Z: np.ndarray) -> np.ndarray:
    """The sum of squares down each column."""
    return np.einsum("ij,ij->j", Z, Z)


def lower_times(L: np.ndarray, D: np.ndarray) -> np.ndarray:
    """L @ D for lower-triangular L, skipping most of its zeros."""
    if len(L) <= PANEL:
        return L @ D
    Z = np.empty(D.shape)
    for start in range(0, len(L), PANEL):
        stop = start + PANEL
        np.matmul(L[start:stop, :stop], D[:stop], out=Z[start:stop])
    return Z


def lower_inverse(L: np.ndarray) -> np.ndarray:
    """The inverse of lower-triangular L, by halves."""
    if len(L) <= PANEL:
        return np.linalg.inv(L.T).T  # an upper triangle needs no pivoting, so zeros stay zero
    h = len(L) // 2
    W = np.zeros(L.shape)
    W[:h, :h], W[h:, h:] = lower_inverse(L[:h, :h]), lower_inverse(L[h:, h:])
    W[h:, :h] = -W[h:, h:] @ (L[h:, :h] @ W[:h, :h])
    return W


def invert_many(A: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Inverses and log-determinants of the positive-definite A[:, :, i]. Overwrites A."""
    m, _, n = A.shape
    if m > 16 or n < 4 * m:
        stack = A.transpose(2, 0, 1)
        return np.linalg.inv(stack).transpose(1, 2, 0), np.linalg.slogdet(stack)[1]
    log_det = np.zeros(n)
    for j in range(m):  # Gauss–Jordan elimination, on all the matrices at once
        column = A[:, j].copy()
        log_det += np.log(column[j])
        A[:, j], A[j, j] = 0, 1
        A[j] /= column[j]
        column[j] = 0
        A -= column[:, None] * A[j]
    return A, log_det
