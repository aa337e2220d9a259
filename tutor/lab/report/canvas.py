"""The look that all figures share, legible in print and without colour vision."""

import io
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Canvas
from matplotlib.layout_engine import ConstrainedLayoutEngine

INK, MUTED, RULE = "#1d2433", "#5b6475", "#e4e7ec"
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#a3558a", "#b8860b", "#3aa0d8", "#6b4fbb", "#7a5230")
MARKERS = "osD^vPX*"
WIDTH_IN_INCHES = 8.6
DOTS_PER_INCH = 200
STYLE: dict[Any, Any] = {
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"], INK),
    **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.color"], "#aab1bd"),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "legend.frameon", "text.parse_math"], False),
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "figure.dpi": DOTS_PER_INCH,
    "font.size": 9.5,
    "grid.color": RULE,
    "lines.markersize": 4.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "latent-tutor",
}
_GLOBAL_STYLE_LOCK = threading.Lock()


@dataclass(frozen=True)
class Chart:
    """This is a figure in both of its formats."""

    svg: bytes
    png: bytes


def panels(count: int, height: float) -> tuple[Canvas, list[Axes]]:
    canvas = Canvas(figsize=(WIDTH_IN_INCHES, height), layout="constrained")
    return canvas, list(canvas.subplots(1, count, sharey=True, squeeze=False)[0])


def render(draw: Callable[[], Canvas]) -> Chart:
    svg, png = io.BytesIO(), io.BytesIO()
    with _GLOBAL_STYLE_LOCK, mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas = draw()
        FigureCanvasAgg(canvas)  # It keeps one renderer, and so the sizes of the texts.
        # A figure that keeps its layout engine is drawn twice for each file.
        ConstrainedLayoutEngine().execute(canvas)
        canvas.set_layout_engine(None)
        canvas.savefig(png, format="png", pil_kwargs={"compress_level": 1})
        canvas.savefig(svg, format="svg", metadata={"Date": None})
    return Chart(svg.getvalue(), png.getvalue())
