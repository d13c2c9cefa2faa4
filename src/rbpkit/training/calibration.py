"""Fitting p-values: how often background RNA reaches each score."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import BASES
from rbpkit.core.errors import InputError
from rbpkit.core.topology import Record, pad
from rbpkit.datasets.labelled import TEST
from rbpkit.datasets.windows import Windows
from rbpkit.prediction.batches import Batch, batches
from rbpkit.prediction.calibration import Calibration
from rbpkit.prediction.engine import Engine
from rbpkit.prediction.sites import MAX_GAP, eligible

MIN_BACKGROUND = 2_000  # known positions: enough for a few to pass the default --max-p
_SLOW_BACKGROUND, _STRETCH = 20_000, 500

_STEP, _LIMIT = 0.01, 60  # scores are counted on a grid of this step, within this of zero
_BINS = round(2 * _LIMIT / _STEP)
_LEVELS = np.r_[0.999, 0.99, np.arange(0.9, 0.15, -0.1), np.logspace(-1, -9, 49)]  # knots' shares


def background_records(
    given: Iterable[Record] | None, table: Windows, is_slow: bool
) -> list[Record]:
    """The RNA to fit p-values on: as given, or else the unbound windows outside `test`."""
    if given is None:
        # Joined end to end, the windows give a score at every position, not only at their centres.
        unbound = table.background & (table.folds != TEST)
        given = [Record("background", table.letters[unbound].tobytes())]
    records = list(given)
    if is_slow:  # a window at a time: spread a sample over the whole background
        joined = b"".join(record.letters for record in records)
        step = max(_STRETCH, len(joined) * _STRETCH // _SLOW_BACKGROUND)
        sample = b"".join(joined[at : at + _STRETCH] for at in range(0, len(joined), step))
        records = [Record("background", sample)]
    known = sum(record.letters.count(base) for record in records for base in BASES)
    if known < MIN_BACKGROUND:
        raise InputError(
            f"p-values need at least {MIN_BACKGROUND:,} nt of unbound RNA, and there are {known:,}."
            " Give ordinary transcripts with --background, or more unbound windows."
        )
    return records


def calibrate(engine: Engine, background: Iterable[Record]) -> list[Calibration]:
    """One calibration per track, from every known position of these linear RNAs."""
    counts = np.zeros((2, engine.width, _BINS), np.int64)
    packed = batches(background, partial(pad, circular=False))
    for _, pieces in engine.map(partial(_histograms, engine), packed):
        for cells, numbers in pieces:
            counts.ravel()[cells] += numbers
    reaching, continuing = counts[..., ::-1].cumsum(axis=-1)[..., ::-1]
    return [_fit(*track) for track in zip(reaching, reaching - continuing, strict=True)]


def _histograms(
    engine: Engine, batch: Batch, start: int, stop: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The filled cells and counts of two histograms per track.

    The first is of scores. The second is of the highest threshold at which a position only
    continues a site, since a near neighbour before it passes too. So at any threshold, their
    tails differ by the number of sites.
    """
    lead = min(start, MAX_GAP + 1)
    counted = eligible(batch, start - lead, stop)
    grid = (engine.scores(batch, start - lead, stop) + _LIMIT) / _STEP
    bins = grid.clip(1, _BINS - 2).astype(np.int16) * counted[:, None]
    before = np.zeros_like(bins)
    for back in range(1, MAX_GAP + 2):
        np.maximum(before[back:], bins[:-back], out=before[back:])
    counted[:lead] = False
    both = np.stack([bins[counted], np.minimum(bins, before)[counted]])
    cells = both + _BINS * np.arange(2 * engine.width).reshape(2, 1, -1)
    counts = np.bincount(cells.ravel())
    return np.flatnonzero(counts), counts[counts > 0]


def _fit(positions: NDArray[np.int64], sites: NDArray[np.int64]) -> Calibration:
    """Keep a few knots of the counts of positions and of sites that reach each grid score."""
    total = positions[0]
    lowest, beyond = np.flatnonzero(positions == total)[-1], np.count_nonzero(positions)
    knots = np.unique(np.r_[lowest, (-positions).searchsorted(-_LEVELS * total), beyond])

    def share(counts: NDArray[np.int64]) -> NDArray[np.float64]:
        return np.array([float(f"{max(count, 1) / total:.4g}") for count in counts[knots]])

    return Calibration((knots * _STEP - _LIMIT).round(2), share(positions), share(sites))
