"""The parts of the classroom kit that need no nbgrader. `tests/classroom` has the rest."""

import csv
from pathlib import Path

import pytest

from gnb_helpers import cli
from gnb_helpers.classroom import spreadsheet
from gnb_helpers.classroom.inbox import student_of


def test_the_course_has_a_source_and_an_inbox_for_each_sheet(tmp_path, capsys):
    assert cli.main(["classroom", str(tmp_path)]) == 0
    assert "runs the students' code" in capsys.readouterr().out
    for number in range(1, 9):
        [source] = (tmp_path / "source" / f"sheet{number}").iterdir()
        assert f'require_right(\\"{number}.5\\")' in source.read_text(encoding="utf-8")
        assert (tmp_path / "inbox" / f"sheet{number}").is_dir()


def test_a_second_run_overwrites_nothing(tmp_path, capsys):
    cli.main(["classroom", str(tmp_path)])
    mine = ["nbgrader_config.py", "source/sheet1/01_priors.ipynb", "inbox/sheet1/s1.ipynb"]
    for name in mine:
        (tmp_path / name).write_text("my work")
    cli.main(["classroom", str(tmp_path)])
    assert {(tmp_path / name).read_text() for name in mine} == {"my work"}
    assert "Added 0 of" in capsys.readouterr().out


def test_a_missing_nbgrader_is_mentioned(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    cli.main(["classroom", str(tmp_path)])
    assert "pip install nbgrader" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("file", "student"),
    [
        ("Zoë O'Neil, 2b.ipynb", "Zoë O'Neil, 2b"),
        ("download/s1.ipynb", "s1"),
        ("download/s1/01_priors.ipynb", "s1"),
        ("download/01_priors_s1.ipynb", "01_priors_s1"),
        ("s1 [late].ipynb", "s1 _late_"),
        ("s1/.ipynb_checkpoints/01_priors-checkpoint.ipynb", None),
        ("__MACOSX/._s1.ipynb", None),
        ("s1.pdf", None),
    ],
)
def test_whose_file_it_is(file, student):
    assert student_of(Path(file), Path("01_priors.ipynb")) == student


def test_names_stay_text_in_the_spreadsheet(tmp_path):
    risky, plain = ["=1+1", "+1", "-1", "@a", "\t=1"], ["a, b", 'a "b"', "Zoë", "a-b"]
    spreadsheet.write([{"student": n, "email": n} for n in risky + plain], tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for column in ["student", "email"]:
        assert [row[column] for row in rows] == [f"'{name}" for name in risky] + plain


def test_earlier_spreadsheets_are_kept(tmp_path):
    for text in ["first", "second"]:
        (tmp_path / "marks.csv").write_text(text)
        spreadsheet.write([], tmp_path / "marks.csv")
    assert [path.read_text() for path in sorted(tmp_path.glob("*old*"))] == ["first", "second"]
