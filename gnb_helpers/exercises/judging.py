"""Decide whether an answer is right and, if it isn't, which mistake it looks like."""

import copy
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import islice
from typing import Any

from .catalogue import Exercise
from .comparing import Rule, agree, by_computer, by_hand, misfit, roughly, to_two_places
from .running import describe, quietly


class Status(Enum):
    RIGHT = "right"
    BLANK = "not attempted yet"
    UNMENDED = "not mended yet"
    WRONG = "not right yet"


def judge(exercise: Exercise, answer: Any) -> tuple[Status, str]:
    """How an answer stands, and what to tell the learner about it."""
    if answer is None or answer is ...:
        return Status.BLANK, ""
    if exercise.cases and not callable(answer):
        return Status.WRONG, "Give check the function itself: its name, with no brackets after it."
    if callable(answer) and not exercise.cases:
        return Status.WRONG, "This exercise asks for a result, and that is a function."
    try:
        with quietly():
            return _diagnose(exercise, _results(exercise, answer))
    except NotImplementedError:
        return Status.BLANK, ""
    except BaseException as error:  # even exit(), or the stop button in an endless loop
        return Status.WRONG, describe(error)


def _results(exercise: Exercise, answer: Any) -> list:
    """What an answer gives on each case. It works on copies, so it can't spoil the next check."""
    results = [answer(*copy.deepcopy(case)) for case in exercise.cases] or [answer]
    # A generator can be read only once, and may never end.
    return [list(islice(r, 10_000)) if isinstance(r, Iterator) else r for r in results]


def _diagnose(exercise: Exercise, results: list) -> tuple[Status, str]:
    def looks_like(other: Any, rule: Rule = by_computer if exercise.cases else by_hand) -> bool:
        pairs = zip(results, _results(exercise, other), strict=True)
        return all(agree(result, target, rule) for result, target in pairs)

    if all(result is ... for result in results):
        return Status.BLANK, ""
    if all(result is None for result in results):
        return Status.WRONG, "Your function gives nothing back. Does it end with return?"
    if looks_like(exercise.right):
        return Status.RIGHT, ""
    if exercise.bug and looks_like(exercise.bug):
        return Status.UNMENDED, exercise.advice
    for message, mistake in exercise.mistakes.items():
        if looks_like(mistake):
            return Status.WRONG, message
    return Status.WRONG, _general_fault(exercise, results, looks_like) or exercise.advice


def _general_fault(exercise: Exercise, results: list, looks_like: Callable[..., bool]) -> str:
    """The slips that any exercise can meet."""
    for result, target in zip(results, _results(exercise, exercise.right), strict=True):
        if problem := misfit(result, target):
            return problem
    if len(results) > 1 and all(agree(result, results[0], by_computer) for result in results):
        return "Your function gives the same result whatever its arguments are."
    if looks_like(exercise.right, lambda result, target: by_hand(result / 100, target)):
        return "This looks like a percentage. Give a share, such as 0.25 for 25%."
    if exercise.cases and looks_like(exercise.right, to_two_places):
        return "That is close. If your function rounds, keep more digits: leave the rounding out."
    if not exercise.cases and looks_like(exercise.right, roughly):
        return "That is close. If you rounded, keep more digits, and check each step."
    return ""
