"""Time each lesson in a new kernel, and its slowest slider from new value to new picture."""

from timeit import default_timer

import nbformat
from nbclient import NotebookClient

from gnb_helpers.resources import NOTEBOOKS

MOVE_THE_SLIDERS = """
import statistics, timeit, ipywidgets

def median_redraw(slider):
    def step():
        slider.index = (slider.index + 1) % len(slider.options)
    return statistics.median(timeit.repeat(step, number=1, repeat=15))

widgets = list(ipywidgets.widgets.widget._instances.values())
times = [median_redraw(w) for w in widgets if isinstance(w, ipywidgets.SelectionSlider)]
print(f"{1000 * max(times):.0f} ms" if times else "none")
"""

print("| Lesson | Runs in | Size | Slowest slider |\n|:--|--:|--:|--:|")
for path in sorted(NOTEBOOKS.glob("0[1-9]*.ipynb")):
    lesson = nbformat.read(path, as_version=4)
    client = NotebookClient(lesson)
    start = default_timer()
    with client.setup_kernel():
        for index, cell in enumerate(lesson.cells):
            client.execute_cell(cell, index)
        seconds = default_timer() - start
        slider = client.execute_cell(nbformat.v4.new_code_cell(MOVE_THE_SLIDERS), 0).outputs[0].text
    print(
        f"| {path.stem} | {seconds:.1f} s | {path.stat().st_size // 1000} kB | {slider.strip()} |"
    )
