"""The baseline that a network has to beat: logistic regression on 1- to 6-mer counts."""

import numpy as np
import torch
from torch import Tensor

from rbpkit.core.alphabet import Codes
from rbpkit.core.kmers import kmer_numbers
from rbpkit.datasets.windows import Windows
from rbpkit.prediction.engine import Scores
from rbpkit.training.evaluation import mean_auc
from rbpkit.training.examples import Examples

KMER_SIZES = range(1, 7)
WEIGHT_DECAYS = (3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001)
_FEATURES = sum(4**k for k in KMER_SIZES)
_BATCH_SIZE, _EPOCHS, _MIN_STEPS = 512, 5, 400


def baseline_scores(train: Windows, valid: Windows, test: Windows, seed: int = 0) -> Scores:
    """Scores (n, tracks) of `test`, with the weight decay that does best on `valid`.

    If `valid` is empty, a fifth of `train` stands in for it, and then goes back.
    """
    has_valid = len(valid) > 0
    aside = np.random.default_rng(seed).random(len(train)) < 0.2
    tuning, judging = (train, valid) if has_valid else (train.rows(~aside), train.rows(aside))
    regressions = _Regressions(tuning, seed)
    best = int(np.argmax([mean_auc(each, judging) for each in regressions.scores(judging)]))
    return (regressions if has_valid else _Regressions(train, seed)).scores(test)[best]


class _Regressions:
    """One regression per weight decay and track, fitted together."""

    def __init__(self, train: Windows, seed: int) -> None:
        # Among several proteins background is scarce, so it gets the weight that the scanner gives.
        examples = Examples(train, torch.device("cpu"), plain=len(train.tracks) == 1)
        rng = np.random.default_rng(seed)
        sample = _counts(train.sample(10_000).codes)
        self._mean, self._spread = sample.mean(0), sample.std(0) + 0.5
        decays = torch.tensor(WEIGHT_DECAYS)[:, None]
        self._weights = torch.zeros(_FEATURES, len(decays), len(train.tracks), requires_grad=True)
        priors = torch.tensor(train.labels.mean(axis=0), dtype=torch.float32).logit(1e-6)
        self._biases = priors.repeat(len(decays), 1).requires_grad_()
        # In proportion to a track's share of windows, so that rare tracks are not flattened.
        decays = decays * 4 * priors.sigmoid() * (1 - priors.sigmoid()) / len(train.tracks)
        epochs = max(_EPOCHS, _MIN_STEPS // examples.steps(_BATCH_SIZE))
        optimizer = torch.optim.Adam([self._weights, self._biases], 3e-3, fused=True)
        schedule = torch.optim.lr_scheduler.LinearLR(
            optimizer, 1, 0, epochs * examples.steps(_BATCH_SIZE)
        )
        for _ in range(epochs):
            for codes, rows in examples.batches(_BATCH_SIZE, rng):
                losses = [examples.loss(each, rows) for each in self._predict(codes).unbind()]
                penalty = (decays * self._weights.square().sum(0)).sum() / 2
                (torch.stack(losses).sum() + penalty).backward()
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()

    @torch.no_grad()
    def scores(self, windows: Windows) -> list[Scores]:
        """The windows' scores under each weight decay."""
        batches = np.array_split(windows.codes, 1 + len(windows) // _BATCH_SIZE)
        return list(torch.cat([self._predict(codes) for codes in batches], dim=1).numpy())

    def _predict(self, codes: Codes) -> Tensor:
        features = _counts(codes).sub_(self._mean).div_(self._spread)
        return (torch.einsum("nf,fdt->ndt", features, self._weights) + self._biases).transpose(0, 1)


def _counts(codes: Codes) -> Tensor:
    counts, first = torch.zeros(len(codes), _FEATURES), 0
    for k in KMER_SIZES:
        numbers = torch.from_numpy(kmer_numbers(codes, k))
        counts.scatter_add_(1, numbers.clip(min=0) + first, (numbers >= 0).float())
        first += 4**k
    return counts
