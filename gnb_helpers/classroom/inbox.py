"""Tell from a file's name whose work it is."""

import re
from pathlib import Path


def student_of(file: Path, sheet: Path) -> str | None:
    """The student's id, or None for a file that isn't a notebook of theirs.

    `file` is relative to the inbox. One that still has the sheet's name goes by its folder.

    >>> student_of(Path("s1042.ipynb"), Path("01_priors.ipynb"))
    's1042'
    >>> student_of(Path("s1042/01_priors (1).ipynb"), Path("01_priors.ipynb"))
    's1042'
    """
    if file.suffix != ".ipynb" or any(part.startswith(".") for part in file.parts):
        return None
    not_renamed = re.fullmatch(rf"{re.escape(sheet.stem)}( ?\(\d+\)|-Copy\d+)?", file.stem)
    name = file.parent.name if not_renamed and file.parent.name else file.stem
    # nbgrader would read these four characters as a pattern, and pass over the student.
    return re.sub(r"[][*?]", "_", name).strip()
