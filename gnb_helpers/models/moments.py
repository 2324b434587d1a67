"""All that a Gaussian model needs to know of its data: counts, means and sums of squares."""

from dataclasses import dataclass, replace

import numpy as np

from .features import Table
from .labels import Labels
from .loops import blocks, column_squares, gather, rows_by_class

ROUNDING = 2 * np.finfo(float).eps  # a relative spread this small is noise in the last digit
SAFE = 1e100  # numbers from 1 / SAFE to SAFE can be squared and summed without overflow


@dataclass
class Moments:
    """Each array is classes × columns, unless marked. Values are in multiples of `unit`."""

    count: np.ndarray  # the weight of the cells that are not blank
    mean: np.ndarray
    remainder: np.ndarray  # the digits of the mean that a large offset pushed out of `mean`
    squares: np.ndarray  # Σ (x − mean)²
    products: np.ndarray | None  # Σ (x − mean)(x − mean)ᵀ: a matrix per class, or their one sum
    unit: np.ndarray  # per column; 1 unless the numbers are too large or small to square
    has_blanks: bool = False

    def flat(self) -> np.ndarray:
        """Where a class has no spread, beyond rounding."""
        return self.squares <= self.count * (ROUNDING * self.mean) ** 2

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
        products = None if self.products is None else self.products[:, keep][:, :, keep]
        return Moments(count, mean, remainder, squares, products, self.unit[keep], self.has_blanks)

    def within(self, position: np.ndarray, K: int, pooled: bool) -> "Moments":
        """The same moments, placed among K classes. The other classes are empty."""

        def place(a: np.ndarray) -> np.ndarray:
            placed = np.zeros((K, *a.shape[1:]))
            placed[position] = a
            return placed

        count, mean, remainder, squares = map(place, self._per_class())
        products = self.products if pooled or self.products is None else place(self.products)
        return Moments(count, mean, remainder, squares, products, self.unit, self.has_blanks)

    def in_unit(self, unit: np.ndarray) -> "Moments":
        r = self.unit / unit
        return replace(
            self,
            mean=self.mean * r,
            remainder=self.remainder * r,
            squares=self.squares * r * r,
            products=None if self.products is None else self.products * np.outer(r, r),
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
    K, d = len(labels.classes), X.shape[1]
    count, anchor, shift, squares = np.zeros((4, K, d))
    products = np.zeros((matrices, d, d)) if matrices else None
    has_blanks = False
    for k, rows in enumerate(rows_by_class(labels.codes, K)):
        if not len(rows):
            continue
        # Sums about a row of the class lose no digits, unless that row is blank or an outlier.
        # Then a second pass starts from the mean that the first one found.
        anchor[k] = np.where(np.isfinite(X[rows[0]]), X[rows[0]], 0)
        for last_try in (False, True):
            count[k], shift[k], scatter, blanks = _about(
                anchor[k], X, rows, labels.weights, matrices > 0
            )
            squares[k] = scatter.diagonal() if matrices else scatter
            if last_try or not (count[k] * shift[k] ** 2 > 100 * squares[k]).any():
                break
            anchor[k] += shift[k]
        has_blanks |= blanks
        if products is not None:
            products[k % matrices] += scatter
    mean, remainder = add_exactly(anchor, shift)
    return Moments(count, mean, remainder, np.maximum(squares, 0), products, np.ones(d), has_blanks)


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
    squares, products = a.squares + b.squares + lever**2, None
    if a.products is not None and b.products is not None:
        levers = lever.reshape(len(a.products), -1, len(unit))
        products = a.products + b.products + levers.mT @ levers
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
    anchor: np.ndarray, X: np.ndarray, rows: np.ndarray, weights: np.ndarray | None, matrix: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray, bool]:
    """One class's count, mean less the anchor, scatter about the mean, and whether any is blank."""
    d = len(anchor)
    count, total, scatter = np.zeros(d), np.zeros(d), np.zeros((d, d) if matrix else d)
    blanks = False
    for block in blocks(len(rows), d, at_least=2048 if matrix else 16):
        D = gather(X, rows[block])
        D -= anchor[:, None]
        w = np.ones(D.shape[1]) if weights is None else weights[rows[block]]
        sums = D @ w
        if np.isnan(sums).any():
            blank = np.isnan(D)
            np.copyto(D, 0, where=blank)
            count, sums, blanks = count + ~blank @ w, D @ w, True
        else:
            count += w.sum()
        total += sums
        if weights is not None:
            D *= np.sqrt(w)
        scatter += D @ D.T if matrix else column_squares(D.T)
    shift = divide(total, count)
    scatter -= np.outer(shift, shift) * count if matrix else shift * total
    return count, shift, scatter, blanks
