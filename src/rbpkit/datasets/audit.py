"""Checks for ways in which a labelled set lets a model look better than it is."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.alphabet import BASES
from rbpkit.core.errors import needs_extra
from rbpkit.datasets.labelled import TRAIN, Labelled
from rbpkit.datasets.splits import SHARED_KMER, shares_kmer
from rbpkit.metrics import auc

with needs_extra("analysis"):
    from scipy.stats import mannwhitneyu

MAX_SHARE = 0.01  # of duplicates in a class, or of held-out sequences related to training ones
MAX_TRANSCRIPT_SHARE = 0.2  # of a class from one transcript
MIN_TRANSCRIPTS = 50
MAX_COMPOSITION_AUC = 0.8
_MIN_AUC_GAP, _SIGNIFICANCE = 0.02, 0.001


class Finding(NamedTuple):
    check: str
    verdict: str  # "pass", "flag" or "not checked"
    value: float
    finding: str


def cheap_checks(labelled: Labelled) -> Iterator[Finding]:
    """Every check that fits no model. The set must be split, and have both classes."""
    written, bound = labelled.written, labelled.bound
    yield _differs(
        "alphabet",
        np.array([(b"U" in each.upper()) - (b"T" in each.upper()) for each in written]),
        bound,
        "whether a sequence is written with U or T",
        "rbpkit reads both alike, but a tool that does not will learn the spelling.",
    )
    yield _differs(
        "case",
        np.array([len(each.translate(None, b"acgutn")) / max(len(each), 1) for each in written]),
        bound,
        "the share of upper-case letters",
        "rbpkit ignores case, but a tool that does not will learn it.",
    )
    lengths = np.array([len(each) for each in written])
    yield _differs("length", lengths, bound, "length", "Cut both classes to one length.")
    yield from _repeats(list(zip(labelled.sources, labelled.letters, strict=True)), bound)
    yield _shared_across_split(labelled, bound)
    yield _transcripts(labelled.transcripts, bound)


def composition(labelled: Labelled) -> Finding:
    """How far the shares of A, C, G and U alone get, by cross-validated logistic regression."""
    with needs_extra("analysis"):
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import StratifiedKFold, cross_val_score

    bound = labelled.bound
    if min(bound.sum(), (~bound).sum()) < 10:
        return Finding("composition", "not checked", np.nan, "A class has under 10 sequences.")
    counts = np.array([[each.count(base) for base in BASES] for each in labelled.letters])
    percents = 100 * counts / counts.sum(axis=1, keepdims=True).clip(min=1) - 25
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    value = cross_val_score(
        LogisticRegression(), percents, bound, cv=folds, scoring="roc_auc"
    ).mean()
    return _finding(
        "composition",
        value >= MAX_COMPOSITION_AUC,
        value,
        f"Base composition alone gives an AUC of {value:.3f}.",
        "An AUC near that shows no knowledge of the protein; match the negatives in composition.",
    )


def _finding(check: str, is_flagged: Any, value: float, fact: str, advice: str) -> Finding:
    if is_flagged:
        return Finding(check, "flag", float(value), f"{fact} {advice}")
    return Finding(check, "pass", float(value), fact)


def _by_class(bound: NDArray[np.bool_]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    return np.flatnonzero(bound), np.flatnonzero(~bound)


def _differs(
    check: str, values: NDArray[Any], bound: NDArray[np.bool_], feature: str, advice: str
) -> Finding:
    gap = abs(auc(values[bound], values[~bound]) - 0.5)
    is_flagged = (
        gap >= _MIN_AUC_GAP and mannwhitneyu(values[bound], values[~bound]).pvalue < _SIGNIFICANCE
    )
    verb = "differ" if is_flagged else "do not differ"
    fact = f"The classes {verb} in {feature}: alone, it gives an AUC of {0.5 + gap:.3f}."
    return _finding(check, is_flagged, 0.5 + gap, fact, advice)


def _repeats(keys: list[tuple[str, bytes]], bound: NDArray[np.bool_]) -> Iterator[Finding]:
    classes = _by_class(bound)
    positives, negatives = distinct = [{keys[row] for row in rows} for rows in classes]
    shares = [1 - len(each) / len(rows) for each, rows in zip(distinct, classes, strict=True)]
    yield _finding(
        "duplicates",
        max(shares) > MAX_SHARE,
        max(shares),
        f"{shares[0]:.1%} of positives and {shares[1]:.1%} of negatives repeat an earlier one.",
        "Copies count more than once, and a random split puts them on both sides.",
    )
    both = len(positives & negatives)
    fact = f"{both:,} sequence(s) are both a positive and a negative."
    yield _finding("conflicts", both, both, fact, "Remove them from the negatives.")


def _shared_across_split(labelled: Labelled, bound: NDArray[np.bool_]) -> Finding:
    codes, held = labelled.codes(), np.asarray(labelled.folds != TRAIN)
    if held.all() or not held.any():
        return Finding("shared_kmers", "not checked", np.nan, "The set has only one side.")
    related = shares_kmer(codes[held], codes[~held])
    shares = [related[rows].sum() / max(len(rows), 1) for rows in _by_class(bound[held])]
    return _finding(
        "shared_kmers",
        max(shares) > MAX_SHARE,
        max(shares),
        f"{shares[0]:.1%} of held-out positives and {shares[1]:.1%} of held-out negatives share "
        f"a {SHARED_KMER}-mer with the training fold.",
        "A model can score them from memory; use the grouped split.",
    )


def _transcripts(transcripts: list[str], bound: NDArray[np.bool_]) -> Finding:
    if not all(transcripts) or len(set(transcripts)) == len(transcripts):
        reason = "No two sequences name the same transcript, so their origin is not known."
        return Finding("transcripts", "not checked", np.nan, reason)
    facts, tops, is_flagged = [], [], False
    for name, rows in zip(("Positives", "Negatives"), _by_class(bound), strict=True):
        counts = Counter(transcripts[row] for row in rows)
        tops.append(max(counts.values()) / len(rows))
        facts.append(f"{name} come from {len(counts):,} transcript(s), {tops[-1]:.0%} from one.")
        is_narrow = len(counts) < MIN_TRANSCRIPTS or tops[-1] > MAX_TRANSCRIPT_SHARE
        is_flagged |= is_narrow and len(counts) < len(rows)
    advice = "A model can learn those loci in place of the protein; draw from more transcripts."
    return _finding("transcripts", is_flagged, max(tops), " ".join(facts), advice)
