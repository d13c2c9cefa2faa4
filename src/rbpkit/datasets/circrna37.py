"""Folders of labelled sets, and the 37 circRNA sets that the field benchmarks on."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from rbpkit.core.errors import InputError, needs_extra
from rbpkit.datasets.labelled import Labelled, read_pair
from rbpkit.io.staging import staged_file

CLASSES = ("positive", "negative")
_ENDINGS = ("", ".fa", ".fa.gz", ".fasta", ".fasta.gz")
_MAX_BYTES = 20_000_000  # the largest file has 3 million


def checksums() -> dict[str, dict[str, str]]:
    """By set and class."""
    lines = Path(__file__).with_suffix(".sha256").read_text().splitlines()
    return {name: dict(zip(CLASSES, sums, strict=True)) for name, *sums in map(str.split, lines)}


def published_sets() -> list[str]:
    return list(checksums())


def checksum(content: bytes) -> str:
    """Of the lines, since git may change how they end."""
    return hashlib.sha256(b"\n".join(content.splitlines())).hexdigest()


def download_sets(names: Sequence[str], folder: Path, url: str) -> None:
    """Fetch each set's files into `folder/<set>/`, but for those already there and right."""
    with needs_extra("analysis"):
        import requests
        from urllib3.util import Retry

    expected = checksums()
    retry = Retry(total=3, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
        for name, side in ((name, side) for name in names for side in CLASSES):
            path, address = folder / name / f"{side}.fa", f"{url.rstrip('/')}/{name}/{side}"
            if path.exists():
                if checksum(path.read_bytes()) == expected[name][side]:
                    continue
                raise InputError(
                    f"{path} is not the published file. Move it, or choose another -o."
                )
            content = bytearray()
            try:
                with session.get(address, timeout=60, stream=True) as response:
                    response.raise_for_status()
                    for part in response.iter_content(1 << 16):
                        content += part
                        if len(content) > _MAX_BYTES:
                            break
            except requests.RequestException as error:
                raise InputError(f"{address}: {error}. Repeat the command to go on.") from error
            if checksum(bytes(content)) != expected[name][side]:
                raise InputError(f"{address}: the checksum is wrong. Try again, or check --url.")
            with staged_file(path) as partial:
                partial.write_bytes(content)


def find_sets(folder: Path) -> list[str]:
    """The subfolders that hold a positive file."""
    names = sorted(each.name for each in folder.glob("*/") if _file(each, "positive"))
    if not names:
        raise InputError(
            f"{folder}: no sets here. Each is a subfolder with positive.fa and negative.fa; "
            "'rbpkit data download' fetches the 37 circRNA sets."
        )
    return names


def read_set(folder: Path, name: str) -> Labelled:
    positives, negatives = (_file(folder / name, side) for side in CLASSES)
    if not (positives and negatives):
        raise InputError(f"{folder / name}: a set needs both positive.fa and negative.fa.")
    return read_pair(positives, negatives, name)


def _file(folder: Path, side: str) -> Path | None:
    return next(filter(Path.is_file, (folder / (side + ending) for ending in _ENDINGS)), None)
