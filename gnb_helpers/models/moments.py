"""All that a Gaussian model needs to know of its data: counts, means and sums of squares."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .features import Table
from .labels import Labels
from .loops import blocks, gather, gram, matrix_rows, row_squares, rows_by_class

ROUNDING = 2 * np.finfo(float).eps  # a relative spread this small is noise in the last digit
SAFE = 1e100  # numbers from 1 / SAFE to SAFE can be squared and summed without overflow


@dataclass
class Moments:
    """Each array is classes × columns, unless marked. Values are in multiples of `unit`."""

    count: np.ndarray  # the weight of the cells that are not blank
    mean: np.ndarray
    remainder: np.ndarray  # the digits of the mean that a large offset pushed out of `mean`
    squares: np.ndarray  # Σ (x − mean)²
    products: np.ndarray  # Σ (x − mean)(x − mean)ᵀ: a matrix per class, their one sum, or none
    unit: np.ndarray  # per column; 1 unless the numbers are too large or small to square
    has_blanks: bool = False

    @cached_property
    def noise(self) -> np.ndarray:
        """The sum of squares that rounding alone could cause."""
        return self.count * (ROUNDING * self.mean) ** 2

    @cached_property
    def flat(self) -> np.ndarray:
        """Where a class has no spread, beyond rounding."""
        return self.squares <= self.noise

    def freedom(self, ddof: int) -> np.ndarray:
        """ν for each matrix of products, shaped to divide it: n − ddof, summed if pooled."""
        nu = np.maximum(self.count[:, :1] - ddof, 0)
        return nu.reshape(len(self.products), -1, 1).sum(axis=1, keepdims=True)

    def gaps(self) -> np.ndarray:
        """Each class's mean, less the mean of all the rows."""
        origin = self.mean[self.count.argmax(axis=0), np.arange(len(self.unit))]
        gaps = (self.mean - origin) + self.remainder
        return gaps - divide((self.count * gaps).sum(axis=0), self.count.sum(axis=0))

    def total_squares(self) -> np.ndarray:
        """Per column, the sum of squares about the mean of all the rows."""
        return (self.squares + self.count * self.gaps() ** 2).sum(axis=0)

    def columns(self, keep: np.ndarray) -> "Moments":
        if keep.all():
            return self
        count, mean, remainder, squares = (a[:, keep] for a in self._per_class())
        products = self.products[:, keep][:, :, keep]
        return Moments(count, mean, remainder, squares, products, self.unit[keep], self.has_blanks)

    def within(self, position: np.ndarray, K: int, matrices: int) -> "Moments":
        """The same moments, placed among K classes. The other classes are empty."""

        def place(a: np.ndarray) -> np.ndarray:
            placed = np.zeros((K, *a.shape[1:]))
            placed[position] = a
            return placed

        count, mean, remainder, squares = map(place, self._per_class())
        products = place(self.products) if matrices == K else self.products
        return Moments(count, mean, remainder, squares, products, self.unit, self.has_blanks)

    def in_unit(self, unit: np.ndarray) -> "Moments":
        r = self.unit / unit
        if (r == 1).all():
            return self
        return replace(
            self,
            mean=self.mean * r,
            remainder=self.remainder * r,
            squares=self.squares * r * r,
            products=self.products * r * r[:, None],
            unit=unit,
        )

    def _per_class(self) -> tuple[np.ndarray, ...]:
        return self.count, self.mean, self.remainder, self.squares


def measure(table: Table, labels: Labels, matrices: int) -> Moments:
    """The moments of each class, with 0, 1 (pooled) or K matrices of products."""
    X = table.cells
    moments = sum_up(X, labels, matrices)
    size = (np.abs(moments.mean) + np.sqrt(moments.squares)).max(axis=0)
    doubtful = ~((size > 1 / SAFE) & (size < SAFE))
    if doubtful.any():
        peak = np.fmax.reduce(np.abs(X[:, doubtful], dtype=float), axis=0, initial=0)
        if np.isinf(peak).any():
            table.refuse_infinity()
        # Dividing by a power of two changes no digit. A column of zeros gets the least unit,
        # so that any later batch overrules it.
        unit = moments.unit.copy()
        unit[doubtful] = np.ldexp(0.5, np.frexp(np.maximum(peak, 1e-307))[1])
        moments = replace(sum_up(X / unit, labels, matrices) if peak.any() else moments, unit=unit)
    return moments


