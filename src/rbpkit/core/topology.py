"""What lies beyond the ends of an RNA. Positions are 0-based and intervals half-open."""

from typing import NamedTuple

WINDOW = 101
FLANK = WINDOW // 2


class Record(NamedTuple):
    """A named RNA in tidy letters."""

    name: str
    letters: bytes


def pad(letters: bytes, circular: bool) -> bytes:
    """Add FLANK letters to each end, so that every position has a whole window round it.

    A circle goes on round itself, several times if it is short; a line meets unknown letters.
    """
    if not circular or not letters:
        return b"".join((b"N" * FLANK, letters, b"N" * FLANK))
    before, after = (letters[-FLANK:] * FLANK)[-FLANK:], (letters[:FLANK] * FLANK)[:FLANK]
    return b"".join((before, letters, after))


def central_window(letters: bytes) -> bytes:
    """The window round the centre of a linear RNA."""
    centre = len(letters) // 2
    return pad(letters, circular=False)[centre : centre + WINDOW]


def origin(circle: bytes) -> int:
    """Where the alphabetically first rotation starts: the same base wherever a circle was cut."""
    length, twice = len(circle), circle * 2
    first, second, matched = 0, 1, 0
    while second < length and matched < length:
        ours, theirs = twice[first + matched], twice[second + matched]
        if ours == theirs:
            matched += 1
            continue
        # The loser, and every start inside its matched stretch, cannot come first.
        if ours < theirs:
            second += matched + 1
        else:
            first = max(first + matched + 1, second)
            second = first + 1
        matched = 0
    return first
