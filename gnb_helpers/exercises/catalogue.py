"""What an exercise is, and where each sheet's are kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

SHEETS = ("1", "2", "3", "4", "5", "6", "7", "8")


@dataclass(frozen=True)
class Exercise:
    """The right answer, and some wrong ones under the message that each deserves.

    With `cases`, the answers are functions, and each case holds the arguments of one call.
    """

    right: Any
    mistakes: Mapping[str, Any]
    advice: str  # for a wrong answer that isn't listed
    cases: Sequence[tuple] = ()
    bug: Any = None  # the function that a find-the-bug exercise starts with


def on_sheet(sheet: str) -> Mapping[str, Exercise]:
    """A sheet's checked exercises, or none if there is no such sheet.

    >>> list(on_sheet("1"))
    ['1.1', '1.2', '1.3', '1.4', '1.5']
    """
    return import_module(f".lesson{sheet}", __package__).EXERCISES if sheet in SHEETS else {}
