"""Descriptors by name. Each is imported only when used, since most need an extra."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import Codes
from rbpkit.descriptors.circrna2vec import CircRna2Vec

_CLASSES = {
    "pairing": "Pairing",
    "knfp": "Knfp",
    "circrna2vec": "CircRna2Vec",
    "dnabert": "DnaBert",
}


class Descriptor(Protocol):
    channels: int

    @property
    def saved(self) -> Mapping[str, Any]:
        """The arguments that make it again, as JSON values."""

    def __call__(self, codes: Codes) -> NDArray[np.float32]:
        """(n, channels, 101) for windows (n, 101)."""


def load_descriptor(name: str, saved: Mapping[str, Any]) -> Descriptor:
    class_name = _CLASSES[name]
    descriptor: Descriptor = getattr(import_module(f"{__package__}.{name}"), class_name)(**saved)
    return descriptor


def new_descriptor(name: str, train: Codes, seed: int, backbone: str) -> Descriptor:
    """A descriptor for a new model. One that learns does so from the training windows alone."""
    if name == "circrna2vec":
        return CircRna2Vec.learn(train, seed)
    return load_descriptor(name, {"backbone": backbone} if name == "dnabert" else {})
