"""The labelled data that `train`, `evaluate` and `audit` take."""

import os
from pathlib import Path

from rbpkit.core.errors import InputError
from rbpkit.datasets.labelled import Labelled, read_pair
from rbpkit.datasets.window_table import read_window_table
from rbpkit.io.text import stem

File = str | os.PathLike[str]


def read_labelled(
    windows: File | None, positives: File | None, negatives: File | None, name: str = "bound"
) -> Labelled:
    if windows is not None and positives is None and negatives is None:
        return read_window_table(Path(windows))
    if windows is None and positives is not None and negatives is not None:
        return read_pair(Path(positives), Path(negatives), name)
    raise InputError("give either --windows, or both --positives and --negatives.")


def protein_name(positives: File) -> str:
    """QKI for QKI.fa, and for QKI/positive.fa."""
    path = Path(positives)
    is_generic = stem(path).lower() in ("pos", "positive", "positives")
    return (path.absolute().parent.name if is_generic else "") or stem(path)