def sum_up(X: np.ndarray, labels: Labels, matrices: int) -> Moments:
    """`measure`, for numbers that are safe to square."""
    members = rows_by_class(labels.codes, len(labels.classes))
    # Sums about a row of the class lose no digits, unless that row is blank or an outlier.
    # Then a second pass starts from the mean that the first one found.
    anchor = X[[rows[0] if len(rows) else 0 for rows in members]].astype(float, copy=False)
    anchor[~np.isfinite(anchor) | (labels.sizes == 0)[:, None]] = 0
    moments = _about(anchor, X, members, labels.weights, matrices)
    if (moments.count * (moments.mean - anchor) ** 2 > 100 * moments.squares).any():
        moments = _about(moments.mean, X, members, labels.weights, matrices)
    return moments


def merge(a: Moments, b: Moments) -> Moments:
    """The moments of two batches together: their own, plus a term for the gap between them."""
    unit = np.maximum(a.unit, b.unit)
    a, b = a.in_unit(unit), b.in_unit(unit)
    count = a.count + b.count
    gap = (b.mean - a.mean) + (b.remainder - a.remainder)
    lever = gap * np.sqrt(a.count * divide(b.count, count))
    # Move the heavier batch's mean, which has less far to go and so loses fewer digits.
    mean, remainder = add_exactly(
        np.where(a.count >= b.count, a.mean, b.mean),
        np.where(
            a.count >= b.count,
            a.remainder + gap * divide(b.count, count),
            b.remainder - gap * divide(a.count, count),
        ),
    )
    squares, products = a.squares + b.squares + lever**2, a.products + b.products
    if len(products):
        products += _outer_sums(lever, len(products))
    return Moments(count, mean, remainder, squares, products, unit, a.has_blanks or b.has_blanks)


def add_exactly(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """a + b, and what rounding took from it (Knuth's two-sum)."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def divide(total: np.ndarray, count: np.ndarray) -> np.ndarray:
    """total / count, or 0 where the count is not positive."""
    return total / np.where(count > 0, count, np.inf)


def _about(
    anchor: np.ndarray,
    X: np.ndarray,
    members: list[np.ndarray],
    weights: np.ndarray | None,
    matrices: int,
) -> Moments:
    """Sum the rows' distances from their class's anchor, then move the sums to the mean."""
    K, d = anchor.shape
    count, total, squares = np.zeros((3, K, d))
    products, has_blanks = np.zeros((matrices, d, d)), False
    for k, rows in enumerate(members):
        for block in blocks(len(rows), d, at_least=matrix_rows(d) if matrices else 16):
            D = gather(X, rows[block])
            D -= anchor[k, :, None]
            w = np.ones(D.shape[1]) if weights is None else weights[rows[block]]
            sums, present = D @ w, w.sum()
            if np.isnan(sums.sum()):
                blank = np.isnan(D)
                np.copyto(D, 0, where=blank)
                sums, present, has_blanks = D @ w, ~blank @ w, True
            count[k] += present
            total[k] += sums
            if weights is not None:
                D *= np.sqrt(w)
            if matrices:
                products[k % matrices] += (scatter := gram(D))
            squares[k] += scatter.diagonal() if matrices else row_squares(D)
    shift = divide(total, count)
    squares = np.maximum(squares - shift * total, 0)
    if matrices:
        products -= _outer_sums(shift * np.sqrt(count), matrices)
    return Moments(count, *add_exactly(anchor, shift), squares, products, np.ones(d), has_blanks)


def _outer_sums(vectors: np.ndarray, matrices: int) -> np.ndarray:
    """v vᵀ for each class's v, or the one sum of those."""
    groups = vectors.reshape(matrices, -1, vectors.shape[1])
    return groups.mT * groups if groups.shape[1] == 1 else groups.mT @ groups
