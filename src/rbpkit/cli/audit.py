import sys

import rbpkit
from rbpkit.cli.options import Negatives, Positives, WindowTable
from rbpkit.core.defaults import Split


def audit(
    *,
    windows: WindowTable = None,
    positives: Positives = None,
    negatives: Negatives = None,
    split: Split | None = None,
    seed: int = 0,
) -> None:
    """Look for leaks and shortcuts in a labelled set.

    Args:
        split: The split to check; by default a table's own folds, and else the paper's random one.
        seed: Of that split.
    """
    findings = rbpkit.audit(**locals())
    from rbpkit.io.table import write_frame

    write_frame(findings, sys.stdout)
