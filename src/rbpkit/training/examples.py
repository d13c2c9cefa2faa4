"""What the network learns from: augmented batches, and the loss that weighs them."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from rbpkit.core.alphabet import UNKNOWN, Codes
from rbpkit.core.topology import FLANK, WINDOW
from rbpkit.datasets.windows import Windows

MAX_SHIFT, SHIFT_CHANCE = 4, 0.5
END_CHANCE = 0.05  # for each side of a window, of standing in for the end of a linear RNA
BACKGROUND_SHARE = 0.4  # of the weight on a source's windows
BALANCE = 0.25  # 1 would weigh every track's own windows alike, however few they are


class Examples:
    """The training windows."""

    def __init__(self, windows: Windows, device: torch.device, plain: bool) -> None:
        """With `plain`, windows are neither augmented nor weighted."""
        self._plain = plain
        self._windows, self._codes, self._device = windows, windows.codes, device
        sources = windows.source.max() + 1
        self._window_weights = np.ones(len(windows)) if plain else _window_weights(windows)
        # Row s: the tracks that a window of source s speaks of. Each source counts alike.
        speaks = np.arange(sources)[:, None] == windows.track_source
        self._track_weights = speaks / speaks.sum(axis=1, keepdims=True).clip(min=1)
        shares = windows.labels.sum(axis=0) / np.bincount(windows.source)[windows.track_source]
        self._own_weights = self._tensor((0.1 / shares) ** (0 if plain else BALANCE))

    def batches(
        self, size: int, rng: np.random.Generator
    ) -> Iterator[tuple[Codes, NDArray[np.int64]]]:
        """One shuffled pass: (codes, rows)."""
        for rows in np.array_split(rng.permutation(len(self._codes)), self.steps(size)):
            yield self._codes[rows] if self._plain else augment(self._codes[rows], rng), rows

    def steps(self, size: int) -> int:
        return max(1, len(self._codes) // size)

    def loss(self, scores: Tensor, rows: NDArray[np.int64]) -> Tensor:
        weights = self._track_weights[self._windows.source[rows]] * self._window_weights[rows, None]
        total = functional.binary_cross_entropy_with_logits(
            scores.float(),
            self._tensor(self._windows.labels[rows]),
            self._tensor(weights),
            pos_weight=self._own_weights,
            reduction="sum",
        )
        return total / len(rows)

    def _tensor(self, values: NDArray[np.generic]) -> Tensor:
        return torch.from_numpy(values.astype(np.float32)).to(self._device)


def _window_weights(windows: Windows) -> NDArray[np.float64]:
    # A window that many proteins share says less about what each of them recognises.
    weights = windows.labels.sum(axis=1).clip(min=1) ** -0.5
    bound = np.bincount(windows.source, weights * ~windows.background)
    unbound = np.bincount(windows.source, windows.background)
    odds = BACKGROUND_SHARE / (1 - BACKGROUND_SHARE)
    background_weights = (odds * bound / unbound.clip(min=1))[windows.source]
    return np.asarray(np.where(windows.background, background_weights, weights))


def augment(codes: Codes, rng: np.random.Generator) -> Codes:
    """Shift windows a little and blank some flanks, whatever their labels.

    Blanked flanks teach the network that the ends of a linear RNA mean nothing in themselves.
    RNA has one strand, so there is no reverse complement.
    """
    places = np.arange(WINDOW)
    shifts = rng.integers(-MAX_SHIFT, MAX_SHIFT + 1, (len(codes), 1))
    taken = places + shifts * (rng.random(shifts.shape) < SHIFT_CHANCE)
    shape = (2, len(codes), 1)
    left, right = rng.integers(0, FLANK + 1, shape) * (rng.random(shape) < END_CHANCE)
    known = (taken >= 0) & (taken < WINDOW) & (places >= left) & (places < WINDOW - right)
    shifted = np.take_along_axis(codes, taken.clip(0, WINDOW - 1), axis=1)
    return np.where(known, shifted, UNKNOWN).astype(np.uint8)
