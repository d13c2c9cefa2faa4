"""Calling sites: positions that reach a track's threshold, merged with their neighbours."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import UNKNOWN, encode
from rbpkit.core.topology import FLANK, Record, origin, pad
from rbpkit.prediction.batches import Batch, batches
from rbpkit.prediction.engine import Engine

MAX_GAP = 10  # positions under the threshold that one site may bridge


class Sites(NamedTuple):
    """Parallel arrays. On a circle, `end` passes the length where a site spans the junction."""

    record: NDArray[np.int32]  # index in its batch
    track: NDArray[np.int32]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    summit: NDArray[np.int32]
    score: NDArray[np.float32]

    def take(self, rows: NDArray[Any] | slice) -> "Sites":
        return Sites(*(column[rows] for column in self))  # type: ignore[arg-type]


_NO_SITES = Sites._make([*np.empty((5, 0), np.int32), np.empty(0, np.float32)])


def call_sites(
    engine: Engine, records: Iterable[Record], thresholds: NDArray[np.float32], circular: bool
) -> Iterator[tuple[Batch, Sites]]:
    """Yield each batch with its sites, ordered by record, start and track."""
    packed = batches(records, partial(pad, circular=circular))
    for batch, pieces in engine.map(partial(_piece_sites, engine, thresholds), packed):
        sites = _join(pieces)
        pieces.clear()
        if circular:
            sites = _close_circles(sites, batch)
            _anchor_rings(sites, batch, engine, thresholds)
        yield batch, sites.take(np.lexsort((sites.track, sites.start, sites.record)))


def eligible(batch: Batch, start: int, stop: int) -> NDArray[np.bool_]:
    """Which windows are centred on a known base of a record."""
    return batch.inside(start, stop) & (encode(batch.tape[start + FLANK : stop + FLANK]) < UNKNOWN)


def _piece_sites(
    engine: Engine, thresholds: NDArray[np.float32], batch: Batch, start: int, stop: int
) -> Sites:
    cells, values = [], []
    for at, scores in engine.chunks(batch, start, stop):
        passing = np.flatnonzero(scores >= thresholds)
        cells.append(passing + (at - start) * engine.width)
        values.append(scores.ravel()[passing])
    window, track = np.divmod(np.concatenate(cells), engine.width)
    rows = np.flatnonzero(eligible(batch, start, stop)[window])
    rows = rows[track[rows].astype(np.uint16).argsort(kind="stable")]  # a radix sort
    window = window[rows] + start
    record = batch.record_at(window)
    columns = np.array([record, track[rows], window - batch.offsets[record]], np.int32)
    record, track, position = columns  # 32 bits, since a chromosome has millions of sites
    score = np.concatenate(values)[rows]
    return _merge(Sites(record, track, position, position + 1, position, score))


def _join(pieces: list[Sites]) -> Sites:
    """Merge the sites of consecutive pieces."""
    sites = Sites._make(map(np.concatenate, zip(_NO_SITES, *pieces, strict=True)))
    return _merge(sites.take(sites.track.argsort(kind="stable")))


def _opens_group(sites: Sites) -> NDArray[np.bool_]:
    """Which sites are the first of their track on their record."""
    opens = np.ones(len(sites.track), bool)
    opens[1:] = (sites.track[1:] != sites.track[:-1]) | (sites.record[1:] != sites.record[:-1])
    return opens


def _merge(sites: Sites) -> Sites:
    """Merge neighbours, given sites ordered by track, record and start.

    Of equal summits the one nearest the site's 5' end wins, wherever a circle was cut.
    """
    if not len(sites.track):
        return sites
    opens = _opens_group(sites)
    opens[1:] |= sites.start[1:] - sites.end[:-1] > MAX_GAP
    firsts = np.flatnonzero(opens)
    sizes = np.diff(firsts, append=len(opens))
    best = np.maximum.reduceat(sites.score, firsts)
    tops = np.flatnonzero(sites.score == best.repeat(sizes))
    summits = sites.summit[tops[tops.searchsorted(firsts)]]
    return sites.take(firsts)._replace(
        end=sites.end[firsts + sizes - 1], summit=summits, score=best
    )


def _close_circles(sites: Sites, batch: Batch) -> Sites:
    """Merge each track's last site on a circle with its first, where they meet at the junction."""
    opens = _opens_group(sites)
    firsts, lasts = np.flatnonzero(opens), np.flatnonzero(np.roll(opens, -1))
    lengths = batch.lengths[sites.record[firsts]]
    meets = (firsts != lasts) & (sites.start[firsts] + lengths - sites.end[lasts] <= MAX_GAP)
    heads, tails = firsts[meets], lasts[meets]
    sites.end[tails] = sites.end[heads] + lengths[meets]
    higher = sites.score[heads] > sites.score[tails]
    for column in (sites.summit, sites.score):
        column[tails[higher]] = column[heads[higher]]
    return sites.take(np.delete(np.arange(len(opens)), heads))


def _anchor_rings(
    sites: Sites, batch: Batch, engine: Engine, thresholds: NDArray[np.float32]
) -> None:
    """Centre each site that goes all the way round a circle on its summit, in place.

    Such a ring has no 5' end to break ties, so its summit is called again from the circle's
    origin, which does not depend on the cut.
    """
    lengths = batch.lengths[sites.record]
    rings = np.flatnonzero(lengths - (sites.end - sites.start) <= MAX_GAP)
    if not len(rings):
        return
    records, circle = np.unique(sites.record[rings], return_inverse=True)
    circles = [batch.letters(record) for record in records]
    origins = [origin(letters) for letters in circles]
    turned = [
        pad(letters[cut:] + letters[:cut], circular=True)
        for letters, cut in zip(circles, origins, strict=True)
    ]
    again = Batch.pack([""] * len(turned), turned)
    ((_, pieces),) = engine.map(partial(_piece_sites, engine, thresholds), [again])
    recalled = _join(pieces)
    keys = recalled.track * len(records) + recalled.record
    summits = recalled.summit[keys.searchsorted(sites.track[rings] * len(records) + circle)]
    lengths = lengths[rings]
    sites.summit[rings] = (summits + np.array(origins)[circle]) % lengths
    sites.start[rings] = (sites.summit[rings] - lengths // 2) % lengths
    sites.end[rings] = sites.start[rings] + lengths
