"""The full model's scores. Every class needs its own z = L (x − μ), where L is triangular."""

import numpy as np

from ..inputs import Table
from ..numerics.loops import blocks, product
from ..numerics.whitening import Whitening
from .blocks import Shortcut


class Group:
    """Some classes that share the work of finding D², as z = L (x − origin) − L (μ − origin)."""

    def __init__(self, whitening: Whitening, classes: slice, origin: np.ndarray) -> None:
        L = whitening.whitener[classes] / whitening.sd[classes, None]
        mu = ((whitening.mean[classes] - origin) + whitening.remainder[classes])[:, :, None]
        self.classes, self.origin = classes, origin
        self.keeps_digits = (abs(L) @ abs(mu)).max() < 1e3  # those two terms cancel
        A = np.concatenate([-L @ mu, L], axis=2)  # z = A (1, x − origin)
        K, d, _ = L.shape
        self.in_tiles = d < np.clip(8 * K, 32, 64)  # a wider product is worth the threads
        # Half of L is zeros. Cutting it into bands of a few lines leaves most of them out.
        step = 16 if self.in_tiles else 32
        self.bands = [np.concatenate(A[:, j : j + step, : j + step + 1]) for j in range(0, d, step)]

    def add_squares(self, X: np.ndarray, U: np.ndarray, D2: np.ndarray) -> None:
        """Add each z² to D2, which is these classes × rows. U has room for (1, x − origin)."""
        np.subtract(X.T, self.origin[:, None], out=U[1:])
        multiply, caches = (product, 2) if self.in_tiles else (np.matmul, 16)  # the room for Z
        for rows in blocks(len(X), len(self.bands[0]) // caches, at_least=128):
            for band in self.bands:
                Z = multiply(band, U[: band.shape[1], rows])
                Z = Z.reshape(len(D2), -1, Z.shape[1])
                D2[:, rows] += np.einsum("kij,kij->kj", Z, Z)


def full_shortcut(whitening: Whitening, used: np.ndarray) -> Shortcut:
    """All classes in one group if they are near each other, and otherwise each in its own."""
    means = whitening.mean
    groups = [Group(whitening, slice(None), origin=np.median(means, axis=0))]
    if not groups[0].keeps_digits:
        groups = [Group(whitening, slice(k, k + 1), origin=mean) for k, mean in enumerate(means)]

    def score(table: Table) -> np.ndarray:
        X = table.floats() if used.all() else table.floats()[:, used]
        (n, d), D2 = X.shape, np.zeros((len(means), len(X)))
        U = np.empty((1 + d, n), order="F" if d >= 16 and X.flags.c_contiguous else "C")
        U[0] = 1
        for group in groups:
            group.add_squares(X, U, D2[group.classes])
        return np.multiply(D2, -0.5, out=D2).T

    return Shortcut(score, 2048, constant=whitening.log_peak)
