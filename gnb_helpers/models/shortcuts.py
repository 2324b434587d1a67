"""Scores as one or two matrix products, for models where that keeps the digits.

Multiplying out (x − μ)² lets all the classes share the work. But its terms then cancel, and
their rounding errors don't. So a shortcut is offered only where those terms are small.
"""

from dataclasses import dataclass

import numpy as np

from .loops import long_product, product, rows_by_class
from .normals import Normals

LARGEST_TERM = 1e4  # rounding then moves a log-probability by about 1e-12


@dataclass
class Polynomial:
    """score = quadratic · u² + linear · u + constant, where u = x − origin."""

    origin: np.ndarray | None
    quadratic: np.ndarray | None
    linear: np.ndarray
    constant: np.ndarray

    @property
    def in_one_pass(self) -> bool:
        """Whether X is read just once, and so needn't be cut to fit the cache."""
        return self.origin is None and self.quadratic is None

    def __call__(self, X: np.ndarray) -> np.ndarray:
        U = X.T
        if self.origin is not None:
            U = np.subtract(U, self.origin[:, None], order="C" if len(U) < 16 else "K")
        scores = long_product(self.linear, X) if self.in_one_pass else product(self.linear, U)
        if self.quadratic is not None:
            scores += product(self.quadratic, np.square(U))
        scores += self.constant[:, None]
        return scores


@dataclass
class Nearby:
    """For shared-Σ classes that lie far apart: score each row about its nearest class's mean."""

    normals: Normals
    used: np.ndarray
    rough: Polynomial

    def __call__(self, X: np.ndarray) -> np.ndarray:
        scores = self.rough(X)
        for k, rows in enumerate(rows_by_class(scores.argmax(axis=0), len(scores))):
            if len(rows):
                mean = self.normals.mean[k]
                scores[:, rows] = _expand(self.normals, self.used, mean, mean)[0](X[rows])
        return scores


def find_shortcut(normals: Normals, used: np.ndarray) -> Polynomial | Nearby | None:
    """A function of whole rows that gives their log-densities, up to a constant per row."""
    W = normals.whitener
    if (W is not None and len(W) > 1) or not (np.abs(normals.log_sd) < 200).all():
        return None  # a Σ for each class, or a σ too extreme to square
    middle = normals.mean.sum(axis=0) / len(normals.mean)
    for origin in (np.zeros(len(middle)), middle):  # an origin of 0 saves a subtraction
        polynomial, largest = _expand(normals, used, origin, middle)
        if largest < LARGEST_TERM + 100 * len(middle):  # any sum rounds more as it gets longer
            return polynomial
    return None if W is None else Nearby(normals, used, polynomial)


def _expand(
    normals: Normals, used: np.ndarray, origin: np.ndarray, middle: np.ndarray
) -> tuple[Polynomial, float]:
    """The scores multiplied out about `origin`, and the size of the terms that must cancel."""

    def widen(a: np.ndarray) -> np.ndarray:
        if a.shape[-1] == len(used):
            return a
        wide = np.zeros((*a.shape[:-1], len(used)))
        wide[..., used] = a
        return wide

    sd, W, mu = normals.sd, normals.whitener, (normals.mean - origin) + normals.remainder
    if W is None:
        quadratic, linear = widen(-0.5 / sd**2), mu / sd**2
        constant = normals.log_peak - 0.5 * (linear * mu).sum(axis=1)
    else:  # measured against a bell of the same Σ at `middle`, the squares drop out
        gaps = (normals.mean - middle) + normals.remainder
        quadratic, linear = None, (gaps / sd) @ W[0].T @ W[0] / sd
        constant = -(linear * (mu - 0.5 * gaps)).sum(axis=1)
    largest = (np.abs(linear) * (np.abs(mu) + sd)).sum(axis=1).max()
    shift = widen(origin) if origin.any() else None
    return Polynomial(shift, quadratic, widen(linear), constant), largest
