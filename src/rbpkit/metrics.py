"""Measures of accuracy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def auc(positives: NDArray[Any], negatives: NDArray[Any]) -> float:
    """The chance that a positive outscores a negative, ties counting half; NaN if either lacks."""
    if not len(positives) or not len(negatives):
        return float("nan")
    ordered = np.sort(negatives)
    wins = ordered.searchsorted(positives, "left") + ordered.searchsorted(positives, "right")
    return float(wins.mean() / (2 * len(negatives)))
