import logging
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import rbpkit
from rbpkit.cli.models import models
from rbpkit.cli.options import Backbone, Negatives, Positives, Rbp, Threads, WindowTable
from rbpkit.core.defaults import BACKBONE, EPOCHS, ArchitectureName, DescriptorName, Split

log = logging.getLogger(__name__)


def train(
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    windows: WindowTable = None,
    positives: Positives = None,
    negatives: Negatives = None,
    name: str | None = None,
    rbp: Rbp = None,
    split: Split | None = None,
    architecture: ArchitectureName = "scanner",
    descriptor: DescriptorName | None = None,
    backbone: Backbone = BACKBONE,
    background: Path | None = None,
    epochs: int = EPOCHS,
    seed: int = 0,
    threads: Threads = None,
    overwrite: bool = False,
) -> None:
    """Train a model on labelled windows. Repeat the command to resume it.

    Args:
        output: The model folder to write.
        name: The protein of --positives; by default, from the file's name.
        split: By default a table's own folds, and else grouped, which keeps relatives together.
        architecture: The fast scanner, or CRBPSA's network with the paper's hyperparameters.
        descriptor: CRBPSA's input; the pairing matrix by default.
        background: FASTA of ordinary RNA to fit p-values on; else the unbound windows.
        epochs: Passes over the train fold. The best on valid is kept, or else the last.
        seed: Fixes every random choice.
        overwrite: Replace a model that is already in the folder.
    """
    rbpkit.train(**locals())
    models(model=output)
    log.info("Saved. Use it with: rbpkit scan INPUT --model %s", output)
