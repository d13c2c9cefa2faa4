"""The tables of a scan: its sites, and the proteins ranked for each RNA."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.topology import FLANK
from rbpkit.io.table import Columns, text_column
from rbpkit.prediction.batches import Batch
from rbpkit.prediction.calibration import Calibration
from rbpkit.prediction.sites import Sites
from rbpkit.prediction.tracks import Track

CONTEXT = 40  # nt shown on each side of a summit: eCLIP motifs lie up to about that far from it
_BLOCK_SIZE = 5_000_000  # characters of sites turned into text at once, roughly
_ROW_SIZE = 150


class ScanTables:
    """Turns the sites of each batch into rows."""

    def __init__(self, tracks: Sequence[Track], max_p: float, circular: bool) -> None:
        self._circular, self._max_p = circular, max_p
        self._calibrations = [track.calibration for track in tracks]
        self._rbps = text_column(track.name.rbp for track in tracks)
        self._sources = text_column(track.name.source for track in tracks)
        self._aucs = np.array([track.held_out["auc_vs_other_rbps"] for track in tracks], float)
        _, self._protein, self._track_counts = np.unique(
            self._rbps, return_inverse=True, return_counts=True
        )
        self.thresholds = np.array([each.threshold(max_p) for each in self._calibrations], "f4")
        self.chance_rates = np.array(
            [
                each.site_rate(threshold)
                for each, threshold in zip(self._calibrations, self.thresholds, strict=True)
            ]
        )

    def sites(self, batch: Batch, sites: Sites) -> Iterator[Columns]:
        """Blocks of site rows: always one, and more where a long record has many sites."""
        sizes = (sites.end - sites.start + _ROW_SIZE).cumsum()
        cuts = (np.flatnonzero(np.diff(sizes // _BLOCK_SIZE)) + 1).tolist()
        names, tape = text_column(batch.names), batch.tape.decode()
        for first, last in zip([0, *cuts], [*cuts, len(sizes)], strict=True):
            yield self._site_rows(batch, sites.take(slice(first, last)), names, tape)

    def _site_rows(self, batch: Batch, sites: Sites, names: NDArray[Any], tape: str) -> Columns:
        zero, lengths = batch.offsets[sites.record] + FLANK, batch.lengths[sites.record]

        def letters(starts: NDArray[Any], ends: NDArray[Any]) -> NDArray[np.object_]:
            spans = zip((zero + starts).tolist(), (zero + ends).tolist(), strict=True)
            return text_column([tape[start:end] for start, end in spans])

        spans_junction = sites.end > lengths
        bases = letters(sites.start, np.minimum(sites.end, lengths))
        for row in np.flatnonzero(spans_junction):
            bases[row] += tape[zero[row] : zero[row] + sites.end[row] - lengths[row]]
        before, after = sites.summit - CONTEXT, sites.summit + CONTEXT + 1
        if not self._circular:
            before, after = np.maximum(before, 0), np.minimum(after, lengths)
        p_values = self._by_track(Calibration.p_value, sites.track, sites.score)
        return {
            "rna": names[sites.record],
            "start": sites.start.astype(np.int64),
            "end": sites.end.astype(np.int64),
            "rbp": self._rbps[sites.track],
            "source": self._sources[sites.track],
            "summit": sites.summit.astype(np.int64),
            "score": sites.score,
            "p_value": np.minimum(p_values, self._max_p),  # thresholds are rounded to float32
            "spans_junction": spans_junction,
            "bases": bases,
            "context": letters(before, after),
            "record": batch.first + sites.record.astype(np.int64) + 1,
        }

    def summary(self, batch: Batch, sites: Sites) -> Columns:
        """A row for each protein with a site on an RNA, best first; a blank one for other RNAs."""
        lengths = batch.lengths[sites.record]
        chance = self._by_track(Calibration.rna_p_value, sites.track, sites.score, lengths)
        margin = sites.score - self.thresholds[sites.track].clip(min=-1e3)
        pairs = sites.record * len(self._track_counts) + self._protein[sites.track]
        order = np.lexsort((-margin, chance, pairs))
        _, firsts, counts = np.unique(pairs[order], return_index=True, return_counts=True)
        best = order[firsts]
        top = sites.take(best)
        protein = self._protein[top.track]
        tracks = self._track_counts[protein]
        chance = 1 - (1 - chance[best]) ** tracks  # each of a protein's tracks had a try
        rates = np.bincount(self._protein, self.chance_rates)
        found = {
            "rbp": self._rbps[top.track],
            "rna_p_value": chance,
            "sites": counts,
            "expected_sites": rates[protein] * lengths[best],
            "tracks_agree": _agreement(sites.track[order], firsts, tracks),
            "source": self._sources[top.track],
            "summit": top.summit.astype(np.int64),
            "score": top.score,
            "p_value": self._by_track(Calibration.p_value, top.track, top.score),
            "track_auc": self._aucs[top.track],
        }
        ranked = np.lexsort((-margin[best], chance, top.record))
        return _one_row_at_least(
            batch, top.record[ranked], {k: v[ranked] for k, v in found.items()}
        )

    def _by_track(
        self, method: Callable[..., NDArray[Any]], tracks: NDArray[Any], *columns: NDArray[Any]
    ) -> NDArray[np.float64]:
        """Apply a calibration method to each row, with the calibration of that row's track."""
        order = tracks.argsort()
        present, firsts = np.unique(tracks[order], return_index=True)
        result = np.empty(len(tracks))
        for track, rows in zip(present, np.split(order, firsts[1:]), strict=False):
            result[rows] = method(self._calibrations[track], *(each[rows] for each in columns))
        return result


def _agreement(tracks: NDArray[Any], firsts: NDArray[Any], tried: NDArray[Any]) -> NDArray[Any]:
    """For groups of sites that start at `firsts`: whether more than one track is among them."""
    several = np.minimum.reduceat(tracks, firsts) != np.maximum.reduceat(tracks, firsts)
    return text_column(["no", "yes", "one track"])[np.where(tried > 1, several, 2)]


def _one_row_at_least(batch: Batch, records: NDArray[Any], found: Columns) -> Columns:
    """Name and rank the rows, which are in record order, and add one for each record without."""
    bare = np.setdiff1d(np.arange(len(batch.names)), records)
    places = records.searchsorted(bare)
    ranks = np.arange(len(records)) - records.searchsorted(records) + 1
    records = np.insert(records.astype(np.int64), places, bare)
    blanks = {"O": None, "f": np.nan}
    columns = {
        name: np.insert(values, places, blanks.get(values.dtype.kind, 0))  # type: ignore[arg-type]
        for name, values in {"rank": ranks, **found}.items()
    }
    return {
        "rna": text_column(batch.names)[records],
        "length": batch.lengths[records],
        **columns,
        "record": batch.first + records + 1,
    }
