"""The built book, as a reader's browser shows it."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from axe_playwright_python.base import AXE_SCRIPT
from axe_playwright_python.sync_playwright import Axe
from built_book import HTML, LESSONS, PAGES, PHONE, ROOT, anchors, parsed, read, watch
from playwright.sync_api import Page, expect

import gnb_helpers

# What sticks out past the window's edge, unless it is in a box of the article that scrolls.
CUT_OFF = """() => [...document.querySelectorAll("article *")].filter(element => {
    if (element.getBoundingClientRect().right <= innerWidth + 1) return false;
    for (let box = element.parentElement; box.tagName != "ARTICLE"; box = box.parentElement)
        if (/auto|scroll/.test(getComputedStyle(box).overflowX)) return false;
    return !element.closest("mjx-assistive-mml");  // unseen: it is for screen readers
}).map(element => element.outerHTML.slice(0, 100))"""

SMALLEST_LETTERS = """all => all.map(img => {
    const source = img.parentElement.querySelector("source");
    return img.currentSrc.endsWith(source.srcset.slice(2)) ? source.dataset.letters * img.width : 0;
})"""
OVERFLOWING = (
    "all => all.filter(pre => pre.scrollWidth > pre.clientWidth).map(pre => pre.innerText)"
)

PAPER = {"width": 680, "height": 1000}  # A4, less its margins
PAST_THE_MARGIN = """() => [...document.querySelectorAll("article *")].filter(element =>
    element.checkVisibility() && !element.closest("mjx-assistive-mml, mjx-stretchy-h") && (
        element.getBoundingClientRect().right > innerWidth + 1
        || element.matches("pre") && element.scrollWidth > element.clientWidth + 1)
).map(element => element.outerHTML.slice(0, 100))"""

# The theme makes each box that scrolls a tab stop, but only a moment after the window changes.
TAB_STOPS_SET = """() => [...document.querySelectorAll("pre, .pst-scrollable-table-container")]
    .every(box => box.scrollWidth <= box.clientWidth || box.tabIndex == 0)"""

# Measuring contrast is slow, and a page of code has thousands of words in a dozen styles. So once
# three words that axe can judge have had the same classes, all the way up, it is spared the rest.
SPARE_REPEATS = """{
    const times = {};
    const path = at => at ? `${path(at.parentElement)} ${at.tagName}.${at.className}` : "";
    for (const word of document.querySelectorAll("article pre span:not([style])")) {
        const style = path(word), box = word.getBoundingClientRect();
        const inside = box.width && box.right < word.closest("pre").getBoundingClientRect().right;
        if (times[style] >= 3) word.dataset.repeat = "";
        else if (inside && /\\w\\w/.test(word.textContent)) times[style] = (times[style] ?? 0) + 1;
    }
    axe.configure({ rules: [{ id: "color-contrast", selector: ":not([data-repeat])" }] });
}"""

PROSE = """article => {
    const copy = article.cloneNode(true);
    const notProse = "pre, code, script, .sig, .output, mjx-container";
    copy.querySelectorAll(notProse).forEach(part => part.remove());
    return copy.textContent;
}"""


class Visit(NamedTuple):
    page: Page
    trouble: list[str]


@pytest.fixture(scope="module")
def phone(new_page, site):
    """One tab for all the pages, since a new one for each would take twice as long."""
    with new_page() as page:
        page.set_viewport_size(PHONE)
        yield Visit(page, watch(page, site))


@pytest.fixture(scope="module", params=PAGES)
def visit(request, phone, site):
    """Each page in turn, on a phone, with every answer unfolded."""
    page, trouble = phone
    page.emulate_media(color_scheme="light")
    trouble.clear()
    read(page, f"{site}{request.param}.html")
    page.locator("article details").evaluate_all("all => all.forEach(d => d.open = true)")
    return Visit(page, trouble.copy())  # as it is now, for axe makes requests of its own


def test_maths_and_markdown_are_rendered(visit):
    article = visit.page.locator("article")
    assert article.locator(".math mjx-container").count() == article.locator(".math").count()
    assert article.locator("mjx-merror, mjx-mtext[style*=red]").all_text_contents() == []
    assert re.findall(r".{0,40}(?:\$|\*\*|`|\]\().{0,40}", article.evaluate(PROSE)) == []


def test_every_picture_loads(visit):
    broken = "all => all.filter(img => !img.naturalWidth).map(img => img.src.slice(0, 100))"
    assert visit.page.locator("img").evaluate_all(broken) == []


def test_nothing_overflows_on_a_phone(visit):
    assert visit.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert visit.page.evaluate(CUT_OFF) == []


def test_on_a_phone_figures_have_legible_letters_and_printed_results_fit(visit):
    letters = visit.page.locator(".cell_output img").evaluate_all(SMALLEST_LETTERS)
    assert [pixels for pixels in letters if pixels < 11] == []
    assert visit.page.locator(".cell_output pre").evaluate_all(OVERFLOWING) == []
    # A wide table may scroll, if it says so.
    assert visit.page.locator(".output:not(.scrolls)").evaluate_all(OVERFLOWING) == []


def test_nothing_is_cut_off_in_print(visit):
    visit.page.set_viewport_size(PAPER)
    visit.page.emulate_media(media="print")
    cut_off = visit.page.evaluate(PAST_THE_MARGIN)
    visit.page.emulate_media(media="screen")
    visit.page.set_viewport_size(PHONE)
    assert cut_off == []


def serious_faults(page, **options):
    options["resultTypes"] = ["violations"]
    found = Axe(f"{AXE_SCRIPT};{SPARE_REPEATS}").run(page, options=options).response["violations"]
    return [
        (rule["id"], node["html"][:200], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    visit.page.emulate_media(color_scheme=scheme)
    expect(visit.page.locator("html")).to_have_attribute("data-theme", scheme)
    visit.page.wait_for_function("document.getAnimations().length == 0")  # colours fade
    visit.page.wait_for_function(TAB_STOPS_SET)
    only_colours = {"runOnly": ["color-contrast", "link-in-text-block"]}  # nothing else changes
    assert serious_faults(visit.page, **(only_colours if scheme == "dark" else {})) == []


def test_faint_code_is_noticed_in_each_style(page, site):
    read(page, f"{site}notebooks/solutions/01_priors.html")
    page.add_style_tag(content="pre span { color: #eee !important }")
    faint = " ".join(html for _, html, _ in serious_faults(page, runOnly=["color-contrast"]))
    assert {"n", "k", "s2", "mf", "c1"} <= set(re.findall(r'<span class="(\w+)"', faint))


def test_the_page_needs_nothing_from_outside(visit):
    assert visit.trouble == []


def leads_somewhere(path, link):
    target = (path.parent / unquote(link.path)).resolve() if link.path else path
    if not (target.is_file() and target.is_relative_to(HTML)):
        return False
    return not link.fragment or unquote(link.fragment) in anchors(target)


def test_no_link_within_the_book_is_broken():
    pages = [path for path in HTML.rglob("*.html") if "_static" not in path.parts]
    links = [(path, urlsplit(a["href"])) for path in pages for a in parsed(path).select("a[href]")]
    inner = [(path, link) for path, link in links if not link.scheme]
    assert len(inner) > len(PAGES)
    assert [(path, link.geturl()) for path, link in inner if not leads_somewhere(path, link)] == []


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_keeps_every_figure_and_first_frame(name):
    cells = nbformat.read(ROOT / f"{name}.ipynb", as_version=4).cells
    # The message box draws its own chart in place of this cell's.
    kept = [cell for cell in cells if cell.metadata.get("name") != "your-message"]
    outputs = [output for cell in kept for output in cell.get("outputs", [])]
    saved = sum("image/png" in output.get("data", {}) for output in outputs)
    assert len(parsed(HTML / f"{name}.html").select(".cell_output img[src^='data:']")) == saved > 0


def test_the_reference_has_every_public_name():
    modules = [gnb_helpers, gnb_helpers.plots, gnb_helpers.own_data]
    public = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    public -= {module.__name__ for module in modules}
    assert public - anchors(HTML / "docs/api.html") - anchors(HTML / "docs/plots.html") == set()


def test_the_front_page_leads_through_the_lessons_in_order(page, site):
    page.goto(site)
    page.locator("article").get_by_role("link", name="See the whole course").click()
    for name in ["notebooks/00_warm_up", *LESSONS]:
        page.locator("a.right-next").click()
        page.wait_for_url(f"{site}{name}.html")
    page.locator("a.left-prev").click()
    expect(page).to_have_url(f"{site}{LESSONS[-2]}.html")


def test_an_answer_unfolds_to_show_its_maths(page, site):
    read(page, f"{site}notebooks/02_gaussian_likelihood.html")
    answer = page.locator("details", has_text="the derivation")
    formula = answer.locator("div.math mjx-math")
    expect(formula).to_be_hidden()
    answer.locator("summary").click()
    expect(formula).to_be_visible()
