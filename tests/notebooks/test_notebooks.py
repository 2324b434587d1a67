"""What nbval can't see: the order of execution, alt text, links, and numbers in the prose."""

import re

import pytest
from reading import ALL, LESSONS, alt_text, figures, outputs, read, sources, unsupported_numbers

from gnb_helpers.resources import NOTEBOOKS


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(NOTEBOOKS).as_posix())


def test_the_whole_course_is_there():
    assert [path.name[:2] for path in LESSONS][:8] == [f"0{n}" for n in range(1, 9)]


@each(ALL)
def test_executed_from_top_to_bottom(path):
    counts = [cell.execution_count for cell in read(path).cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))


@each(ALL)
def test_no_error_or_stray_warning(path):
    assert not [o for o in outputs(read(path)) if "ename" in o or o.get("name") == "stderr"]


@each(ALL)
def test_nothing_is_hidden_from_nbval_or_tied_to_a_machine(path):
    assert not re.search(r"(?i)nbval[-_]|sys\.path|site-packages", path.read_text(encoding="utf-8"))


@each(ALL)
def test_every_figure_has_alt_text(path):
    assert all(len(alt_text(figure)) >= 40 for figure in figures(read(path)))


@each(ALL)
def test_links_lead_to_files_that_travel_with_the_course(path):
    links = re.findall(r"\]\((?!https://)([^)#]+)", "\n".join(sources(read(path), "markdown")))
    assert links
    for link in links:
        target = (path.parent / link).resolve()
        assert target.is_file() and target.is_relative_to(NOTEBOOKS.resolve()), link


@each(LESSONS)
def test_lesson_has_its_parts(path):
    lesson = read(path)
    prose = "\n".join(sources(lesson, "markdown"))
    assert len(figures(lesson)) >= 4
    assert len(re.findall(r"\*\*Predict before you run\.\*\*.*\n\n<details>", prose)) >= 2
    assert f"(exercises/{path.name})" in prose
    assert path.stat().st_size < 1_000_000


@each([path for path in LESSONS if path.name[:2] in {"01", "02", "05", "06"}])
def test_sliders_keep_their_picture_and_their_state(path):
    lesson = read(path)
    view = "application/vnd.jupyter.widget-view+json"
    sliders = [figure[view]["model_id"] for figure in figures(lesson) if view in figure]
    saved = lesson.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    assert sliders and set(sliders) <= set(saved)


@each(LESSONS)
def test_numbers_in_the_prose_appear_in_the_outputs(path):
    assert unsupported_numbers(read(path)) == []


@pytest.mark.parametrize(("true", "false"), [("0.48%", "0.49%"), ("656", "665"), ("86%", "87%")])
def test_a_drifted_number_is_noticed(true, false):
    lesson = read(LESSONS[0])
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace(true, false)
    assert set(unsupported_numbers(lesson)) == {false}
