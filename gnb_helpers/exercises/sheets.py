"""Turn a notebook of worked solutions into the sheet that a learner fills in.

A cell tagged `solution` is dropped, a written answer is blanked, and the code between the two
marker comments gives way to three dots.
"""

import ast
import copy
import re
import textwrap

from nbformat import NotebookNode

WRITE_HERE = "*Double-click here, and write your answer.*"
_REGION = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION$", re.M | re.S)


def without_solutions(solutions: NotebookNode) -> NotebookNode:
    """A copy of the notebook with no answers and no outputs."""
    sheet = copy.deepcopy(solutions)
    sheet.cells = [cell for cell in sheet.cells if "solution" not in cell.metadata.get("tags", [])]
    for cell in sheet.cells:
        if cell.cell_type == "code":
            cell.update(source=blank_out(cell.source), outputs=[], execution_count=None)
        elif cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = WRITE_HERE
    return sheet


def blank_out(code: str) -> str:
    r"""Replace each marked region by the outline of its last statement.

    >>> blank_out("### BEGIN SOLUTION\nhalf = 1 / 2\nquarter = half / 2\n### END SOLUTION")
    'quarter = ...'
    """
    blanked = _REGION.sub(lambda region: region[1] + _outline(region[2]), code)
    if re.search("(BEGIN|END) SOLUTION", blanked):
        raise ValueError(f"A solution marker is misspelt or has no partner in:\n{code}")
    return blanked


def _outline(solution: str) -> str:
    last = ast.parse(textwrap.dedent(solution)).body[-1]
    if isinstance(last, ast.Assign):
        return f"{ast.unparse(last.targets[0])} = ..."
    return "return ..." if isinstance(last, ast.Return) else "..."
