"""The one training loop."""

import hashlib
import logging
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from rich.progress import Progress

from rbpkit.datasets.windows import Windows
from rbpkit.prediction.engine import Scores
from rbpkit.training.checkpoint import Checkpoint
from rbpkit.training.evaluation import mean_auc
from rbpkit.training.examples import Examples
from rbpkit.training.learners import Learner

WARM_UP_STEPS = 100

log = logging.getLogger(__name__)


def fit(learner: Learner, train: Windows, valid: Windows, checkpoint: Path) -> list[float | None]:
    """Train, or resume, and return each epoch's AUC on `valid`.

    The network ends on the CPU, as it was at its best epoch, or at its last if `valid` is empty.
    """
    network, settings, device = learner.network, learner.settings, learner.device
    examples = Examples(train, device, settings.plain)
    options = repr((learner.architecture, settings)) + train.fingerprint() + valid.fingerprint()
    fingerprint = hashlib.sha256(options.encode()).hexdigest()
    state = Checkpoint(checkpoint, fingerprint, network, learner.optimizers)
    state.resume()
    if state.history:
        log.info("Resuming after epoch %d.", len(state.history))
    per_epoch = examples.steps(settings.batch_size)
    steps, done = settings.epochs * per_epoch, len(state.history) * per_epoch
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(f"Training on {device}", total=steps, completed=done)
        for epoch in range(len(state.history), settings.epochs):
            rng = np.random.default_rng([settings.seed, epoch])
            torch.manual_seed(rng.integers(2**32))
            network.train()
            for codes, rows in examples.batches(settings.batch_size, rng):
                with _fast_precision(device):
                    scores = learner.scores(codes)
                examples.loss(scores, rows).backward()
                rate = settings.learning_rate * (1 if settings.plain else _ramp(done, steps))
                for optimizer in learner.optimizers:
                    for group in optimizer.param_groups:
                        group["lr"] = rate
                    optimizer.step()
                    optimizer.zero_grad()
                done += 1
                progress.advance(bar)
            auc = mean_auc(predict(learner, valid), valid) if len(valid) else None
            state.record(auc)
            measured = "" if auc is None else f": valid AUC {auc:.4f}"
            log.info("Epoch %d of %d%s", epoch + 1, settings.epochs, measured)
    network.load_state_dict(state.best)
    network.cpu().eval()
    return state.history


@torch.no_grad()
def predict(learner: Learner, windows: Windows) -> Scores:
    """Float32 scores (n, tracks) of windows."""
    learner.network.eval()
    codes, size = windows.codes, learner.settings.batch_size
    scores = [learner.scores(codes[first : first + size]) for first in range(0, len(codes), size)]
    return torch.cat(scores).cpu().numpy()


def _ramp(done: int, steps: int) -> float:
    """Up to 1 in a short warm-up, then straight down to 0."""
    return min((done + 1) / min(WARM_UP_STEPS, 1 + steps // 10), 1 - done / steps)


def _fast_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it; elsewhere it would be slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
