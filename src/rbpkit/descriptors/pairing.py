"""The base-pairing matrix of CRBPSA."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import UNKNOWN, Codes
from rbpkit.core.errors import needs_extra
from rbpkit.core.topology import WINDOW

with needs_extra("analysis"):
    import numba

_A, _C, _G, _U = range(UNKNOWN)
_PAIR_WEIGHTS = np.zeros((UNKNOWN + 1, UNKNOWN + 1), np.float32)
_PAIR_WEIGHTS[[_A, _U, _G, _C, _G, _U], [_U, _A, _C, _G, _U, _G]] = 2, 2, 3, 3, 0.8, 0.8

# The definition walks 29 pairs each way, but those past the sixth add less than 1e-9.
_REACH = 6
_GAUSSIAN = np.exp(-(np.arange(_REACH + 1) ** 2) / 2).astype(np.float32)


class Pairing:
    """Row i, column j: how well bases i and j, and the stem round them, could pair."""

    channels = WINDOW
    saved: Mapping[str, Any] = {}

    def __call__(self, codes: Codes) -> NDArray[np.float32]:
        matrices = np.empty((*codes.shape, codes.shape[1]), np.float32)
        fill_matrices(codes, matrices)
        return matrices


@numba.njit(nogil=True, cache=True)
def fill_matrices(codes: Codes, matrices: NDArray[np.float32]) -> None:
    """Fill matrices (n, L, L) for codes (n, L). Threads can run it side by side.

    Each walk along a stem is summed from its far end, where a non-pair resets the sum. That has
    no branch and works on a whole row at once, so the matrix's symmetry goes unused.
    """
    length, zero = codes.shape[1], np.float32(0)
    # Row b: the weight of base b with each position, between margins that pair with nothing.
    weights = np.zeros((UNKNOWN + 1, length + 2 * _REACH), np.float32)
    bases = np.full(length + 2 * _REACH, UNKNOWN, np.uint8)
    inward = np.empty(length, np.float32)
    for window in range(len(codes)):
        for j in range(length):
            bases[_REACH + j] = codes[window, j]
            for base in range(UNKNOWN):
                weights[base, _REACH + j] = _PAIR_WEIGHTS[base, codes[window, j]]
        for i in range(length):
            row = matrices[window, i]
            row[:] = inward[:] = zero
            for k in range(_REACH, 0, -1):
                outer = weights[bases[_REACH + i - k], _REACH + k :]
                inner = weights[bases[_REACH + i + k], _REACH - k :]
                fade = _GAUSSIAN[k]
                for j in range(length):
                    row[j] = row[j] + fade * outer[j] if outer[j] > zero else zero
                    inward[j] = inward[j] + fade * inner[j] if inner[j] > zero else zero
            own = weights[bases[_REACH + i], _REACH:]
            for j in range(length):
                row[j] = own[j] + row[j] + inward[j] if own[j] > zero else zero
