"""Errors that the user can cure."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input or usage. The message names the cause and the cure."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an extra's packages into the command that installs them."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"this needs the '{extra}' extra ({error.name} is not installed). "
            f'In your clone of rbpkit, run: pip install ".[{extra}]"'
        ) from error
