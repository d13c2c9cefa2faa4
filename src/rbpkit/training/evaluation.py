"""Accuracy per track, from one score per window and track."""

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.topology import Record
from rbpkit.datasets.windows import Windows
from rbpkit.metrics import auc
from rbpkit.prediction.engine import Engine, Scores
from rbpkit.prediction.scores import record_scores


def track_aucs(scores: Scores, windows: Windows) -> NDArray[np.float64]:
    """(tracks, 2): each track's windows against background, and against other proteins' windows."""
    aucs = np.empty((len(windows.tracks), 2))
    for track, column in enumerate(scores.T):
        own, *negatives = windows.classes(track)
        aucs[track] = [auc(column[own], column[each]) for each in negatives]
    return aucs


def mean_auc(scores: Scores, windows: Windows) -> float:
    """The figure that choices are made on: both AUCs averaged, with every source counting alike."""
    aucs, sources = track_aucs(scores, windows), windows.track_source
    return float(np.mean([np.nanmean(aucs[sources == source]) for source in np.unique(sources)]))


def window_scores(engine: Engine, windows: Windows) -> Scores:
    """What `rbpkit score` gives each window; one with no known base comes last."""
    records = (Record("", letters) for letters in windows.letters.tolist())
    scores = np.concatenate([each for _, each in record_scores(engine, records, circular=False)])
    return np.nan_to_num(scores, nan=-1e30)
