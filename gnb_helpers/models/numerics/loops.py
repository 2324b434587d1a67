"""The tuned inner loops. No statistics is decided here: they only make the arithmetic quick.

Three habits do most of the work. Rows are taken in blocks that fit the processor's cache.
Arrays are laid out with rows along the last axis, so that NumPy's innermost loop is a long one.
And a thin matrix product is cut into tiles too small for the linear-algebra library to share
among threads. They gain little there, and on a busy machine can make it forty times slower.

Every product is NumPy's. SciPy brings threads of its own, and the two sets would compete.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from ..inputs import Labels

CACHE = 2**16  # numbers in a block
TILE = 500_000  # multiplications in a tile
MATRIX_ROWS = 2048  # enough rows to make it worth the trouble of reading a d × d matrix
WIDE = 48  # this many columns, or classes, change which kind of product is quickest
MANY = 128  # with this many classes, a row's scores are best kept side by side


def blocks(n: int, width: int, at_least: int = 16) -> Iterator[slice]:
    """Slices that cover n rows, each of about CACHE numbers."""
    step = max(CACHE // max(width, 1), at_least)
    return (slice(start, start + step) for start in range(0, n, step))


def rows_by_class(codes: np.ndarray, K: int = 0) -> list[np.ndarray]:
    """The row numbers of each class. K is needed only if the last classes may have none."""
    if (K := K or codes.max() + 1) <= 4:
        return [(codes == k).nonzero()[0] for k in range(K)]
    order = np.argsort(codes.astype(np.min_scalar_type(K)), kind="stable")  # a radix sort
    return np.split(order, np.cumsum(np.bincount(codes, minlength=K))[:-1])


def split_by_class(X: np.ndarray, labels: Labels) -> list[np.ndarray]:
    """`X[y == k]` for each class k, laid out by column, which is quicker to add up."""
    columns = np.ascontiguousarray(X.T)
    return [columns.take(rows, axis=1).T for rows in rows_by_class(labels.codes, len(labels.sizes))]


def number_patterns(mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first row with each pattern, and for each row the number of its pattern."""
    bits = np.packbits(np.ascontiguousarray(mask), axis=1)
    keys = bits.view(f"V{bits.shape[1]}")[:, 0] if bits.shape[1] > 1 else bits.sum(1, np.uint8)
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def gather(X: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A float64 copy of X[rows].T."""
    if X.flags.f_contiguous:
        return X.T.take(rows, axis=1).astype(float, copy=False)
    picked = X.take(rows, axis=0) if X.flags.c_contiguous else X[rows]
    return picked.T.astype(float, order="C" if X.shape[1] < 16 else "K", copy=False)


def class_sums(X: Any, labels: Labels, block: Any) -> np.ndarray:
    """The weighted sum of each class's rows, for a dense or sparse block X of the table."""
    (n, d), K, codes = X.shape, len(labels.classes), labels.codes[block]
    w = np.ones(n) if labels.weights is None else labels.weights[block]
    if sparse.issparse(X):
        stored = np.diff(X.indptr)
        values = X.data if labels.weights is None else X.data * w.repeat(stored)
        return np.bincount((codes * d).repeat(stored) + X.indices, values, K * d).reshape(K, d)
    if K * X.size < TILE:
        return ((codes == np.arange(K)[:, None]) * w) @ X
    return sparse.csc_array((w, codes, np.arange(n + 1)), shape=(K, n)) @ X


def product(A: np.ndarray, D: Any) -> np.ndarray:
    """A @ D, where D has a column for each row of the data. D may be a stack."""
    n, step = D.shape[-1], TILE // max(A.shape[-2] * A.shape[-1], 1) // 8 * 8
    if not 32 <= step < n:
        return np.ascontiguousarray(A @ D)
    out = np.empty((*D.shape[:-2], A.shape[-2], n))
    for start in range(0, n, step):
        np.matmul(A, D[..., start : start + step], out=out[..., start : start + step])
    return out


def weigh(X: Any, weights: np.ndarray) -> np.ndarray:
    """X @ weights.T, in the way that is quickest for this many classes. X may hold integers."""
    K, d = weights.shape
    if K >= MANY or sparse.issparse(X):
        return X.astype(float, copy=False) @ weights.T
    if is_worth_threads(K, d) and (X.dtype == float or K >= 16):  # or converting X is the work
        return (weights @ X.astype(float, copy=False).T).T
    scores, weights = np.empty((K, len(X))), np.ascontiguousarray(weights)
    for rows in blocks(len(X), max(d, K * d * CACHE // TILE), at_least=32):
        tile = X[rows].astype(float, copy=False).T
        if K <= 3 and d >= WIDE:  # a class at a time spares the library a copy of the tile
            np.matmul(weights[:, None], tile, out=scores[:, None, rows])
        else:
            np.matmul(weights, tile, out=scores[:, rows])
    return scores.T


def is_worth_threads(K: int, d: int) -> bool:
    return K >= WIDE or (K > 3 and K * d >= 1000)


def rows_to_weigh(K: int, d: int) -> int:
    """The rows in a block, if `weigh` does most of the work: many, so that threads start seldom."""
    return max(min(max(CACHE // K, 8192), 16 * CACHE // max(K, d)), 16)


def gram(D: np.ndarray) -> np.ndarray:
    """D @ D.T."""
    d, n = D.shape
    step = TILE // 3 // max(d * d, 1)
    if not 32 <= step < n:
        return D @ D.T
    whole = n - n % step
    tiles, rest = D[:, :whole].reshape(d, -1, step).swapaxes(0, 1), D[:, whole:]
    return (tiles @ tiles.mT).sum(axis=0) + rest @ rest.T


def lower_inverse(L: np.ndarray) -> np.ndarray:
    """The inverse of lower-triangular L, or of each in a stack, by halves."""
    if (h := L.shape[-1] // 2) <= WIDE / 2:
        return np.linalg.inv(L.mT).mT  # an upper triangle needs no pivoting, so zeros stay zero
    top, bottom = lower_inverse(L[..., :h, :h]), lower_inverse(L[..., h:, h:])
    corner = -bottom @ L[..., h:, :h] @ top
    return np.block([[top, np.zeros(corner.mT.shape)], [corner, bottom]])
