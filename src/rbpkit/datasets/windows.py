"""The window table: labelled 101-nt sequences, split into folds."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import INVALID, Codes, encode, tidy
from rbpkit.core.errors import InputError
from rbpkit.core.names import USER_SOURCE, TrackName
from rbpkit.core.topology import WINDOW
from rbpkit.io.text import describe, open_text

FOLDS = ("train", "valid", "test")
MAX_TRACKS = 2_000
MAX_LINE = 100_000

_COLUMNS = ("fold", "rbps", "sequence")
_NO_PROTEIN = {"", "na", "n/a", "#n/a", "nan", "none", "null", ".", "-"}  # how tools write "empty"


@dataclass(frozen=True)
class Windows:
    """Labelled windows. A window says nothing about the tracks of another source."""

    tracks: list[TrackName]
    track_source: NDArray[np.int64]  # (tracks,)
    letters: NDArray[np.bytes_]  # (n,)
    labels: NDArray[np.bool_]  # (n, tracks)
    source: NDArray[np.int64]  # (n,)
    background: NDArray[np.bool_]  # (n,): bound by no protein, with or without a track
    folds: NDArray[np.int64]  # (n,): index in FOLDS

    def __len__(self) -> int:
        return len(self.letters)

    @property
    def codes(self) -> Codes:
        return encode(self.letters.tobytes()).reshape(-1, WINDOW)

    def fold(self, name: str) -> "Windows":
        rows = self.folds == FOLDS.index(name)
        fields = ("letters", "labels", "source", "background", "folds")
        return replace(self, **{field: getattr(self, field)[rows] for field in fields})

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


class _Row(NamedTuple):
    fold: int
    source: str
    tracks: list[TrackName]
    letters: bytes


def read_windows(path: Path) -> Windows:
    """Read a tab-separated table with `fold`, `rbps` and `sequence`, and optionally `source`."""
    with open_text(path) as file:
        rows = list(_rows(file, describe(path)))
    if not rows:
        raise InputError(f"{describe(path)}: the table is empty. Give a header and some windows.")
    tracks = sorted({track for row in rows for track in row.tracks})
    if len(tracks) > MAX_TRACKS:
        raise InputError(
            f"{describe(path)}: {len(tracks):,} tracks are over the limit of {MAX_TRACKS:,}. "
            "Check that 'rbps' holds protein names."
        )
    for name, count in Counter(str(track).upper() for track in tracks).items():
        if count > 1:
            raise InputError(f"{describe(path)}: {name} is written in several cases. Use one.")
    columns = {track: column for column, track in enumerate(tracks)}
    sources = {name: number for number, name in enumerate(sorted({row.source for row in rows}))}
    labels = np.zeros((len(rows), len(tracks)), bool)
    for index, row in enumerate(rows):
        for track in row.tracks:
            labels[index, columns[track]] = True
    return Windows(
        tracks,
        np.array([sources[track.source] for track in tracks], int),
        np.array([row.letters for row in rows], f"S{WINDOW}"),
        labels,
        np.array([sources[row.source] for row in rows]),
        np.array([not row.tracks for row in rows]),
        np.array([row.fold for row in rows]),
    )


def _rows(file: IO[str], name: str) -> Iterator[_Row]:
    header: list[str] = []
    tracks: dict[tuple[str, str], list[TrackName]] = {}
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
        where = f"{name}, line {number}"
        if len(line) > MAX_LINE:
            raise InputError(f"{where}: over the limit of {MAX_LINE:,} characters. Shorten it.")
        if not line.strip() or line.startswith("#"):
            continue
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter="\t"))]
        if not header:
            header = _header(cells, where)
        elif cells[0].lower() != header[0] or [cell.lower() for cell in cells] != header:
            if any(cells[len(header) :]):
                raise InputError(f"{where}: more cells than the header has. Check the tabs.")
            row = dict(zip(header, cells, strict=False))
            key = rbps, source = row.get("rbps", ""), row.get("source") or USER_SOURCE
            if key not in tracks:
                tracks[key] = _tracks(rbps, source, where)
            yield _Row(_fold(row, where), source, tracks[key], _letters(row, where))


def _header(cells: list[str], where: str) -> list[str]:
    header = [cell.lower() for cell in cells]
    if wrong := [column for column in _COLUMNS if header.count(column) != 1]:
        raise InputError(
            f"{where}: the header needs one column each for {', '.join(wrong)}. "
            "Start with the header, and save the table as tab-separated UTF-8 text."
        )
    return header


def _tracks(rbps: str, source: str, where: str) -> list[TrackName]:
    names = [name.strip() for name in rbps.split(",")]
    try:
        return [TrackName(name, source) for name in names if name.lower() not in _NO_PROTEIN]
    except ValueError as error:
        raise InputError(
            f"{where}: {error}. Use letters and digits, with commas between proteins."
        ) from error


def _fold(row: dict[str, str], where: str) -> int:
    fold = row.get("fold", "")
    if fold.lower() not in FOLDS:
        raise InputError(f"{where}: the fold is {fold[:30]!r}. Use train, valid or test.")
    return FOLDS.index(fold.lower())


def _letters(row: dict[str, str], where: str) -> bytes:
    letters = tidy(row.get("sequence", ""))
    if INVALID in letters:
        raise InputError(f"{where}: the sequence is not RNA or DNA. Use A, C, G, U or T, and N.")
    if len(letters) != WINDOW:
        raise InputError(
            f"{where}: the sequence has {len(letters)} nt. "
            f"Give the {WINDOW} nt round the site, padded with N if need be."
        )
    return letters
