"""Expectation–maximisation: the moments of correlated columns that have blank cells.

Guess the distribution; fill each blank with its expected value, noting how unsure that is;
estimate the distribution again from the filled table; and repeat until nothing moves.
"""

from dataclasses import replace

import numpy as np

from .blanks import Gaps, fill, find_gaps
from .labels import Labels
from .loops import blocks, gather, rows_by_class
from .moments import Moments, add_exactly, divide
from .normals import Normals
from .repairs import Notes, Shrinker

MOST_ROUNDS = 500
SETTLED = 1e-8  # a change per round, in standard deviations

# A block of one class: its columns, the positions of its blanks, those grouped, and its weights.
Piece = tuple[np.ndarray, np.ndarray, list[Gaps], np.ndarray]


def expected_moments(
    X: np.ndarray, labels: Labels, observed: Moments, shrinker: Shrinker, notes: Notes
) -> Moments:
    """The moments that X would be expected to have, if it had no blanks."""
    pieces = _cut_up(X, labels)
    n = np.array([[sum(w.sum() for *_, w in own)] for own in pieces])
    varies = ~observed.flat()
    squares = n * varies * divide(observed.squares, observed.count)
    diagonals = squares.sum(axis=0, keepdims=True) if shrinker.shared else squares
    products = diagonals[:, None] * np.eye(X.shape[1])
    moments = replace(observed, count=n + 0 * squares, squares=squares, products=products)
    for _ in range(MOST_ROUNDS):
        covariances, W = shrinker(moments, 0, replace(notes, sentences=[]))
        sd = np.sqrt(covariances.diagonal(axis1=1, axis2=2))
        before = moments
        moments = _refill(pieces, Normals(moments.mean, moments.remainder, sd, W), moments, varies)
        change = _change(before, moments, W / sd[:, None])
        if change < SETTLED:
            break
    if change > 1e-3:
        notes.add("So many cells are blank that the covariances are only rough.")
    return moments


def _cut_up(X: np.ndarray, labels: Labels) -> list[list[Piece]]:
    weights = np.ones(len(X)) if labels.weights is None else labels.weights
    informative = ~np.isnan(X).all(axis=1)
    pieces: list[list[Piece]] = []
    for rows in rows_by_class(labels.codes, len(labels.classes)):
        rows = rows[informative[rows]]
        pieces.append([])
        for block in blocks(len(rows), X.shape[1], at_least=8192):
            columns = np.ascontiguousarray(gather(X, rows[block]))
            blank = np.isnan(columns)
            piece = columns, np.flatnonzero(blank), find_gaps(blank), weights[rows[block]]
            pieces[-1].append(piece)
    return pieces


def _refill(
    pieces: list[list[Piece]], normals: Normals, old: Moments, varies: np.ndarray
) -> Moments:
    """One round. A column that has no spread within a class is given none."""
    assert normals.whitener is not None
    K, d = old.mean.shape
    shift, squares, products = np.zeros((K, d)), np.zeros((K, d)), np.zeros_like(normals.whitener)
    for k in range(K):
        g, n = k % len(products), old.count[k, 0]
        total, scatter = np.zeros(d), np.zeros((d, d))
        for columns, cells, gaps, w in pieces[k]:
            Z = normals.standardise(k, columns)
            Z.put(cells, 0)
            fill(Z, normals.whitener[g], gaps, w, doubt=scatter)
            total += Z @ w
            Z *= np.sqrt(w)
            scatter += Z @ Z.T
        sd = normals.sd[g] * varies[k]
        scatter = ((scatter + scatter.T) / 2 - np.outer(total, total) / n) * np.outer(sd, sd)
        shift[k], squares[k] = sd * total / n, scatter.diagonal()
        products[g] += scatter
    mean, remainder = add_exactly(old.mean, old.remainder + shift)
    return replace(old, mean=mean, remainder=remainder, squares=squares, products=products)


def _change(a: Moments, b: Moments, W: np.ndarray) -> float:
    """Measured after whitening, so that a matrix that is collapsing never counts as settled."""
    assert a.products is not None and b.products is not None
    n = a.count[:, 0].reshape(len(W), -1).sum(axis=1)
    means = W @ ((b.mean - a.mean) + (b.remainder - a.remainder))[:, :, None]
    matrices = W @ (b.products - a.products) @ W.mT / n[:, None, None]
    return max(np.abs(means).max(), np.abs(matrices).max())
