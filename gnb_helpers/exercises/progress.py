"""Check an answer, and remember how the latest attempt at each exercise went."""

import textwrap

from .catalogue import SHEETS, on_sheet
from .judging import Status, judge

_latest: dict[str, Status] = {}


def check(exercise_id: str, answer: object = ...) -> None:
    """Say whether an answer is right, not attempted, or wrong and probably why. Never raises.

    >>> check("2.1", ...)
    Exercise 2.1: not attempted yet.
    >>> check("2.1", 7.2)
    Exercise 2.1: not right yet. This looks like you divided by n. The course divides by n - 1.
    """
    name = _as_name(exercise_id)
    exercise = on_sheet(name.partition(".")[0]).get(name)
    if exercise is None:
        print('No checked exercise has that number. A call looks like check("1.2", answer).')
        return
    _latest[name], detail = judge(exercise, answer)
    text = f"Exercise {name}: {_latest[name].value}. {detail}"
    print(*(textwrap.fill(line, 92) for line in text.splitlines()), sep="\n")


def score(sheet: int) -> None:
    """Say how many of a sheet's exercises were right when they were last checked.

    >>> score(7)
    Sheet 7: ... of 6 checked exercises right...
    """
    name = _as_name(sheet)
    exercises = on_sheet(name)
    if not exercises:
        print(f"The sheets are numbered {SHEETS[0]} to {SHEETS[-1]}.")
        return
    left = [each for each in exercises if _latest.get(each) is not Status.RIGHT]
    print(
        f"Sheet {name}: {len(exercises) - len(left)} of {len(exercises)} checked exercises right."
    )
    if left:
        print(f"Still to do: {', '.join(left)}.")


class NoMark(AssertionError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # Jupyter shows this line in place of a traceback


def require_right(exercise_id: str) -> None:
    """Raise unless the exercise was right when last checked. nbgrader marks by what raises.

    >>> check("2.1", ...)
    Exercise 2.1: not attempted yet.
    >>> require_right("2.1")
    Traceback (most recent call last):
    gnb_helpers.exercises.progress.NoMark: No mark for exercise 2.1.
    """
    if _latest.get(exercise_id) is not Status.RIGHT:
        raise NoMark(f"No mark for exercise {exercise_id}.")


def _as_name(number: object) -> str:
    """Forgive missing quotation marks. Anything stranger names no exercise."""
    return str(number).strip() if type(number) in (str, int, float) else ""
