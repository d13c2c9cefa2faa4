"""`rbpkit benchmark`."""

import json
import logging
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from rbpkit.api.data import choose_sets
from rbpkit.api.inputs import File
from rbpkit.core.defaults import ABLATION, BACKBONE, EPOCHS, METHODS, SEEDS, Split
from rbpkit.core.errors import InputError, needs_extra
from rbpkit.datasets import splits
from rbpkit.datasets.circrna37 import find_sets, read_set
from rbpkit.datasets.labelled import FOLDS
from rbpkit.datasets.windows import Windows
from rbpkit.io.staging import staged, staged_file
from rbpkit.io.table import write_frame
from rbpkit.metrics import measures
from rbpkit.prediction.engine import Scores, thread_count
from rbpkit.prediction.tracks import Names, listed

with needs_extra("train"):
    import torch

    from rbpkit.report.comparisons import LABELS, by_seed_figure, by_set_figure
    from rbpkit.report.figures import save_figure
    from rbpkit.training.baseline import baseline_scores
    from rbpkit.training.learners import crbpsa_learner, scanner_learner
    from rbpkit.training.loop import fit, predict

log = logging.getLogger(__name__)


class Run(NamedTuple):
    set: str
    method: str
    seed: int


def benchmark(
    sets: File,
    *,
    output: File,
    rbp: Names = None,
    methods: str | Iterable[str] = METHODS,
    ablation: Names = None,
    descriptors: str | Iterable[str] = ABLATION,
    stability: str | None = None,
    seeds: int = SEEDS,
    split: Split = "paper",
    epochs: int = EPOCHS,
    backbone: str = BACKBONE,
    threads: int | None = None,
) -> pd.DataFrame:
    """Train and test methods set by set; return a row per run, as in runs.tsv.

    Each run is saved as it ends, so repeating the call does only what is left.

    Args:
        sets: A folder with `<set>/positive.fa` and `<set>/negative.fa`.
        output: A folder for the runs, their tables and their figures.
        rbp: The sets to compare the methods on; all by default.
        methods: Of crbpsa, scanner and kmer.
        ablation: The sets on which CRBPSA also gets other descriptors.
        descriptors: Those descriptors, of knfp, circrna2vec and dnabert.
        stability: A set on which each method is repeated with other seeds.
        seeds: How many; each changes both the split and the training.
        split: The paper's random split, read at the last epoch, or the grouped one.
        epochs: Of each network's training.
        backbone: The hub name or folder of DNABERT.
        threads: All granted CPUs by default.
    """
    folder, present = Path(output), find_sets(Path(sets))
    methods, descriptors = _known(methods), _known(descriptors)
    if epochs < 1 or seeds < 1:
        raise InputError("--epochs and --seeds must be 1 or more.")
    ablated = choose_sets(present, ablation) if ablation else []
    repeated = choose_sets(present, stability)[:1] if stability else []
    plan = {
        "methods": [Run(name, each, 0) for name in choose_sets(present, rbp) for each in methods],
        "ablation": [Run(name, each, 0) for name in ablated for each in ("crbpsa", *descriptors)],
        "seeds": [
            Run(name, each, n) for name in repeated for n in range(seeds) for each in methods
        ],
    }
    torch.set_num_threads(thread_count(threads))
    runs = dict.fromkeys(run for experiment in plan.values() for run in experiment)
    options = {"split": split, "epochs": epochs, "backbone": backbone}
    rows = {run: _saved_run(run, Path(sets), folder / "runs", options) for run in runs}
    names = [f"{experiment}.{kind}" for experiment in plan for kind in ("tsv", "svg")]
    with staged(folder, *names, "runs.tsv") as paths:
        for name, experiment in plan.items():
            if experiment:
                own = pd.DataFrame([rows[run] for run in experiment])
                axis, draw = ("seed", by_seed_figure) if name == "seeds" else ("set", by_set_figure)
                write_frame(_aucs(own, axis), paths[f"{name}.tsv"])
                save_figure(draw(own), paths[f"{name}.svg"])
        table = pd.DataFrame(list(rows.values()))
        write_frame(table, paths["runs.tsv"])
    return table


def _known(names: str | Iterable[str]) -> list[str]:
    methods = list(dict.fromkeys(name.lower() for name in listed(names)))
    if not methods or not set(methods) <= set(LABELS):
        raise InputError(f"the methods and descriptors are {', '.join(LABELS)}. Choose from those.")
    return methods


def _saved_run(run: Run, sets: Path, folder: Path, options: dict[str, Any]) -> dict[str, Any]:
    """The run's row: from its file if it has one, and else by running it."""
    path = folder / f"{run.set}.{run.method}.{run.seed}.json"
    labelled = read_set(sets, run.set)
    table = Windows.of(labelled.with_folds(splits.split(labelled, options["split"], run.seed)))
    made_from = {**options, "data": table.fingerprint()}
    if run.method != "dnabert":
        del made_from["backbone"]
    if path.exists():
        saved = json.loads(path.read_text())
        if saved["made_from"] != made_from:
            raise InputError(f"{path} is a run with other data or options. Choose another -o.")
        return dict(saved["row"])
    log.info("Running %s on %s, seed %d.", run.method, run.set, run.seed)
    began, checkpoint = time.perf_counter(), path.with_suffix(".safetensors")
    bound = table.fold("test").labels[:, 0]
    if bound.all() or not bound.any():
        raise InputError(f"{labelled.name}: too few windows for a test fold with both classes.")
    scores = _test_scores(run, table, checkpoint, options)[:, 0]
    row = {**run._asdict(), "split": options["split"], **measures(scores[bound], scores[~bound], 0)}
    row["seconds"] = round(time.perf_counter() - began, 1)
    with staged_file(path) as partial:
        partial.write_text(json.dumps({"made_from": made_from, "row": row}, indent=1))
    checkpoint.unlink(missing_ok=True)
    return row


def _test_scores(run: Run, table: Windows, checkpoint: Path, options: dict[str, Any]) -> Scores:
    train, valid, test = map(table.fold, FOLDS)
    if run.method == "kmer":
        return baseline_scores(train, valid, test, run.seed)
    if run.method == "scanner":
        learner = scanner_learner(train, options["epochs"], run.seed)
    else:
        descriptor = "pairing" if run.method == "crbpsa" else run.method
        learner = crbpsa_learner(
            train, options["epochs"], run.seed, descriptor, options["backbone"]
        )
    fit(learner, train, valid, checkpoint)
    return predict(learner, test)


def _aucs(runs: pd.DataFrame, axis: str) -> pd.DataFrame:
    """A column per method, a row per set or seed, and their mean."""
    aucs = runs.pivot_table("auc", axis, "method", sort=False).rename(index=str)
    return pd.concat([aucs, aucs.mean().to_frame("mean").T]).reset_index(names=axis)
