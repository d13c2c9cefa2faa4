"""k-mers as numbers."""

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import UNKNOWN, Codes


def kmer_numbers(codes: Codes, k: int) -> NDArray[np.int64]:
    """The k-mer that starts at each position of the last axis, in base 4; -1 if any is unknown."""
    numbers = np.where(codes < UNKNOWN, codes.astype(np.int64), -1)
    size = 1
    while size < k:  # join two overlapping shorter k-mers, so that 24-mers take five steps
        step = min(size, k - size)
        left, right = numbers[..., :-step], numbers[..., step:]
        numbers = left << 2 * step | right  # -1 has every bit set, so it spreads
        numbers[numbers < 0] = -1
        size += step
    return numbers
