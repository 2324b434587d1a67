"""What to do where the data can't support the textbook estimate.

Each rule compares a column only with itself, so none depends on a unit or an offset.
"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .messages import listing, show
from .moments import ROUNDING, Moments, divide
from .normals import SINGULAR, whitener_of


@dataclass
class Notes:
    """Collects a sentence on each repair, in the names that the reader knows."""

    classes: np.ndarray
    columns: list[Any]
    sentences: list[str] = field(default_factory=list)

    def only(self, keep: np.ndarray) -> "Notes":
        """A writer into the same notes, for a table cut down to the columns in `keep`."""
        return Notes(self.classes, [self.columns[j] for j in keep.nonzero()[0]], self.sentences)

    def add(self, sentence: str, classes: Any = None, columns: Any = None) -> None:
        """Fill in {classes} and {columns} from masks. An empty mask means there is no news."""
        if all(mask is None or mask.any() for mask in (classes, columns)):
            self.sentences.append(
                sentence.format(
                    classes=classes is not None and listing("class", self.classes[classes]),
                    columns=columns is not None and listing("column", self.only(columns).columns),
                )
            )


def usable_columns(moments: Moments, seen: np.ndarray, notes: Notes) -> np.ndarray:
    """Columns that vary, and that every class with rows has a value in."""
    absent = (moments.count == 0) & seen[:, None]
    unobserved = absent.any(axis=0)
    notes.add("Ignoring {columns}: always blank in {classes}.", absent.any(axis=1), unobserved)
    noise = (moments.count * (ROUNDING * moments.mean) ** 2).sum(axis=0)
    constant = (moments.total_squares() <= noise) & ~unobserved
    notes.add("Ignoring {columns}: the same in every row.", columns=constant)
    return ~(constant | unobserved)


def pooled_variances(moments: Moments, ddof: int) -> np.ndarray:
    """Each column's variance within classes; failing that, a small share of its whole variance."""
    count = moments.count
    within = np.where(moments.flat(), 0, moments.squares).sum(axis=0)
    pooled = divide(within, np.maximum(count - ddof, 0).sum(axis=0))
    if pooled.all():
        return pooled
    N, K = count.sum(axis=0), (count > 0).sum(axis=0)
    total = moments.total_squares() / np.where(ddof < N, N - ddof, N)
    return np.where(pooled > 0, pooled, total / np.maximum(N - K + 1, 1))


def mend_variances(variances: np.ndarray, moments: Moments, ddof: int, notes: Notes) -> np.ndarray:
    """Replace each zero variance by the pooled one ÷ the class's size.

    The more rows of a class agree, the surer we may be of it, but never certain.
    """
    flat = moments.flat() | (variances == 0)
    if not flat.any():
        return variances
    mended = flat & (moments.count > 0)
    notes.add(
        "No spread in {columns} within {classes}, so a variance was borrowed from all classes.",
        mended.any(axis=1),
        mended.any(axis=0),
    )
    borrowed = pooled_variances(moments, ddof) / np.maximum(moments.count, 1)
    return np.where(flat, borrowed, variances)


def redundant_columns(moments: Moments, notes: Notes) -> tuple[np.ndarray, np.ndarray]:
    """Which columns are exact combinations of earlier ones, and those combinations."""
    assert moments.products is not None
    n, d = moments.count[:, :1], len(moments.unit)
    redundant = np.zeros(d, dtype=bool)
    if n.sum() - (n > 0).sum() >= d:  # with fewer rows, some columns would be so by chance
        within = moments.products.sum(axis=0)
        noise = (n * (ROUNDING / 2 * moments.mean) ** 2).sum(axis=0)
        redundant = _explained(within, noise)
    if not redundant.any():
        return redundant, np.zeros((0, d))
    # The same must hold between the classes, or the column tells them apart. Yet that test
    # can't stand alone: classes that lie far apart make any two columns look alike.
    gaps = moments.gaps()
    redundant &= _explained(within + (n * gaps).T @ gaps, noise)
    notes.add("Ignoring {columns}: an exact combination of earlier columns.", columns=redundant)
    sd = np.sqrt(within.diagonal())
    scaled = divide(divide(within, sd), sd[:, None])[~redundant]
    recipes = np.linalg.lstsq(scaled[:, ~redundant], scaled[:, redundant], rcond=SINGULAR)[0]
    return redundant, divide(recipes.T * sd[redundant, None], sd[~redundant])


