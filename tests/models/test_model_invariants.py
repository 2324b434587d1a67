"""What must hold for any table, however degenerate."""

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from scipy import stats

pytestmark = pytest.mark.filterwarnings("ignore::gnb_helpers.models.DataWarning")

# `make` holds no state, so the examples can share it.
examples = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@st.composite
def tables(draw):
    """Small whole numbers, rich in ties, constant columns and tiny classes; and a generator."""
    n, d = draw(st.integers(1, 25)), draw(st.integers(1, 5))
    X = draw(arrays(int, (n, d), elements=st.integers(-5, 5))).astype(float)
    y = draw(arrays(int, n, elements=st.integers(0, 2)))
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    X += draw(st.sampled_from([0, 1])) * rng.integers(-9, 9, X.shape)
    return X, y, rng.integers(-6, 6, (6, d)).astype(float), rng


def assert_same(a, b):
    assert_allclose(a, b, atol=1e-8, equal_nan=False)


@examples
@given(tables(), st.floats(allow_infinity=False), st.sampled_from([0, 0.2]))
def test_probabilities_sum_to_one(make, table, anything, blanks):
    X, y, rows, rng = table
    X[rng.random(X.shape) < blanks] = np.nan
    rows[rng.random(rows.shape) < 0.3] = anything
    p = make().fit(X, y).predict_proba(rows)
    assert ((p >= 0) & (p <= 1)).all()
    assert_allclose(p.sum(axis=1), 1, rtol=1e-14)


@examples
@given(tables())
def test_units_and_offsets_do_not_matter(make, table):
    X, y, rows, rng = table
    d = X.shape[1]
    unit = rng.choice([-1, 1], d) * 10.0 ** rng.integers(-250, 250, d)
    offset = rng.integers(-(10**12), 10**12, d)
    expected = make().fit(X, y).predict_proba(rows)
    assert_same(make().fit(X * unit, y).predict_proba(rows * unit), expected)
    assert_same(make().fit(X + offset, y).predict_proba(rows + offset), expected)


@examples
@given(tables())
def test_row_order_and_label_names_do_not_matter(make, table):
    X, y, rows, rng = table
    order, names = rng.permutation(len(X)), np.array(["c", "b", "a"])
    renamed = make().fit(X[order], names[y[order]])
    assert_same(renamed.predict_proba(rows)[:, ::-1], make().fit(X, y).predict_proba(rows))


@examples
@given(tables())
def test_column_order_does_not_matter(make, table):
    X, y, rows, rng = table
    order = rng.permutation(X.shape[1])
    model, shuffled = make().fit(X, y), make().fit(X[:, order], y)
    assert model.used_.sum() == shuffled.used_.sum()
    if (model.used_[order] == shuffled.used_).all():  # of two copies, the first is kept
        assert_same(shuffled.predict_proba(rows[:, order]), model.predict_proba(rows))


@examples
@given(tables())
def test_batches_equal_one_fit(make, table):
    X, y, rows, rng = table
    model = make()
    for batch in np.array_split(np.arange(len(X)), rng.integers(1, len(X) + 1)):
        model.partial_fit(X[batch], y[batch])
    assert_same(model.predict_proba(rows), make().fit(X, y).predict_proba(rows))


@examples
@given(tables())
def test_weights_equal_repeats(make, table):
    X, y, rows, rng = table
    w = np.r_[1, rng.integers(0, 4, len(X) - 1)]
    repeated = make().fit(X.repeat(w, axis=0), y.repeat(w))
    assert_same(make().fit(X, y, w).predict_proba(rows), repeated.predict_proba(rows))


@examples
@given(tables())
def test_a_blank_gives_the_fitted_marginal(make, kind, table):
    X, y, (row, *_), rng = table
    model = make().fit(X, y)
    row[rng.integers(len(row))] = np.nan
    o = model.used_ & ~np.isnan(row)
    S = model.variances_[:, None] * np.eye(len(row)) if kind == "naive" else model.covariances_
    logs = [
        stats.multivariate_normal(mean[o], cov[o][:, o]).logpdf(row[o]) if o.any() else 0
        for mean, cov in zip(model.means_, S, strict=True)
    ]
    assert_same(model.predict_joint_log_proba([row])[0], np.log(model.priors_) + logs)
