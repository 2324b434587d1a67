"""One normal distribution per class, and its density:

    log N(x; μ, Σ) = −½ (‖z‖² + log det Σ + d log 2π),  where z = W (x − μ) and WᵀW = Σ⁻¹.

‖z‖ is the Mahalanobis distance. In the naive model Σ is diagonal, and z is simply (x − μ) / σ.
"""

from dataclasses import dataclass

import numpy as np

from .blanks import fill, find_gaps
from .density import LOG_2PI, gaussian_log_pdf
from .loops import column_squares, lower_inverse, lower_times, product


@dataclass
class Normals:
    """Σ is kept as standard deviations and correlations, which no choice of unit overflows.

    Where the classes share Σ, `sd` and `whitener` have one entry, not one per class.
    """

    mean: np.ndarray
    remainder: np.ndarray  # see `Moments`
    sd: np.ndarray
    whitener: np.ndarray | None = None  # W for the correlation matrix; None in the naive model

    def __post_init__(self) -> None:
        self.log_sd = np.log(self.sd)
        self.log_peak = -(self.log_sd + LOG_2PI / 2).sum(axis=1)
        if self.whitener is not None:
            self.log_peak += np.log(self.whitener.diagonal(axis1=1, axis2=2)).sum(axis=1)
        self.offset_matters = bool((np.abs(self.remainder) > 1e-14 * self.sd).any())

    def log_density(self, X: np.ndarray) -> np.ndarray:
        """log N(x; μ, Σ) for each class and row. Blank cells are integrated out."""
        columns = np.ascontiguousarray(X.T)
        blank = np.isnan(columns)
        scores = self._with_blanks(columns, blank) if blank.any() else self._complete(columns)
        return np.fmax(scores, -np.inf, out=scores)  # overflow can leave NaN, from ∞ − ∞

    def log_terms(self, k: int, columns: np.ndarray) -> np.ndarray:
        """The naive model's log-density of each cell, and 0 for a blank one."""
        terms = gaussian_log_pdf(self.standardise(k, columns), 0, 1) - self.log_sd[k][:, None]
        return np.where(np.isnan(columns), 0, terms)

    def centre(self, k: int, columns: np.ndarray) -> np.ndarray:
        """x − μ. Subtracting before anything else is what keeps the digits."""
        D = columns - self.mean[k][:, None]
        if self.offset_matters:
            D -= self.remainder[k][:, None]
        return D

    def standardise(self, k: int, columns: np.ndarray) -> np.ndarray:
        """(x − μ) / σ."""
        D = self.centre(k, columns)
        D *= 1 / self.sd[k % len(self.sd)][:, None]
        return D

    def whiten(self, k: int, D: np.ndarray) -> np.ndarray:
        """z, from D = x − μ."""
        g = k % len(self.sd)
        if self.whitener is None:
            return D * (1 / self.sd[g][:, None])
        if D.shape[1] > len(D):  # divide whichever is smaller
            return lower_times(self.whitener[g] / self.sd[g], D)
        return lower_times(self.whitener[g], D / self.sd[g][:, None])

    def marginal(self, keep: np.ndarray) -> "Normals":
        """The distribution of some columns alone: strike the others out of μ and Σ."""
        W = self.whitener
        if W is not None and not keep.all():
            L = lower_inverse(W)[:, keep]
            W = lower_inverse(np.linalg.cholesky(L @ L.mT))
        return Normals(self.mean[:, keep], self.remainder[:, keep], self.sd[:, keep], W)

    def noise(self, k: int, n: int, rng: np.random.Generator) -> np.ndarray:
        """n draws of x − μ: whitening, run backwards."""
        g = k % len(self.sd)
        z = rng.standard_normal((n, self.mean.shape[1]))
        return self.sd[g] * (z if self.whitener is None else z @ lower_inverse(self.whitener[g]).T)

    def _complete(self, columns: np.ndarray) -> np.ndarray:
        scores = np.empty((len(self.mean), columns.shape[1]))
        for k in range(len(scores)):
            scores[k] = column_squares(self.whiten(k, self.centre(k, columns)))
        scores *= -0.5
        scores += self.log_peak[:, None]
        return scores

    def _with_blanks(self, columns: np.ndarray, blank: np.ndarray) -> np.ndarray:
        """A marginal is the joint density ÷ the conditional one, at the likeliest filling."""
        scores = self.log_peak[:, None] + product(self.log_sd + LOG_2PI / 2, blank)
        scores = np.broadcast_to(scores, (len(self.mean), columns.shape[1])).copy()
        gaps = [] if self.whitener is None else find_gaps(blank)
        cells = np.flatnonzero(blank)
        for k in range(len(scores)):
            Z = self.standardise(k, columns)
            Z.put(cells, 0)
            if self.whitener is not None:
                W = self.whitener[k % len(self.sd)]
                scores[k] -= 0.5 * fill(Z, W, gaps)
                Z = lower_times(W, Z)
            scores[k] -= 0.5 * column_squares(Z)
        scores[:, blank.all(axis=0)] = 0
        return scores
