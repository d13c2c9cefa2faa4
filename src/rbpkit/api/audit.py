"""`rbpkit audit`."""

import pandas as pd

from rbpkit.api.inputs import File, read_labelled
from rbpkit.core.defaults import Split
from rbpkit.core.errors import InputError
from rbpkit.datasets import splits
from rbpkit.datasets.audit import cheap_checks, composition


def audit(
    *,
    windows: File | None = None,
    positives: File | None = None,
    negatives: File | None = None,
    split: Split | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Look for leaks and shortcuts in a labelled set: `check`, `verdict`, `value`, `finding`.

    Args:
        windows: A window table. Its windows with any protein are the positives.
        positives: A FASTA file of bound sequences, of any lengths.
        negatives: A FASTA file of unbound ones.
        split: The split to check; by default a table's own folds, or else the paper's random one.
        seed: Of that split.
    """
    labelled = read_labelled(windows, positives, negatives)
    if labelled.bound.all() or not labelled.bound.any():
        raise InputError(f"{labelled.name}: give both windows with 'rbps' and windows without.")
    if split or labelled.folds is None:
        labelled = labelled.with_folds(splits.split(labelled, split or "paper", seed))
    return pd.DataFrame([*cheap_checks(labelled), composition(labelled)])
