import gzip
import re
import textwrap

import pytest
from helpers import fasta, random_rna
from hypothesis import given
from hypothesis import strategies as st

from rbpkit import InputError
from rbpkit.io import fasta as reader
from rbpkit.io.sequences import SequenceReader

RECORDS = {"one": random_rna(150, 1), "two": random_rna(70, 2)}
CLEAN = fasta(RECORDS)
EXPECTED = [(name, sequence.encode()) for name, sequence in RECORDS.items()]
PROTEIN = "MSNGYEDHMAEDCRGDIGRTNLIVNYLPQNMTQDELRSLF"


def respelled(change):
    return fasta({name: change(sequence) for name, sequence in RECORDS.items()})


def numbered(sequence):
    rows = [(at, sequence[at : at + 60]) for at in range(0, len(sequence), 60)]
    return "\n".join(f"{at + 1:>9} {' '.join(textwrap.wrap(row, 10))}" for at, row in rows)


@pytest.fixture
def read(tmp_path):
    def read(content, name="input.fa"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(SequenceReader(path))

    return read


SAVED_AS = {
    "dna": respelled(lambda each: each.replace("U", "T")),
    "lower case": respelled(str.lower),
    "wrapped": respelled(lambda each: textwrap.fill(each, 60)),
    "numbered": respelled(numbered),
    "no-break spaces": respelled("\u00a0".join),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "joined files with boms": CLEAN.replace(">", "\ufeff>"),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\n"),
    "no final newline": CLEAN.rstrip(),
    "comments": "; first\n" + CLEAN.replace("\n", "\n;a note\n"),
    "spaced headers": CLEAN.replace(">", " > "),
    "descriptions": CLEAN.replace("one", "one\tlong > name"),
    "latin-1 description": CLEAN.replace("one", "one caf\xe9").encode("latin-1"),
    "gzip by content": gzip.compress(CLEAN.encode()),
    "gzip members": b"".join(gzip.compress(line.encode()) for line in CLEAN.splitlines(True)),
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_saved_forms_read_as_the_clean_file(read, content):
    assert read(content) == EXPECTED


@given(
    st.lists(st.text("ACGUN", min_size=1, max_size=200), min_size=1, max_size=5),
    st.integers(1, 80),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_any_wrapping_round_trips(sequences, width, newline):
    text = fasta({f"r{at}": textwrap.fill(each, width) for at, each in enumerate(sequences)})
    records = SequenceReader(text.replace("\n", newline))
    assert [record.letters.decode() for record in records] == sequences


def test_a_line_longer_than_one_read(read):
    assert read(">a\n" + "ACGU" * 600_000 + "\n>b\nA") == [("a", b"ACGU" * 600_000), ("b", b"A")]


def test_a_bare_sequence_takes_the_stem(read, caplog):
    assert read(gzip.compress(b"acgt\nACGU\n"), "my.rna.fa.gz") == [("my.rna", b"ACGUACGU")]
    assert "read as one sequence" in caplog.text


def test_unknown_letters_keep_their_place(read):
    assert read(">a\nACGUACGUNNryswkmbdhvxACGU") == [("a", b"ACGUACGUNNRYSWKMBDHVNACGU")]


def test_odd_records_are_kept_and_reported(read, caplog):
    records = read(">a\nAC\n>void\n>a\nGU\n>\nCC\n")
    assert records == [("a", b"AC"), ("void", b""), ("a", b"GU"), ("input_4", b"CC")]
    for notice in ("duplicate name.*'a'", "empty.*'void'", "line 6.*no name"):
        assert any(re.search(notice, each) for each in caplog.messages)


BAD = {
    "empty": ("", "line 1: the input is empty"),
    "only comments": ("\n; nothing\n", "the input is empty"),
    "only headers": (">a\n>b\n", "every record is empty"),
    "protein": (f">a\nACGU\n>b\n{PROTEIN}\n", "line 4: 'E'.*protein"),
    "protein in iupac letters": (">rs\nRSRSRSYSRSRSKSRSG\n", "line 1: .*protein"),
    "alignment": (">a\nAC--GU\n", "line 2: .*gaps"),
    "fastq": ("@read\nACGU\n+\nIIII\n", "line 1: .*FASTQ"),
    "title": ("My data\n" + CLEAN, "line 1: text before the first header"),
    "joined without newline": (CLEAN.rstrip() + CLEAN, "line 4: a '>' inside a line"),
    "utf-16": (CLEAN.encode("utf-16"), "line 1: .*UTF-8"),
    "cut-off gzip": (gzip.compress(CLEAN.encode())[:-20], "cut off"),
    "damaged gzip": (gzip.compress(CLEAN.encode())[:10] + b"\xff" * 50, "damaged"),
    "long name": (">" + "x" * 5_001 + "\nACGU", "line 1: .*5,000"),
    "long header": (">a " + "x" * 3_000_000 + "\nACGU", "line 1: .*100,000"),
}


@pytest.mark.parametrize(("content", "message"), BAD.values(), ids=BAD)
def test_bad_input_names_the_file_and_the_cause(read, content, message):
    with pytest.raises(InputError, match=f"input.fa.*{message}"):
        read(content)


def test_limits_admit_what_is_within_them(read, monkeypatch):
    monkeypatch.setattr(reader, "MAX_LENGTH", 8)
    assert read(f">{'x' * 5_000} {'y' * 94_998}\nACGU\nACGU") == [("x" * 5_000, b"ACGUACGU")]
    with pytest.raises(InputError, match=r"line 3: .*limit of 8 nt"):
        read(">a\nACGU\nACGUA\n")


@pytest.mark.parametrize(
    ("given_as", "expected"),
    [
        (CLEAN, EXPECTED),
        (RECORDS, EXPECTED),
        ("acgt" * 500, [("sequence", b"ACGU" * 500)]),
        (["AC", "gt"], [("sequence_1", b"AC"), ("sequence_2", b"GU")]),
    ],
)
def test_python_sources(given_as, expected):
    assert list(SequenceReader(given_as)) == expected


@pytest.mark.parametrize(
    ("given_as", "message"),
    [
        ("missing.fa", "No such file"),
        ("data", "No such file"),  # all IUPAC letters, yet surely a path
        (".", "Is a directory"),
        (PROTEIN, "protein"),
        ({"p": PROTEIN}, "'p'.*protein"),
        ({"p": None}, "Give a string"),
        ({}, "empty"),
    ],
)
def test_bad_python_sources(given_as, message):
    with pytest.raises(InputError, match=message):
        list(SequenceReader(given_as))
