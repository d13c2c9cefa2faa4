"""The k-tuple nucleotide frequency pattern."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import Codes
from rbpkit.core.kmers import kmer_numbers

_SIZES = (1, 2, 3)


class Knfp:
    """At each position, the 1-, 2- and 3-mer that start there, weighted by their frequency."""

    channels = sum(4**k for k in _SIZES)
    saved: Mapping[str, Any] = {}

    def __call__(self, codes: Codes) -> NDArray[np.float32]:
        blocks = []
        for k in _SIZES:
            one_hot = kmer_numbers(codes, k)[:, None] == np.arange(4**k)[:, None]
            weighted = one_hot * one_hot.mean(axis=2, keepdims=True, dtype=np.float32)
            blocks.append(np.pad(weighted, ((0, 0), (0, 0), (0, k - 1))))
        return np.concatenate(blocks, axis=1)
