"""Bayes' rule, written once. Each model adds only a likelihood, P(row | class)."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from .features import Table, as_numbers, as_one_row, as_table, is_default
from .labels import Labels, read_labels, read_priors, refuse_measurement
from .loops import blocks, softmax_of_two
from .messages import DataWarning, listing, show


def subtract_top(scores: np.ndarray, out: np.ndarray) -> np.ndarray:
    """Shift each row's log numerators so that the best is 0. Then exp() can't give 0/0."""
    return np.subtract(scores, scores.max(axis=0), out=out)


def normalise(scores: np.ndarray, out: np.ndarray) -> None:
    """From log numerators to posteriors: divide by the evidence, which is their sum."""
    if len(scores) == 2:
        return softmax_of_two(scores, out)
    numerators = np.exp(subtract_top(scores, scores), out=scores)
    np.divide(numerators, numerators.sum(axis=0), out=out)


def log_normalise(scores: np.ndarray, out: np.ndarray) -> None:
    """The same without leaving logarithms: the log-sum-exp trick."""
    subtract_top(scores, out)
    out -= np.log(np.exp(out).sum(axis=0))


class BayesClassifier(ClassifierMixin, BaseEstimator, ABC):
    """posterior = prior × likelihood / evidence, worked in logarithms.

    Inside, scores have one line per class and one column per row of X.
    """

    priors: Any

    @abstractmethod
    def _fit_likelihood(self, table: Table, labels: Labels) -> list[str]:
        """Learn P(row | class), and return a note on each repair that the data needed."""

    @abstractmethod
    def _log_likelihood(self, table: Table) -> np.ndarray:
        """log P(row | class)."""

    @abstractmethod
    def _draw(self, k: int, n: int, rng: np.random.Generator) -> np.ndarray:
        """n random rows of class number k."""

    def _relative_log_likelihood(self, table: Table) -> np.ndarray:
        """As `_log_likelihood`, but free to omit any term that all the classes share."""
        return self._log_likelihood(table)

    def _block_rows(self) -> int:
        """The fewest rows that are worth scoring at a time."""
        return 16

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn the priors and the likelihood from the rows of X and their labels y.

        A weight is a count of rows. If fitting fails, the model stays as it was.

        >>> from gnb_helpers import GaussianNaiveBayes
        >>> GaussianNaiveBayes().fit([[1], [3], [5], [7]], list("aabb")).means_.tolist()
        [[2.0], [6.0]]
        """
        with self._all_or_nothing():
            table, labels = read_labels(self._read_first(X), y, sample_weight)
            refuse_measurement(labels)
            self._fit_priors(labels.classes, labels.sizes)
            self._report(self._fit_likelihood(table, labels))
        return self

    def predict_joint_log_proba(self, X: Any) -> np.ndarray:
        """log(prior × likelihood), the numerator of Bayes' rule, for each row and class.

        >>> from gnb_helpers import GaussianNaiveBayes
        >>> model = GaussianNaiveBayes().fit([[1], [3], [5], [7]], list("aabb"))
        >>> model.predict_joint_log_proba([[3]]).round(2).tolist()
        [[-2.21, -4.21]]
        """
        return self._by_block(X, self._log_likelihood, lambda scores, out: np.copyto(out, scores))

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """The logarithm of `predict_proba`, accurate even where that rounds to 0.

        >>> from gnb_helpers import GaussianNaiveBayes
        >>> model = GaussianNaiveBayes().fit([[1], [3], [5], [7]], list("aabb"))
        >>> model.predict_log_proba([[1000]]).round(2).tolist()
        [[-1992.0, 0.0]]
        """
        return self._by_block(X, self._relative_log_likelihood, log_normalise)

    def predict_proba(self, X: Any) -> np.ndarray:
        """The posterior P(class | row), with columns in the order of `classes_`.

        >>> from gnb_helpers import GaussianNaiveBayes
        >>> model = GaussianNaiveBayes().fit([[1], [3], [5], [7]], list("aabb"))
        >>> model.predict_proba([[3], [4]]).round(2).tolist()
        [[0.88, 0.12], [0.5, 0.5]]
        """
        return self._by_block(X, self._relative_log_likelihood, normalise)

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class of each row.

        >>> from gnb_helpers import GaussianNaiveBayes
        >>> GaussianNaiveBayes().fit([[1], [3], [5], [7]], list("aabb")).predict([[3]]).tolist()
        ['a']
        """
        best = self._by_block(X, self._relative_log_likelihood, subtract_top).argmax(axis=1)
        return self.classes_[best]

    def sample(
        self, n: int, label: Any = None, random_state: Any = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Invent n rows and their labels: of one class, or of classes drawn from the priors.

        >>> from gnb_helpers import GaussianNaiveBayes
        >>> model = GaussianNaiveBayes().fit([[1], [3], [5], [7]], list("aabb"))
        >>> X, y = model.sample(3, label="b", random_state=0)
        >>> X.shape, y.tolist()
        ((3, 1), ['b', 'b', 'b'])
        """
        self._check_fitted()
        if not isinstance(n, Integral) or n < 0:
            raise ValueError(f"n must be a whole number of rows, not {show(n)}.")
        rng, K = np.random.default_rng(random_state), len(self.classes_)
        if label is None:
            codes = rng.choice(K, size=n, p=self.priors_)
        elif label in (seen := self.classes_[self._sizes > 0].tolist()):
            codes = np.full(n, self.classes_.tolist().index(label))
        else:
            raise ValueError(f"No class {show(label)}: the model has {listing('class', seen, 10)}.")
        drawn = [self._draw(k, size, rng) for k, size in enumerate(np.bincount(codes, minlength=K))]
        place = np.argsort(np.argsort(codes, kind="stable"))
        return np.concatenate(drawn)[place], self.classes_[codes]

    def _by_block(
        self, X: Any, log_likelihood: Callable[[Table], np.ndarray], finish: Callable[..., Any]
    ) -> np.ndarray:
        """Multiply prior by likelihood, and `finish` the result, a block of rows at a time."""
        table = self._read(X)
        (n, d), K = table.cells.shape, len(self.classes_)
        result = np.empty((K, n))
        with np.errstate(all="ignore"):  # overflow is looked for in the scores, and dealt with
            for block in blocks(n, max(d, K), n if table.is_sparse else self._block_rows()):
                scores = log_likelihood(table[block])
                scores += self._log_priors
                finish(scores, result[:, block])
        if np.isnan(result[0].min()):
            raise ValueError(
                f"Row {table.row_name(int(result[0].argmin()))} has probability 0 in every class, "
                "so Bayes' rule gives 0/0. If the model has alpha=0, use an alpha above 0."
            )
        return result.T

    def _fit_priors(self, classes: np.ndarray, sizes: np.ndarray) -> None:
        self.classes_, self._sizes = classes, sizes
        self.priors_ = read_priors(self.priors, classes, sizes)
        with np.errstate(divide="ignore"):
            self._log_priors = np.log(self.priors_)[:, None]

    def _convert(self, table: Table) -> Table:
        """The table with cells of the type that this model works on."""
        if table.is_sparse:
            raise ValueError(f"{type(self).__name__} can't take sparse X. Pass X.toarray().")
        return as_numbers(table)

    def _read_first(self, X: Any) -> Table:
        """Read training rows, and remember their columns."""
        table = self._convert(as_table(X))
        self._names, self.n_features_in_ = table.names, table.cells.shape[1]
        self._notes: list[str] = []
        self.__dict__.pop("feature_names_in_", None)
        if table.names and not is_default(table.names):
            self.feature_names_in_ = np.fromiter(table.names, dtype=object)
        return table

    def _read(self, X: Any) -> Table:
        """Read further rows, which must have the same columns."""
        self._check_fitted()
        table = as_table(X, self._names)
        if table.cells.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {table.cells.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input: {listing('column', self._columns, 10)}."
            )
        return self._convert(table)

    @property
    def _columns(self) -> list[Any]:
        return self._names or list(range(self.n_features_in_))

    def _check_fitted(self) -> None:
        if not hasattr(self, "classes_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit(X, y).")

    def _report(self, notes: list[str]) -> None:
        """One warning for all the repairs, leaving out any that the previous batch reported."""
        if news := [note for note in notes if note not in self._notes]:
            warnings.warn(" ".join(news), DataWarning, stacklevel=3)
        self._notes = notes

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        # A shallow copy is enough, as fitting replaces attributes and never edits one in place.
        before = dict(vars(self))
        try:
            with np.errstate(all="ignore"):
                yield
        except BaseException:
            self.__dict__ = before
            raise

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class NaiveBayes(BayesClassifier):
    """Features are independent within a class, so the log-likelihood is a sum over them."""

    @abstractmethod
    def _log_terms(self, row: Table) -> np.ndarray:
        """The terms of that sum for one row: classes × features."""

    def explain(self, row: Any) -> pd.DataFrame:
        """Why a row gets its verdict: the log prior, and each feature's log-likelihood.

        Each column adds up to `predict_joint_log_proba`. A blank or ignored feature shows 0.
        `row` is a list, array, dict, Series or one-row DataFrame.

        >>> from gnb_helpers import GaussianNaiveBayes, load_people
        >>> people = load_people()
        >>> model = GaussianNaiveBayes().fit(people.drop(columns="sex"), people["sex"])
        >>> model.explain([6, 130, 8]).round(2)
                   female   male
        prior       -0.69  -0.69
        height      -1.50   0.46
        weight      -4.09 -12.03
        foot_size   -1.25  -6.64
        """
        table = self._read(as_one_row(row))
        if table.cells.shape[0] != 1:
            raise ValueError(f"explain takes one row, but was given {table.cells.shape[0]:,}.")
        with np.errstate(all="ignore"):
            terms = np.hstack([self._log_priors, self._log_terms(table)])
        names = self._names or [f"x{j}" for j in self._columns]
        return pd.DataFrame(terms.T, index=["prior", *names], columns=self.classes_)
