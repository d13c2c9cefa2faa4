import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import rbpkit
from rbpkit.cli.options import ModelFolder, Negatives, Positives, Rbp, Threads, WindowTable


def evaluate(
    *,
    windows: WindowTable = None,
    positives: Positives = None,
    negatives: Negatives = None,
    model: ModelFolder = None,
    rbp: Rbp = None,
    threshold: float = 0.0,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    threads: Threads = None,
) -> None:
    """Measure a model on labelled windows: AUC, AUPRC, accuracy, F1, MCC and more.

    Args:
        threshold: The score above which a window counts as bound; 0 is even odds.
        output: Folder for metrics.tsv and the ROC and precision-recall plots.
    """
    rows = rbpkit.evaluate(**locals())
    if output is None:
        from rbpkit.io.table import write_frame

        write_frame(rows, sys.stdout)
