"""Labelled windows as the arrays that training and testing work on."""

import hashlib
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import Codes, encode
from rbpkit.core.errors import InputError
from rbpkit.core.names import TrackName
from rbpkit.core.topology import WINDOW
from rbpkit.datasets.labelled import FOLDS, TEST, Labelled

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Windows:
    """A window says nothing about the tracks of another source."""

    tracks: list[TrackName]
    track_source: NDArray[np.int64]  # (tracks,)
    letters: NDArray[np.bytes_]  # (n,)
    labels: NDArray[np.bool_]  # (n, tracks)
    source: NDArray[np.int64]  # (n,)
    background: NDArray[np.bool_]  # (n,): bound by no protein, with or without a track
    folds: NDArray[np.int64]  # (n,): index in FOLDS

    @classmethod
    def of(cls, labelled: Labelled) -> "Windows":
        """The windows of a set. If it is not split, all of them are in `test`."""
        require_one_length(labelled)
        tracks = labelled.track_names()
        columns = {track: column for column, track in enumerate(tracks)}
        sources = {name: number for number, name in enumerate(sorted(set(labelled.sources)))}
        labels = np.zeros((len(labelled), len(tracks)), bool)
        for row, own in enumerate(labelled.tracks):
            for track in own:
                labels[row, columns[track]] = True
        unsplit = np.full(len(labelled), TEST)
        return cls(
            tracks,
            np.array([sources[track.source] for track in tracks], int),
            np.array(labelled.centres(), f"S{WINDOW}"),
            labels,
            np.array([sources[source] for source in labelled.sources]),
            ~labelled.bound,
            unsplit if labelled.folds is None else labelled.folds,
        )

    def __len__(self) -> int:
        return len(self.letters)

    @property
    def codes(self) -> Codes:
        return encode(self.letters.tobytes()).reshape(-1, WINDOW)

    def rows(self, rows: NDArray[Any] | slice) -> "Windows":
        fields = ("letters", "labels", "source", "background", "folds")
        return replace(self, **{field: getattr(self, field)[rows] for field in fields})

    def fold(self, name: str) -> "Windows":
        return self.rows(self.folds == FOLDS.index(name))

    def sample(self, most: int) -> "Windows":
        """At most so many windows, evenly spaced."""
        return self.rows(slice(None, None, 1 + len(self) // most))

    def keep_tracks(self, columns: Sequence[int]) -> "Windows":
        return replace(
            self,
            tracks=[self.tracks[column] for column in columns],
            track_source=self.track_source[list(columns)],
            labels=self.labels[:, list(columns)],
        )

    def classes(self, track: int) -> tuple[NDArray[np.bool_], ...]:
        """Which windows are the track's own, background, and bound only by other proteins."""
        own, seen = self.labels[:, track], self.source == self.track_source[track]
        return own, seen & self.background, seen & ~self.background & ~own

    def letters_hash(self) -> str:
        return hashlib.sha256(self.letters.tobytes()).hexdigest()

    def fingerprint(self) -> str:
        """Changes with anything that training sees."""
        digest = hashlib.sha256(repr(self.tracks).encode())
        for array in (self.letters, self.labels, self.source, self.background, self.folds):
            digest.update(array.tobytes())
        return digest.hexdigest()


def require_one_length(labelled: Labelled) -> None:
    """Padding sequences of mixed lengths would let a network read the label from the padding."""
    (usual, _), *others = Counter(map(len, labelled.written)).most_common()
    if others:
        row = next(row for row, each in enumerate(labelled.written) if len(each) != usual)
        raise InputError(
            f"{labelled.name}: sequence {row + 1:,} has {len(labelled.written[row]):,} nt, but "
            f"most have {usual:,}. Cut them to one length, centred on the site; {WINDOW} is best."
        )
    if usual != WINDOW:
        action = "cut" if usual > WINDOW else "padded with N"
        log.warning("%s: windows of %d nt are %s to %d.", labelled.name, usual, action, WINDOW)
