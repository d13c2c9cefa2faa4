"""Output that appears whole or not at all."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rbpkit.core.errors import InputError


def make_folder(folder: Path) -> None:
    """Make sure that a folder exists and takes files, before work is spent on them."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            f"{folder}: cannot write to this folder ({error.strerror}). Choose another."
        ) from error


@contextmanager
def staged(folder: Path, *names: str) -> Iterator[dict[str, Path]]:
    """Give a hidden path to write for each name, and move them into place on success.

    The last name marks the set as complete: it is removed first and arrives last, so that even a
    kill between two moves leaves no marked set of mixed files. A name left unwritten is removed.
    """
    token = secrets.token_hex(4)
    paths = {name: folder / f".{name}.{token}.partial" for name in names}
    is_new = not folder.exists()
    make_folder(folder)
    try:
        yield paths
        if len(names) > 1:
            (folder / names[-1]).unlink(missing_ok=True)
        for name, path in paths.items():
            if path.exists():
                path.replace(folder / name)
            else:
                (folder / name).unlink(missing_ok=True)
    except BaseException:
        for path in paths.values():
            path.unlink(missing_ok=True)
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise


@contextmanager
def staged_file(path: Path) -> Iterator[Path]:
    """As `staged`, for one file."""
    with staged(path.parent, path.name) as paths:
        yield paths[path.name]
