"""Which proteins bind an RNA, and where."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rbpkit.core.version import VERSION

# ONNX Runtime reports usage to Microsoft unless this is set before it loads.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from rbpkit.api import data
    from rbpkit.api.audit import audit
    from rbpkit.api.benchmark import benchmark
    from rbpkit.api.evaluate import evaluate
    from rbpkit.api.models import models
    from rbpkit.api.pairing_matrix import pairing_matrix
    from rbpkit.api.profiles import profiles
    from rbpkit.api.scan import ScanResult, scan
    from rbpkit.api.score import score
    from rbpkit.api.train import train
    from rbpkit.core.errors import InputError

__version__ = VERSION
__all__ = [
    "InputError",
    "ScanResult",
    "audit",
    "benchmark",
    "data",
    "evaluate",
    "models",
    "pairing_matrix",
    "profiles",
    "scan",
    "score",
    "train",
]

_HOMES = {"InputError": "core.errors", "ScanResult": "api.scan"}


def __getattr__(name: str) -> Any:
    """Import each public name on first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'rbpkit' has no attribute {name!r}")
    module = import_module("rbpkit." + _HOMES.get(name, f"api.{name}"))
    return module if name == "data" else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
