"""`rbpkit score`."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rbpkit.io.sequences import SequenceReader, Sequences
from rbpkit.io.table import Columns, data_frame, text_column
from rbpkit.prediction.model import Model
from rbpkit.prediction.scores import record_scores
from rbpkit.prediction.tracks import Names, select

if TYPE_CHECKING:
    import pandas as pd


def score(
    sequences: Sequences,
    *,
    circular: bool = False,
    rbp: Names = None,
    model: str | os.PathLike[str] | None = None,
    threads: int | None = None,
) -> "pd.DataFrame":
    """One row per record: `id`, then the mean score of its 101-nt windows for each track.

    The arguments are those of `scan`.
    """
    return data_frame(score_blocks(sequences, circular, rbp, model, threads))


def score_blocks(
    sequences: Sequences,
    circular: bool,
    rbp: Names,
    model: str | os.PathLike[str] | None,
    threads: int | None,
) -> Iterator[Columns]:
    """The rows of `score` a batch at a time, so that they can be written as they come."""
    loaded = Model.load(model)
    tracks = select(loaded.tracks, rbp)
    headings = [str(track.name) for track in tracks]
    engine = loaded.engine(tracks, threads)
    for names, scores in record_scores(engine, SequenceReader(sequences), circular):
        yield {"id": text_column(names), **dict(zip(headings, scores.T, strict=True))}
