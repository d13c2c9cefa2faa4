"""Records packed end to end, so that many short ones cost what one long one does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.topology import FLANK, Record, origin

BATCH_SIZE = 500_000  # letters; a record is never split between batches


@dataclass(frozen=True)
class Batch:
    """Position `p` of record `r` is the centre of the window at `tape[offsets[r] + p]`.

    The windows between two records' positions straddle both, and their scores mean nothing.
    """

    first: int  # how many records came before
    names: list[str]
    tape: bytes
    offsets: NDArray[np.int64]
    lengths: NDArray[np.int64]

    @classmethod
    def pack(cls, names: list[str], flanked: list[bytes], first: int = 0) -> "Batch":
        """Pack stretches that each have FLANK letters of context at both ends."""
        sizes = np.array([len(stretch) for stretch in flanked], np.int64)
        return cls(first, names, b"".join(flanked), sizes.cumsum() - sizes, sizes - 2 * FLANK)

    @property
    def windows(self) -> int:
        return len(self.tape) - 2 * FLANK

    @cached_property
    def origins(self) -> NDArray[np.int64]:
        """The origin of each record, as a circle."""
        return np.array([origin(self.letters(record)) for record in range(len(self.names))])

    def record_at(self, windows: NDArray[np.int64]) -> NDArray[np.int64]:
        return self.offsets.searchsorted(windows, "right") - 1

    def letters(self, record: int) -> bytes:
        start = self.offsets[record] + FLANK
        return self.tape[start : start + self.lengths[record]]

    def inside(self, start: int, stop: int) -> NDArray[np.bool_]:
        """Which of these windows are centred on a position of a record."""
        windows = np.arange(start, stop)
        return windows < (self.offsets + self.lengths)[self.record_at(windows)]


def batches(records: Iterable[Record], flank: Callable[[bytes], bytes]) -> Iterator[Batch]:
    """Pack records in input order, each as `flank` makes it from its letters."""
    names: list[str] = []
    flanked: list[bytes] = []
    size = first = 0
    for name, letters in records:
        names.append(name)
        flanked.append(flank(letters))
        size += len(flanked[-1])
        if size >= BATCH_SIZE:
            batch = Batch.pack(names, flanked, first)
            names, flanked, size, first = [], [], 0, first + len(names)
            yield batch
    if names:
        yield Batch.pack(names, flanked, first)
