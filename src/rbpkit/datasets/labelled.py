"""Labelled sequences as their files spell them, from a window table or a pair of FASTA files."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import Codes, as_written, encode, tidy
from rbpkit.core.errors import InputError
from rbpkit.core.names import USER_SOURCE, TrackName
from rbpkit.core.topology import WINDOW, central_window
from rbpkit.io.fasta import read_fasta
from rbpkit.io.text import describe

FOLDS = ("train", "valid", "test")
TRAIN, VALID, TEST = range(len(FOLDS))
MAX_TRACKS = 2_000


@dataclass(frozen=True)
class Labelled:
    """Parallel lists. A sequence with no tracks is background."""

    name: str  # how messages call the set
    written: list[bytes]  # in the file's case, with its T or U
    tracks: list[list[TrackName]]
    sources: list[str]
    transcripts: list[str]  # what each was cut from; empty if not known
    folds: NDArray[np.int64] | None = None  # index in FOLDS; None until the set is split

    def __len__(self) -> int:
        return len(self.written)

    @cached_property
    def letters(self) -> list[bytes]:
        """The sequences in tidy letters."""
        return [tidy(each.decode()) for each in self.written]

    @property
    def bound(self) -> NDArray[np.bool_]:
        return np.array([bool(each) for each in self.tracks], bool)

    def with_folds(self, folds: NDArray[np.int64]) -> "Labelled":
        return replace(self, folds=folds)

    def centres(self) -> list[bytes]:
        """The 101 tidy letters round the centre of each sequence."""
        return [each if len(each) == WINDOW else central_window(each) for each in self.letters]

    def codes(self) -> Codes:
        return encode(b"".join(self.centres())).reshape(-1, WINDOW)

    def track_names(self) -> list[TrackName]:
        names = sorted({track for tracks in self.tracks for track in tracks})
        if len(names) > MAX_TRACKS:
            raise InputError(
                f"{self.name}: {len(names):,} tracks are over the limit of {MAX_TRACKS:,}. "
                "Check that 'rbps' holds protein names."
            )
        for name, count in Counter(str(track).upper() for track in names).items():
            if count > 1:
                raise InputError(f"{self.name}: {name} is written in several cases. Use one.")
        return names


def read_pair(positives: Path, negatives: Path, rbp: str) -> Labelled:
    """Positives, then negatives, in file order. A header's first word names the transcript."""
    try:
        track = TrackName(rbp, USER_SOURCE)
    except ValueError as error:
        raise InputError(f"{error}. Give --name, in letters and digits.") from error
    bound, unbound = (list(read_fasta(path, as_written)) for path in (positives, negatives))
    for path, records in ((positives, bound), (negatives, unbound)):
        if empty := [record.name for record in records if not record.letters]:
            raise InputError(f"{describe(path)}: {empty[0]!r} is empty. Remove it or fill it in.")
    return Labelled(
        f"{describe(positives)} and {describe(negatives)}",
        [record.letters for record in bound + unbound],
        [[track]] * len(bound) + [[]] * len(unbound),
        [USER_SOURCE] * (len(bound) + len(unbound)),
        [record.name for record in bound + unbound],
    )
