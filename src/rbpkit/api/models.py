"""`rbpkit models`."""

import os
from typing import TYPE_CHECKING

import numpy as np

from rbpkit.io.table import Columns, data_frame, text_column
from rbpkit.prediction.model import Model
from rbpkit.prediction.symbols import ALIASES
from rbpkit.prediction.tracks import Names, select

if TYPE_CHECKING:
    import pandas as pd


def models(*, rbp: Names = None, model: str | os.PathLike[str] | None = None) -> "pd.DataFrame":
    """One row per track of a model: its names, its amount of data and its held-out accuracy."""
    return data_frame([track_columns(rbp, model)])


def track_columns(rbp: Names, model: str | os.PathLike[str] | None) -> Columns:
    """The rows of `models`, without the cost of importing pandas."""
    loaded = Model.load(model)
    tracks = select(loaded.tracks, rbp)

    def held_out(measure: str) -> list[float | None]:
        return [track.held_out[measure] for track in tracks]

    return {
        "track": text_column(str(track.name) for track in tracks),
        "rbp": text_column(track.name.rbp for track in tracks),
        "source": text_column(track.name.source for track in tracks),
        "aliases": text_column(",".join(ALIASES.get(track.name.rbp, ())) for track in tracks),
        "train_windows": np.array([track.train_windows for track in tracks]),
        "held_out_fold": text_column([loaded.manifest["data"]["held_out_fold"]] * len(tracks)),
        "held_out_windows": np.array(held_out("windows"), int),
        "auc_vs_background": np.array(held_out("auc_vs_background"), float),
        "auc_vs_other_rbps": np.array(held_out("auc_vs_other_rbps"), float),
    }
