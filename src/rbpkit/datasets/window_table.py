"""The window table: `rbps` and `sequence`, and optionally `fold`, `source`, `transcript`."""

import csv
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import IO

import numpy as np

from rbpkit.core.alphabet import INVALID, as_written
from rbpkit.core.errors import InputError
from rbpkit.core.names import USER_SOURCE, TrackName
from rbpkit.datasets.labelled import FOLDS, Labelled
from rbpkit.io.text import describe, open_text

MAX_LINE = 100_000

_NO_PROTEIN = {"", "na", "n/a", "#n/a", "nan", "none", "null", ".", "-"}  # how tools write "empty"


def read_window_table(path: Path) -> Labelled:
    table, folds = Labelled(describe(path), [], [], [], []), []
    tracks = cache(_tracks)
    with open_text(path) as file:
        for number, row in _rows(file, table.name):
            source = row.get("source") or USER_SOURCE
            try:
                if "fold" in row:
                    folds.append(_fold(row["fold"]))
                table.written.append(_sequence(row["sequence"]))
                table.tracks.append(tracks(row["rbps"], source))
            except ValueError as error:
                raise InputError(f"{table.name}, line {number}: {error}") from error
            table.sources.append(source)
            table.transcripts.append(row.get("transcript") or row.get("circrna") or "")
    if not len(table):
        raise InputError(f"{table.name}: the table is empty. Give a header and some windows.")
    return table.with_folds(np.array(folds)) if folds else table


def _rows(file: IO[str], name: str) -> Iterator[tuple[int, dict[str, str]]]:
    header: list[str] = []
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
            yield number, dict(zip(header, cells + [""] * len(header), strict=False))


def _header(cells: list[str], where: str) -> list[str]:
    header = [cell.lower() for cell in cells]
    if wrong := [column for column in ("rbps", "sequence") if header.count(column) != 1]:
        raise InputError(
            f"{where}: the header needs one column each for {' and '.join(wrong)}. "
            "Start with the header, and save the table as tab-separated UTF-8 text."
        )
    return header


def _tracks(rbps: str, source: str) -> list[TrackName]:
    names = [name.strip() for name in rbps.split(",")]
    try:
        return [TrackName(name, source) for name in names if name.lower() not in _NO_PROTEIN]
    except ValueError as error:
        raise ValueError(
            f"{error}. Use letters and digits, with commas between proteins."
        ) from None


def _fold(cell: str) -> int:
    if cell.lower() not in FOLDS:
        raise ValueError(f"the fold is {cell[:30]!r}. Use train, valid or test.")
    return FOLDS.index(cell.lower())


def _sequence(cell: str) -> bytes:
    letters = as_written(cell)
    if not letters or INVALID in letters:
        raise ValueError("the sequence is empty, or not RNA or DNA. Use A, C, G, U or T, and N.")
    return letters
