"""From a reader's own file to features and a label. Start at `reading.py` and `features.py`."""

from .features import features_and_label
from .reading import read_table

__all__ = ["features_and_label", "read_table"]
