"""The scanner: one convolutional network that scores every track at every position."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from rbpkit.core.alphabet import UNKNOWN
from rbpkit.core.topology import WINDOW

_STEM_WIDTH = 6
_PRIOR = -3.0  # most windows are not a given protein's


@dataclass(frozen=True)
class Architecture:
    """The sizes of a scanner."""

    outputs: int
    stem: int = 96
    channels: int = 96
    blocks: int = 2
    pooled: int = 192
    hidden: int = 192
    dropout: float = 0.1


class Convolution(nn.Module):
    """An unpadded convolution, batch normalisation and ReLU on (n, channels, 1, length)."""

    def __init__(self, inputs: int, outputs: int, width: int = 1) -> None:
        super().__init__()
        self.shape = (outputs, 1, width, inputs)
        self.weight = nn.Parameter(torch.empty(outputs, width * inputs))  # Muon takes matrices
        nn.init.kaiming_uniform_(self.weight, a=math.sqrt(5))
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor, spacing: int = 1) -> Tensor:
        kernel = self.weight.view(self.shape).permute(0, 3, 1, 2)
        return functional.relu(self.norm(functional.conv2d(x, kernel, dilation=(1, spacing))), True)


class Scanner(nn.Module):
    """Motif detectors, residual blocks, a learned weighting of the window, and a hidden layer.

    Twice, neighbouring features are averaged in pairs, after which a window needs only every
    other one. `centre` drops the rest, which makes training cheap. `forward` keeps them, since
    they serve the next window, and spaces its taps instead. Both compute the same function.
    """

    letters: Tensor

    def __init__(self, sizes: Architecture) -> None:
        super().__init__()
        self.sizes = sizes
        letters = torch.eye(UNKNOWN + 1, UNKNOWN) - 1 / UNKNOWN
        letters[UNKNOWN] = 0  # the mean of the four bases
        self.register_buffer("letters", letters, persistent=False)
        self.stem = Convolution(UNKNOWN, sizes.stem, _STEM_WIDTH)
        self.motifs = Convolution(sizes.stem, sizes.channels, 3)
        self.blocks = nn.ModuleList(
            Convolution(sizes.channels, sizes.channels, 3) for _ in range(sizes.blocks)
        )
        self.expand = Convolution(sizes.channels, sizes.pooled)
        # Each channel starts as a bell curve on the window's centre, from narrow to flat.
        places = ((WINDOW - _STEM_WIDTH + 1) // 2 - 2) // 2 - 2 * sizes.blocks
        widths = torch.logspace(math.log10(1.5), math.log10(20), sizes.pooled)
        distances = torch.arange(places) - (places - 1) / 2
        self.place_logits = nn.Parameter(-0.5 * (distances / widths[:, None]) ** 2)
        self.pooled_norm = nn.BatchNorm2d(sizes.pooled)
        self.hidden = Convolution(sizes.pooled, sizes.hidden)
        self.dropout = nn.Dropout(sizes.dropout)
        self.output = nn.Linear(sizes.hidden, sizes.outputs)
        nn.init.constant_(self.output.bias, _PRIOR)

    def forward(self, codes: Tensor) -> Tensor:
        """Scores (n, 1, length - 100, tracks) of every window in codes (n, length)."""
        features, spacing = self._features(codes, dense=True)
        weights = self.place_logits.softmax(1)[:, None, None]
        pooled = functional.conv2d(features, weights, dilation=(1, spacing), groups=len(weights))
        return self._scores(pooled)

    def centre(self, codes: Tensor) -> Tensor:
        """Scores (n, tracks) of windows (n, 101)."""
        features, _ = self._features(codes, dense=False)
        weights = self.place_logits.softmax(1).T.contiguous().to(features.dtype)
        pooled = (features[:, :, 0].transpose(1, 2) * weights).sum(1)
        return self._scores(pooled[:, :, None, None])[:, 0, 0]

    def _features(self, codes: Tensor, dense: bool) -> tuple[Tensor, int]:
        """Features (n, pooled, 1, places), and how far apart those of one window lie."""
        x = functional.embedding(codes, self.letters)[:, None].permute(0, 3, 1, 2)
        spacing = 1
        for layer in (self.stem, self.motifs):
            x = layer(x, spacing)
            if dense:
                halves = x.new_full((x.shape[1], 1, 1, 2), 0.5)
                x = functional.conv2d(x, halves, dilation=(1, spacing), groups=len(halves))
                spacing *= 2
            else:
                x = functional.avg_pool2d(x, (1, 2))
        for block in self.blocks:
            x = x[..., spacing:-spacing] + block(x, spacing)
        return self.expand(x), spacing

    def _scores(self, pooled: Tensor) -> Tensor:
        hidden = self.dropout(self.hidden(self.dropout(self.pooled_norm(pooled))))
        scores: Tensor = self.output(hidden.permute(0, 2, 3, 1))
        return scores
