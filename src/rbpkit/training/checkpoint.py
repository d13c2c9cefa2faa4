"""The state of a training run after an epoch, in one safetensors file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn
from torch.optim import Optimizer

from rbpkit.core.errors import InputError
from rbpkit.io.staging import staged_file

CHECKPOINT = "checkpoint.safetensors"


@dataclass
class Checkpoint:
    """Everything that the rest of a run depends on; random numbers are seeded by the epoch."""

    path: Path
    fingerprint: str  # of the data and the settings
    network: nn.Module
    optimizers: Sequence[Optimizer]
    history: list[float | None] = field(default_factory=list)  # validation AUC after each epoch
    best: dict[str, Tensor] = field(default_factory=dict)

    def record(self, auc: float | None) -> None:
        """End an epoch. Without a validation AUC, the latest weights count as the best."""
        weights = self.network.state_dict()
        if auc is None or all(auc > (earlier or 0) for earlier in self.history):
            self.best = {name: tensor.detach().cpu().clone() for name, tensor in weights.items()}
        self.history.append(auc)
        groups = {"network": weights, "best": self.best}
        for number, optimizer in enumerate(self.optimizers):
            for index, state in optimizer.state_dict()["state"].items():
                groups[f"{number}:{index}"] = state
        tensors = {
            f"{group}/{name}": tensor.cpu().contiguous()
            for group, members in groups.items()
            for name, tensor in members.items()
        }
        metadata = {"fingerprint": self.fingerprint, "history": json.dumps(self.history)}
        with staged_file(self.path) as partial:
            partial.write_bytes(save(tensors, metadata))

    def resume(self) -> None:
        """Take up the saved state, if there is one."""
        if not self.path.exists():
            return
        groups: dict[str, dict[str, Tensor]] = {}
        try:
            with safe_open(self.path, "pt") as file:
                metadata = file.metadata() or {}
                for key in file.keys():  # noqa: SIM118
                    group, name = key.split("/")
                    groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
        except (SafetensorError, ValueError) as error:
            raise InputError(f"{self.path} is damaged. Delete it to start again.") from error
        if metadata.get("fingerprint") != self.fingerprint:
            raise InputError(
                f"{self.path} belongs to a run with other data or options. "
                "Repeat that command to resume it, delete the file, or choose another folder."
            )
        self.network.load_state_dict(groups.pop("network"))
        self.best, self.history = groups.pop("best"), json.loads(metadata["history"])
        saved = [optimizer.state_dict() for optimizer in self.optimizers]
        for group, state in groups.items():
            number, index = map(int, group.split(":"))
            saved[number]["state"][index] = state
        for optimizer, each in zip(self.optimizers, saved, strict=True):
            optimizer.load_state_dict(each)
