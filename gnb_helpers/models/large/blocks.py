"""Bayes' rule for a large table: a block of rows at a time, and in place."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from ..inputs import Table
from ..numerics.loops import MANY, blocks

FAR = 1e6  # a score beyond this has under ten decimal places left

Scorer = Callable[[Table], np.ndarray]  # from some rows to their scores, as rows × classes
T = TypeVar("T")


class Shortcut(NamedTuple):
    score: Scorer  # log-likelihoods, less any term that all classes share
    rows: int  # the fewest rows that are worth scoring at a time
    limit: float = FAR  # a row whose best score is beyond this can't be trusted
    constant: Any = 0  # a term for each class that `score` leaves to be added with the priors


def once_per_fit(prepare: Callable[[Any], T]) -> Callable[[Any], T]:
    """Remember what is prepared for a fit, for as long as that fit is in use."""
    prepared: WeakKeyDictionary[Any, T] = WeakKeyDictionary()

    @wraps(prepare)
    def remembered(fit: Any) -> T:
        if fit not in prepared:
            prepared[fit] = prepare(fit)
        return prepared[fit]

    return remembered


def in_blocks(score: Scorer, table: Table, K: int, rows: int) -> np.ndarray:
    """`score(table)`, worked out a block of rows at a time so that little memory is needed."""
    result = np.empty((K, len(table.index))).T
    for block in _blocks(table, K, rows):
        result[block] = score(table.only(block))
    return result


@np.errstate(all="ignore")
def quick_bayes_rule(
    shortcut: Shortcut, plain: Scorer, priors: np.ndarray, table: Table, wanted: str
) -> np.ndarray:
    """Each row's "posterior", "log posterior" or "winner".

    A blank, bad or far cell shows in a row's scores, so the table is never searched for one.
    Such a row is scored again, in the `plain` way.
    """
    score, step, limit, constant = shortcut
    K, n = len(priors), len(table.index)
    log_priors = (np.log(priors) + constant)[:, None]
    layout: Any = "F" if K >= MANY else "C"  # as `weigh` lays them out
    result = np.empty(n, np.intp) if wanted == "winner" else np.empty((K, n), order=layout)
    for block in _blocks(table, K, step):
        rows, out = table.only(block), result[..., block]
        scores = np.asarray(score(rows).T, order=layout)  # classes × rows
        if len(scores) < K:  # of two classes, only the second's lead was worked out
            if priors.all() and -limit < scores.min() and scores.max() < limit:
                _finish_two(scores[0] + (log_priors[1] - log_priors[0]), wanted, out)
                continue
            scores = np.vstack([0 * scores, scores])
        scores += log_priors
        best, winners = _best(scores)
        if not (-limit < best.min() and best.max() < limit):
            doubtful = ~(abs(best) < limit)
            scores[:, doubtful] = plain(rows.only(doubtful)).T
            best, winners = _best(scores)
        if K == 2:
            _finish_two(scores[1] - scores[0], wanted, out)
        elif wanted == "winner":
            out[:] = _first_equal(scores, best) if winners is None else winners
        else:
            _finish(scores, best, wanted, out)
    return result.T


def _blocks(table: Table, K: int, rows: int) -> Iterator[slice]:
    n, d = table.cells.shape
    return blocks(n, max(d, K), at_least=n if table.is_sparse else rows)


def _best(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
    """Each row's best score; and its class, where argmax is the quickest way to both."""
    K, n = scores.shape
    if K < MANY:
        return scores.max(axis=0), None
    winners = scores.argmax(axis=0)
    return scores[winners, np.arange(n)], winners


def _first_equal(scores: np.ndarray, best: np.ndarray) -> np.ndarray:
    """Each row's first best class. With few classes, argmax is slow down the columns."""
    countdown = np.arange(len(scores), 0, -1, dtype=np.uint8)  # MANY fits in a byte
    is_best = (scores == best).view(np.uint8)
    return len(scores) - np.multiply(is_best, countdown[:, None], out=is_best).max(axis=0)


def _finish(scores: np.ndarray, best: np.ndarray, wanted: str, out: np.ndarray) -> None:
    """Write the posterior, or its log, into `out`. The scores are used up."""
    scores -= best
    if wanted == "log posterior":
        out[:] = scores
        out -= np.log(_exp(scores).sum(axis=0))
    else:
        numerators = _exp(scores)
        np.multiply(numerators, 1 / numerators.sum(axis=0), out=out)


def _finish_two(log_odds: np.ndarray, wanted: str, out: np.ndarray) -> None:
    """The same for two classes, with one exp() a row in place of two."""
    if wanted == "winner":
        out[:] = log_odds > 0
    elif wanted == "log posterior":
        np.minimum(-log_odds, 0, out=out[0])
        np.minimum(log_odds, 0, out=out[1])
        out -= np.log(1 + np.exp(-abs(log_odds)))
    else:
        odds = np.exp(log_odds, out=log_odds)
        np.divide(1, np.add(odds, 1, out=out[0]), out=out[0])
        np.multiply(odds, out[0], out=out[1])
        if not out[0].min() > 1e-15:
            np.fmin(out[1], 1, out=out[1])  # infinite odds give ∞ × 0, and should give 1


def _exp(scores: np.ndarray) -> np.ndarray:
    """exp(), in place. It is slow to find that a number rounds to 0, so many such are spared it."""
    if np.count_nonzero(scores[:, :10] > -746) > 8 * len(scores):  # going by the first ten rows
        return np.exp(scores, out=scores)
    flat = scores.ravel("K")  # a view, in either layout
    live = np.flatnonzero(flat > -746)
    values = np.exp(flat[live])
    flat.fill(0)
    flat[live] = values
    return scores
