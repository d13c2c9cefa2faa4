"""What all figures share."""

from pathlib import Path

from rbpkit.core.errors import needs_extra

with needs_extra("analysis"):
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["Axes", "Figure", "new_figure", "save_figure"]


def new_figure(width: float, height: float, panels: int = 1) -> tuple[Figure, list[Axes]]:
    """A figure of this size in inches, with panels side by side."""
    figure = Figure((width, height), layout="constrained")
    axes = list(figure.subplots(1, panels, squeeze=False)[0])
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
    return figure, axes


def save_figure(figure: Figure, path: Path) -> None:
    """As SVG, with text kept as text, and the same bytes every time."""
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "rbpkit"}):
        figure.savefig(path, format="svg", metadata={"Date": None, "Creator": None})
