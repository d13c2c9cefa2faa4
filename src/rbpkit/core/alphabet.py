"""RNA letters and the codes that networks read: A, C, G, U are 0 to 3, and the rest unknown."""

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint8]

BASES = b"ACGU"
AMBIGUOUS = b"RYSWKMBDHV"
UNKNOWN = len(BASES)
INVALID = b"?"

# Tidy letters are upper case, with U for T and N for the masking letter X.
_TIDY = dict(zip(BASES + AMBIGUOUS + b"NTX", BASES + AMBIGUOUS + b"NUN", strict=True))
_TO_TIDY = bytes(_TIDY.get(bytes([byte]).upper()[0], INVALID[0]) for byte in range(256))
_TO_SELF = bytes(INVALID[0] if _TO_TIDY[byte] == INVALID[0] else byte for byte in range(256))
_TO_CODE = bytes(BASES.index(byte) if byte in BASES else UNKNOWN for byte in range(256))
_LAYOUT = b" \t\r\n\f\v0123456789"


def as_written(text: str) -> bytes:
    """The letters without spaces or numbers; any character that is no RNA letter is INVALID."""
    return _ascii(text).translate(_TO_SELF, _LAYOUT)


def tidy(text: str) -> bytes:
    """As `as_written`, but in upper-case RNA letters."""
    return _ascii(text).translate(_TO_TIDY, _LAYOUT)


def _ascii(text: str) -> bytes:
    if not text.isascii():  # no-break spaces, zero-width spaces and byte-order marks from pasting
        text = "".join(text.split()).replace("\u200b", "").replace("\ufeff", "")
    return text.encode("ascii", "replace")


def encode(letters: bytes) -> Codes:
    """The codes of tidy letters."""
    return np.frombuffer(letters.translate(_TO_CODE), np.uint8)
