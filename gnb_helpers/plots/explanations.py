"""Why a naive model chose as it did: the weight of evidence from each feature."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from ..models import gaussian_log_pdf
from . import fitted
from .style import INK, axes, legend, look, styled, wrapped


@styled
def evidence(model: Any, row: Any, *, most: int = 12, ax: Axes | None = None) -> Axes:
    """How hard the prior and each feature push one row towards each of its two likeliest classes.

    Each bar is a difference of logs, and the bars add up to the total: the log of the odds.
    Features beyond the `most` weighty share one bar.

    >>> from gnb_helpers import GaussianNaiveBayes, load_people
    >>> people = load_people()
    >>> model = GaussianNaiveBayes().fit(people.drop(columns="sex"), people["sex"])
    >>> [name.get_text() for name in evidence(model, [6, 130, 8]).get_yticklabels()]
    ['prior', 'height', 'weight', 'foot_size', 'total: log odds']
    """
    logs = _log_terms(model, row)
    if logs.shape[1] < 2:
        raise ValueError("Evidence compares two classes, and this model has only one.")
    # The sides follow the order of the classes, so the chart doesn't flip when the verdict does.
    right, left = sorted(np.argsort(-logs.sum().to_numpy(), kind="stable")[:2])
    weights = _shortened(logs.iloc[:, right] - logs.iloc[:, left], most)
    names = [wrapped(name) for name in [*weights.index, "total: log odds"]]
    lengths = np.append(weights, weights.sum())

    tallest = max(name.count("\n") for name in names) + 1
    ax = axes(ax, height=1.3 + (0.15 + 0.16 * tallest) * len(names))
    finite = np.isfinite(lengths)  # a prior of 0 is infinitely heavy: label it, draw no bar
    colours = [look(right if length >= 0 else left).colour for length in lengths]
    bars = ax.barh(range(len(names)), np.where(finite, lengths, 0), color=colours, height=0.65)
    texts = [f"{length:+.2f}" if abs(length) < 1e4 else f"{length:+.2g}" for length in lengths]
    ax.bar_label(bars, [text.replace("-", "−") for text in texts], padding=3)
    ax.axvline(0, color=INK, linewidth=1)
    ax.axhline(len(names) - 1.5, color="#cccccc", linewidth=1)
    ax.set_yticks(range(len(names)), names)
    ax.use_sticky_edges = False
    ax.margins(x=0.2)
    ax.yaxis.set_inverted(True)
    ax.set(xlabel="weight of evidence (difference of natural logs)", ylabel="source")
    sides = {f"← for {logs.columns[left]}": left, f"for {logs.columns[right]} →": right}
    legend(ax, {text: Patch(color=look(k).colour) for text, k in sides.items()})
    return ax


def _log_terms(model: Any, row: Any) -> pd.DataFrame:
    """A row for the prior and one for each feature, a column for each class."""
    if hasattr(model, "explain"):
        return model.explain(row)
    if not hasattr(model, "var_"):
        raise ValueError(
            f"Only a naive model weighs each feature separately, and {type(model).__name__} "
            "doesn't. Fit GaussianNaiveBayes to see this plot."
        )
    names = fitted.feature_names(model, row)  # scikit-learn's GaussianNB
    logs = gaussian_log_pdf(fitted.as_numbers(row, names), model.theta_, model.var_)
    terms = np.vstack([np.log(model.class_prior_), logs.T])
    return pd.DataFrame(terms, index=["prior", *names], columns=model.classes_)


def _shortened(weights: pd.Series, most: int) -> pd.Series:
    features = weights.iloc[1:]
    if len(features) <= most + 1:
        return weights
    order = np.argsort(-features.abs().to_numpy(), kind="stable")
    rest = pd.Series({f"the other {len(features) - most}": features.iloc[order[most:]].sum()})
    return pd.concat([weights.iloc[:1], features.iloc[order[:most]], rest])
