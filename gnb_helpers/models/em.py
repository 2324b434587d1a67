"""Expectation–maximisation: the moments of correlated columns that have blank cells.

Guess the distribution; fill each blank with its expected value, noting how unsure that is;
estimate the distribution again from the filled table; and repeat until nothing moves.
"""

from dataclasses import replace

import numpy as np

from .blanks import Gaps, fill, find_gaps
from .labels import Labels
from .loops import blocks, gather, gram, rows_by_class
from .messages import Notes
from .moments import Moments, add_exactly
from .normals import Normals
from .repairs import BORROWED, borrowed_variances
from .shrinkage import Shrinker

MOST_ROUNDS = 500
SETTLED = 1e-8  # a change per round, in standard deviations

# A block of one class: its columns, the positions of its blanks, those grouped, and its weights.
Piece = tuple[np.ndarray, np.ndarray, list[Gaps], np.ndarray]


def expected_moments(
    X: np.ndarray, labels: Labels, observed: Moments, shrinker: Shrinker, notes: Notes
) -> Moments:
    """The moments that X would be expected to have, if it had no blanks."""
    K, d = observed.mean.shape
    share = 1 - np.isnan(X).mean(axis=1)  # of each row's cells; a row with none tells nothing
    weights = np.ones(len(X)) if labels.weights is None else labels.weights
    n, paired, whole = (
        np.bincount(labels.codes, weights * part, K) for part in (share > 0, share**2, share == 1)
    )
    shrinker.allow_for_blanks(n, paired, whole, d)
    pieces = [_cut_up(X, rows[share[rows] > 0], weights) for rows in rows_by_class(labels.codes, K)]
    moments = start = _first_guess(observed, n[:, None].repeat(d, axis=1), notes)
    for _ in range(MOST_ROUNDS):
        S = moments.products / moments.freedom(0)
        covariances, W = shrinker(S, moments, 0, replace(notes, sentences=[]))
        sd = np.sqrt(covariances.diagonal(axis1=1, axis2=2))
        normals = Normals(moments.mean, moments.remainder, sd, W)
        before, moments = moments, _refill(pieces, normals, start, observed.flat)
        change = _change(before, moments, W / sd[:, None])
        if change < SETTLED:
            break
    if change > 1e-3:
        notes.add("So many cells are blank that the covariances are only rough.")
    return moments


def _first_guess(observed: Moments, count: np.ndarray, notes: Notes) -> Moments:
    """The observed means and variances, and no correlation."""
    # That a few observed cells agree is no proof that the blank ones do.
    unproven = observed.flat & (observed.count < count * (1 - 1e-9))
    notes.add(BORROWED, unproven.any(axis=1), unproven.any(axis=0))
    borrowed = unproven * borrowed_variances(observed, 1)
    squares = count * np.where(observed.flat, borrowed, observed.squares / observed.count)
    d = count.shape[1]
    diagonals = squares.reshape(len(observed.products), -1, d).sum(axis=1)
    return replace(observed, count=count, squares=squares, products=diagonals[:, None] * np.eye(d))


def _cut_up(X: np.ndarray, rows: np.ndarray, weights: np.ndarray) -> list[Piece]:
    pieces = []
    for block in blocks(len(rows), X.shape[1], at_least=8192):
        columns = np.ascontiguousarray(gather(X, rows[block]))
        blank = np.isnan(columns)
        pieces.append((columns, np.flatnonzero(blank), find_gaps(blank), weights[rows[block]]))
    return pieces


def _refill(
    pieces: list[list[Piece]], normals: Normals, start: Moments, flat: np.ndarray
) -> Moments:
    """One round. Where a class's cells are `flat`, the first guess stands."""
    assert normals.whitener is not None
    K, d = start.mean.shape
    shift, squares, products = np.zeros((K, d)), np.zeros((K, d)), np.zeros_like(normals.whitener)
    for k in range(K):
        g, n = k % len(products), start.count[k, 0]
        total, scatter = np.zeros(d), np.zeros((d, d))
        for columns, cells, gaps, w in pieces[k]:
            Z = normals.standardise(k, columns)
            Z.put(cells, 0)
            fill(Z, normals.whitener[g], gaps, w, doubt=scatter)
            total += Z @ w
            Z *= np.sqrt(w)
            scatter += gram(Z)
        sd = normals.sd[g] * ~flat[k]
        scatter = ((scatter + scatter.T) / 2 - np.outer(total, total) / n) * np.outer(sd, sd)
        scatter += np.diag(start.squares[k] * flat[k])
        shift[k], squares[k] = sd * total / n, scatter.diagonal()
        products[g] += scatter
    mean, remainder = add_exactly(normals.mean, normals.remainder + shift)
    return replace(start, mean=mean, remainder=remainder, squares=squares, products=products)


def _change(a: Moments, b: Moments, W: np.ndarray) -> float:
    """Measured after whitening, so that a matrix that is collapsing never counts as settled."""
    means = W @ ((b.mean - a.mean) + (b.remainder - a.remainder))[:, :, None]
    matrices = W @ (b.products - a.products) @ W.mT / a.freedom(0)
    return max(np.abs(means).max(), np.abs(matrices).max())