def _explained(scatter: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Cholesky's method, stepping over each column that earlier ones leave no variance to."""
    floor = SINGULAR * scatter.diagonal() + noise
    explained = np.zeros(len(scatter), dtype=bool)
    try:
        if (np.linalg.cholesky(scatter).diagonal() ** 2 > floor).all():
            return explained
    except np.linalg.LinAlgError:
        pass
    L = np.zeros(scatter.shape)
    for j in range(len(scatter)):
        left = scatter[j:, j] - L[j:, :j] @ L[j, :j]
        explained[j] = left[0] <= floor[j]
        if not explained[j]:
            L[j:, j] = left / np.sqrt(left[0])
    return explained


@dataclass
class Shrinker:
    """Moves thin or singular covariance matrices towards steadier ones.

    A class's target is the pooled matrix, and the pooled matrix's target is its own diagonal.
    """

    shrinkage: float | str
    shared: bool
    # Once singular, always singular: filling in blanks would otherwise hide it again.
    singular: set[int] = field(default_factory=set)

    def __call__(self, moments: Moments, ddof: int, notes: Notes) -> tuple[np.ndarray, np.ndarray]:
        """The covariance matrices (one, if shared) and their whiteners."""
        assert moments.products is not None
        n, flat = moments.count[:, :1].sum(axis=1), moments.flat()
        nu, all_flat = np.maximum(n - ddof, 0), np.asarray(flat.all(axis=0))
        S = _without(all_flat, divide(moments.products.sum(axis=0), nu.sum()))
        variances = pooled_variances(moments, ddof)
        if self.shrinkage != 0:
            np.fill_diagonal(S, variances)
        pooled, W, weight = self._mix(-1, S, np.diag(variances), nu.sum())
        if W is None:
            raise self._refusal("of the pooled classes", all_flat, notes)
        if self.shared:
            notes.add("No spread in {columns} within any class.", columns=all_flat)
            if weight and self.shrinkage == "auto":
                notes.add("The rows can't fix a shared covariance, so correlations were shrunk.")
            return pooled[None], W[None]

        covariances, whiteners = np.empty((2, *moments.products.shape))
        covariances[:], whiteners[:] = pooled, W  # for any class that has no rows yet
        shrunk = np.zeros(len(n), dtype=bool)
        for k in n.nonzero()[0]:
            S = _without(flat[k], divide(moments.products[k], nu[k]))
            covariances[k], W, shrunk[k] = self._mix(k, S, pooled, nu[k])
            if W is None:
                raise self._refusal(f"of class {show(notes.classes[k])}", flat[k], notes)
            whiteners[k] = W
        if self.shrinkage == "auto":
            flat &= shrunk[:, None]
            notes.add(
                "No spread in {columns} within {classes}.", flat.any(axis=1), flat.any(axis=0)
            )
            notes.add(
                "The rows of {classes} can't fix a covariance, so it was shrunk to the pooled one.",
                shrunk,
            )
        return covariances, whiteners

    def _mix(
        self, key: int, S: np.ndarray, target: np.ndarray, nu: float
    ) -> tuple[np.ndarray, np.ndarray | None, float]:
        d = len(S)
        if isinstance(self.shrinkage, str):
            weight = max(0, 1 - nu / (3 * (d - 1))) if d > 1 else 0
            W = None if key in self.singular else whitener_of(S)
            if W is None:
                self.singular.add(key)
                weight = max(weight, d / (d + nu))
            elif weight == 0:
                return S, W, 0
        else:
            weight = self.shrinkage
        mixed = (1 - weight) * S + weight * target
        return mixed, whitener_of(mixed), weight

    def _refusal(self, whose: str, flat: np.ndarray, notes: Notes) -> ValueError:
        cause = "there are too few rows, or some columns are combinations of others"
        if flat.any():
            cause = f"there is no spread in {listing('column', notes.only(flat).columns)}"
        cure = "a larger shrinkage" if self.shrinkage == "auto" else "shrinkage='auto'"
        return ValueError(f"The covariance matrix {whose} is singular: {cause}. Use {cure}.")


def _without(flat: np.ndarray, S: np.ndarray) -> np.ndarray:
    """Clear the rounding noise from the rows and columns that have no spread."""
    if flat.any():
        S[flat], S[:, flat] = 0, 0
    return S
