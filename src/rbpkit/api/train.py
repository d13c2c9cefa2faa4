"""`rbpkit train`."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from rbpkit.api.inputs import File, protein_name, read_labelled
from rbpkit.api.models import models
from rbpkit.core.defaults import BACKBONE, EPOCHS, ArchitectureName, DescriptorName, Split
from rbpkit.core.errors import InputError, needs_extra
from rbpkit.datasets import splits
from rbpkit.datasets.labelled import FOLDS
from rbpkit.datasets.windows import Windows
from rbpkit.io.sequences import SequenceReader, Sequences
from rbpkit.io.staging import make_folder
from rbpkit.prediction.engine import thread_count
from rbpkit.prediction.model import MANIFEST, save_model
from rbpkit.prediction.tracks import Names, select_names

with needs_extra("train"):
    import torch

    from rbpkit.datasets.audit import cheap_checks
    from rbpkit.training.calibration import background_records
    from rbpkit.training.checkpoint import CHECKPOINT
    from rbpkit.training.learners import crbpsa_learner, scanner_learner
    from rbpkit.training.loop import fit
    from rbpkit.training.packaging import describe_tracks, export_files

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)


def train(
    *,
    output: File,
    windows: File | None = None,
    positives: File | None = None,
    negatives: File | None = None,
    name: str | None = None,
    rbp: Names = None,
    split: Split | None = None,
    architecture: ArchitectureName = "scanner",
    descriptor: DescriptorName | None = None,
    backbone: str = BACKBONE,
    background: Sequences | None = None,
    epochs: int = EPOCHS,
    seed: int = 0,
    threads: int | None = None,
    overwrite: bool = False,
) -> "pd.DataFrame":
    """Train a model and save it as a folder; return its tracks, as `models` lists them.

    Repeating an interrupted call resumes it from the last finished epoch.

    Args:
        output: The model folder.
        windows: A window table, with the columns `rbps` and `sequence`.
        positives: In place of a table, a FASTA file of one protein's windows, all of one length.
        negatives: A FASTA file of unbound windows of that length.
        name: The protein of `positives`; by default, from the file's name.
        rbp: The proteins or tracks of a table to learn; all by default.
        split: By default a table's own folds, and else "grouped".
        architecture: The scanner, or CRBPSA's network with the paper's hyperparameters.
        descriptor: CRBPSA's input; the pairing matrix by default.
        backbone: The hub name or folder of the "dnabert" descriptor's model.
        background: Ordinary RNA to fit p-values on; by default the unbound windows.
        epochs: Passes over the `train` fold. The best on `valid` is kept, or else the last.
        seed: Fixes every random choice.
        threads: All granted CPUs by default.
        overwrite: Replace a model that is already in `output`.
    """
    folder, threads = Path(output), thread_count(threads)
    _check_options(architecture, descriptor, epochs, seed)
    if (folder / MANIFEST).exists() and not overwrite:
        raise InputError(f"{folder} already holds a model. Choose another, or add --overwrite.")
    labelled = read_labelled(windows, positives, negatives, name or protein_name(positives or ""))
    split = split or ("grouped" if labelled.folds is None else None)
    if split:
        labelled = labelled.with_folds(splits.split(labelled, split, seed))
    table = _learnable(Windows.of(labelled), rbp, labelled.name, has_valid=split != "paper")
    learn, valid, test = map(table.fold, FOLDS)
    given = None if background is None else SequenceReader(background)
    records = background_records(given, table, is_slow=architecture == "crbpsa")
    if table.background.any():
        for finding in cheap_checks(labelled):
            if finding.verdict == "flag":
                log.warning("Audit, %s: %s", finding.check, finding.finding)

    torch.set_num_threads(threads)
    if architecture == "crbpsa":
        learner = crbpsa_learner(learn, epochs, seed, descriptor or "pairing", backbone)
    else:
        learner = scanner_learner(learn, epochs, seed)
    make_folder(folder)
    log.info("Training %d track(s) on %s windows.", len(table.tracks), f"{len(learn):,}")
    history = fit(learner, learn, valid, folder / CHECKPOINT)
    files, engine = export_files(learner, learn, valid, threads)
    held_out = "test" if len(test) else "valid"
    tracks = describe_tracks(engine, learn, table.fold(held_out), records)
    data: dict[str, Any] = {
        "files": [Path(each).name for each in (windows, positives, negatives) if each],
        "letters_sha256": table.letters_hash(),
        "split": split or "given",
        "windows": {"train": len(learn), "valid": len(valid), "test": len(test)},
        "held_out_fold": held_out,
        "background": "windows" if background is None else "transcripts",
        "background_nucleotides": sum(len(record.letters) for record in records),
    }
    if split:
        data["held_out_rows"] = np.flatnonzero(table.folds == FOLDS.index(held_out)).tolist()
    training = {**asdict(learner.settings), "valid_auc": [round(auc, 5) for auc in history if auc]}
    about = {"architecture": learner.architecture, "data": data, "training": training}
    save_model(folder, files, tracks, about)
    (folder / CHECKPOINT).unlink()
    return models(model=folder)


def _check_options(architecture: str, descriptor: str | None, epochs: int, seed: int) -> None:
    if epochs < 1 or not 0 <= seed < 2**63:
        raise InputError("--epochs must be 1 or more, and --seed from 0 to 2^63 - 1.")
    if architecture not in get_args(ArchitectureName):
        raise InputError(f"there is no architecture {architecture!r}. Use scanner or crbpsa.")
    if descriptor and (architecture != "crbpsa" or descriptor not in get_args(DescriptorName)):
        choices = ", ".join(get_args(DescriptorName))
        raise InputError(f"--descriptor goes with --architecture crbpsa, and is one of {choices}.")


def _learnable(table: Windows, rbp: Names, name: str, has_valid: bool) -> Windows:
    """The chosen tracks that have both classes to learn from, and to be judged on."""
    fold_names = "train", "valid" if has_valid else "test"
    folds = list(map(table.fold, fold_names))

    def has_both_classes(column: int) -> bool:
        classes = (fold.classes(column) for fold in folds)
        return all(own.any() and (unbound | others).any() for own, unbound, others in classes)

    chosen = select_names(table.tracks, rbp)
    kept = [column for column in chosen if has_both_classes(column)]
    lacking = ", ".join(str(table.tracks[column]) for column in chosen if column not in kept)
    need = (
        "enough unrelated windows, with the protein and without it, to have both in the "
        f"{' and '.join(fold_names)} folds"
    )
    if not kept or (lacking and rbp is not None):
        raise InputError(f"{name}: cannot train {lacking or 'any track'}. Give {need}.")
    if lacking:
        log.warning("%s: left out %s. A track needs %s.", name, lacking, need)
    return table.keep_tracks(kept)
