"""Steady a covariance matrix that is singular, or has too few rows behind it.

The matrix is mixed with a target: for a class, the pooled matrix; for that, its own diagonal.
"""

from dataclasses import dataclass, replace

import numpy as np

from .loops import column_squares, lower_inverse
from .messages import Notes, show
from .moments import Moments, divide
from .repairs import pooled_variances

SINGULAR = 1e-11  # a column with less than this share of its variance to itself has none
THIN = "The rows of {} can't settle a covariance, so it was shrunk."


def whiteners(S: np.ndarray, least: float = SINGULAR) -> tuple[np.ndarray, np.ndarray]:
    """For a stack of covariances: W for each correlation matrix, and whether that is singular."""
    sd = np.sqrt(S.diagonal(axis1=1, axis2=2))[:, None]
    try:
        W = lower_inverse(np.linalg.cholesky(divide(divide(S, sd), sd.mT)))
    except np.linalg.LinAlgError:
        W = np.concatenate([whiteners(s[None])[0] for s in S]) if len(S) > 1 else S * np.nan
    # 1 / (WᵀW)ⱼⱼ is the share of column j's variance that the other columns don't explain.
    return W, ~(column_squares(W).max(axis=1, initial=0) < 1 / least)


@dataclass
class Record:
    """What one fit knows of a stack of matrices, beyond the numbers in them."""

    singular: np.ndarray | bool = False  # once so, always so: filling in blanks would hide it
    observed: np.ndarray | float = 1  # the share of the pairs of cells that are not blank


class Shrinker:
    """Applies `shrinkage` during one fit."""

    def __init__(self, shrinkage: float | str, shared: bool) -> None:
        self.shrinkage, self.shared, self.auto = shrinkage, shared, shrinkage == "auto"
        self.own, self.pooled = Record(), Record()

    def __call__(
        self, S: np.ndarray, moments: Moments, ddof: int, notes: Notes
    ) -> tuple[np.ndarray, np.ndarray]:
        """The steadied form of the textbook matrices S, and their whiteners."""
        if self.shared or not S.size:
            return self._pool(moments, ddof, notes)
        seen, S = moments.count[:, 0] > 0, _without(moments.flat, S)
        weights, W = self._weights(S, moments.freedom(ddof), self.own)
        weights[~seen] = 1
        if W is not None and not weights.any():
            return S, W
        if weights.any():
            # With blanks, the pooled matrix may be collapsing too, only more slowly.
            self.pooled.singular |= moments.has_blanks and bool(np.any(self.own.singular))
            target, _ = self._pool(moments, ddof, replace(notes, sentences=[]))
            S = (1 - weights) * S + weights * target
        flat = moments.flat & seen[:, None]
        if self.auto:
            notes.add("No spread in {columns} within {classes}.", flat.any(1), flat.any(0))
            notes.add(THIN.format("{classes}"), seen & (weights.ravel() > 0))
        return S, self._checked(S, flat, notes)

    def allow_for_blanks(
        self, n: np.ndarray, paired: np.ndarray, whole: np.ndarray, d: int
    ) -> None:
        """Take note of each class's rows: in all, by the pairs of cells they hold, and complete.

        Without more complete rows than columns, the blanks can always be filled so as to make
        the matrix singular. EM drifts that way unless there are rows to spare.
        """
        own = np.array([n, paired, whole - 1])
        for record, (rows, pairs, spare) in (
            (self.own, own),
            (self.pooled, own.sum(1, keepdims=True)),
        ):
            record.singular = (spare < d) & (pairs < 10 * d)
            record.observed = (pairs / rows)[:, None, None]

    def _pool(self, moments: Moments, ddof: int, notes: Notes) -> tuple[np.ndarray, np.ndarray]:
        nu = moments.freedom(ddof).sum(axis=0, keepdims=True)
        flat = np.atleast_2d(moments.flat.all(axis=0))
        S = _without(flat, divide(moments.products.sum(axis=0), nu))
        if flat.any() and self.shrinkage != 0:
            np.fill_diagonal(S[0], pooled_variances(moments, ddof))
            notes.add(
                "No spread in {columns} within any class, so it was lent some.", None, flat[0]
            )
        weight, W = self._weights(S, nu, self.pooled)
        if W is not None and not weight.any():
            return S, W
        if self.auto:
            notes.add(THIN.format("all the classes"))
        S = (1 - weight) * S + weight * np.diag(S[0].diagonal())
        return S, self._checked(S, flat, notes)

    def _weights(
        self, S: np.ndarray, nu: np.ndarray, record: Record
    ) -> tuple[np.ndarray, np.ndarray | None]:
        """The share that each target gets; and the whiteners of S, if they had to be found."""
        if not self.auto:
            return np.full(nu.shape, float(self.shrinkage)), None
        d = S.shape[1]
        weights = np.maximum(1 - nu / (3 * (d - 1)), 0) if d > 1 else np.zeros(nu.shape)
        W, singular = whiteners(S)
        record.singular = singular = singular | record.singular
        if singular.any():
            weights[singular] = np.maximum(weights, d / (d + nu * record.observed))[singular]
        return weights, W

    def _checked(self, S: np.ndarray, flat: np.ndarray, notes: Notes) -> np.ndarray:
        # A target that only just passed must not fail once it is diluted.
        W, singular = whiteners(S, 1e-15 if self.auto else SINGULAR)
        if not singular.any():
            return W
        k, own = singular.argmax(), len(S) == len(notes.classes)
        whose = f"class {show(notes.classes[k])}" if own else "the pooled classes"
        cause = "there are too few rows, or some columns are combinations of others"
        if flat[k].any():
            cause = notes.fill_in("there is no spread in {columns}", columns=flat[k])
        cure = "shrinkage=0.1" if self.auto else "shrinkage='auto'"
        raise ValueError(f"The covariance matrix of {whose} is singular: {cause}. Use {cure}.")


def _without(flat: np.ndarray, S: np.ndarray) -> np.ndarray:
    """Clear the rounding noise from the lines and columns that have no spread."""
    return S * ~(flat[:, :, None] | flat[:, None]) if flat.any() else S
