import random

import numpy as np
from helpers import random_rna
from hypothesis import given, settings
from hypothesis import strategies as st

from rbpkit.core.names import TrackName
from rbpkit.datasets.labelled import Labelled
from rbpkit.datasets.splits import grouped_folds, paper_folds, shares_kmer


def labelled(rnas, transcripts):
    half = len(rnas) // 2
    tracks = [[TrackName("A", "user")]] * half + [[]] * (len(rnas) - half)
    return Labelled("", [rna.encode() for rna in rnas], tracks, ["user"] * len(rnas), transcripts)


def overlapping(seed, count=300):
    rng, genome = random.Random(seed), random_rna(60_000, seed)
    return [genome[at : at + 101] for at in rng.choices(range(59_000), k=count)]


def kmers(rnas):
    return {rna[at : at + 24] for rna in rnas for at in range(78)}


def test_the_papers_split_is_the_authors_permutation():
    np.random.seed(4)
    order = np.random.choice(892, 892, replace=False)
    assert np.flatnonzero(paper_folds(892) == 0).tolist() == sorted(order[:713])
    assert set(paper_folds(892)) == {0, 2}


@settings(max_examples=15)
@given(st.integers(0, 999))
def test_no_24_mer_is_in_two_folds_and_each_class_is_in_all(seed):
    rnas = np.array(overlapping(seed))
    folds = grouped_folds(labelled(rnas, [""] * len(rnas)), seed)
    each = [kmers(rnas[folds == fold]) for fold in range(3)]
    assert sum(map(len, each)) == len(kmers(rnas))
    for one_class in np.split(folds, 2):
        assert (abs(np.bincount(one_class) / 150 - [0.8, 0.1, 0.1]) < 0.05).all()


def test_a_transcript_stays_whole_unless_it_is_too_large_to():
    rnas = [random_rna(101, seed) for seed in range(400)]
    folds = grouped_folds(labelled(rnas, [f"t{at // 5}" for at in range(200)] + ["huge"] * 200))
    assert (folds[:200].reshape(-1, 5).std(axis=1) == 0).all()
    assert np.bincount(folds[200:]).tolist() == [160, 20, 20]


def test_shared_kmers_equal_those_of_sets():
    rnas = [*overlapping(0), "N" * 101, "N" * 101]
    ours, theirs = rnas[::2], rnas[1::2]
    expected = [any("N" not in each for each in kmers([rna]) & kmers(theirs)) for rna in ours]
    found = shares_kmer(*(labelled(side, []).codes() for side in (ours, theirs)))
    assert found.tolist() == expected
    assert 0 < sum(expected) < len(expected)
