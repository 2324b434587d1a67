"""What correlated columns say about a blank cell.

Let P = Σ⁻¹, and split a standardised row into its missing part m and its observed part o.
Given zₒ, the missing part is normal, with covariance (Pₘₘ)⁻¹ and mean −(Pₘₘ)⁻¹ Pₘₒ zₒ.
So a row with three blanks needs only a 3 × 3 inverse, however wide the table is.
"""

from typing import NamedTuple

import numpy as np

from .loops import blocks, invert_many, product


class Gaps(NamedTuple):
    """Rows with the same number of blanks, which can be solved side by side."""

    rows: np.ndarray
    missing: np.ndarray  # the blank columns: one line per blank, one column per row
    patterns: np.ndarray  # the distinct columns of `missing`
    pattern_of: np.ndarray  # for each row, its place in `patterns`


def find_gaps(blank: np.ndarray) -> list[Gaps]:
    """Group the rows that have blanks. `blank` is columns × rows."""
    gaps = []
    number = blank.sum(axis=0)
    for m in np.unique(number[number > 0]).tolist():
        alike = np.flatnonzero(number == m)
        for block in blocks(len(alike), m * m // 4, at_least=1):
            rows = alike[block]
            mask = np.ascontiguousarray(blank.T[rows])
            missing = mask.nonzero()[1].reshape(-1, m).T.copy()
            bits = np.packbits(mask, axis=1)
            keys = bits[:, 0] if bits.shape[1] == 1 else bits.view(f"V{bits.shape[1]}")[:, 0]
            _, first, pattern_of = np.unique(keys, return_index=True, return_inverse=True)
            gaps.append(Gaps(rows, missing, missing.take(first, axis=1), pattern_of))
    return gaps


def fill(
    Z: np.ndarray,
    W: np.ndarray,
    gaps: list[Gaps],
    weights: np.ndarray | None = None,
    doubt: np.ndarray | None = None,
) -> np.ndarray:
    """Replace the blanks of Z, which hold 0, by their expected values. Return log det Pₘₘ.

    Given `doubt`, add to it the weighted sum of the covariances of the filled-in values.
    """
    d, n = Z.shape
    P = W.T @ W
    pull, log_det = product(P, Z), np.zeros(n)
    for rows, missing, patterns, pattern_of in gaps:
        pairs = patterns[:, None] * d + patterns
        covariances, log_dets = invert_many(P.take(pairs))
        log_det[rows] = log_dets[pattern_of]
        Z[missing, rows] = -np.einsum(
            "ijn,jn->in", covariances.take(pattern_of, axis=2), pull.take(missing * n + rows)
        )
        if doubt is not None:
            covariances *= np.bincount(pattern_of, None if weights is None else weights[rows])
            np.add.at(doubt.reshape(-1), pairs.ravel(), covariances.ravel())
    return log_det
