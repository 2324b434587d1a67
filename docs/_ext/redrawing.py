"""Draw a lesson's figures again in another shape. Shrinking a picture would shrink its letters."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

RESHAPING = Path(__file__).with_name("reshaping.py")
CACHE = Path(__file__).parents[1] / "_redrawn"  # so a lesson is run only when a figure has changed
logging.getLogger("traitlets").setLevel(logging.WARNING)  # or each run announces itself


class Redraw(NamedTuple):
    """A cell's name, and the arguments of `reshaping.reshape`."""

    cell: str
    width: float
    height: float | None = None
    panels: tuple[int, ...] = ()
    columns: int = 0


class RedrawError(Exception):
    """A figure that couldn't be drawn."""

    def __init__(self, order: Redraw, message: str) -> None:
        super().__init__(message)
        self.order = order


# What each extension is going to order from a lesson, so that one run serves them all.
EXPECTED: list[Callable[[Path], Iterable[Redraw]]] = []


def figures(cell: NotebookNode) -> list[str]:
    saved = [output.get("data", {}) for output in cell.get("outputs", [])]
    return [data["text/html"] for data in saved if "image/png" in data and "text/html" in data]


def has_figure(cell: NotebookNode) -> bool:
    return bool(figures(cell))


def redrawn(lesson: Path, orders: Iterable[Redraw]) -> dict[Redraw, str]:
    """Each figure as HTML. Its `data-letters` is its smallest letters' share of its width."""
    cells = [cell for cell in nbformat.read(lesson, as_version=4).cells if cell.cell_type == "code"]
    named = {cell.metadata.get("name"): cell for cell in cells}
    orders = list(orders)
    files = {order: cached(order, named[order.cell]) for order in orders}
    if not all(file.exists() for file in files.values()):
        expected = [order for source in EXPECTED for order in source(lesson)]
        files |= {order: cached(order, named[order.cell]) for order in expected}
        CACHE.mkdir(exist_ok=True)
        errors = run(cells, {order: file for order, file in files.items() if not file.exists()})
        for order in orders:
            if order in errors:
                raise RedrawError(order, f'Drawing "{order.cell}" failed. {errors[order]}')
    return {order: files[order].read_text(encoding="utf-8") for order in orders}


def cached(order: Redraw, cell: NotebookNode) -> Path:
    recipe = repr([order, cell.source, figures(cell), RESHAPING.read_text(encoding="utf-8")])
    return CACHE / f"{hashlib.sha256(recipe.encode()).hexdigest()[:20]}.html"


def run(cells: list[NotebookNode], files: dict[Redraw, Path]) -> dict[Redraw, str]:
    """Run the lesson as far as the last figure, saving each. Returns what stopped the others."""
    here = str(RESHAPING.parent)
    steps = [new_code_cell(f"import sys; sys.path.append({here!r}); import reshaping")]
    places = {}
    for cell in cells:
        own = [order for order in files if order.cell == cell.metadata.get("name")]
        for order in own:
            places[order] = len(steps)
            draw = f"exec(get_ipython().transform_cell({cell.source!r}))"
            steps.append(new_code_cell(f"with reshaping.to{order[1:]}: {draw}"))
        if not own:
            steps.append(new_code_cell(cell.source))
    notebook = new_notebook(cells=steps[: max(places.values()) + 1])
    with tempfile.TemporaryDirectory() as folder:  # a lesson may save files
        quiet = ["--log-level=ERROR"]
        NotebookClient(notebook, allow_errors=True, extra_arguments=quiet).execute(cwd=folder)
    errors = {}
    for order, place in places.items():
        needed = [i for i in range(place + 1) if i == place or i not in places.values()]
        if failed := [out for i in needed for out in notebook.cells[i].outputs if "ename" in out]:
            errors[order] = f"{failed[0].ename}: {failed[0].evalue}"
        else:
            draft = files[order].with_suffix(f".{os.getpid()}")  # no other build sees half a file
            draft.write_text("".join(figures(notebook.cells[place])), encoding="utf-8")
            draft.replace(files[order])
    return errors
