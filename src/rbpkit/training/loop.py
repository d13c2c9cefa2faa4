"""The training loop."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from rich.progress import Progress
from torch.optim import AdamW, Muon, Optimizer

from rbpkit.datasets.windows import Windows
from rbpkit.networks.scanner import Architecture, Convolution, Scanner
from rbpkit.prediction.engine import Scores
from rbpkit.training.checkpoint import Checkpoint
from rbpkit.training.evaluation import mean_auc
from rbpkit.training.examples import Examples

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    epochs: int
    seed: int
    batch_size: int = 256
    learning_rate: float = 0.01
    weight_decay: float = 0.05
    warm_up_steps: int = 100


def fit(
    sizes: Architecture, train: Windows, valid: Windows, settings: Settings, checkpoint_path: Path
) -> tuple[Scanner, list[float]]:
    """Train, or resume; return the network at its best epoch on `valid`, and each epoch's AUC."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(settings.seed)
    network = Scanner(sizes).to(device)
    optimizers, examples = _optimizers(network, settings), Examples(train, device)
    fingerprint = _fingerprint((sizes, settings, train.tracks), train, valid)
    state = Checkpoint(checkpoint_path, fingerprint, network, optimizers)
    state.resume()
    if state.history:
        log.info("Resuming after epoch %d.", len(state.history))
    per_epoch = examples.steps(settings.batch_size)
    steps, done = settings.epochs * per_epoch, len(state.history) * per_epoch
    warm_up = min(settings.warm_up_steps, 1 + steps // 10)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(f"Training on {device}", total=steps, completed=done)
        for epoch in range(len(state.history), settings.epochs):
            rng = np.random.default_rng([settings.seed, epoch])
            torch.manual_seed(rng.integers(2**32))
            network.train()
            for codes, rows in examples.batches(settings.batch_size, rng):
                with _fast_precision(device):
                    scores = network.centre(codes)
                examples.loss(scores, rows).backward()
                rate = settings.learning_rate * min((done + 1) / warm_up, 1 - done / steps)
                for optimizer in optimizers:
                    for group in optimizer.param_groups:
                        group["lr"] = rate
                    optimizer.step()
                    optimizer.zero_grad()
                done += 1
                progress.advance(bar)
            state.record(mean_auc(predict(network, valid), valid))
            log.info(
                "Epoch %d of %d: valid AUC %.4f", epoch + 1, settings.epochs, state.history[-1]
            )
    network.load_state_dict(state.best)
    return network.cpu().eval(), state.history


@torch.no_grad()
def predict(network: Scanner, windows: Windows) -> Scores:
    """Float32 scores (n, tracks) of windows."""
    codes = torch.tensor(windows.codes, device=network.letters.device)
    network.eval()
    return torch.cat([network.centre(each.long()) for each in codes.split(256)]).cpu().numpy()


def _optimizers(network: Scanner, settings: Settings) -> list[Optimizer]:
    """Muon for the inner kernels, where it learns faster than AdamW, and AdamW for the rest."""
    stem, *inner = (layer.weight for layer in network.modules() if isinstance(layer, Convolution))
    outer = [stem, network.output.weight]
    kernels = {id(weight) for weight in inner + outer}
    rest = [weight for weight in network.parameters() if id(weight) not in kernels]
    return [
        Muon(inner, weight_decay=settings.weight_decay, adjust_lr_fn="match_rms_adamw"),
        AdamW(outer, weight_decay=settings.weight_decay, fused=True),
        AdamW(rest, weight_decay=0, fused=True),
    ]


def _fast_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it; elsewhere it would be slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def _fingerprint(options: object, *folds: Windows) -> str:
    digest = hashlib.sha256(repr(options).encode())
    for fold in folds:
        for array in (fold.letters, fold.labels, fold.source, fold.background):
            digest.update(array.tobytes())
    return digest.hexdigest()
