"""Pictures in the plane of two features: points, ellipses and decision regions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from . import fitted
from .style import INK, axes, legend, look, styled, wrapped

Marks = dict[str, Any] | None

HEIGHT, WIDTH = 4.2, 5.6
MOST_POINTS = 5_000  # of one class; more would only thicken the ink


@styled
def scatter(
    X: Any, y: Any, *, features: Sequence[Any] = (0, 1), mark: Marks = None, ax: Axes | None = None
) -> Axes:
    """Each row as a point in the plane of two features, in its class's colour and shape.

    `mark` maps names to further points, each a pair of values.

    >>> len(scatter([[1, 2], [2, 1], [3, 3]], ["a", "b", "b"]).collections)
    2
    """
    table = pd.DataFrame(X)
    names = list(table.columns)
    ax, columns = _plane(names, features, ax)
    points = table.iloc[:, columns].to_numpy(float, na_value=np.nan)
    _draw_points(ax, points, y, np.sort(pd.unique(np.asarray(y))))
    _draw_marks(ax, mark)
    return ax


@styled
def ellipses(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    features: Sequence[Any] = (0, 1),
    distances: Sequence[float] = (1, 2),
    ax: Axes | None = None,
) -> Axes:
    """Contours of each class's fitted Gaussian, at these Mahalanobis distances from its mean.

    >>> from gnb_helpers import GaussianBayes, load_iris
    >>> iris = load_iris()
    >>> model = GaussianBayes().fit(iris.iloc[:, :4], iris["species"])
    >>> len(ellipses(model, features=["sepal_width", "petal_length"]).lines)
    6
    """
    names = fitted.feature_names(model, X)
    ax, columns = _plane(names, features, ax)
    if X is not None and y is not None:
        _draw_points(ax, fitted.as_numbers(X, names)[:, columns], y, model.classes_)
    means, covariances = fitted.gaussians(model, columns)
    entries = {}
    for k, label in enumerate(model.classes_):
        style = {"color": look(k).colour, "ls": look(k).dash, "lw": 1.5}
        entries[label] = _draw_ellipses(ax, means[k], covariances[k], distances, style)
    legend(ax, entries)
    return ax


@styled
def gaussian_contours(
    mean: Any,
    covariance: Any,
    *,
    distances: Sequence[float] = (1, 2),
    points: Any = None,
    mark: Marks = None,
    colour: str = INK,
    ax: Axes | None = None,
) -> Axes:
    """Contours of one two-dimensional Gaussian, over any `points`. `mark` is as in `scatter`.

    >>> len(gaussian_contours([0, 0], [[1, 0.5], [0.5, 1]]).lines)
    2
    """
    names = list(mean.index) if isinstance(mean, pd.Series) else ["feature 1", "feature 2"]
    ax, _ = _plane(names, (0, 1), ax)
    centre, matrix = np.asarray(mean, float), np.asarray(covariance, float)
    _draw_ellipses(ax, centre, matrix, distances, {"color": colour, "lw": 1.5})
    ax.scatter(centre[0], centre[1], marker="+", color=INK)
    if points is not None:
        across, up = np.asarray(points, float).T
        ax.scatter(across, up, 18, colour, alpha=0.65, linewidths=0)
    _draw_marks(ax, mark)
    return ax


@styled
def decision_regions(
    model: Any, X: Any, y: Any = None, *, features: Sequence[Any] = (0, 1), ax: Axes | None = None
) -> Axes:
    """Tint each part of the plane by the class that wins there, over the range of X.

    Any classifier with `predict_proba` will do. Its other features are left blank or, if it
    can't take blanks, held at their medians.

    >>> from gnb_helpers import GaussianBayes, load_iris
    >>> X, y = load_iris().iloc[:, :2], load_iris()["species"]
    >>> decision_regions(GaussianBayes().fit(X, y), X, y).get_xlabel()
    'sepal_length'
    """
    names = fitted.feature_names(model, X)
    ax, columns = _plane(names, features, ax)
    points = fitted.as_numbers(X, names)[:, columns]
    across, up = np.meshgrid(*[_padded_range(values) for values in points.T])
    posterior = fitted.posteriors(model, X, columns, np.column_stack([across.ravel(), up.ravel()]))
    for k in range(len(model.classes_)):
        # Class k's lead over its best rival is zero exactly on its boundary.
        lead = posterior[:, k] - np.delete(posterior, k, axis=1).max(axis=1, initial=0)
        lead = lead.reshape(across.shape)
        ax.contourf(across, up, lead, levels=[0, 2], colors=[look(k).colour], alpha=0.14)
        ax.contour(across, up, lead, levels=[0], colors=[INK], linewidths=0.7)
    if y is not None:
        _draw_points(ax, points, y, model.classes_)
    else:
        swatches = [Line2D([], [], color=look(k).colour, lw=8) for k in range(posterior.shape[1])]
        legend(ax, dict(zip(model.classes_, swatches, strict=True)))
    ax.set(xlim=(across.min(), across.max()), ylim=(up.min(), up.max()))
    return ax


def _plane(names: list[Any], features: Sequence[Any], ax: Axes | None) -> tuple[Axes, list[int]]:
    if len(names) < 2 or len(features) != 2:
        raise ValueError("This plot needs exactly two features. For one, use density_curves.")
    columns = fitted.positions(names, features)
    ax = axes(ax, HEIGHT, WIDTH)
    ax.set(xlabel=wrapped(names[columns[0]]), ylabel=wrapped(names[columns[1]]))
    return ax, columns


def _padded_range(values: np.ndarray) -> np.ndarray:
    low, high = np.nanmin(values), np.nanmax(values)
    margin = 0.12 * (high - low) or 1
    return np.linspace(low - margin, high + margin, 200)


def _draw_points(ax: Axes, points: np.ndarray, y: Any, classes: np.ndarray) -> None:
    size = 55 if len(points) < 30 else 18 if len(points) < 500 else 9
    entries = {}
    for k, label in enumerate(classes):
        colour, marker, _ = look(k)
        rows = points[np.asarray(y) == label]
        if len(rows) > MOST_POINTS:
            rows = np.random.default_rng(0).choice(rows, MOST_POINTS, replace=False)
        ax.scatter(rows[:, 0], rows[:, 1], size, colour, marker=marker, alpha=0.65, linewidths=0)
        entries[label] = Line2D([], [], color=colour, marker=marker, ls="")
    legend(ax, entries)


def _draw_marks(ax: Axes, mark: Marks) -> None:
    for name, (across, up) in (mark or {}).items():
        ax.scatter(across, up, marker="x", color=INK, zorder=3)
        text = ax.annotate(name, (across, up), (-7, 4), textcoords="offset points", ha="right")
        text.set(weight="bold", bbox={"color": "white", "pad": 1})


def _draw_ellipses(
    ax: Axes, mean: np.ndarray, covariance: np.ndarray, distances: Sequence[float], style: dict
) -> Line2D:
    # A circle, sheared by the correlation and stretched by the standard deviations.
    sd = np.sqrt(np.diag(covariance))
    correlation = np.clip(covariance[0, 1] / sd.prod(), -1, 1) if sd.all() else 0
    angle = np.linspace(0, 2 * np.pi, 181)
    unit = np.column_stack([np.cos(angle), np.cos(angle - np.arccos(correlation))]) * sd
    return [ax.plot(*(mean + distance * unit).T, **style)[0] for distance in distances][0]
