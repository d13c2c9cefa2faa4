import logging
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import rbpkit
from rbpkit.cli.options import Backbone, SetNames, Sets, Threads
from rbpkit.core.defaults import ABLATION, BACKBONE, EPOCHS, METHODS, SEEDS, Split

log = logging.getLogger(__name__)


def benchmark(
    sets: Sets,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    rbp: SetNames = None,
    methods: str = METHODS,
    ablation: list[str] | None = None,
    descriptors: str = ABLATION,
    stability: str | None = None,
    seeds: int = SEEDS,
    split: Split = "paper",
    epochs: int = EPOCHS,
    backbone: Backbone = BACKBONE,
    threads: Threads = None,
) -> None:
    """Train and test methods set by set. Repeat the command to resume it.

    Args:
        output: Folder for the runs, their tables and their figures.
        methods: The methods to compare.
        ablation: The sets on which CRBPSA also gets other descriptors.
        descriptors: Those descriptors.
        stability: A set on which each method is repeated with other seeds.
        seeds: How many; each changes both the split and the training.
        split: The paper's random split, read at the last epoch, or the grouped one.
        epochs: Of each network's training.
    """
    rbpkit.benchmark(**locals())
    log.info("Done. Start with %s", output / "methods.tsv")
