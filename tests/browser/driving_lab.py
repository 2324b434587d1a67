"""Start JupyterLab as a learner starts it, and work its notebooks."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

SETTINGS = {
    # Lab draws only the cells near the window, and the tests look at all of them.
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},  # or a box asks
    # A notebook that one test leaves open must not be saved over the next one's.
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}

# Close the notebooks unsaved, and stop their kernels. Then open one, as a double click does.
TURN_TO = """async path => {
    for (const tab of [...jupyterapp.shell.widgets("main")].filter(tab => tab.sessionContext)) {
        await tab.sessionContext.shutdown();
        tab.dispose();
    }
    const tab = await jupyterapp.commands.execute("docmanager:open", { path });
    await Promise.all([tab.revealed, tab.sessionContext.ready]);
}"""


class Lab(NamedTuple):
    url: str
    token: str
    folder: Path


def environment(home):
    """Keeps your own Jupyter settings, kernels and trusted notebooks out of the tests."""
    for name, values in SETTINGS.items():
        file = home / f"config/lab/user-settings/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    (home / "config/jupyter_server_config.py").write_text(
        "c.LabApp.open_browser = False\n"
        "c.LabApp.expose_app_in_browser = True\n"
        # Lab would look for news and updates on the internet.
        "c.LabApp.news_url = None\n"
        "c.LabApp.check_for_updates_class = 'jupyterlab.NeverCheckForUpdate'\n"
        "c.LabApp.extension_manager = 'readonly'\n"
    )
    theirs = {key: value for key, value in os.environ.items() if not key.startswith("JUPYTER")}
    folders = {f"JUPYTER_{kind.upper()}_DIR": home / kind for kind in ["config", "data", "runtime"]}
    return theirs | folders


def announcement(home, process):
    """The address and token that the server writes down once it is listening."""
    deadline = time.monotonic() + 120
    while "is running at" not in (log := (home / "log").read_text()):
        assert process.poll() is None and time.monotonic() < deadline, log
        time.sleep(0.2)
    return json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())


def course_running(home):
    command = [Path(sys.executable).with_name("gnb-course"), "start", home / "course"]
    return lab_started_by(command, home, env=environment(home))


@contextmanager
def lab_started_by(command, home, **options):
    with (home / "log").open("w") as log:
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        process = subprocess.Popen(command, process_group=0, **streams, **options)
    try:
        server = announcement(home, process)
        yield Lab(server["url"], server["token"], Path(server["root_dir"]))
        os.kill(server["pid"], signal.SIGTERM)  # the server stops its kernels, then itself
        assert process.wait(timeout=60) == 0
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def open_notebook(page, lab, name):
    """The only open notebook, in a new kernel. Lab takes seconds to load, so a page keeps it."""
    if page.url.startswith(lab.url):
        page.evaluate(TURN_TO, name)
    else:
        page.goto(f"{lab.url}lab/tree/{name}?reset&token={lab.token}")
    expect(page.locator("#jp-bottom-panel")).to_contain_text("| Idle")
    expect(page.locator("#jupyterlab-splash")).to_be_hidden()
    return page.locator(".jp-Notebook:visible")


def run_all(page, notebook):
    """Run All, with a last cell of our own to say when it has got there without an error."""
    notebook.locator(".jp-Notebook-footer").click()
    last = notebook.locator(".jp-Cell").last
    last.locator(".cm-content").fill("print('the', 'end')")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    errors = notebook.locator(".jp-OutputArea [data-mime-type$='stderr']")
    expect(output(last).filter(has_text="the end").or_(errors).first).to_be_attached()
    assert errors.all_text_contents() == []


def cell_with(notebook, code):
    return notebook.locator(".jp-CodeCell", has=notebook.page.locator(".cm-content", has_text=code))


def output(cell):
    return cell.locator(".jp-OutputArea-output")


def retype(cell, code):
    """Replace a cell's code and run it, which moves on to the next cell."""
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("ControlOrMeta+A")
    cell.page.keyboard.insert_text(code)
    cell.page.keyboard.press("Shift+Enter")
