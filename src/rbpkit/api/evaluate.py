"""`rbpkit evaluate`."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from rbpkit.api.inputs import File, read_labelled
from rbpkit.core.errors import InputError
from rbpkit.core.names import USER_SOURCE
from rbpkit.datasets.windows import Windows
from rbpkit.io.staging import make_folder, staged
from rbpkit.io.table import write_frame
from rbpkit.metrics import measures
from rbpkit.prediction.model import Model
from rbpkit.prediction.symbols import canonical
from rbpkit.prediction.tracks import Names, Track, select
from rbpkit.report.curves import Curve, precision_recall_figure, roc_figure
from rbpkit.report.figures import save_figure
from rbpkit.training.evaluation import window_scores

log = logging.getLogger(__name__)


def evaluate(
    *,
    windows: File | None = None,
    positives: File | None = None,
    negatives: File | None = None,
    model: File | None = None,
    rbp: Names = None,
    threshold: float = 0.0,
    output: File | None = None,
    threads: int | None = None,
) -> pd.DataFrame:
    """Measure a model on labelled windows: a row for each track and kind of negative.

    Of the very windows that the model was trained from, only its own test fold is used. Of any
    other table with folds, the `test` fold is; otherwise every window.

    Args:
        windows: A window table; its proteins are matched to the model's tracks by name.
        positives: A FASTA file of bound windows, on which every chosen track is measured.
        negatives: A FASTA file of unbound windows of the same length.
        model: A folder from `train`; the shipped model by default.
        rbp: Symbols, aliases or track names; every track by default.
        threshold: The score above which a window counts as bound. 0 is even odds.
        output: A folder for metrics.tsv, roc.svg and precision_recall.svg.
        threads: All granted CPUs by default.
    """
    loaded = Model.load(model)
    tracks = select(loaded.tracks, rbp)
    labelled = read_labelled(windows, positives, negatives)
    table = Windows.of(labelled)
    test = _held_out(table, labelled.folds is not None, loaded, labelled.name)
    if output is not None:
        make_folder(Path(output))
    scores = window_scores(loaded.engine(tracks, threads), test)
    curves = []
    for track, column in zip(tracks, scores.T, strict=True):
        for label in [0] if windows is None else _labels_of(track, test):
            own, *rest = test.classes(label)
            for kind, others in zip(("background", "other_rbps"), rest, strict=True):
                if own.any() and others.any():
                    curves.append(Curve(str(track.name), kind, column[own], column[others]))
    if not curves:
        raise InputError(
            f"{labelled.name}: no chosen track has both windows of its own and others to be "
            "tested on. Check 'rbps' against 'rbpkit models'."
        )
    rows = pd.DataFrame(
        {"track": track, "versus": kind, **measures(own, others, threshold)}
        for track, kind, own, others in curves
    )
    if output is not None:
        with staged(Path(output), "roc.svg", "precision_recall.svg", "metrics.tsv") as paths:
            save_figure(roc_figure(curves), paths["roc.svg"])
            save_figure(precision_recall_figure(curves), paths["precision_recall.svg"])
            write_frame(rows, paths["metrics.tsv"])
    return rows


def _held_out(table: Windows, has_folds: bool, model: Model, name: str) -> Windows:
    trained_on = model.manifest["data"]
    if "held_out_rows" in trained_on and trained_on["letters_sha256"] == table.letters_hash():
        log.warning("%s: the model was trained from these, so only its test fold is used.", name)
        return table.rows(np.array(trained_on["held_out_rows"]))
    if not has_folds:
        log.warning("%s: using every window. Any that the model was trained on flatter it.", name)
    elif not len(table.fold("test")):
        raise InputError(f"{name}: no window is in the test fold. Mark some, or drop 'fold'.")
    return table.fold("test")


def _labels_of(track: Track, table: Windows) -> list[int]:
    """The table's columns for a track: its protein, from its source if the table names sources."""
    return [
        column
        for column, name in enumerate(table.tracks)
        if canonical(name.rbp) == canonical(track.name.rbp)
        and name.source in (track.name.source, USER_SOURCE)
    ]
