"""`rbpkit data`: `download` and `table`."""

import logging
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from rbpkit.api.inputs import File
from rbpkit.core.defaults import SETS_URL
from rbpkit.core.errors import InputError
from rbpkit.core.names import USER_SOURCE, TrackName
from rbpkit.datasets.circrna37 import download_sets, find_sets, published_sets, read_set
from rbpkit.datasets.labelled import FOLDS, Labelled
from rbpkit.datasets.splits import split
from rbpkit.datasets.windows import require_one_length
from rbpkit.io.staging import staged_file
from rbpkit.io.table import write_frame
from rbpkit.prediction.symbols import ALIASES, canonical
from rbpkit.prediction.tracks import Names, listed

__all__ = ["download", "table"]

log = logging.getLogger(__name__)


def download(output: File, *, rbp: Names = None, url: str = SETS_URL) -> list[str]:
    """Download the 37 circRNA sets, or some, and check them; return their names.

    Repeating the call fetches only what is missing.
    """
    folder, names = Path(output), choose_sets(published_sets(), rbp)
    download_sets(names, folder, url)
    return names


def table(
    sets: File, *, rbp: Names = None, seed: int = 0, output: File | TextIO | None = None
) -> pd.DataFrame:
    """One window table from a folder of sets: each distinct window once, in a grouped split.

    A window that is one set's positive and another's negative counts as bound.
    """
    found: dict[bytes, tuple[str, set[TrackName]]] = {}
    negatives, total = set(), 0
    for name in choose_sets(find_sets(Path(sets)), rbp):
        one = read_set(Path(sets), name)
        require_one_length(one)
        track = TrackName(canonical(name) if canonical(name) in ALIASES else name, USER_SOURCE)
        for letters, transcript, bound in zip(
            one.centres(), one.transcripts, one.tracks, strict=True
        ):
            tracks = found.setdefault(letters, (transcript, set()))[1]
            if bound:
                tracks.add(track)
            else:
                negatives.add(letters)
        total += len(one)
    merged = Labelled(
        str(sets),
        list(found),
        [sorted(tracks) for _, tracks in found.values()],
        [USER_SOURCE] * len(found),
        [transcript for transcript, _ in found.values()],
    )
    both = sum(bool(found[letters][1]) for letters in negatives)
    log.info("%d windows, %d distinct; %d in both classes count as bound.", total, len(found), both)
    frame = pd.DataFrame(
        {
            "transcript": merged.transcripts,
            "fold": np.array(FOLDS)[split(merged, "grouped", seed)],
            "rbps": [",".join(track.rbp for track in tracks) for tracks in merged.tracks],
            "sequence": [letters.decode() for letters in merged.written],
        }
    )
    if isinstance(output, str | PathLike):
        with staged_file(Path(output)) as partial:
            write_frame(frame, partial)
    elif output is not None:
        write_frame(frame, output)
    return frame


def choose_sets(names: Sequence[str], rbp: Names) -> list[str]:
    """The sets that these names or aliases mean; all for None."""
    if rbp is None:
        return list(names)
    chosen = []
    for wanted in listed(rbp):
        matching = [name for name in names if canonical(name) == canonical(wanted)]
        if not matching:
            raise InputError(f"there is no set for {wanted!r}. Choose from {', '.join(names)}.")
        chosen += matching
    return list(dict.fromkeys(chosen))
