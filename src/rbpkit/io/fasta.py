"""A streaming FASTA reader for files as people save them."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from rbpkit.core.alphabet import AMBIGUOUS, INVALID, tidy
from rbpkit.core.errors import InputError
from rbpkit.core.topology import Record
from rbpkit.io.text import describe, open_text, stem

MAX_NAME = 5_000
MAX_HEADER = 100_000
MAX_LENGTH = 300_000_000  # human chromosome 1 has 249 million

_READ_SIZE = 1 << 20  # longer lines arrive in parts
_PROTEIN_CURE = "Give the RNA or DNA sequence; a protein is chosen by name, with --rbp."

log = logging.getLogger(__name__)


def read_fasta(path: Path, clean: Callable[[str], bytes] = tidy) -> Iterator[Record]:
    """Yield the records of a file. A bare sequence is named after the file."""
    with open_text(path) as file:
        yield from parse_fasta(file, describe(path), stem(path), clean)


def parse_fasta(
    file: IO[str], source: str, bare_name: str, clean: Callable[[str], bytes] = tidy
) -> Iterator[Record]:
    """Yield the records of FASTA text. Messages call it `source`."""
    name: str | None = None
    sequence = bytearray()
    first_line = last_line = records = 0
    for number, line, starts_line in _lines(file, source):
        letters = clean(line)
        if INVALID not in letters:
            if letters:
                first_line, last_line = first_line or number, number
                sequence += letters
                if len(sequence) > MAX_LENGTH:
                    raise InputError(_too_long(f"{source}, line {number}"))
            continue
        where, header = f"{source}, line {number}", line.lstrip("\ufeff").strip()
        if not (starts_line and header.startswith(">")):
            raise InputError(f"{where}: {_diagnose(line, after_header=name is not None)}")
        if name is not None:
            yield _record(name, _take(sequence), f"{source}, line {first_line}")
        elif sequence:
            raise InputError(
                f"{source}, line {first_line}: text before the first header. "
                "Remove it, or put a '>name' line above it."
            )
        records += 1
        name, first_line = _name(header, where, f"{bare_name}_{records}"), number
    if name is None and not sequence:
        raise InputError(f"{source}, line 1: the input is empty. Give at least one sequence.")
    if name is None and last_line > first_line:
        log.warning("%s has no '>' header, so its lines are read as one sequence.", source)
    yield _record(name or bare_name, _take(sequence), f"{source}, line {first_line}")


def parse_sequence(name: str, text: str) -> Record:
    """The record for one named sequence, under the same rules as a file."""
    letters, where = tidy(text), f"sequence {name!r}"
    if INVALID in letters:
        raise InputError(f"{where}: {_diagnose(text, after_header=True)}")
    if len(letters) > MAX_LENGTH:
        raise InputError(_too_long(where))
    return _record(name, letters, where)


def _lines(file: IO[str], source: str) -> Iterator[tuple[int, str, bool]]:
    """Yield (line number, text, whether the text starts its line), leaving out comments."""
    number, starts_line = 0, True
    for line in iter(partial(file.readline, _READ_SIZE), ""):
        number += starts_line
        mark = line.lstrip("\ufeff \t")[:1] if starts_line else ""
        if len(line) > MAX_HEADER and mark in (">", ";", "#") and len(line.rstrip()) > MAX_HEADER:
            raise InputError(
                f"{source}, line {number}: a header or comment is over the limit of "
                f"{MAX_HEADER:,} characters. Shorten it, or put back a lost line break."
            )
        if mark not in (";", "#"):
            yield number, line, starts_line
        starts_line = line[-1] == "\n"


def _name(header: str, where: str, fallback: str) -> str:
    words = header[1:].split(maxsplit=1)
    if not words:
        log.warning("%s: the header has no name, so the record is called %s.", where, fallback)
        return fallback
    if len(words[0]) > MAX_NAME:
        raise InputError(
            f"{where}: the name is over the limit of {MAX_NAME:,} characters. Shorten it."
        )
    return words[0]


def _take(sequence: bytearray) -> bytes:
    """Empty the buffer, so that a long record is not held twice."""
    letters = bytes(sequence)
    sequence.clear()
    return letters


def _record(name: str, letters: bytes, where: str) -> Record:
    # Most amino acids are also IUPAC codes, but no RNA is mostly made of them.
    if len(letters) >= 10 and 2 * len(letters.translate(None, b"ACGTUNXacgtunx")) > len(letters):
        raise InputError(
            f"{where}: most letters of {name!r} are among {AMBIGUOUS.decode()}, "
            f"so it looks like protein. {_PROTEIN_CURE}"
        )
    return Record(name, letters)


def _too_long(where: str) -> str:
    return f"{where}: the record is over the limit of {MAX_LENGTH:,} nt. Split it."


def _diagnose(line: str, after_header: bool) -> str:
    """Say why a line is not sequence, and what to do."""
    culprit = min((char for char in set(line) if INVALID in tidy(char)), key=line.index)
    if "\0" in line or "\ufffd" in line:
        return "this is not plain text. Save it as FASTA in UTF-8, not UTF-16 or a Word file."
    if line.startswith("@") and not after_header:
        return "this looks like FASTQ or SAM. Convert it to FASTA (seqtk seq -A)."
    if culprit == ">":
        return "a '>' inside a line. Start each header on a line of its own."
    if culprit in "-." and "\t" not in line:
        return f"{culprit!r} is not an RNA letter. Remove alignment gaps and other marks."
    if culprit in "EFIJLOPQZefijlopqz*":
        problem = f"{culprit!r} is not an RNA letter, so this looks like protein"
        if after_header:
            return f"{problem}. {_PROTEIN_CURE}"
        return f"{problem} or is not FASTA. Give a '>name' line, then the RNA or DNA sequence."
    return f"{culprit!r} is not an RNA letter. Give a '>name' line, then only sequence letters."
