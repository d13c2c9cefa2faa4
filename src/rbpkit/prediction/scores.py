"""Scores of positions, and of whole records."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.topology import WINDOW, Record, central_window, pad
from rbpkit.prediction.batches import Batch, batches
from rbpkit.prediction.engine import Engine, Scores


def position_scores(
    engine: Engine, records: Iterable[Record], circular: bool
) -> Iterator[tuple[str, Scores]]:
    """Yield each record's name and its scores, of shape (length, tracks)."""
    nothing = np.empty((0, engine.width), np.float32)
    packed = batches(records, partial(pad, circular=circular))
    for batch, pieces in engine.map(engine.scores, packed):
        scores = np.concatenate([nothing, *pieces])
        pieces.clear()
        for name, offset, length in zip(batch.names, batch.offsets, batch.lengths, strict=True):
            yield name, scores[offset : offset + length]


def record_scores(
    engine: Engine, records: Iterable[Record], circular: bool
) -> Iterator[tuple[list[str], Scores]]:
    """Yield names and scores of shape (records, tracks), a batch at a time.

    A record's score is the mean over its whole windows, which does not grow with length as a
    maximum would. A line shorter than a window has the score of its centre. A record with no
    known base has NaN.
    """
    packed = batches(records, partial(_whole_windows, circular=circular))
    for batch, pieces in engine.map(partial(_sums, engine), packed):
        totals = np.zeros((len(batch.names), engine.width))
        for first, sums in pieces:
            totals[first : first + len(sums)] += sums
        counts = np.where(batch.lengths > 0, batch.lengths, np.nan)
        yield batch.names, (totals / counts[:, None]).astype(np.float32)


def _whole_windows(letters: bytes, circular: bool) -> bytes:
    if not any(base in letters for base in b"ACGU"):
        return pad(b"", circular)
    if circular:
        return pad(letters, circular)
    return letters if len(letters) >= WINDOW else central_window(letters)


def _sums(engine: Engine, batch: Batch, start: int, stop: int) -> tuple[int, NDArray[np.float64]]:
    """The first record in a piece, and the sum of scores for each record that the piece meets."""
    first, last = batch.record_at(np.array([start, stop - 1]))
    sums = np.zeros((last - first + 1, engine.width))
    for at, scores in engine.chunks(batch, start, stop):
        low, high = batch.record_at(np.array([at, at + len(scores) - 1]))
        for record in range(low, high + 1):
            begin = batch.offsets[record] - at
            own = scores[max(begin, 0) : max(begin + batch.lengths[record], 0)]
            sums[record - first] += own.sum(axis=0, dtype=np.float64)
    return int(first), sums
