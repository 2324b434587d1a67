"""Run notebooks from top to bottom and save their outputs: all of them, or those named."""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from gnb_helpers.resources import NOTEBOOKS


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.pop("widgets", None)
    start = time.perf_counter()
    NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    seconds = time.perf_counter() - start
    nbformat.write(notebook, path)
    print(f"{path.parent.name}/{path.name}: {seconds:.1f} s, {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        run(path)
