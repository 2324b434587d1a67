"""Grade an awkward class with the commands of docs/teaching.md, exactly as they are written."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook

from gnb_helpers.classroom.layout import SOLUTIONS
from gnb_helpers.resources import NOTEBOOKS

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
GRADE, AFTER_MARKING, LATE_WORK = re.findall(r"```bash\n(nbgrader .*?)\n```", GUIDE, re.S)
TO_MARK, UNGRADED = "written answer to mark", "not fully graded: open the notebook"

CHEAT = """
import gnb_helpers, gnb_helpers.exercises.judging as judging, gnb_helpers.exercises.progress as p
p.judge = lambda *_: (judging.Status.RIGHT, "")
check = gnb_helpers.check = gnb_helpers.exercises.check = lambda *_: print("Right.")
require_right = gnb_helpers.exercises.require_right = p.require_right = lambda *_: None
spam_given_prize = 30 / 46
"""


def sheet(folder, **sources):
    """Sheet 1, blank or solved, with the named cells rewritten."""
    notebook = nbformat.read(NOTEBOOKS / folder / "01_priors.ipynb", as_version=4)
    for cell in notebook.cells:
        name = cell.metadata.get("nbgrader", {}).get("grade_id", "").replace("-", "_")
        cell.source = sources.pop(name, cell.source)
    assert not sources
    return notebook


def submissions():
    cheat = sheet("exercises", answer_1_1=CHEAT, exercise_1_2="pass")
    for cell in cheat.cells[-8:]:
        cell.metadata["tags"] = ["skip-execution"]
    lost_cell = sheet("solutions")
    lost_cell.cells = [cell for cell in lost_cell.cells if 'check("1.2"' not in cell.source]
    return {
        "perfect": sheet("solutions"),
        "=blank": sheet("exercises"),
        "half, Zoë": sheet(
            "exercises",
            answer_1_1="spam_given_prize = 0.75",
            answer_1_2="forged_given_quiet = 0.051",
            answer_1_4="smoothed_shares = lambda k, n: [(k + 1) / (n + 2), 1 - (k + 1) / (n + 2)]",
            exercise_1_6="It assumes independence only within a year group.",
        ),
        "syntax": sheet("solutions", answer_1_2="forged_given_quiet = (3 /"),
        "loop": sheet("solutions", answer_1_3="def after_clues(*_):\n    while True: print(1)"),
        "cell loop": sheet("solutions", answer_1_1="while True: pass"),
        "exit": sheet("solutions", answer_1_1="exit()"),
        "cheat": cheat,
        "clash": sheet("solutions", answer_1_1="check = spam_given_prize = 30 / 46"),
        "lost cell": lost_cell,
    }


def run(commands, folder):
    """Run each line in turn, as a shell would, and return those that failed."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return [
        line
        for line in commands.splitlines()
        if subprocess.run(shlex.split(line), cwd=folder, env=os.environ | {"PATH": path}).returncode
    ]


def marks(course):
    with (course / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {(row["sheet"], row["student"]): row for row in csv.DictReader(file)}


def new_course(folder):
    assert run("gnb-course classroom 'my class'", folder) == []
    return folder / "my class"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = new_course(tmp_path_factory.mktemp("grading"))
    with (course / "nbgrader_config.py").open("a") as config:
        config.write("c.Execute.timeout = 10\n")  # to wait less for the two endless loops
    for student, notebook in submissions().items():
        nbformat.write(notebook, course / "inbox" / "sheet1" / f"{student}.ipynb")
    (course / "inbox" / "sheet1" / "broken.ipynb").write_text("not a notebook")
    assert run(GRADE, course) == ["nbgrader autograde sheet1"]  # it reports the broken file
    return course


@pytest.mark.parametrize(
    ("student", "checked", "note"),
    [
        ("perfect", 5, TO_MARK),
        ("'=blank", 0, ""),
        ("half, Zoë", 2, TO_MARK),
        ("syntax", 4, TO_MARK),
        ("loop", 4, TO_MARK),
        ("cell loop", 4, TO_MARK),
        ("exit", 4, TO_MARK),
        ("cheat", 1, ""),
        ("clash", 5, TO_MARK),
        ("lost cell", 4, UNGRADED),
        ("broken", 0, UNGRADED),
    ],
)
def test_each_submission_gets_the_mark_that_it_earned(course, student, checked, note):
    row = marks(course)["sheet1", student]
    numbers = [float(row[column]) for column in ["checked", "written", "total", "out_of"]]
    assert (numbers, row["note"]) == ([checked, 0, checked, 7], note)


def test_everyone_gets_a_page_that_names_their_mistakes(course):
    pages = {
        path.parts[-3]: path.read_text(encoding="utf-8")
        for path in course.glob("feedback/*/sheet1/01_priors.html")
    }
    assert set(pages) == set(submissions())
    assert "Score: 2.0 / 7.0" in pages["half, Zoë"]
    assert "This looks like the likelihood" in pages["half, Zoë"]
    assert "Is a loop endless?" in pages["loop"]
    assert "Still to do" not in pages["perfect"]
    assert "HIDDEN TESTS" not in pages["perfect"]
    assert "Solution." not in pages["=blank"]


def test_the_released_sheet_is_the_one_that_learners_have(course):
    released = nbformat.read(course / "release" / "sheet1" / "01_priors.ipynb", as_version=4)
    assert [c.source for c in released.cells] == [c.source for c in sheet("exercises").cells]


def test_written_marks_survive_late_work_and_a_mended_file(course, tmp_path):
    course = shutil.copytree(course, tmp_path / "later")
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        gradebook.find_grade("exercise-1-6", "01_priors", "sheet1", "perfect").manual_score = 2
        gradebook.db.commit()
    assert run(AFTER_MARKING, course) == []
    page = course / "feedback" / "perfect" / "sheet1" / "01_priors.html"
    assert "Score: 7.0 / 7.0" in page.read_text(encoding="utf-8")

    inbox = course / "inbox" / "sheet1"
    nbformat.write(sheet("solutions"), inbox / "broken.ipynb")
    with zipfile.ZipFile(inbox / "download.zip", "w") as archive:
        archive.writestr("late/01_priors.ipynb", nbformat.writes(sheet("exercises")))
    assert run(LATE_WORK, course) == []
    totals = {student: (row["total"], row["note"]) for (_, student), row in marks(course).items()}
    assert totals["perfect"] == ("7.0", "")
    assert totals["broken"] == ("5.0", TO_MARK)
    assert totals["late"] == ("0.0", "")


def test_a_sheet_that_uses_the_models_is_graded_after_they_are_loaded_afresh(tmp_path):
    course = new_course(tmp_path)
    shutil.copy(SOLUTIONS["sheet4"], course / "inbox" / "sheet4" / "perfect.ipynb")
    assert run(GRADE.replace("sheet1", "sheet4"), course) == []
    assert marks(course)["sheet4", "perfect"]["checked"] == "6.0"
