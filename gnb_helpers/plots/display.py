"""Put a figure or a slider in a notebook, with alt text, so that it shows without a kernel too."""

import base64
import html
import io
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .style import styled

DPI = 144  # drawn finer than it is shown, to stay sharp when zoomed or projected
SHOWN_DPI = 100


def show(drawn: Any, alt: str) -> None:
    """Display a figure. `drawn` is what a plot returned; `alt` says what the picture shows.

    >>> from gnb_helpers import plots
    >>> show(plots.gaussian_curve(0, 1), alt="A bell curve centred on zero.")
    {...}
    """
    display(_picture(_figure(drawn), alt), raw=True)


def slider(draw: Callable[..., Any], alt: str, **controls: tuple[Sequence[Any], Any]) -> None:
    """Display a figure that redraws as its sliders move.

    Each keyword names an argument of `draw`, and gives the slider's stops and its first value:
    `slider(draw, alt="...", mean=([-1, 0, 1], 0))`. `draw` returns what a plot returned.
    Someone who reads without running the notebook sees the first frame.

    >>> from gnb_helpers import plots
    >>> def draw(mean):
    ...     return plots.gaussian_curve(mean, 1, span=(-5, 5))
    >>> slider(draw, alt="A bell curve that slides sideways.", mean=([-1, 0, 1], 0))
    {...}
    """
    sliders = {name: _control(name, *control) for name, control in controls.items()}

    @styled
    def frame() -> Figure:
        return _figure(draw(**{name: control.value for name, control in sliders.items()}))

    first = frame()
    still = _picture(first, alt)
    picture = ipywidgets.HTML(still["text/html"])

    def redraw(_change: object) -> None:
        figure = frame()
        # Reusing the first frame's layout halves the time, and keeps the axes from jumping.
        figure.set_layout_engine(None)
        for ax, first_ax in zip(figure.axes, first.axes, strict=False):
            ax.set_position(first_ax.get_position(original=True))
        picture.value = _picture(figure, alt)["text/html"]

    for control in sliders.values():
        control.observe(redraw, names="value")
    box = ipywidgets.VBox([*sliders.values(), picture])
    # One output holds both forms, and each viewer shows the richest that it can.
    display(box._repr_mimebundle_() | still, raw=True)


def _control(name: str, stops: Sequence[Any], first: Any) -> ipywidgets.SelectionSlider:
    options = [(f"{stop:g}", stop) for stop in stops]
    nearest = int(np.argmin(np.abs(np.subtract(stops, first))))
    return ipywidgets.SelectionSlider(
        options=options,
        index=nearest,
        description=name.replace("_", " "),
        style={"description_width": "7em"},
        layout={"width": "min(28em, 95%)"},
    )


def _figure(drawn: Any) -> Figure:
    figure = np.ravel(drawn)[0].figure
    plt.close(figure)  # or Jupyter would show it a second time, without the alt text
    return figure


def _picture(figure: Figure, alt: str) -> dict[str, str]:
    """The forms of a figure that a notebook stores. Only the HTML one can carry alt text."""
    png = base64.b64encode(_png(figure)).decode("ascii")
    width = round(figure.get_figwidth() * SHOWN_DPI)
    image = (
        f'<img alt="{html.escape(alt)}" width="{width}" style="max-width: 100%; height: auto" '
        f'src="data:image/png;base64,{png}">'
    )
    return {"image/png": png, "text/html": image, "text/plain": f"<Figure: {alt}>"}


def _png(figure: Figure) -> bytes:
    figure.set_dpi(DPI)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    # A palette of 256 colours makes the file a third of the size, and quicker to write.
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    file = io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, format="png")
    return file.getvalue()
