"""One Chromium for all the browser tests. It is the system's own: Playwright downloads none."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from built_book import HTML, PATIENCE_MS, watch
from playwright.sync_api import expect, sync_playwright

# The first is the same engine without a window around it, and opens a page in a third of the time.
NAMES = ["chromium-headless-shell", "chromium", "google-chrome", "chromium-browser"]
OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        pytest.fail("Install Chromium or Chrome, or set CHROMIUM to its path.", pytrace=False)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        options = [*OFFLINE, "--disable-quic", "--disable-gpu"]  # imitating a graphics card is slow
        yield playwright.chromium.launch(executable_path=program, args=options)


@pytest.fixture(scope="session")
def new_page(browser):
    """Makes a page with no memory of the others. Use it in a `with`, which closes it."""

    def make():
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        return page

    return make


@pytest.fixture(scope="session")
def site():
    """The book's address. It is a subfolder, as it would be on GitHub Pages."""
    assert HTML.is_dir(), "Run `make docs` first."
    handler = partial(SimpleHTTPRequestHandler, directory=HTML.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{HTML.name}/"
        server.shutdown()


@pytest.fixture
def page(new_page, site):
    """A page for reading the book. A script error or an outside request fails the test."""
    with new_page() as page:
        trouble = watch(page, site)
        yield page
    assert trouble == []
