"""The copies for Colab, from a book served on loopback, on the versions that Colab has.

The book is the one that `make docs` built, for a made-up address. Whatever is fetched from it has
that address swapped for the server's. Colab itself is never reached.
Set COLAB_PYTHON to try another Python than the tests' own.
"""

import csv
import os
import re
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin
from urllib.request import urlopen

import nbformat
import pytest
from bs4 import BeautifulSoup
from commands import ROOT, run, without_the_clone
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from uv import find_uv_bin

VERSIONS = Path(__file__).with_name("colab-versions.txt")
GRADER = ROOT / ".venv-classroom/bin/gnb-course"
NAMES = sorted(
    path.relative_to(ROOT / "notebooks").with_suffix("").as_posix()
    for path in ROOT.glob("notebooks/**/[0-9][0-9]_*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)
WITH_RESULTS = [name for name in NAMES if not name.startswith(("00_", "exercises/"))]
TYPE_NAME = re.compile(r"\b(?:u?int|float)\d+|<U\d+")
NUMBER = re.compile(r"[-−]?(?:\d+\.?\d*(?:e[-+]?\d+)?|\b(?:nan|NaN|inf)\b)")


class Colab(NamedTuple):
    programs: Path
    before: set[str]
    first_run: nbformat.NotebookNode


@pytest.fixture(scope="module")
def book():
    assert (ROOT / "docs/_build/html/colab").is_dir(), "Run these tests with `make test-colab`."
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT / "docs/_build")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/html/"
        server.shutdown()


def fetch(url):
    with urlopen(url) as reply:
        return reply.read().decode().replace(f"{os.environ['BOOK_URL']}/", urljoin(url, "/html/"))


def page(url):
    return BeautifulSoup(fetch(url), "html.parser")


def copy_for_colab(book, name):
    """The notebook that a reader gets from the link on its page."""
    url = f"{book}notebooks/{name}.html"
    link = page(url).find("a", string="Download a copy for Colab", download=True)
    return nbformat.reads(fetch(urljoin(url, link["href"])), as_version=4)


def original(name):
    return nbformat.read(ROOT / f"notebooks/{name}.ipynb", as_version=4)


def packages(programs):
    return set(run(programs / "python", "-m", "pip", "freeze", "--all", cwd=programs).splitlines())


def execute(programs, notebook, folder):
    """Run a notebook that is alone in its folder, as an upload is. An error in any cell fails."""
    nbformat.write(notebook, folder / "upload.ipynb")
    specs = KernelSpecManager(kernel_dirs=[str(programs.with_name("share") / "jupyter/kernels")])
    kernel = AsyncKernelManager(kernel_spec_manager=specs)
    kernel.kernel_spec.argv[0] = str(programs / "python")
    env = without_the_clone() | {"IPYTHONDIR": str(programs.with_name("ipython"))}
    return NotebookClient(notebook, kernel).execute(cwd=folder, env=env, cleanup_kc=True)


@pytest.fixture(scope="module")
def colab(book, tmp_path_factory):
    """Colab's versions, after one notebook has installed the course and gone on to use it."""
    home, uv = tmp_path_factory.mktemp("colab"), find_uv_bin()
    run(uv, "venv", "--python", os.environ.get("COLAB_PYTHON", sys.executable), "env", cwd=home)
    run(uv, "pip", "install", "--python", "env", "pip", "-r", VERSIONS, cwd=home)
    programs = home / "env/bin"
    before = packages(programs)
    return Colab(programs, before, execute(programs, copy_for_colab(book, NAMES[0]), home))


def printed(cell):
    outputs = cell.get("outputs", [])
    return "".join(out.get("text") or out["data"].get("text/plain", "") for out in outputs)


def test_the_first_cell_installs_the_course_with_no_restart(colab):
    assert "Ready: 1,372 banknotes loaded." in "".join(map(printed, colab.first_run.cells))


def test_installing_changes_none_of_colab_s_versions(colab):
    assert {"pandas==2.2.3", "ipykernel==6.17.1"} < colab.before < packages(colab.programs)


def test_notebooks_run_on_colab_s_versions(colab, tmp_path):
    code = "import ipykernel, pandas; print(ipykernel.__version__, pandas.__version__)"
    done = execute(colab.programs, new_notebook(cells=[new_code_cell(code)]), tmp_path)
    assert printed(done.cells[0]) == "6.17.1 2.2.3\n"


def numbers(notebook):
    """Each cell's numbers as they are printed. The names of types differ between versions."""
    found = {cell.id: NUMBER.findall(TYPE_NAME.sub("", printed(cell))) for cell in notebook.cells}
    return {cell_id: some for cell_id, some in found.items() if some}


@pytest.mark.parametrize("name", WITH_RESULTS)
def test_the_numbers_are_the_saved_ones(book, colab, name, tmp_path):
    notebook = copy_for_colab(book, name)
    del notebook.cells[0]  # the course is installed already
    fresh = execute(colab.programs, notebook, tmp_path)
    assert numbers(fresh) == numbers(original(name)) != {}
    outputs = [output for cell in fresh.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_stands_alone(book, name):
    notebook = copy_for_colab(book, name)
    nbformat.validate(notebook)
    first = notebook.cells[0]
    assert (first.cell_type, first.metadata.tags) == ("code", ["colab-install"])
    assert re.search(rf"^%pip install .*{re.escape(book)}\S+\.whl$", first.source, re.MULTILINE)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert "Runtime ▸ Run all" in prose
    assert re.findall(r".*(?:Run ▸|Kernel ▸|README).*", prose) == []
    links = set(re.findall(r"\]\(([^)]+)\)", prose))
    assert [link for link in links if not link.startswith(("https://", book))] == []
    for url, section in (urldefrag(link) for link in links if link.startswith(book)):
        assert (f'id="{section}"' if section else "<h1>") in fetch(url)


def test_the_install_page_offers_each_lesson_and_sheet(book):
    url = f"{book}docs/install.html"
    links = {urljoin(url, a["href"]) for a in page(url).select("#on-colab a[download]")}
    wanted = [name for name in NAMES if not name.startswith(("00_", "solutions/"))]
    assert links == {f"{book}colab/{name}.ipynb" for name in wanted}


@pytest.mark.parametrize(
    ("name", "opens"), [("docs/install", "00_start_here"), ("notebooks/01_priors", "01_priors")]
)
def test_binder_is_offered(book, name, opens):
    [link] = page(f"{book}{name}.html").select("a[href*=mybinder]")
    repository = "https://mybinder.org/v2/gh/OWNER/NAME/HEAD"
    assert link["href"] == f"{repository}?urlpath=lab/tree/notebooks/{opens}.ipynb"


def test_a_book_with_no_address_offers_neither_but_says_how_to_make_a_copy(tmp_path):
    """Just the two kinds of page that an address changes, which takes seconds."""
    few = ["extensions=myst_nb,run_online", "root_doc=docs/install", "html_theme=basic"]
    few += ["include_patterns=docs/install.md,notebooks/00_start_here.ipynb"]
    sphinx = [sys.executable, "-m", "sphinx", "-M", "html", ".", tmp_path, "--conf-dir", "docs"]
    run(*sphinx, *(f"--define={s}" for s in few), cwd=ROOT, BOOK_URL="", REPOSITORY_URL="")
    install, lesson = (
        BeautifulSoup((tmp_path / f"html/{name}.html").read_text("utf-8"), "html.parser")
        for name in ["docs/install", "notebooks/00_start_here"]
    )
    assert re.search(
        r"%pip install --quiet gnb_course-\S+\.whl", install.select_one("#on-colab").text
    )
    offers = "a[href*='colab/'], a[href*=binder]"
    assert install.select(offers) == lesson.select(offers) == []
    assert not (tmp_path / "html/colab").exists()


def test_a_sheet_that_was_done_in_colab_can_be_graded(book, colab, tmp_path):
    sheet = copy_for_colab(book, "exercises/01_priors")
    [answer] = [cell for cell in sheet.cells if "spam_given_prize = ..." in cell.source]
    answer.source = "spam_given_prize = 30 / 46"
    done = execute(colab.programs, sheet, tmp_path)
    run(GRADER, "classroom", "class", cwd=tmp_path)
    nbformat.write(done, tmp_path / "class/inbox/sheet1/jo.ipynb")
    run(GRADER, "grade", "sheet1", cwd=tmp_path / "class")
    with (tmp_path / "class/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["student"], float(row["total"]), row["note"]) == ("jo", 1, "")
