"""Find the columns that are exact combinations of earlier ones, such as a total."""

from contextlib import suppress

import numpy as np

from .features import Table
from .labels import Labels
from .messages import Notes
from .moments import Moments, divide, sum_up
from .shrinkage import SINGULAR


def drop_redundant(
    moments: Moments, usable: np.ndarray, table: Table, labels: Labels, notes: Notes
) -> tuple[np.ndarray, np.ndarray]:
    """The columns to keep; and for each of the others, its recipe in terms of those."""
    unit, moments, X = moments.unit, moments.columns(usable), None
    if moments.has_blanks and usable.any():  # then only the complete rows can tell
        X = table.cells[:, usable] / moments.unit
        whole = ~np.isnan(X).any(axis=1)
        if whole.any():
            moments = sum_up(X[whole], labels.only(whole), 1)
    redundant = (
        np.zeros(len(moments.unit), dtype=bool) if moments.has_blanks else _redundant(moments)
    )
    if not redundant.any():
        return usable, np.zeros(((~usable).sum(), usable.sum()))
    found = _recipes(moments.products.sum(axis=0), redundant)
    if X is not None:
        for j in redundant.nonzero()[0].tolist():
            redundant[j] = _holds(found[j], X, j)
    notes.only(usable).add("Ignoring {columns}: fixed exactly by earlier ones.", columns=redundant)
    used = usable.copy()
    used[usable] = ~redundant
    recipes = np.zeros((len(used), used.sum()))
    recipes[usable] = found[:, ~redundant]
    return used, recipes[~used] * unit[~used, None] / unit[used]


def _redundant(moments: Moments) -> np.ndarray:
    n, d = moments.count[:, :1], len(moments.unit)
    K, none = np.count_nonzero(n), np.zeros(d, dtype=bool)
    if n.sum() - K < d:  # with so few rows, some columns are bound to be combinations
        return none
    within, noise = moments.products.sum(axis=0), moments.noise.sum(axis=0) / 4
    inside = _explained(within, noise)
    if not inside.any():
        return none
    # The same must hold between the classes, or the column tells them apart. Yet that test
    # can't stand alone: classes that lie far apart make any two columns look alike.
    gaps = moments.gaps()
    overall = _explained(within + (n * gaps).T @ gaps, noise)
    # If combinations tell all the classes apart perfectly, the rows are a few, repeated.
    perfect = inside & ~overall & ~moments.flat.all(axis=0)
    return none if perfect.sum() >= K - 1 > 0 else inside & overall


def _explained(scatter: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Cholesky's method, stepping over each column that earlier ones leave no variance to."""
    floor = SINGULAR * scatter.diagonal() + noise
    explained = np.zeros(len(scatter), dtype=bool)
    with suppress(np.linalg.LinAlgError):
        if (np.linalg.cholesky(scatter).diagonal() ** 2 > floor).all():
            return explained
    L = np.zeros(scatter.shape)
    for j in range(len(scatter)):
        left = scatter[j:, j] - L[j:, :j] @ L[j, :j]
        explained[j] = left[0] <= floor[j]
        if not explained[j]:
            L[j:, j] = left / np.sqrt(left[0])
    return explained


def _recipes(scatter: np.ndarray, redundant: np.ndarray) -> np.ndarray:
    """Regress each redundant column on the others. Line j holds column j's coefficients."""
    sd = np.sqrt(scatter.diagonal())
    R = divide(divide(scatter, sd), sd[:, None])[~redundant]
    B = np.zeros(scatter.shape)
    B[np.ix_(redundant, ~redundant)] = np.linalg.lstsq(R[:, ~redundant], R[:, redundant])[0].T
    B[np.abs(B) < 1e-8] = 0
    return divide(B * sd[:, None], sd)


def _holds(recipe: np.ndarray, X: np.ndarray, j: int) -> bool:
    """Does the recipe give column j in every row that has the ingredients, not just by chance?"""
    residual = X[:, j] - X[:, recipe != 0] @ recipe[recipe != 0]
    return bool(np.nanvar(residual) <= 100 * SINGULAR * np.nanvar(X[:, j]))
