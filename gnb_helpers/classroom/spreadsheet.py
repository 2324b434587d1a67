"""Write nbgrader's marks as a CSV file. Its own exporter neither quotes nor guards a name."""

import csv
from itertools import count
from pathlib import Path
from typing import Any

DETAILS = ["last_name", "first_name", "email"]
COLUMNS = ["sheet", "student", *DETAILS, "checked", "written", "total", "out_of", "note"]


def marks(assignment: Any, student: Any) -> dict[str, object]:
    """One student's row for one sheet, from nbgrader's records of the two."""
    row = {"sheet": assignment.name, "student": student.id, "out_of": assignment.max_score}
    row |= {detail: getattr(student, detail) for detail in DETAILS}
    work = next((s for s in student.submissions if s.assignment is assignment), None)
    if work is None:
        return row | {"note": "not handed in"}
    total = max(0.0, work.score - work.late_submission_penalty)
    scores = {"checked": work.code_score, "written": work.written_score, "total": total}
    return row | scores | {"note": _note(work)}


def _note(work: Any) -> str:
    grades = [grade for notebook in work.notebooks for grade in notebook.grades]
    unmarked = {g.cell_type for g in grades if g.auto_score is None and g.manual_score is None}
    if "code" in unmarked:
        return "not fully graded: open the notebook"
    return "written answer to mark" if unmarked else ""


def write(rows: list[dict[str, object]], path: Path) -> None:
    """Save the rows. An earlier file is moved aside, as someone may have typed marks into it."""
    if path.is_file():
        names = (path.with_stem(f"{path.stem}-old-{n}") for n in count(1))
        path.rename(next(name for name in names if not name.exists()))
    with path.open("w", newline="", encoding="utf-8-sig") as file:  # Excel needs the -sig
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows({column: as_text(cell) for column, cell in row.items()} for row in rows)


def as_text(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> as_text("=1+1"), as_text("s1042")
    ("'=1+1", 's1042')
    """
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
