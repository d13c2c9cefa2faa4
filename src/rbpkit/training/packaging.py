"""From a trained network to the contents of a model folder."""

import logging
from collections.abc import Iterable

import numpy as np
from safetensors.torch import save

from rbpkit.core.topology import Record
from rbpkit.datasets.windows import Windows
from rbpkit.prediction.engine import Engine
from rbpkit.prediction.model import FLOAT32_EXPORT, HELD_OUT, INT8_EXPORT, WEIGHTS
from rbpkit.prediction.tracks import Track
from rbpkit.prediction.window_feed import WindowFeed
from rbpkit.training.calibration import calibrate
from rbpkit.training.evaluation import mean_auc, track_aucs, window_scores
from rbpkit.training.export import export_float32, export_int8
from rbpkit.training.learners import Learner

MAX_INT8_COST = 0.002  # of mean AUC on `valid`

log = logging.getLogger(__name__)


def export_files(
    learner: Learner, train: Windows, valid: Windows, threads: int
) -> tuple[dict[str, bytes], Engine]:
    """The weights and exports to save, and an engine for the export that will predict."""
    if learner.descriptor:
        feed, operators = WindowFeed(learner.descriptor), ["MatMul"]
        inputs = [learner.inputs(codes[None]) for codes in train.sample(200).codes]
    else:
        feed, operators = None, ["Conv", "Relu", "Add", "Slice", "Transpose", "MatMul"]
        codes = train.sample(8_000).codes
        parts = np.array_split(codes, 1 + len(codes) // 32)
        inputs = [learner.inputs(part.reshape(1, -1)) for part in parts]
    float32 = export_float32(learner.network, inputs[0], any_length=feed is None)
    int8 = export_int8(float32, inputs, operators)
    exact, fast = (Engine(export, threads=threads, feed=feed) for export in (float32, int8))
    judge = valid if len(valid) else train.sample(1_000)
    exact_auc, fast_auc = (mean_auc(window_scores(each, judge), judge) for each in (exact, fast))
    log.info("int8 changes the AUC by %+.4f.", fast_auc - exact_auc)
    files = {WEIGHTS: save(learner.network.state_dict()), FLOAT32_EXPORT: float32}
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
