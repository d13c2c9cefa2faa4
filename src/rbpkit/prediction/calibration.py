"""From a track's scores to p-values."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Calibration:
    """How often background RNA reaches each of some rising scores.

    Between these knots, logarithms are interpolated. Past the last one the p-value stays at one
    over the number of background positions: nothing smaller was measured.
    """

    scores: NDArray[np.float64]
    shares: NDArray[np.float64]  # of positions that score at least as high
    site_rates: NDArray[np.float64]  # sites per nucleotide with that score as the threshold

    def __post_init__(self) -> None:
        knots = np.stack([self.scores, self.shares, self.site_rates])
        rises, falls = np.diff(self.scores) > 0, np.diff(self.shares) <= 0
        in_range = np.isfinite(knots).all() and ((knots[1:] > 0) & (knots[1:] <= 1)).all()
        if not (in_range and rises.size and rises.all() and falls.all()):
            raise ValueError("the calibration is not a falling curve")

    def p_value(self, scores: NDArray[Any]) -> NDArray[np.float64]:
        return self._at(scores, self.shares)

    def site_rate(self, scores: NDArray[Any]) -> NDArray[np.float64]:
        return self._at(scores, self.site_rates)

    def threshold(self, max_p: float) -> float:
        """The lowest score whose p-value is at most `max_p`."""
        if max_p >= 1:
            return -np.inf
        return float(np.interp(-np.log(max_p), -np.log(self.shares), self.scores, right=np.inf))

    def rna_p_value(self, scores: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.float64]:
        """The chance that background RNA of each length reaches each score anywhere.

        Either its first position does, or a site starts later; sites arrive as a Poisson process.
        """
        # Sites fuse at low thresholds, so their rate falls there; the chance of one does not.
        rates = self._at(scores, np.maximum.accumulate(self.site_rates[::-1])[::-1])
        chance = 1 - (1 - self.p_value(scores)) * np.exp(-rates * (lengths - 1))
        # Past the last knot the tail's slope goes on, or the strongest sites would all tie.
        tail = min((-self.shares).searchsorted(-1_000 * self.shares[-1]), len(self.scores) - 2)
        slope = np.log(self.shares[-1] / self.shares[tail]) / (self.scores[-1] - self.scores[tail])
        return np.asarray(chance * np.exp(slope * (scores - self.scores[-1]).clip(min=0)))

    def _at(self, scores: NDArray[Any], values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.exp(np.interp(scores, self.scores, np.log(values))))
