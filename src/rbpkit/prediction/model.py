"""The model folder: model.json, weights.safetensors and the ONNX exports."""

import hashlib
import json
import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from rbpkit.core.errors import InputError
from rbpkit.core.names import TrackName
from rbpkit.core.topology import WINDOW
from rbpkit.core.version import VERSION
from rbpkit.descriptors.catalogue import load_descriptor
from rbpkit.io.staging import staged
from rbpkit.prediction.calibration import Calibration
from rbpkit.prediction.engine import Engine
from rbpkit.prediction.tracks import Track
from rbpkit.prediction.window_feed import WindowFeed

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "weights"

MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"
FLOAT32_EXPORT = "float32.onnx"
INT8_EXPORT = "int8.onnx"  # present only where it costs next to no accuracy

HELD_OUT = ("windows", "auc_vs_background", "auc_vs_other_rbps")
_KNOTS = [field.name for field in fields(Calibration)]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Model:
    """A model folder, read whole and checked."""

    folder: Path
    sha256: str  # of model.json, which holds the checksums of the other files
    manifest: dict[str, Any]
    files: dict[str, bytes]
    tracks: list[Track]

    @classmethod
    def load(cls, folder: str | os.PathLike[str] | None = None) -> "Model":
        """Read a model folder; the shipped one by default."""
        folder = SHIPPED if folder is None else Path(folder)
        if not (folder / MANIFEST).is_file():
            raise InputError(
                f"{folder}: no {MANIFEST} here. Give the folder that 'rbpkit train' wrote."
            )
        with _reading(folder):
            return cls._read(folder)

    @classmethod
    def _read(cls, folder: Path) -> "Model":
        text = (folder / MANIFEST).read_bytes()
        manifest = json.loads(text)
        version = manifest["format_version"]
        if version > FORMAT_VERSION:
            raise InputError(
                f"{folder / MANIFEST}: model format {version} is newer than the format "
                f"{FORMAT_VERSION} that rbpkit {VERSION} reads. Upgrade rbpkit."
            )
        if version != FORMAT_VERSION:
            raise ValueError(f"there is no format {version}")
        checksums = manifest["files"]
        names = [WEIGHTS, FLOAT32_EXPORT] + [INT8_EXPORT] * (INT8_EXPORT in checksums)
        files = {name: _checked(folder / name, checksums[name]) for name in names}
        tracks = [_track(output, entry) for output, entry in enumerate(manifest["tracks"])]
        if len(tracks) != manifest["architecture"]["outputs"]:
            raise ValueError("the tracks are not the network's outputs")
        if manifest["data"]["held_out_fold"] not in ("valid", "test"):
            raise ValueError("the held-out fold is unknown")
        return cls(folder, _sha256(text), manifest, files, tracks)

    @property
    def export(self) -> str:
        """The export that predicts, and that the calibration belongs to."""
        return INT8_EXPORT if INT8_EXPORT in self.files else FLOAT32_EXPORT

    def engine(
        self,
        tracks: Sequence[Track],
        threads: int | None = None,
        stride: int = 1,
        circular: bool = False,
    ) -> Engine:
        if not 1 <= stride <= WINDOW:
            raise InputError(f"--stride is {stride}. Give a number from 1 to {WINDOW}.")
        feed = None
        if described := self.manifest["architecture"].get("descriptor"):
            with _reading(self.folder):
                descriptor = load_descriptor(described["name"], described["saved"])
                if descriptor.channels != described["channels"]:
                    raise ValueError("its descriptor has another width than it was trained with")
            feed = WindowFeed(descriptor, stride, circular)
        elif stride > 1:
            log.warning("--stride is for CRBPSA models: the scanner scores every position anyway.")
        return Engine(self.files[self.export], [track.output for track in tracks], threads, feed)


def save_model(
    folder: Path, files: dict[str, bytes], tracks: Sequence[Track], about: dict[str, Any]
) -> None:
    """Write a model folder. `about` holds its architecture, data and training."""
    manifest = {
        "format_version": FORMAT_VERSION,
        "rbpkit_version": VERSION,
        **about,
        "files": {name: _sha256(content) for name, content in files.items()},
        "tracks": [_entry(track) for track in tracks],
    }
    text = json.dumps(manifest, indent=1, allow_nan=False)
    text = re.sub(r"\[[-+\d\s.,e]+\]", lambda numbers: "".join(numbers[0].split()), text)
    with staged(folder, WEIGHTS, FLOAT32_EXPORT, INT8_EXPORT, MANIFEST) as paths:
        for name, content in {**files, MANIFEST: text.encode() + b"\n"}.items():
            paths[name].write_bytes(content)


def _entry(track: Track) -> dict[str, Any]:
    return {
        "rbp": track.name.rbp,
        "source": track.name.source,
        "train_windows": track.train_windows,
        "held_out": track.held_out,
        "calibration": {knot: getattr(track.calibration, knot).tolist() for knot in _KNOTS},
    }


def _track(output: int, entry: dict[str, Any]) -> Track:
    held_out = {key: entry["held_out"][key] for key in HELD_OUT}
    return Track(
        TrackName(entry["rbp"], entry["source"]),
        output,
        Calibration(*(np.array(entry["calibration"][knot], float) for knot in _KNOTS)),
        int(entry["train_windows"]),
        {key: None if value is None else float(value) for key, value in held_out.items()},
    )


def _checked(path: Path, checksum: str) -> bytes:
    if not path.is_file():
        raise _damaged(path, "the file is missing")
    content = path.read_bytes()
    if _sha256(content) != checksum:
        raise _damaged(path, f"its checksum is not the one in {MANIFEST}")
    return content


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    """Whatever is missing from model.json, or of the wrong kind, makes it a damaged model."""
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise _damaged(folder / MANIFEST, f"{type(error).__name__}: {error}") from error


def _damaged(path: Path, cause: str) -> InputError:
    return InputError(
        f"{path}: the model is damaged ({cause}). Copy the whole folder again, or retrain it."
    )
