"""The Gaussian classifiers. Each class is a bell curve; they differ in the shapes they allow.

The lessons' recipe takes four steps, and with well-behaved data nothing else comes into play:

1. `moments.py` finds each class's size n, mean μ, and sums of squares about μ.
2. `_estimate`, below, divides those sums by n − ddof to get σ² or Σ.
3. `normals.py` gives a row's log-density, −½ (D² + log det Σ + d log 2π).
4. `base.py` adds the log prior, and normalises.
"""

from numbers import Real
from typing import Any

import numpy as np

from .base import NaiveBayes
from .em import expected_moments
from .features import Table
from .gaussian_base import GaussianModel
from .labels import Labels
from .messages import Notes, show
from .moments import Moments, divide
from .redundancy import drop_redundant
from .repairs import mend_variances
from .shrinkage import Shrinker

MOST_COLUMNS = 4096
MOST_COVARIANCES = 100_000_000


class GaussianNaiveBayes(NaiveBayes, GaussianModel):
    """A bell curve for each class and feature: p(x | c) = ∏ⱼ p(xⱼ | c).

    `priors` is None (the class frequencies), "uniform", a dict from label to probability, or a
    list in the order of `classes_`. Variances divide by n − `ddof`.

    After `fit`, `means_` and `variances_` are classes × features, and `used_` is False for
    each column that the model ignores.

    >>> from gnb_helpers import load_people
    >>> people = load_people()
    >>> model = GaussianNaiveBayes().fit(people.drop(columns="sex"), people["sex"])
    >>> model.predict([[6, 130, 8]]).tolist()
    ['female']
    """

    def __init__(self, priors: Any = None, ddof: int = 1) -> None:
        self.priors = priors
        self.ddof = ddof

    def _matrices(self, K: int, d: int) -> int:
        return 0

    def _estimate(self, moments: Moments, notes: Notes, table: Table, labels: Labels) -> None:
        moments, notes = moments.columns(self.used_), notes.only(self.used_)
        # Lesson 2's estimate, the sum of (x − μ)² over n − ddof; then lesson 6's repair of zeros.
        variances = divide(moments.squares, moments.count - self.ddof)
        variances = mend_variances(variances, moments, self.ddof, notes)
        self._set_normals(moments, variances)
        self.variances_ = np.zeros(self.means_.shape)
        self.variances_[:, self.used_] = variances * moments.unit * moments.unit

    def _log_terms(self, row: Table) -> np.ndarray:
        terms, x = np.zeros(self.means_.shape), self._used_cells(row).T
        terms[:, self.used_] = [self._normals.log_terms(k, x)[:, 0] for k in range(len(terms))]
        return terms

    def _draw(self, k: int, n: int, rng: np.random.Generator) -> np.ndarray:
        X = np.tile(self.means_[k], (n, 1))
        X[:, self.used_] += self._normals.noise(k, n, rng)
        return X


class GaussianBayes(GaussianModel):
    """A tilted bell for each class, which allows for correlation: a mean μ and a matrix Σ.

    `covariance="full"` gives each class its own Σ (quadratic discriminant analysis), and
    `"shared"` pools one for all (linear discriminant analysis). `shrinkage="auto"` steadies a Σ
    that has too few rows behind it; a number from 0 (the textbook estimate) to 1 sets the amount.
    `priors` and `ddof` are as in `GaussianNaiveBayes`.

    After `fit`, `covariances_` is classes × features × features, for either kind.

    >>> from gnb_helpers import load_iris
    >>> iris = load_iris()
    >>> X, y = iris.drop(columns="species"), iris["species"]
    >>> GaussianBayes(covariance="shared").fit(X, y).score(X, y)
    0.98
    """

    def __init__(
        self,
        covariance: str = "full",
        priors: Any = None,
        ddof: int = 1,
        shrinkage: float | str = "auto",
    ) -> None:
        self.covariance = covariance
        self.priors = priors
        self.ddof = ddof
        self.shrinkage = shrinkage

    def _matrices(self, K: int, d: int) -> int:
        if self.covariance not in ("full", "shared"):
            raise ValueError(
                f"covariance must be 'full' or 'shared', not {show(self.covariance)}. "
                "For a diagonal one, use GaussianNaiveBayes."
            )
        s: Any = self.shrinkage
        if not (0 <= float(s) <= 1 if isinstance(s, Real) else isinstance(s, str) and s == "auto"):
            raise ValueError(f"shrinkage must be 'auto' or a number from 0 to 1, not {show(s)}.")
        matrices = K if self.covariance == "full" else 1
        if d > MOST_COLUMNS or matrices * d * d > MOST_COVARIANCES:
            raise ValueError(
                f"{d:,} columns need {matrices * d * d:,} covariances, and the limits are "
                f"{MOST_COLUMNS:,} and {MOST_COVARIANCES:,}. Use the naive model, "
                "GaussianNaiveBayes."
            )
        return matrices

    def _estimate(self, moments: Moments, notes: Notes, table: Table, labels: Labels) -> None:
        # A column that the others determine would make Σ singular, and a blank hides a product.
        used, self._recipes = drop_redundant(moments, self.used_, table, labels, notes)
        self.used_, moments, notes = used, moments.columns(used), notes.only(used)
        shrink = Shrinker(self.shrinkage, shared=self.covariance == "shared")
        if moments.has_blanks and used.any():
            X = table.cells[:, used] / moments.unit
            moments = expected_moments(X, labels, moments, shrink, notes)

        # Lesson 5's estimate, the sum of (x − μ)(x − μ)ᵀ over n − ddof; then lesson 6's shrinkage.
        S = divide(moments.products, moments.freedom(self.ddof))
        S, whiteners = shrink(S, moments, self.ddof, notes)
        self._set_normals(moments, S.diagonal(axis1=1, axis2=2), whiteners)

        # For the reader: the same matrices in the table's own units and columns.
        S = self._widen(self._widen(S * moments.unit * moments.unit[:, None]).mT)
        self.covariances_ = np.broadcast_to(S, (len(self.means_), *S.shape[1:]))

    def _draw(self, k: int, n: int, rng: np.random.Generator) -> np.ndarray:
        return self.means_[k] + self._widen(self._normals.noise(k, n, rng))

    def _widen(self, a: np.ndarray) -> np.ndarray:
        """Put the ignored columns back, each as its combination of the used ones."""
        if not len(self._recipes):
            return a
        wide = np.empty((*a.shape[:-1], len(self.used_)))
        wide[..., self.used_], wide[..., ~self.used_] = a, a @ self._recipes.T
        return wide
