"""nbgrader's settings for this course. A classroom's `nbgrader_config.py` calls `configure`."""

import os
import uuid
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from traitlets.config import Config

from ..exercises.sheets import without_solutions
from . import spreadsheet
from .inbox import student_of
from .layout import INBOX

UNPACKED = "unpacked"


def configure(c: Config) -> None:
    """Set nbgrader up to hand out, collect, run and export the sheets."""
    c.CourseDirectory.course_id = "gnb"

    # Hand out the very sheets that learners already have, bugs to be found included.
    c.ClearSolutions.enabled = False
    c.GenerateAssignment.preprocessors.prepend([_blank_sheet])

    c.ZipCollectApp.collect_directory_structure = os.path.join("{collect_step}", "{assignment_id}")
    c.ZipCollectApp.archive_directory = INBOX
    c.ZipCollectApp.extracted_directory = UNPACKED
    c.ZipCollectApp.collector_plugin, c.ExportApp.plugin_class = _plugins()

    c.GenerateFeedback.preprocessors.prepend(["nbgrader.preprocessors.ClearHiddenTests"])

    c.Autograde.sanitize_preprocessors.append(_without_score)
    # A test that is skipped doesn't fail, so no tag that a student could know may skip one.
    c.Execute.skip_cells_with_tag = uuid.uuid4().hex
    c.Execute.raise_on_iopub_timeout = False  # a loop that prints shouldn't cost the whole sheet
    c.Execute.extra_arguments = [
        "--HistoryManager.hist_file=:memory:",
        # Jupyter's own exit() shuts the kernel down. Python's only ends the cell.
        "--IPKernelApp.exec_lines=from sys import exit, exit as quit",
    ]


def _blank_sheet(notebook: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
    return without_solutions(notebook), resources


def _without_score(notebook: NotebookNode, resources: dict) -> tuple[NotebookNode, dict]:
    """Drop the sheet's own tally, which can't see checkers that were loaded afresh."""
    notebook.cells = [c for c in notebook.cells if "score" not in c.metadata.get("tags", [])]
    return notebook, resources


def _plugins() -> tuple[type, type]:
    # Imported here, so that the rest of the package works without the `classroom` extra.
    from nbgrader import plugins  # type: ignore[import-untyped, import-not-found, unused-ignore]

    class Collector(plugins.FileNameCollectorPlugin):
        def collect(self, submitted_file: str) -> dict[str, str] | None:
            course = self.parent.coursedir
            sheet = min(Path(course.root, "source", course.assignment_id).glob("*.ipynb"))
            folder = Path(course.root, UNPACKED, course.assignment_id)
            student = student_of(Path(submitted_file).relative_to(folder), sheet)
            return {"student_id": student, "file_id": sheet.name} if student else None

    class Exporter(plugins.ExportPlugin):
        def export(self, gradebook: Any) -> None:
            sheets = [a for a in gradebook.assignments if _chosen(a.name, self.assignment)]
            students = [s for s in gradebook.students if _chosen(s.id, self.student)]
            path = Path(self.to or "marks.csv")
            spreadsheet.write([spreadsheet.marks(a, s) for a in sheets for s in students], path)
            self.log.info("Wrote %s", path)

    return Collector, Exporter


def _chosen(name: str, choices: list) -> bool:
    return not choices or name in map(str, choices)
