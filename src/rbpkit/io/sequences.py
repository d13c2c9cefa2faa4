"""Sequences from any source that the public functions take, and a count of what was read."""

import io
import logging
import os
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from rbpkit.core.alphabet import BASES
from rbpkit.core.errors import InputError
from rbpkit.core.topology import Record
from rbpkit.io.fasta import parse_fasta, parse_sequence, read_fasta
from rbpkit.io.text import describe

Sequences = str | os.PathLike[str] | Mapping[str, str] | list[str] | tuple[str, ...]

_SEQUENCE_TEXT = re.compile(r"\s*>|.*\n|[ACGTUN ]+$|[A-Z0-9 ]{20,}$", re.IGNORECASE)
_EXAMPLES = 5

log = logging.getLogger(__name__)


class SequenceReader:
    """Iterates once over records, then reports those that need the user's attention.

    A string is a path if that file exists or if it reads neither as FASTA nor as a sequence.
    """

    def __init__(self, sequences: Sequences) -> None:
        self.source, self._records = open_sequences(sequences)
        self.counts = dict.fromkeys(
            ("records", "nucleotides", "unknown_nucleotides", "empty_records", "duplicate_names"), 0
        )

    def __iter__(self) -> Iterator[Record]:
        counts, names = self.counts, _Names()
        empty: list[str] = []
        for record in self._records:
            unknown = len(record.letters.translate(None, BASES))
            counts["records"] += 1
            counts["nucleotides"] += len(record.letters)
            counts["unknown_nucleotides"] += unknown
            if unknown == len(record.letters):
                counts["empty_records"] += 1
                empty += [record.name][: _EXAMPLES - len(empty)]
            names.add(record.name)
            yield record
        if not counts["nucleotides"]:
            raise InputError(
                f"{self.source}: every record is empty. Put each sequence below its '>name' line."
            )
        counts["duplicate_names"], repeated = names.repeats()
        self._report("empty_records", "empty or all unknown, so without sites or scores", empty)
        self._report("duplicate_names", "with a duplicate name, kept in input order", repeated)

    def _report(self, count: str, problem: str, examples: list[str]) -> None:
        if number := self.counts[count]:
            listed = ", ".join(map(repr, examples)) + (", ..." if number > _EXAMPLES else "")
            log.warning("%s: %d record(s) %s: %s", self.source, number, problem, listed)


class _Names:
    """Finds repeated names among millions in a quarter of the memory that a set takes."""

    def __init__(self) -> None:
        self._text, self._bounds, self._hashes = bytearray(), array("q", [0]), array("q")

    def add(self, name: str) -> None:
        self._text += name[:100].encode(errors="replace")
        self._bounds.append(len(self._text))
        self._hashes.append(hash(name))

    def repeats(self) -> tuple[int, list[str]]:
        """How many records repeat an earlier name, and the first few such names."""
        _, firsts, counts = np.unique(self._hashes, return_index=True, return_counts=True)
        examples = [
            self._text[self._bounds[index] : self._bounds[index + 1]].decode()
            for index in np.sort(firsts[counts > 1])[:_EXAMPLES]
        ]
        return len(self._hashes) - len(firsts), examples


def open_sequences(sequences: Sequences) -> tuple[str, Iterable[Record]]:
    """What messages call the source, and its records."""
    if isinstance(sequences, list | tuple):
        sequences = {f"sequence_{number}": text for number, text in enumerate(sequences, 1)}
    if isinstance(sequences, str):
        # Unlike Path.exists, this does not raise on a string too long to be a file name.
        is_file = os.path.exists(sequences)  # noqa: PTH110
        if not is_file and (not sequences or _SEQUENCE_TEXT.match(sequences)):
            return "the text", parse_fasta(io.StringIO(sequences, None), "the text", "sequence")
    if isinstance(sequences, str | os.PathLike):
        return describe(Path(sequences)), read_fasta(Path(sequences))
    return "the sequences", (_named(name, text) for name, text in sequences.items())


def _named(name: str, text: str) -> Record:
    if not isinstance(text, str):
        raise InputError(f"sequence {name!r} is a {type(text).__name__}. Give a string.")
    return parse_sequence(str(name), text)
