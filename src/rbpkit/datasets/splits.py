"""Splitting a labelled set into folds."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import Codes
from rbpkit.core.errors import InputError, needs_extra
from rbpkit.core.kmers import kmer_numbers
from rbpkit.datasets.labelled import TEST, TRAIN, VALID, Labelled

SHARED_KMER = 24  # two windows with one of these in common are related

_PAPER_SEED = 4
_MAX_GROUP = 0.05  # of a class: a larger group would crowd the others out of a held-out fold
_ROWS = 20_000  # windows turned into k-mers at once


def split(labelled: Labelled, name: str, seed: int) -> NDArray[np.int64]:
    if seed < 0:
        raise InputError(f"--seed is {seed}. Give 0 or more.")
    if name == "paper":
        return paper_folds(len(labelled), seed)
    if name == "grouped":
        return grouped_folds(labelled, seed)
    raise InputError(f"there is no split {name!r}. Use grouped or paper.")


def paper_folds(count: int, seed: int = 0) -> NDArray[np.int64]:
    """CRBPSA's random 80/20 split, with no valid fold. Seed 0 is the authors' own permutation."""
    order = np.random.RandomState((_PAPER_SEED + seed) % 2**32).choice(count, count, replace=False)
    folds = np.full(count, TEST)
    folds[order[: int(0.8 * count)]] = TRAIN
    return folds


def grouped_folds(labelled: Labelled, seed: int = 0) -> NDArray[np.int64]:
    """About 80/10/10 of each class, with no 24-mer in two folds.

    Transcripts are dealt out whole, but for those too large for that, which go in stretches. Then
    each family of related windows joins its first member; a large family goes to training.
    """
    rng, bound = np.random.default_rng(seed), labelled.bound
    limit = max(1, int(_MAX_GROUP * min(bound.sum(), (~bound).sum())))
    family = families(labelled.codes())
    members: defaultdict[object, list[int]] = defaultdict(list)
    for row, transcript in enumerate(labelled.transcripts):
        members[transcript or row].append(row)
    blocks = [
        rows[at : at + limit] for rows in members.values() for at in range(0, len(rows), limit)
    ]
    # What a block brings along: the families that its windows come first in, by class.
    brings = np.stack([np.bincount(family, side, len(family)) for side in (~bound, bound)], axis=1)
    is_large = brings.sum(axis=1) > limit
    room = np.tile(0.1 * np.array([(~bound).sum(), bound.sum()]), (2, 1))  # in valid and in test
    brings[is_large] = 0
    folds = np.full(len(labelled), TRAIN)
    for block in rng.permutation(len(blocks)):
        load = brings[blocks[block]].sum(axis=0)
        for fold, left in zip((VALID, TEST), room, strict=True):
            if (load <= 2 * left)[load > 0].all():  # it ends nearer to its share with the block
                folds[blocks[block]] = fold
                left -= load
                break
    folds[is_large] = TRAIN
    return folds[family]


def families(codes: Codes) -> NDArray[np.int64]:
    """For each window, the first window that a chain of shared 24-mers links it to."""
    with needs_extra("analysis"):
        from scipy.sparse import coo_array, csgraph

    numbers = np.concatenate([kmer_numbers(each, SHARED_KMER) for each in _in_parts(codes)])
    order = numbers.argsort(axis=None)
    ordered, rows = numbers.ravel()[order], order // numbers.shape[1]
    linked = (ordered[1:] == ordered[:-1]) & (ordered[1:] >= 0)
    ends = rows[1:][linked], rows[:-1][linked]
    graph = coo_array((np.ones(len(ends[0]), bool), ends), shape=(len(codes), len(codes)))
    _, labels = csgraph.connected_components(graph, directed=False)
    return np.asarray(np.unique(labels, return_index=True)[1][labels])


def shares_kmer(codes: Codes, others: Codes) -> NDArray[np.bool_]:
    """Which windows have a 24-mer that one of the others has."""
    ours = kmer_numbers(codes, SHARED_KMER)
    wanted = np.unique(ours)
    found = np.zeros(len(wanted), bool)
    for part in _in_parts(others) if len(wanted) else []:
        theirs = np.sort(kmer_numbers(part, SHARED_KMER), axis=None)  # sorted, they search faster
        places = wanted.searchsorted(theirs) % len(wanted)
        found[places[wanted[places] == theirs]] = True
    return np.asarray((found[wanted.searchsorted(ours)] & (ours >= 0)).any(axis=1))


def _in_parts(codes: Codes) -> list[Codes]:
    return np.array_split(codes, 1 + len(codes) // _ROWS)
