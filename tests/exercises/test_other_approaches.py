"""Right answers reached by other routes and other libraries, and returned in other containers."""

import csv
import math
import statistics
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from scipy.spatial.distance import mahalanobis
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB

from gnb_helpers import load_people
from gnb_helpers.exercises.catalogue import SHEETS, on_sheet


def posterior(*joints):
    return joints[0] / sum(joints)


def root(function, low=1e-9, high=1):
    return optimize.brentq(function, low, high)


def gaussian_nb(X, y, **settings):
    """scikit-learn's model, with its variances corrected to n - 1."""
    model = GaussianNB(var_smoothing=0, **settings).fit(X, y)
    model.var_ *= (model.class_count_ / (model.class_count_ - 1))[:, None]
    return model


def one_clue_at_a_time(belief, if_forged, if_genuine):
    for forged, genuine in zip(if_forged, if_genuine, strict=True):
        belief = posterior(belief * forged, (1 - belief) * genuine)
    return belief


def chance_forged(x, forged, genuine):
    labels = [0] * len(forged) + [1] * len(genuine)
    return gaussian_nb(np.r_[forged, genuine][:, None], labels).predict_proba([[x]])[:, 0]


def chance_male():
    people = load_people()
    model = gaussian_nb(people[["height", "foot_size"]].to_numpy(), people["sex"])
    return model.predict_proba([[5.5, 10]])[0, 1]


def strongest_witness(person, means, variances):
    logs = stats.norm.logpdf(person.to_numpy(), means, np.sqrt(variances))
    return person.index[np.argmax(abs(logs[0] - logs[1]))]


def longhand_scores(X, priors, means, variances):
    return {
        c: stats.multivariate_normal(means.loc[c], variances.loc[c]).logpdf(X) + np.log(priors[c])
        for c in ["genuine", "forged"]  # labelled columns may come in any order
    }


def pooled_covariance(X, y):
    divided_by_n = LinearDiscriminantAnalysis(store_covariance=True).fit(X, y).covariance_
    return divided_by_n * len(y) / (len(y) - len(set(y)))


def log_density_among(rows, flower):
    gap, Sigma = (flower - rows.mean()).to_numpy(), np.cov(rows.T)
    return -(np.log(np.linalg.det(2 * np.pi * Sigma)) + gap @ np.linalg.inv(Sigma) @ gap) / 2


def red_ring():
    model = CategoricalNB(alpha=0.5, min_categories=4)
    model.fit([[0]] * 5 + [[1]] * 3 + [[2]], [0] * 9)
    return np.exp(model.feature_log_prob_[0][0, 3])


def word_shares(counts, alpha):
    return np.exp(MultinomialNB(alpha=alpha).fit(counts, [0] * len(counts)).feature_log_prob_)


def class_means(X, y):
    return {
        column: {c: statistics.mean(v for v in X[column][y == c] if v != -999) for c in y.unique()}
        for column in X
    }


def strangeness(row, means, variances):
    return min(
        max(abs(row[f] - means.at[c, f]) / math.sqrt(variances.at[c, f]) for f in row.index)
        for c in means.index
    )


ANSWERS = {
    "1.1": posterior(Fraction(40, 200) * Fraction(30, 40), Fraction(160, 200) * Fraction(16, 160)),
    "1.2": pd.Series({"forged": 3 / 59}),
    "1.3": one_clue_at_a_time,
    "1.4": lambda k, n: (stats.beta.mean(a + 1, n - a + 1) for a in (k, n - k)),
    "1.5": root(lambda share: posterior(0.1 * 0.8, 0.9 * share) - 0.75),
    "2.1": statistics.variance([2, 4, 4, 5, 10]),
    "2.2": np.diff(stats.norm.cdf([156.19, 156.21], 156, 0.25)),
    "2.3": lambda x, mean, variance: statistics.NormalDist(mean, math.sqrt(variance)).pdf(x),
    "2.4": chance_forged,
    "2.5": root(lambda x: 0.1 * stats.norm.pdf(x, 3, 2) - 0.9 * stats.norm.pdf(x, -2, 2), 0, 5),
    "3.1": chance_male(),
    "3.2": posterior(0.25 * math.exp(2.1) * math.exp(-0.4) * math.exp(0.6), 0.75),
    "3.3": lambda row, means, variances: stats.norm.logpdf(row, means, variances**0.5).sum(),
    "3.4": np.logaddexp.reduce,
    "3.5": strongest_witness,
    "4.1": lambda text: [[float(cell) for cell in row] for row in csv.reader(text.splitlines())],
    "4.2": metrics.precision_score(
        [1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[90, 10, 30 / 150 * 4900, 120 / 150 * 4900]
    ),
    "4.3": longhand_scores,
    "4.4": metrics.balanced_accuracy_score,
    "4.5": lambda X, y, a, b: gaussian_nb(X.iloc[a], y.iloc[a]).score(X.iloc[b], y.iloc[b]),
    "4.6": lambda X, y, rows, priors: gaussian_nb(X, y, priors=priors).predict_proba(rows),
    "5.1": statistics.covariance([1, 2, 4, 5], [2, 1, 5, 8]),
    "5.2": mahalanobis([5, 4], [2, 5], np.linalg.inv([[2, 1], [1, 2]])),
    "5.3": lambda X, y, c: np.cov(X[y == c], rowvar=False).tolist(),
    "5.4": pooled_covariance,
    "5.5": log_density_among,
    "6.1": posterior(0.2 * (0.4 / 0.2) ** 3, 0.8 * (0.6 / 0.8) ** 3),
    "6.2": root(lambda p: 20 * p - 5 * (1 - p)),
    "6.3": lambda p, truth: np.mean(list(map(max, p))) - metrics.accuracy_score(truth, p.argmax(1)),
    "6.4": lambda p, truth: metrics.log_loss(truth, p, labels=range(p.shape[1])),
    "6.5": 10 * (64 + len(np.triu_indices(64)[0])),
    "6.6": lambda p, old, new: [1 / sum(p * new / old / own) for own in p * new / old],
    "7.1": red_ring(),
    "7.2": ("Gaussian", "categorical", "Bernoulli", "multinomial"),
    "7.3": posterior(
        0.4 * stats.multinomial.pmf([2, 1, 0], 3, [0.5, 0.1, 0.4]),
        0.6 * stats.multinomial.pmf([2, 1, 0], 3, [0.2, 0.5, 0.3]),
    ),
    "7.4": lambda on, theta: stats.bernoulli.logpmf(on, theta).sum(),
    "7.5": word_shares,
    "7.6": lambda a, b, p: pd.DataFrame(np.log(p * (np.exp(a) / p) * (np.exp(b) / p))),
    "8.1": pd.Index(["refund_paid", "order_number", "depot_code"]),
    "8.2": 1 - 16 / 40,
    "8.3": class_means,
    "8.4": lambda train, test: sum(row in train.values.tolist() for row in test.values.tolist()),
    "8.5": lambda p, least: [r.idxmax() if max(r) >= least else "unsure" for _, r in p.iterrows()],
    "8.6": strangeness,
}


@pytest.mark.parametrize("name", [name for sheet in SHEETS for name in on_sheet(sheet)])
def test_an_independent_answer_is_right(name, said):
    assert said(name, ANSWERS[name]) == f"Exercise {name}: right."
