"""Scanning with a network that reads one window at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import encode
from rbpkit.core.topology import WINDOW
from rbpkit.descriptors.catalogue import Descriptor
from rbpkit.prediction.batches import Batch

_GROUP = 16  # windows described at once


@dataclass(frozen=True)
class WindowFeed:
    """Scores every `stride`-th window, and lets that score stand until the next.

    A circle's windows are counted from its origin, so they do not depend on where it was cut.
    """

    descriptor: Descriptor
    stride: int = 1
    circular: bool = False

    def scores(
        self, network: Callable[[NDArray[Any]], NDArray[Any]], batch: Batch, start: int, stop: int
    ) -> NDArray[np.float32]:
        """Scores (stop - start, 1); zero for the windows between records, which are not run."""
        inside = batch.inside(start, stop)
        windows = np.arange(start, stop)[inside]
        record = batch.record_at(windows)
        offset, length = batch.offsets[record], batch.lengths[record]
        origin = batch.origins[record] if self.circular and self.stride > 1 else 0
        position = windows - offset
        position = (position - (position - origin) % length % self.stride) % length
        needed, index = np.unique(offset + position, return_inverse=True)
        found = np.empty((len(needed), 1), np.float32)
        for first in range(0, len(needed), _GROUP):
            letters = b"".join(
                batch.tape[at : at + WINDOW] for at in needed[first : first + _GROUP]
            )
            # One window a call: so that a score cannot depend on a batch's size.
            for row, each in enumerate(self.descriptor(encode(letters).reshape(-1, WINDOW)), first):
                found[row] = network(each[None])
        scores = np.zeros((stop - start, 1), np.float32)
        scores[inside] = found[index]
        return scores
