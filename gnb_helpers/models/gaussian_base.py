"""What the Gaussian models share: learning in batches, and choosing a safe way to score a row."""

from abc import abstractmethod
from typing import Any, Self

import numpy as np

from .base import BayesClassifier
from .far import FAR, compare_far
from .features import Table
from .labels import Labels, join_classes, read_labels
from .loops import CACHE, matrix_rows
from .messages import Notes, listing, show
from .moments import Moments, measure, merge
from .normals import Normals
from .repairs import usable_columns
from .shortcuts import Polynomial, find_shortcut

NO_STREAMING = (
    "Blank cells can't be streamed into a shared or full covariance with partial_fit. "
    "Call fit on all the rows, or use GaussianNaiveBayes."
)


class GaussianModel(BayesClassifier):
    """A normal distribution for each class, estimated from the moments of its rows."""

    ddof: int

    @abstractmethod
    def _matrices(self, K: int, d: int) -> int:
        """Check the settings, and say how many covariance matrices they call for: 0, 1 or K."""

    @abstractmethod
    def _estimate(self, moments: Moments, notes: Notes, table: Table, labels: Labels) -> None:
        """Find the spread of the columns in `used_`, and pass it to `_set_normals`."""

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from one more batch. The result equals one `fit` on all the rows so far.

        `classes` is optional. It lists every label to come, and any other is then refused.

        >>> from gnb_helpers import GaussianNaiveBayes
        >>> model = GaussianNaiveBayes().partial_fit([[1], [3]], ["a", "a"])
        >>> model.partial_fit([[5], [7]], ["b", "b"]).means_.tolist()
        [[2.0], [6.0]]
        """
        with self._all_or_nothing():
            first = not hasattr(self, "classes_")
            table = self._read_first(X) if first else self._read(X)
            if not first and sample_weight is not None and _all_zero(sample_weight, table):
                return self
            table, labels = read_labels(table, y, sample_weight)
            labels = labels.within(self._extend_classes(labels.classes, classes, first))
            moments, sizes = self._measure(table, labels), labels.sizes.copy()
            if not first:
                position = np.searchsorted(labels.classes, self.classes_)
                moments = merge(self._earlier_moments(position, len(sizes)), moments)
                sizes[position] += self._sizes
            if moments.has_blanks and len(moments.products):
                table.refuse(np.isnan(table.cells), NO_STREAMING)
                raise ValueError(f"The model was fit on blank cells. {NO_STREAMING}")
            self._fit_priors(labels.classes, sizes)
            self._report(self._learn(moments, table, labels))
        return self

    def _extend_classes(self, present: np.ndarray, declared: Any, first: bool) -> np.ndarray:
        if first:
            self._declared = None
        if declared is not None:
            self._declared = join_classes(list(declared))
        known = [present] if first else [present, self.classes_]
        if self._declared is None:
            return join_classes(*known)
        allowed = set(self._declared.tolist())
        if strays := [label for label in join_classes(*known).tolist() if label not in allowed]:
            raise ValueError(f"Found {listing('label', strays)}, which `classes` doesn't list.")
        return self._declared

    def _earlier_moments(self, position: np.ndarray, K: int) -> Moments:
        if len(self._moments.products) != self._matrices(len(self.classes_), 1):
            raise ValueError("covariance has changed since the last batch. Call fit to start anew.")
        return self._moments.within(position, K, self._matrices(K, 1))

    def _fit_likelihood(self, table: Table, labels: Labels) -> list[str]:
        self._declared = None
        return self._learn(self._measure(table, labels), table, labels)

    def _measure(self, table: Table, labels: Labels) -> Moments:
        if self.ddof not in (0, 1):
            raise ValueError(f"ddof must be 1 (divide by n − 1) or 0, not {show(self.ddof)}.")
        return measure(table, labels, self._matrices(len(labels.classes), table.cells.shape[1]))

    def _learn(self, moments: Moments, table: Table, labels: Labels) -> list[str]:
        self._refuse_light_classes(labels)
        self._moments = moments
        notes = Notes(self.classes_, self._columns)
        self.used_ = usable_columns(moments, self._sizes > 0, notes)
        self.means_ = np.where(moments.count > 0, moments.mean * moments.unit, np.nan)
        self._estimate(moments, notes, table, labels)
        return notes.sentences

    def _refuse_light_classes(self, labels: Labels) -> None:
        if self.ddof == 0 or labels.weights is None:
            return
        fractional = np.bincount(labels.codes, labels.weights < 1, len(self._sizes)) > 0
        if (light := fractional & (self._sizes <= 1 + 1e-9)).any():
            raise ValueError(
                f"The weights of {listing('class', self.classes_[light])} total 1 or less. Weights "
                "count rows, so n − 1 leaves nothing to divide by. Rescale them, or use ddof=0."
            )

    def _set_normals(
        self, moments: Moments, variances: np.ndarray, whitener: np.ndarray | None = None
    ) -> None:
        mean, sd = moments.mean * moments.unit, np.sqrt(variances) * moments.unit
        if (sd < 1e-306).any():
            tiny = self._columns[self.used_.nonzero()[0][sd.min(axis=0).argmin()]]
            raise ValueError(f"Column {show(tiny)} is too tiny to work with. Use a smaller unit.")
        self.means_[:, self.used_] = mean
        if not self._sizes.all():  # a class with no rows yet can't win: any stand-in will do
            self.means_[self._sizes == 0] = np.nan
            mean[self._sizes == 0] = mean[self._sizes.argmax()]
        self._normals = Normals(mean, moments.remainder * moments.unit, sd, whitener)
        self._shortcut = find_shortcut(self._normals, self.used_)

    def _block_rows(self) -> int:
        if isinstance(self._shortcut, Polynomial):
            if self._shortcut.in_one_pass:  # only the scores have to stay in the cache
                return max(min(CACHE // len(self.classes_), 8 * CACHE // self.n_features_in_), 16)
            return super()._block_rows()
        # The other ways take the classes in turn, so each turn should have plenty to do.
        return 128 if self._normals.whitener is None else matrix_rows(self.n_features_in_)

    def _used_cells(self, table: Table) -> np.ndarray:
        table.refuse_infinity()
        return table.floats() if self.used_.all() else table.floats()[:, self.used_]

    def _log_likelihood(self, table: Table) -> np.ndarray:
        return self._normals.log_density(self._used_cells(table))

    def _relative_log_likelihood(self, table: Table) -> np.ndarray:
        """Try the quickest formula, and redo with more care the rows that it can't handle.

        A blank, infinite or enormous cell shows in the scores, so there's no need to search X.
        """
        scores = self._shortcut(table.floats()) if self._shortcut else self._log_likelihood(table)
        if scores.min() > -FAR and scores.max() < FAR:
            return scores
        possible = self.priors_ > 0

        def doubtful() -> np.ndarray:
            return ~((scores[possible].max(axis=0) > -FAR) & (scores.max(axis=0) < FAR))

        if self._shortcut and (redo := doubtful()).any():
            scores[:, redo] = self._normals.log_density(self._used_cells(table)[redo])
        if (far := doubtful()).any():
            scores[:, far] = compare_far(self._normals, self._used_cells(table)[far], possible)
        return scores


def _all_zero(weights: Any, table: Table) -> bool:
    return np.array_equal(weights, np.zeros(len(table.cells)))
