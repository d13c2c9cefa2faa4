"""From a trained network to the contents of a model folder."""

import logging
from collections.abc import Iterable

import numpy as np
from safetensors.torch import save

from rbpkit.core.topology import Record
from rbpkit.datasets.windows import Windows
from rbpkit.networks.scanner import Scanner
from rbpkit.prediction.engine import Engine
from rbpkit.prediction.model import FLOAT32_EXPORT, HELD_OUT, INT8_EXPORT, WEIGHTS
from rbpkit.prediction.tracks import Track
from rbpkit.training.calibration import calibrate
from rbpkit.training.evaluation import mean_auc, track_aucs, window_scores
from rbpkit.training.export import export_float32, export_int8

MAX_INT8_COST = 0.002  # of mean AUC on `valid`
_SCALE_WINDOWS = 8_000  # training windows that set the int8 scales

log = logging.getLogger(__name__)


def export_files(
    network: Scanner, train: Windows, valid: Windows, threads: int
) -> tuple[dict[str, bytes], Engine]:
    """The weights and exports to save, and an engine for the export that will predict."""
    float32 = export_float32(network)
    int8 = export_int8(float32, train.codes[:: 1 + len(train) // _SCALE_WINDOWS])
    exact, fast = Engine(float32, threads=threads), Engine(int8, threads=threads)
    exact_auc, fast_auc = (mean_auc(window_scores(each, valid), valid) for each in (exact, fast))
    log.info("Valid AUC of the exports: %.4f in float32, %.4f in int8", exact_auc, fast_auc)
    files = {WEIGHTS: save(network.state_dict()), FLOAT32_EXPORT: float32}
    if exact_auc - fast_auc < MAX_INT8_COST:
        return {**files, INT8_EXPORT: int8}, fast
    return files, exact


def describe_tracks(
    engine: Engine, train: Windows, held_out: Windows, background: Iterable[Record]
) -> list[Track]:
    """Calibrate each track, and measure it on the held-out windows."""
    aucs = track_aucs(window_scores(engine, held_out), held_out)
    trained, tested = train.labels.sum(axis=0).tolist(), held_out.labels.sum(axis=0).tolist()
    tracks = []
    for output, calibration in enumerate(calibrate(engine, background)):
        measured = [None if np.isnan(auc) else round(auc, 4) for auc in aucs[output].tolist()]
        figures = dict(zip(HELD_OUT, [tested[output], *measured], strict=True))
        tracks.append(Track(train.tracks[output], output, calibration, trained[output], figures))
    return tracks
