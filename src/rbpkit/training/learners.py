"""Each architecture as the training loop sees it: a network, its input and its way to learn."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim import Adam, AdamW, Muon, Optimizer

from rbpkit.core.alphabet import Codes
from rbpkit.core.errors import InputError
from rbpkit.datasets.windows import Windows
from rbpkit.descriptors.catalogue import Descriptor, new_descriptor
from rbpkit.networks.crbpsa import StructureTransformer
from rbpkit.networks.scanner import Architecture, Convolution, Scanner


@dataclass(frozen=True)
class Settings:
    epochs: int
    seed: int
    batch_size: int
    learning_rate: float
    weight_decay: float
    plain: bool  # as CRBPSA's paper trains: a constant rate, no augmentation and no weighting


@dataclass(frozen=True)
class Learner:
    network: nn.Module
    score_windows: Callable[[Tensor], Tensor]  # inputs of n windows to scores (n, tracks)
    descriptor: Descriptor | None  # None for a network that reads codes
    optimizers: list[Optimizer]
    settings: Settings
    architecture: dict[str, Any]  # as saved in model.json

    @property
    def device(self) -> torch.device:
        return next(self.network.parameters()).device

    def inputs(self, codes: Codes) -> NDArray[Any]:
        return self.descriptor(codes) if self.descriptor else codes.astype("int64")

    def scores(self, codes: Codes) -> Tensor:
        return self.score_windows(torch.from_numpy(self.inputs(codes)).to(self.device))


def scanner_learner(train: Windows, epochs: int, seed: int) -> Learner:
    """Muon for the inner kernels, where it learns faster than AdamW, and AdamW for the rest."""
    settings = Settings(epochs, seed, 256, learning_rate=0.01, weight_decay=0.05, plain=False)
    torch.manual_seed(seed)
    sizes = Architecture(len(train.tracks))
    network = Scanner(sizes).to(_device())
    stem, *inner = (layer.weight for layer in network.modules() if isinstance(layer, Convolution))
    outer = [stem, network.output.weight]
    kernels = {id(weight) for weight in inner + outer}
    rest = [weight for weight in network.parameters() if id(weight) not in kernels]
    optimizers = [
        Muon(inner, weight_decay=settings.weight_decay, adjust_lr_fn="match_rms_adamw"),
        AdamW(outer, weight_decay=settings.weight_decay, fused=True),
        AdamW(rest, weight_decay=0, fused=True),
    ]
    architecture = {"name": "scanner", **asdict(sizes)}
    return Learner(network, network.centre, None, optimizers, settings, architecture)


def crbpsa_learner(
    train: Windows, epochs: int, seed: int, descriptor_name: str, backbone: str
) -> Learner:
    """The paper's network and hyperparameters."""
    if len(train.tracks) != 1:
        raise InputError(
            f"CRBPSA learns one protein, and there are {len(train.tracks)}. Choose one with --rbp."
        )
    settings = Settings(epochs, seed, 64, learning_rate=3e-3, weight_decay=3e-4, plain=True)
    descriptor = new_descriptor(descriptor_name, train.codes, seed, backbone)
    torch.manual_seed(seed)
    network = StructureTransformer(descriptor.channels).to(_device())
    adam = Adam(
        network.parameters(), betas=(0.9, 0.99), weight_decay=settings.weight_decay, fused=True
    )
    described = {
        "name": descriptor_name,
        "channels": descriptor.channels,
        "saved": descriptor.saved,
    }
    architecture = {"name": "crbpsa", "outputs": 1, "descriptor": described}
    return Learner(network, network, descriptor, [adam], settings, architecture)


def _device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
