"""Per-nucleotide scores."""

import os
from collections.abc import Iterator

import numpy as np
import pandas as pd

from rbpkit.io.sequences import SequenceReader, Sequences
from rbpkit.prediction.model import Model
from rbpkit.prediction.scores import position_scores
from rbpkit.prediction.tracks import Names, select


def profiles(
    sequences: Sequences,
    *,
    circular: bool = False,
    rbp: Names = None,
    model: str | os.PathLike[str] | None = None,
    threads: int | None = None,
    p_values: bool = False,
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Yield each record's name and a table with a row per position and a column per track.

    The table holds scores, or their p-values. The other arguments are those of `scan`.
    """
    loaded = Model.load(model)
    tracks = select(loaded.tracks, rbp)
    headings = pd.Index([str(track.name) for track in tracks])
    engine = loaded.engine(tracks, threads)
    for name, scores in position_scores(engine, SequenceReader(sequences), circular):
        if p_values:
            columns = zip(tracks, scores.T, strict=True)
            scores = np.stack([track.calibration.p_value(each) for track, each in columns], axis=1)
        yield name, pd.DataFrame(scores, columns=headings).rename_axis("position")
