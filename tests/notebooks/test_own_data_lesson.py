"""Lesson 8 is a template: it has to run on other files when only its first cell is changed."""

import warnings

import numpy as np
import pandas as pd
import pytest
from reading import read, sources

from gnb_helpers import plots
from gnb_helpers.resources import NOTEBOOKS


def table(sizes, columns):
    rng = np.random.default_rng(0)
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = rng.normal(size=(len(y), columns)) + 2 * rng.normal(size=(len(sizes), columns))[y]
    names = [f"reading {j}" for j in range(columns)]
    return pd.DataFrame(X.round(3), columns=names).assign(kind=[f"kind {k}" for k in y])


def odd_names():
    odd = table([20, 20, 20], 3).set_axis(["$a^{$", "<b>x</b>", "_hidden", "kind"], axis=1)
    return odd.replace({"kind 0": r"$\oops$", "kind 1": "_other", "kind 2": "<5"})


FILES = {
    "two classes, one column": (table([30, 30], 1), True),
    "ten classes, sixty columns": (table([20] * 10, 60), True),
    "a class of three rows": (table([40, 40, 3], 4), True),
    "a class of one row": (table([40, 40, 1], 4), True),
    "every class tiny": (table([3, 3], 3), True),
    "no header": (table([30, 30], 4).replace({"kind 0": 0, "kind 1": 1}), False),
    "true or false labels": (table([30, 30], 2).assign(kind=lambda t: t.kind == "kind 1"), True),
    "a constant column": (table([30, 30], 3).assign(**{"reading 1": 7.5}), True),
    "odd names": (odd_names(), True),
}


@pytest.mark.parametrize("case", FILES)
def test_lesson_8_runs_on_another_file(case, tmp_path, monkeypatch):
    rows, header = FILES[case]
    rows.to_csv(tmp_path / "mine.csv", index=False, header=header)
    pictures = []
    monkeypatch.setattr(plots.display, "display", lambda bundle, raw: pictures.append(bundle))

    _, *cells = sources(read(NOTEBOOKS / "08_your_own_data.ipynb"), "code")
    names = {"PATH": tmp_path / "mine.csv", "LABEL": -1}
    with (
        warnings.catch_warnings(action="default"),
        pd.option_context("display.html.use_mathjax", True),
    ):
        for cell in cells:
            exec(cell, names)

    assert len(names["X"]) == len(rows)
    assert len(pictures) == 5
    assert set(names["verdicts"]["prediction"]) <= set(rows["kind"])
