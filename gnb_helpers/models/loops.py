"""The tuned inner loops. No statistics is decided here: they only make the arithmetic quick.

Three habits do most of the work. Rows are taken in blocks that fit the processor's cache.
Arrays are laid out with rows along the last axis, so that NumPy's innermost loop is a long one.
And a thin matrix product is cut into tiles too small for the linear-algebra library to share
among threads, which gain little there and stall for milliseconds when the machine is busy.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

CACHE = 2**16  # numbers in a block
TILE = 500_000  # multiplications in a tile
PANEL = 64  # triangular matrices are inverted in pieces about this wide


def blocks(n: int, width: int, at_least: int = 16) -> Iterator[slice]:
    """Slices that cover n rows, each of about CACHE numbers."""
    step = max(CACHE // max(width, 1), at_least)
    return (slice(start, start + step) for start in range(0, n, step))


def matrix_rows(d: int) -> int:
    """How many rows make it worth the trouble of reading a d × d matrix."""
    return min(max(8 * d, 1024), 4096)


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
    """The weighted sum of each class's rows, for dense or sparse X."""
    n, d = X.shape
    if sparse.issparse(X):
        stored = np.diff(X.indptr)
        values = X.data if weights is None else X.data * weights.repeat(stored)
        return np.bincount((codes * d).repeat(stored) + X.indices, values, K * d).reshape(K, d)
    w = np.ones(n) if weights is None else weights
    if K * X.size < TILE:
        return ((codes == np.arange(K)[:, None]) * w) @ X
    return sparse.csc_array((w, codes, np.arange(n + 1)), shape=(K, n)) @ X


def product(A: np.ndarray, D: Any, out: np.ndarray | None = None) -> np.ndarray:
    """A @ D, where D has a column for each row of the data, and may be sparse."""
    if sparse.issparse(D):
        return np.ascontiguousarray(A @ D)
    n, step = D.shape[1], TILE // max(A.size, 1) // 8 * 8
    if not 32 <= step < n:
        return np.matmul(A, D, out=out)
    out = np.empty((len(A), n)) if out is None else out
    for start in range(0, n, step):
        np.matmul(A, D[:, start : start + step], out=out[:, start : start + step])
    return out


def long_product(A: np.ndarray, X: np.ndarray) -> np.ndarray:
    """A @ X.T, up to a constant per row of X. Uncut, it is long enough for threads to pay."""
    if len(A) == 2:  # only the gap between the two lines matters, and it takes half the work
        out = np.empty((2, len(X)))
        np.negative(np.matmul(X, (A[1] - A[0]) / 2, out=out[1]), out=out[0])
        return out
    return A @ X.T if X.shape[1] < 128 else (X @ A.T).T.copy()


def gram(D: np.ndarray) -> np.ndarray:
    """D @ D.T."""
    d, n = D.shape
    step = TILE // 3 // max(d * d, 1)
    if not 16 <= step < n:
        return D @ D.T
    whole = n - n % step
    tiles, rest = D[:, :whole].reshape(d, -1, step).swapaxes(0, 1), D[:, whole:]
    return (tiles @ tiles.mT).sum(axis=0) + rest @ rest.T


def column_squares(Z: np.ndarray) -> np.ndarray:
    """The sum of squares down each column."""
    return np.einsum("...ij,...ij->...j", Z, Z)


def row_squares(D: np.ndarray) -> np.ndarray:
    """The sum of squares along each line."""
    return np.einsum("ij,ij->i", D, D)


def lower_times(L: np.ndarray, D: np.ndarray) -> np.ndarray:
    """L @ D for lower-triangular L, skipping many of its zeros."""
    d = len(L)
    if d < 32 or D.shape[1] < 32:
        return product(L, D)
    Z, width = np.empty(D.shape), 8 * math.ceil(d / (16 if d < 128 else 32))  # 2 or 4 panels
    for start in range(0, d, width):
        stop = start + width
        product(L[start:stop, :stop], D[:stop], out=Z[start:stop])
    return Z


def lower_inverse(L: np.ndarray) -> np.ndarray:
    """The inverse of lower-triangular L, or of each in a stack, by halves."""
    if L.shape[-1] <= PANEL:
        return np.linalg.inv(L.mT).mT  # an upper triangle needs no pivoting, so zeros stay zero
    h = L.shape[-1] // 2
    W = np.zeros(L.shape)
    W[..., :h, :h] = top = lower_inverse(L[..., :h, :h])
    W[..., h:, h:] = bottom = lower_inverse(L[..., h:, h:])
    W[..., h:, :h] = -bottom @ (L[..., h:, :h] @ top)
    return W


def softmax_of_two(scores: np.ndarray, out: np.ndarray) -> None:
    """Normalise two classes through their odds, with one exp() a row in place of two."""
    odds = np.exp(np.subtract(scores[1], scores[0], out=scores[1]), out=scores[1])
    np.divide(1, np.add(odds, 1, out=scores[0]), out=out[0])
    np.multiply(odds, out[0], out=out[1])
    if not out[0].min() > 1e-15:
        np.fmin(out[1], 1, out=out[1])  # infinite odds give ∞ × 0, and should give 1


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
