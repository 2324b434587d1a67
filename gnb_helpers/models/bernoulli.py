"""Naive Bayes for yes-or-no features, such as whether each word is in a message."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from .base import NaiveBayes
from .counting import finite_log, smooth, sum_by_class
from .inputs import Table, TrainingData
from .inputs.settings import read_only
from .inputs.tables import as_counts
from .large import Shortcut
from .numerics.loops import rows_to_weigh, weigh


@dataclass(frozen=True, eq=False)
class BernoulliFit:
    p_no: np.ndarray  # classes × features: 1 − θ, the chance of a 0
    p_yes: np.ndarray  # θ, the chance of a 1

    @cached_property  # worked out on first use, and then kept
    def logs(self) -> tuple[np.ndarray, np.ndarray]:
        """log 0 is stored as 0, and left to `rules_out`."""
        return finite_log(self.p_no), finite_log(self.p_yes)

    @cached_property
    def rules_out(self) -> bool:
        """Is any chance exactly 0? That takes alpha=0."""
        return bool((self.p_no == 0).any() or (self.p_yes == 0).any())


def fit_bernoulli(data: TrainingData, alpha: float) -> BernoulliFit:
    """Count each class's ones and zeros in every column, and turn each pair into shares."""
    ones, blanks = sum_by_class(data.table, data.labels, only_0_and_1=True)
    rows = data.labels.sizes[:, None]
    zeros = rows - blanks - ones
    zeros[zeros < 1e-13 * rows] = 0  # fractional weights can leave a rounding error here
    # θ = (ones + α) / (ones + zeros + 2α), and likewise 1 − θ. The two outcomes lie along axis 0.
    p_no, p_yes = smooth(np.array([zeros, ones]), alpha, axis=0)
    return BernoulliFit(p_no, p_yes)


def log_likelihood(fit: BernoulliFit, table: Table) -> np.ndarray:
    """Lesson 7: the sum over features of log θ for a 1, and log(1 − θ) for a 0.

    That is `X @ log_yes.T + (1 - X) @ log_no.T`. We get the same by scoring a row of nothing but
    zeros, and correcting for each 1. It is quicker, as a message holds very few of all the words.
    """
    return score_of_zeros(fit) + corrections(fit, table)


def score_of_zeros(fit: BernoulliFit) -> np.ndarray:
    log_no, _ = fit.logs
    return log_no.sum(axis=1)


def corrections(fit: BernoulliFit, table: Table) -> np.ndarray:
    """How far each row's score is from that of a row of zeros, as rows × classes."""
    X, blank = as_counts(table, only_0_and_1=True)
    log_no, log_yes = fit.logs
    result = change_in_total(X, blank, if_no=log_no, if_yes=log_yes)
    if fit.rules_out:  # count each row's impossible cells in the same way
        never_no, never_yes = (fit.p_no == 0).astype(float), (fit.p_yes == 0).astype(float)
        impossible_cells = never_no.sum(axis=1) + change_in_total(X, blank, never_no, never_yes)
        result[impossible_cells > 0] = -np.inf
    return result


def change_in_total(X: Any, blank: Any, if_no: np.ndarray, if_yes: np.ndarray) -> np.ndarray:
    """Each 1 swaps its `if_no` for its `if_yes`, and each blank takes its `if_no` away."""
    change = weigh(X, if_yes - if_no)  # `weigh(X, W)` is X @ W.T
    return change if blank is None else change - weigh(blank, if_no)


def log_terms(fit: BernoulliFit, row: Table) -> np.ndarray:
    as_counts(row, only_0_and_1=True)  # to refuse any other value
    chances = np.select([row.cells == 0, row.cells == 1], [fit.p_no, fit.p_yes], default=1)
    return np.log(chances).T


def draw(fit: BernoulliFit, k: int, n: int, rng: np.random.Generator) -> np.ndarray:
    return rng.binomial(1, fit.p_yes[k], size=(n, fit.p_yes.shape[1]))


class BernoulliNaiveBayes(NaiveBayes):
    """Each feature is a coin toss: P(xⱼ | c) is the class's θⱼ for a 1, and 1 − θⱼ for a 0.

    X holds 0 and 1, or booleans. `alpha` is added to the count of each. `probabilities_` is
    classes × features, and gives the chance of a 1.

    >>> model = BernoulliNaiveBayes().fit([[1, 0], [1, 1], [0, 1], [0, 1]], list("aabb"))
    >>> model.probabilities_.tolist()
    [[0.75, 0.5], [0.25, 0.75]]
    >>> model.predict([[True, False]]).tolist()
    ['a']
    """

    def __init__(self, alpha: float = 1.0, priors: Any = None) -> None:
        self.alpha = alpha
        self.priors = priors

    def _fit_likelihood(self, data: TrainingData) -> BernoulliFit:
        return fit_bernoulli(data, self.alpha)

    _log_likelihood = staticmethod(log_likelihood)
    _log_terms = staticmethod(log_terms)
    _draw = staticmethod(draw)

    _takes = "counts"
    probabilities_ = read_only(lambda model: model._fit.p_yes)

    def _shortcut(self, fit: BernoulliFit) -> Shortcut:
        """For large tables: the score of zeros is added with the priors, which saves a pass."""
        rows = rows_to_weigh(*fit.p_yes.shape)
        return Shortcut(partial(corrections, fit), rows, constant=score_of_zeros(fit))
