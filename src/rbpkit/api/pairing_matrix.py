"""CRBPSA's base-pairing matrix."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from os import PathLike

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import encode
from rbpkit.core.errors import InputError
from rbpkit.descriptors.pairing import fill_matrices
from rbpkit.io.sequences import Sequences, open_sequences
from rbpkit.prediction.engine import thread_count

MAX_CELLS = 4_000_000_000  # 16 GB


def pairing_matrix(
    sequences: Sequences | Iterable[str], *, threads: int | None = None
) -> NDArray[np.float32]:
    """The matrices (n, L, L) of sequences of one length L. T is U; unknown bases never pair."""
    given = sequences if isinstance(sequences, str | PathLike | Mapping) else list(sequences)
    letters = [record.letters for record in open_sequences(given)[1]]
    lengths = {len(each) for each in letters} or {0}
    if len(lengths) > 1:
        raise InputError(
            f"the sequences have from {min(lengths)} to {max(lengths)} nt. Give one length."
        )
    length = lengths.pop()
    if len(letters) * length**2 > MAX_CELLS:
        raise InputError(f"the matrices are over the limit of {MAX_CELLS:,} cells. Give fewer.")
    codes = encode(b"".join(letters)).reshape(len(letters), length)
    matrices = np.empty((len(letters), length, length), np.float32)
    count = thread_count(threads)
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(fill_matrices, np.array_split(codes, count), np.array_split(matrices, count)))
    return matrices
