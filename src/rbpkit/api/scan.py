"""`rbpkit scan`."""

import json
import logging
import os
import platform
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np
import onnxruntime

from rbpkit.core.defaults import MAX_P
from rbpkit.core.errors import InputError
from rbpkit.core.version import VERSION
from rbpkit.io.sequences import SequenceReader, Sequences
from rbpkit.io.staging import staged
from rbpkit.io.table import Columns, Escaper, TableWriter, data_frame
from rbpkit.io.text import create_text
from rbpkit.prediction.model import Model
from rbpkit.prediction.sites import call_sites
from rbpkit.prediction.tables import ScanTables
from rbpkit.prediction.tracks import Names, select

if TYPE_CHECKING:
    import pandas as pd

RUN_FORMAT_VERSION = 1

log = logging.getLogger(__name__)


class ScanResult:
    """What a scan found."""

    def __init__(self) -> None:
        self.run: dict[str, Any] = {}
        """Versions, model hash, options and counts, as in run.json."""
        self._blocks: dict[str, list[Columns]] = {"sites": [], "summary": []}

    @cached_property
    def sites(self) -> "pd.DataFrame":
        """One row per site, as in sites.tsv."""
        return self._table("sites")

    @cached_property
    def summary(self) -> "pd.DataFrame":
        """The proteins ranked for each RNA, as in summary.tsv."""
        return self._table("summary")

    def _table(self, name: str) -> "pd.DataFrame":
        if not self._blocks[name]:
            raise InputError(f"the {name} table was not kept. Scan with keep_tables=True.")
        return data_frame(self._blocks.pop(name))

    def __repr__(self) -> str:
        return "<ScanResult: {sites:,} sites in {records:,} records>".format(**self.run["counts"])


def scan(
    sequences: Sequences,
    *,
    circular: bool = False,
    rbp: Names = None,
    model: str | os.PathLike[str] | None = None,
    max_p: float = MAX_P,
    output: str | os.PathLike[str] | TextIO | None = None,
    threads: int | None = None,
    stride: int = 1,
    keep_tables: bool = True,
    progress: Callable[[int], None] | None = None,
) -> ScanResult:
    """Find which proteins bind each RNA, and where.

    Args:
        sequences: A FASTA path, FASTA text, a sequence, a list of them, or names mapped to them.
        circular: Treat each RNA as a circle, whose two ends meet at the back-splice junction.
        rbp: Symbols, aliases or track names; every track by default.
        model: A folder from `train`; the shipped model by default.
        max_p: The largest p-value of a position in a site.
        output: A folder for sites.tsv, summary.tsv and run.json, or an open file for the sites.
        threads: All granted CPUs by default.
        stride: With a CRBPSA model, score only every so many positions.
        keep_tables: With False the tables only go to `output`, and memory does not grow with them.
        progress: Called now and then with the number of nucleotides done.
    """
    began = time.perf_counter()
    if not 0 < max_p <= 1:
        raise InputError(f"--max-p is {max_p}. Give a p-value above 0 and up to 1, such as 0.001.")
    loaded = Model.load(model)
    tracks = select(loaded.tracks, rbp)
    engine = loaded.engine(tracks, threads, stride, circular)
    tables = ScanTables(tracks, max_p, circular)
    if np.isposinf(tables.thresholds).any():
        floor = max(track.calibration.shares[-1] for track in tracks)
        log.warning("No site can pass: this model's p-values go no lower than %.3g.", floor)
    reader, result = SequenceReader(sequences), ScanResult()
    done = found = spanning = 0
    with _writers(output, result) as writers:

        def emit(table: str, block: Columns) -> None:
            if table in writers:
                writers[table].write(block)
            if keep_tables:
                result._blocks[table].append(block)

        for batch, sites in call_sites(engine, reader, tables.thresholds, circular):
            for block in tables.sites(batch, sites):
                emit("sites", block)
            if keep_tables or "summary" in writers:
                emit("summary", tables.summary(batch, sites))
            done += int(batch.lengths.sum())
            found += len(sites.track)
            spanning += int((sites.end > batch.lengths[sites.record]).sum())
            if progress:
                progress(done)
        known = done - reader.counts["unknown_nucleotides"]
        result.run = {
            "format_version": RUN_FORMAT_VERSION,
            "versions": {
                "rbpkit": VERSION,
                "python": platform.python_version(),
                "onnxruntime": onnxruntime.__version__,
                "numpy": np.__version__,
            },
            "model": {
                "folder": None if model is None else str(model),
                "sha256": loaded.sha256,
                "export": loaded.export,
            },
            "options": {
                "input": reader.source,
                "circular": bool(circular),
                "max_p": float(max_p),
                "stride": stride,
                "threads": engine.threads,
                "tracks": [str(track.name) for track in tracks],
            },
            "counts": {
                **reader.counts,
                "sites": found,
                "junction_sites": spanning,
                "expected_sites": round(float(tables.chance_rates.sum() * known), 1),
            },
            "seconds": round(time.perf_counter() - began, 3),
        }
    return result


@contextmanager
def _writers(
    output: str | os.PathLike[str] | TextIO | None, result: ScanResult
) -> Iterator[dict[str, TableWriter]]:
    """The writers of the tables that `output` takes. A folder gets run.json at the end."""
    if not isinstance(output, str | os.PathLike):
        yield {} if output is None else {"sites": TableWriter(output)}
        return
    escape = Escaper()
    with (
        staged(Path(output), "sites.tsv", "summary.tsv", "run.json") as paths,
        create_text(paths["sites.tsv"]) as sites,
        create_text(paths["summary.tsv"]) as summary,
    ):
        yield {"sites": TableWriter(sites, escape), "summary": TableWriter(summary, escape)}
        paths["run.json"].write_text(json.dumps(result.run, indent=2) + "\n")
