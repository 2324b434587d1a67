"""Gaussian scores as one or two matrix products, for models where that keeps the digits.

Multiplying out (x − μ)² lets all the classes share the work. But its terms then cancel, and
their rounding errors don't. So a shortcut is offered only where those terms are small.
"""

from typing import Any

import numpy as np

from ..inputs import Table
from ..numerics.loops import gather, is_worth_threads, product, rows_by_class, rows_to_weigh, weigh
from ..numerics.whitening import Whitening, with_all_columns
from .blocks import FAR, Shortcut

LARGEST_TERM = 1e4  # rounding then moves a log-probability by about 1e-12


class Expansion:
    """score = quadratic · u² + linear · u + constant, where u = x − origin."""

    def __init__(self, whitening: Whitening, used: np.ndarray, origin: Any, middle: Any) -> None:
        sd, W = whitening.sd, whitening.whitener
        mu = (whitening.mean - origin) + whitening.remainder
        self.quadratic = with_all_columns(-0.5 / sd**2, used) if W is None else None
        if W is None:
            linear, gaps = mu / sd**2, mu
            self.constant = whitening.log_peak - 0.5 * (linear * mu).sum(axis=1)
        else:  # measured against a bell of the same Σ at `middle`, the squares drop out
            gaps = (whitening.mean - middle) + whitening.remainder
            linear = (gaps / sd) @ W[0].T @ W[0] / sd
            self.constant = -(linear * (mu - 0.5 * gaps)).sum(axis=1)
        self.largest = (abs(linear) * (np.maximum(abs(mu), abs(gaps)) + sd)).sum(axis=1)
        self.linear, self.origin = (
            with_all_columns(linear, used),
            with_all_columns(origin, used)[:, None],
        )

    def __call__(self, table: Table) -> np.ndarray:
        """The scores, less the constant."""
        U = table.cells.T
        if self.origin.any():
            U = np.subtract(U, self.origin, dtype=float, order="C" if len(U) < 16 else "K")
        scores = weigh(U.T, self.linear)
        if self.quadratic is not None:
            scores += weigh(np.square(U, dtype=float).T, self.quadratic)
        return scores


def polynomial_shortcut(whitening: Whitening, used: np.ndarray) -> Shortcut | None:
    """A quick way to score whole rows under a naive or shared fit, if there is a safe one."""
    (K, d), W, means = whitening.mean.shape, whitening.whitener, whitening.mean
    middle = np.sort(means, axis=0)[K // 2]
    allowed = small = LARGEST_TERM + 100 * d
    if (shared := W is not None) and K <= 2000:  # rivals meet halfway, where D² is large as well
        z = whitening.whiten(0, (means - middle).T)
        gaps = (squares := (z**2).sum(axis=0)) + squares[:, None] - 2 * z.T @ z
        np.fill_diagonal(gaps, np.inf)
        allowed = small + 100 * np.maximum(gaps.min(axis=1) - 1e-9 * squares, 0)
    for origin in middle * 0, middle:  # an origin of 0 saves a subtraction
        quick = Expansion(whitening, used, origin, middle)
        if (quick.largest < allowed).all():
            one_pass = shared and not quick.origin.any()  # so the cells needn't stay in the cache
            rows = rows_to_weigh(K, len(used)) if one_pass or is_worth_threads(K, len(used)) else 16
            if shared and K == 2:  # only the gap between the two matters, and it is half the work
                quick.linear = np.diff(quick.linear, axis=0)
            limit = FAR + shared * 10 * quick.largest.max()
            return Shortcut(quick, rows, limit, quick.constant)
    return _clusters(whitening, used, small) if shared else None


def _clusters(whitening: Whitening, used: np.ndarray, small: float) -> Shortcut:
    """For shared-Σ classes in far-apart clusters: score each row about its own cluster."""
    means, about, left = whitening.mean, {}, np.arange(len(whitening.mean))
    while left.size:  # the first class that is left leads all those that its expansion suits
        about[left[0]] = near = Expansion(whitening, used, means[left[0]], means[left[0]])
        left = left[1:][near.largest[left[1:]] > small]
    rough = Expansion(whitening, used, means[0] * (abs(means / whitening.sd).max() > 1e6), means[0])
    rough.linear, rough.constant = rough.linear[[*about][1:]], rough.constant[[*about][1:]]

    def score(table: Table) -> np.ndarray:
        leads = np.insert(rough(table) + rough.constant, 0, 0, axis=1)  # over the first cluster
        members, scores = rows_by_class(leads.argmax(axis=1), len(about)), []
        for near, rows in zip(about.values(), members, strict=True):
            U = gather(table.cells, rows)
            U -= near.origin
            scores.append(product(near.linear, U) + near.constant[:, None])
        return np.hstack(scores).take(np.concatenate(members).argsort(kind="stable"), axis=1).T

    return Shortcut(score, rows_to_weigh(*means.shape))
