"""Opening text input."""

from collections.abc import Iterator
from contextlib import contextmanager
from lzma import LZMAError
from pathlib import Path
from typing import IO, TextIO

from isal.igzip_lib import IsalError
from xopen import xopen

from rbpkit.core.errors import InputError

_COMPRESSED = {".gz", ".bgz", ".bz2", ".xz", ".zst"}


def stem(path: Path) -> str:
    """`rna` for `rna.fa` and `rna.fa.gz`."""
    name = Path(path.stem).stem if path.suffix in _COMPRESSED else path.stem
    return "stdin" if name == "-" else name


def create_text(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", newline="")


def describe(path: Path) -> str:
    """How messages name a file."""
    return "standard input" if str(path) == "-" else str(path)


@contextmanager
def open_text(path: Path) -> Iterator[IO[str]]:
    """Open a plain or compressed file, or standard input for `-`; read errors name the file."""
    try:
        with xopen(str(path), "rt", threads=0, encoding="utf-8-sig", errors="replace") as file:
            yield file
    except (OSError, EOFError, LZMAError, IsalError) as error:  # type: ignore[misc]
        if isinstance(error, OSError) and error.errno:
            raise InputError(f"{describe(path)}: {error.strerror}. Check the path.") from error
        raise InputError(
            f"{describe(path)}: the compressed file is cut off or damaged ({error}). "
            "Download or compress it again."
        ) from error
