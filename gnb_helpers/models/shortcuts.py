"""Scores as one or two matrix products, for models where that keeps the digits.

Multiplying out (x − μ)² lets all the classes share the work. But its terms then cancel, and
their rounding errors don't. So a shortcut is offered only where those terms are small.
"""

from dataclasses import dataclass

import numpy as np

from .loops import product
from .normals import Normals

LARGEST_TERM = 1e4  # rounding then moves a log-probability by about 1e-12


@dataclass
class Polynomial:
    """score = quadratic · u² + linear · u + constant, where u = x − origin."""

    origin: np.ndarray | None
    quadratic: np.ndarray | None
    linear: np.ndarray
    constant: np.ndarray

    def __call__(self, X: np.ndarray) -> np.ndarray:
        U = X.T
        if self.origin is not None:
            U = np.subtract(U, self.origin[:, None], order="C" if len(U) < 16 else "K")
        scores = product(self.linear, U)
        if self.quadratic is not None:
            scores += product(self.quadratic, np.square(U))
        scores += self.constant[:, None]
        return scores


def find_shortcut(normals: Normals, used: np.ndarray) -> Polynomial | None:
    """A function of whole rows that gives their log-densities, up to a constant per row."""
    sd, W = normals.sd, normals.whitener
    if (W is not None and len(W) > 1) or not (np.abs(normals.log_sd) < 200).all():
        return None

    def widen(a: np.ndarray) -> np.ndarray:
        if a.shape[-1] == len(used):
            return a
        wide = np.zeros((*a.shape[:-1], len(used)))
        wide[..., used] = a
        return wide

    middle = normals.mean.sum(axis=0) / len(normals.mean)
    for origin in (np.zeros(len(middle)), middle):  # an origin of 0 saves a subtraction
        mu = (normals.mean - origin) + normals.remainder
        if W is None:
            quadratic, linear = widen(-0.5 / sd**2), mu / sd**2
            constant = normals.log_peak - 0.5 * (linear * mu).sum(axis=1)
        else:  # with a shared Σ, the squares are the same in every class, and drop out
            gaps = (normals.mean - middle) + normals.remainder
            quadratic, linear = None, (gaps / sd) @ W[0].T @ W[0] / sd
            constant = -(linear * (mu - 0.5 * gaps)).sum(axis=1)
        if (np.abs(linear) * (np.abs(mu) + sd)).sum(axis=1).max() < LARGEST_TERM:
            shift = widen(origin) if origin.any() else None
            return Polynomial(shift, quadratic, widen(linear), constant)
    return None
