"""What the errors and warnings of all the models have in common."""

from collections.abc import Iterable
from typing import Any

import numpy as np


class DataWarning(UserWarning):
    """The data could not support the textbook estimate, so the model repaired it."""


def show(value: Any) -> str:
    """A value as its owner would type it: 3, not np.int64(3)."""
    text = repr(value.item() if isinstance(value, np.generic) else value)
    return text if len(text) <= 60 else text[:57] + "..."


def listing(noun: str, values: Iterable[Any], most: int = 3) -> str:
    """Name the first few values and count the rest.

    >>> listing("column", "abcde")
    "columns 'a', 'b', 'c' and 2 more"
    """
    values = list(values)
    words = [show(value) for value in values[:most]]
    if len(values) == 1:
        return f"{noun} {words[0]}"
    last = f"{len(values) - most:,} more" if len(values) > most else words.pop()
    return f"{noun}{'es' if noun.endswith('s') else 's'} {', '.join(words)} and {last}"
