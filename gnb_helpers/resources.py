"""Where the course's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the files inside the package; a clone keeps them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"
