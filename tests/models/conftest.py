from functools import partial

import numpy as np
import pytest

from gnb_helpers import GaussianBayes, GaussianNaiveBayes

GAUSSIAN = {
    "naive": GaussianNaiveBayes,
    "shared": partial(GaussianBayes, "shared"),
    "full": partial(GaussianBayes, "full"),
}


@pytest.fixture(params=list(GAUSSIAN))
def kind(request):
    return request.param


@pytest.fixture
def make(kind):
    """Builds the Gaussian model of that kind."""
    return GAUSSIAN[kind]


@pytest.fixture
def X():
    """Ten rows, small enough to work through exactly."""
    rows = [(1, 2), (2, 5), (3, 3), (4, 6), (2, 3), (4, 1), (5, 4), (7, 2), (8, 6), (6, 5)]
    return np.array(rows, dtype=float)


@pytest.fixture
def y():
    return np.repeat([0, 1], 5)


@pytest.fixture
def base(kind):
    """P(class 1) for the row (4, 4), given X and y, from 80-digit arithmetic."""
    exact = {"naive": 0.4046259706, "shared": 0.2362874183, "full": 0.3949670648}
    return pytest.approx(exact[kind], abs=1e-10)


@pytest.fixture
def blobs():
    """Makes classes of correlated normal rows, in random order."""

    def blobs(n, d, K, seed=0):
        rng = np.random.default_rng(seed)
        y = rng.permutation(np.arange(n) % K)
        X = rng.normal(size=(n, d))
        for k in range(K):
            mixing = np.eye(d) + rng.normal(size=(d, d)) / (2 * np.sqrt(d))
            X[y == k] = X[y == k] @ mixing + rng.normal(size=d)
        return X, y

    return blobs
