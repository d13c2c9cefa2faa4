"""ROC and precision-recall curves."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.errors import needs_extra
from rbpkit.metrics import labelled_scores
from rbpkit.report.figures import Figure, new_figure

with needs_extra("analysis"):
    from sklearn.metrics import precision_recall_curve, roc_curve

_MAX_NAMED = 10  # more curves than colours are drawn alike, without a legend


class Curve(NamedTuple):
    track: str
    versus: str
    positives: NDArray[np.float32]
    negatives: NDArray[np.float32]


def roc_figure(curves: Sequence[Curve]) -> Figure:
    names = "False positive rate", "True positive rate"
    figure = _draw(curves, lambda *data: roc_curve(*data)[:2], names, "default")
    for axes in figure.axes:
        axes.axline((0, 0), slope=1, color="grey", linestyle=":")
    return figure


def precision_recall_figure(curves: Sequence[Curve]) -> Figure:
    def points(*data: NDArray[Any]) -> Any:
        return precision_recall_curve(*data, drop_intermediate=True)[1::-1]

    return _draw(curves, points, ("Recall", "Precision"), "steps-post")


def _draw(
    curves: Sequence[Curve], points: Callable[..., Any], names: tuple[str, str], style: str
) -> Figure:
    kinds = sorted({curve.versus for curve in curves})
    figure, panels = new_figure(4.5 * len(kinds), 4.5, len(kinds))
    for kind, axes in zip(kinds, panels, strict=True):
        own = [curve for curve in curves if curve.versus == kind]
        look: dict[str, Any] = {"color": "C0", "alpha": 0.2} if len(own) > _MAX_NAMED else {}
        for curve in own:
            x, y = points(*labelled_scores(curve.positives, curve.negatives))
            axes.plot(x, y, drawstyle=style, linewidth=1.2, **look)
        title = f"Against {kind.replace('_rbps', ' proteins')}"
        axes.set(xlabel=names[0], ylabel=names[1], xlim=(0, 1), ylim=(0, 1.01), title=title)
        if look:
            axes.set_title(f"{title}, {len(own)} tracks")
        else:
            axes.legend(axes.lines, [curve.track for curve in own], frameon=False)
    return figure
