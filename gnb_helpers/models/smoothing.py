"""What the discrete models share: turning counts into probabilities."""

from numbers import Real
from typing import Any

import numpy as np

from .base import NaiveBayes
from .messages import show


class DiscreteNaiveBayes(NaiveBayes):
    """A naive model that learns by counting."""

    def __init__(self, alpha: float = 1.0, priors: Any = None) -> None:
        self.alpha = alpha
        self.priors = priors

    def _smooth(self, counts: np.ndarray, axis: int) -> np.ndarray:
        """(count + α) / (total + α × outcomes), where the outcomes lie along `axis`."""
        if not (isinstance(self.alpha, Real) and 0 <= self.alpha < np.inf):
            raise ValueError(f"alpha must be a number, 0 or more, not {show(self.alpha)}.")
        counts = counts + float(self.alpha)
        if self.alpha == 0:  # with nothing to go on, all outcomes are alike
            counts += counts.sum(axis, keepdims=True) == 0
        counts /= counts.sum(axis, keepdims=True)
        return counts
