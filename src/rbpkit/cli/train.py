import logging
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import rbpkit
from rbpkit.cli.models import models
from rbpkit.cli.options import Rbp, Threads
from rbpkit.core.defaults import EPOCHS

log = logging.getLogger(__name__)


def train(
    *,
    windows: Path,
    output: Annotated[Path, Parameter(alias="-o")],
    rbp: Rbp = None,
    background: Path | None = None,
    epochs: int = EPOCHS,
    seed: int = 0,
    threads: Threads = None,
    overwrite: bool = False,
) -> None:
    """Train a model on labelled windows. Repeat the command to resume it.

    Args:
        windows: Tab-separated table with the columns fold, rbps and sequence (101 nt).
        output: The model folder to write.
        background: FASTA of ordinary RNA to fit p-values on; else the table's unbound windows.
        epochs: Passes over the train fold. The one that does best on valid is kept.
        seed: Fixes every random choice.
        overwrite: Replace a model that is already in the folder.
    """
    rbpkit.train(
        windows=windows,
        output=output,
        rbp=rbp,
        background=background,
        epochs=epochs,
        seed=seed,
        threads=threads,
        overwrite=overwrite,
    )
    models(model=output)
    log.info("Saved. Use it with: rbpkit scan INPUT --model %s", output)
