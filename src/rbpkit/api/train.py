"""`rbpkit train`."""

import logging
import os
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from rbpkit.api.models import models
from rbpkit.core.alphabet import BASES
from rbpkit.core.defaults import EPOCHS
from rbpkit.core.errors import InputError, needs_extra
from rbpkit.core.topology import Record
from rbpkit.datasets.windows import FOLDS, Windows, read_windows
from rbpkit.io.sequences import SequenceReader, Sequences
from rbpkit.io.staging import make_folder
from rbpkit.prediction.engine import thread_count
from rbpkit.prediction.model import MANIFEST, save_model
from rbpkit.prediction.tracks import Names, select_names

with needs_extra("train"):
    import torch

    from rbpkit.networks.scanner import Architecture
    from rbpkit.training.checkpoint import CHECKPOINT
    from rbpkit.training.loop import Settings, fit
    from rbpkit.training.packaging import describe_tracks, export_files

if TYPE_CHECKING:
    import pandas as pd

MIN_BACKGROUND = 2_000  # known positions: enough for a few to pass the default --max-p

log = logging.getLogger(__name__)


def train(
    *,
    windows: str | os.PathLike[str],
    output: str | os.PathLike[str],
    rbp: Names = None,
    background: Sequences | None = None,
    epochs: int = EPOCHS,
    seed: int = 0,
    threads: int | None = None,
    overwrite: bool = False,
) -> "pd.DataFrame":
    """Train a scanner and save it as a model folder; return its tracks, as `models` lists them.

    Repeating an interrupted call resumes it from the last finished epoch.

    Args:
        windows: A window table, with the columns `fold`, `rbps` and `sequence`.
        output: The model folder.
        rbp: The proteins or tracks to learn; all of the table's by default.
        background: Ordinary RNA to fit p-values on; by default the table's background windows.
        epochs: Passes over the `train` fold. The one that does best on `valid` is kept.
        seed: Fixes every random choice.
        threads: All granted CPUs by default.
        overwrite: Replace a model that is already in `output`.
    """
    folder, threads = Path(output), thread_count(threads)
    if epochs < 1 or not 0 <= seed < 2**63:
        raise InputError("--epochs must be 1 or more, and --seed from 0 to 2^63 - 1.")
    if (folder / MANIFEST).exists() and not overwrite:
        raise InputError(f"{folder} already holds a model. Choose another, or add --overwrite.")
    table = _learnable(read_windows(Path(windows)), rbp, str(windows))
    learn, valid, test = map(table.fold, FOLDS)
    records = _background(background, table)
    make_folder(folder)

    torch.set_num_threads(threads)
    sizes, settings = Architecture(len(table.tracks)), Settings(epochs, seed)
    log.info("Training %d track(s) on %s windows.", sizes.outputs, f"{len(learn):,}")
    network, history = fit(sizes, learn, valid, settings, folder / CHECKPOINT)
    files, engine = export_files(network, learn, valid, threads)
    tracks = describe_tracks(engine, learn, test if len(test) else valid, records)
    about = {
        "architecture": {"name": "scanner", **asdict(sizes)},
        "data": {
            "table": Path(windows).name,
            "windows": {"train": len(learn), "valid": len(valid), "test": len(test)},
            "held_out_fold": "test" if len(test) else "valid",
            "background": "windows" if background is None else "transcripts",
            "background_nucleotides": sum(len(record.letters) for record in records),
        },
        "training": {**asdict(settings), "valid_auc": [round(auc, 5) for auc in history]},
    }
    save_model(folder, files, tracks, about)
    (folder / CHECKPOINT).unlink()
    return models(model=folder)


def _learnable(table: Windows, rbp: Names, source: str) -> Windows:
    """The chosen tracks that have windows of their own, and others, in `train` and in `valid`."""
    folds = [table.fold("train"), table.fold("valid")]

    def has_both_classes(column: int) -> bool:
        classes = (fold.classes(column) for fold in folds)
        return all(own.any() and (unbound | others).any() for own, unbound, others in classes)

    chosen = select_names(table.tracks, rbp)
    kept = [column for column in chosen if has_both_classes(column)]
    lacking = ", ".join(str(table.tracks[column]) for column in chosen if column not in kept)
    need = "windows with the protein and windows without it, in both the train and valid folds"
    if not kept or (lacking and rbp is not None):
        raise InputError(f"{source}: cannot train {lacking or 'any track'}. Give {need}.")
    if lacking:
        log.warning("%s: left out %s. A track needs %s.", source, lacking, need)
    return table.keep_tracks(kept)


def _background(sequences: Sequences | None, table: Windows) -> list[Record]:
    """The RNA that p-values are fitted on, read before training so that its errors come early."""
    if sequences is None:
        # Joined end to end, the windows give a score at every position, not only at their centres.
        unbound = table.background & (table.folds != FOLDS.index("test"))
        records = [Record("background", table.letters[unbound].tobytes())]
    else:
        records = list(SequenceReader(sequences))
    known = sum(record.letters.count(base) for record in records for base in BASES)
    if known < MIN_BACKGROUND:
        raise InputError(
            f"p-values need at least {MIN_BACKGROUND:,} nt of unbound RNA, and there are {known:,}."
            " Give ordinary transcripts with --background, or add windows with empty 'rbps'."
        )
    return records
