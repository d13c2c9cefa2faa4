import random

import pytest
from helpers import fasta, random_rna, read_table, run

import rbpkit

NEGATIVES = [random_rna(101, seed).replace("U", "T") for seed in range(300)]
POSITIVES = [
    (random_rna(47, seed) + "UGCAUGCA" + random_rna(46, -seed - 0.5)).replace("U", "T")
    for seed in range(300, 600)
]


@pytest.fixture
def files(tmp_path):
    def write(positives=POSITIVES, negatives=NEGATIVES, loci=10**6):
        paths = {"positives": tmp_path / "p.fa", "negatives": tmp_path / "n.fa"}
        paths["positives"].write_text(fasta({f"p{at}": each for at, each in enumerate(positives)}))
        lines = (f">n{at % loci}\n{each}\n" for at, each in enumerate(negatives))
        paths["negatives"].write_text("".join(lines))
        return paths

    return write


def flagged(**options):
    return set(rbpkit.audit(**options).query("verdict == 'flag'").check)


def gc_rich(seed):
    return "".join(random.Random(seed).choices("ACGT", [2, 3, 3, 2], k=101))


FAULTS = {
    "clean": ({}, set()),
    "rna letters": ({"positives": [each.replace("T", "U") for each in POSITIVES]}, {"alphabet"}),
    "lower case": ({"negatives": [each.lower() for each in NEGATIVES]}, {"case"}),
    "shorter": ({"negatives": [each[:90] for each in NEGATIVES]}, {"length"}),
    "copies": ({"positives": POSITIVES + POSITIVES[:100]}, {"duplicates", "shared_kmers"}),
    "overlaps": ({"positives": POSITIVES + [x[9:] + x[:9] for x in POSITIVES]}, {"shared_kmers"}),
    "few loci": ({"loci": 3}, {"transcripts"}),
    "composition": ({"positives": list(map(gc_rich, range(1_000, 1_300)))}, {"composition"}),
}


@pytest.mark.parametrize(("change", "expected"), FAULTS.values(), ids=FAULTS)
def test_each_fault_gets_its_own_flag(files, change, expected):
    assert flagged(**files(**change)) == expected


def test_conflicts_are_found_whatever_the_spelling(files):
    paths = files(negatives=[*NEGATIVES, POSITIVES[0].lower().replace("t", "u")])
    assert flagged(**paths, split="grouped") == {"conflicts"}


def test_the_command_on_a_clean_table(toy_windows):
    findings = read_table(run("audit", "--windows", toy_windows).stdout)
    assert set(findings.verdict) == {"pass", "not checked"}
    assert len(findings) == 8


def test_train_warns_and_reads_both_spellings_alike(files, tmp_path, caplog):
    respelled = [random_rna(101, seed) for seed in range(1_000, 1_300)]  # nothing else to learn
    tracks = rbpkit.train(
        **files(respelled), name="X", split="paper", epochs=5, output=tmp_path / "m"
    )
    assert "Audit, alphabet" in caplog.text
    assert tracks.held_out_windows[0] > 40
    assert tracks.auc_vs_background[0] < 0.7


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("WTAP", {"transcripts", "shared_kmers"}),
        ("HNRNPC", {"transcripts", "shared_kmers", "duplicates", "composition"}),
    ],
)
def test_the_published_sets(data, name, faults):
    folder = data / "circrna37/sets" / name
    found = flagged(positives=folder / "positive.fa.gz", negatives=folder / "negative.fa.gz")
    assert faults <= found
    assert not found & {"alphabet", "case", "length"}
