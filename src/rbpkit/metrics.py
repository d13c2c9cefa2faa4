"""Measures of accuracy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbpkit.core.errors import needs_extra

RESAMPLES = 1_000


def auc(positives: NDArray[Any], negatives: NDArray[Any]) -> float:
    """The chance that a positive outscores a negative, ties counting half; NaN if either lacks."""
    if not len(positives) or not len(negatives):
        return float("nan")
    ordered = np.sort(negatives)
    wins = ordered.searchsorted(positives, "left") + ordered.searchsorted(positives, "right")
    return float(wins.mean() / (2 * len(negatives)))


def auc_interval(positives: NDArray[Any], negatives: NDArray[Any]) -> tuple[float, float]:
    """The 95% percentile interval of the AUC, from resampling each class with replacement."""
    levels, own = np.unique(positives, return_counts=True)
    # Negatives count only by where they fall: below a level (even cells) or on it (odd ones).
    cells = levels.searchsorted(negatives, "left") + levels.searchsorted(negatives, "right")
    others = np.bincount(cells, minlength=2 * len(levels) + 1)
    rng, wins = np.random.default_rng(0), []
    for _ in range(RESAMPLES):
        drawn_own, drawn = (
            rng.multinomial(each.sum(), each / each.sum()) for each in (own, others)
        )
        wins.append(drawn_own @ (drawn.cumsum() - drawn / 2)[1::2])
    low, high = np.percentile(wins, [2.5, 97.5]) / (len(positives) * len(negatives))
    return float(low), float(high)


def labelled_scores(
    positives: NDArray[Any], negatives: NDArray[Any]
) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """Labels and scores, as scikit-learn takes them."""
    labels = np.arange(len(positives) + len(negatives)) < len(positives)
    return labels, np.concatenate([positives, negatives])


def measures(
    positives: NDArray[Any], negatives: NDArray[Any], threshold: float
) -> dict[str, float]:
    """Each measure over the whole test set at once, never averaged over batches."""
    with needs_extra("analysis"):
        from sklearn import metrics

    labels, scores = labelled_scores(positives, negatives)
    called = scores > threshold
    low, high = auc_interval(positives, negatives)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        labels, called, average="binary", zero_division=0
    )
    return {
        "positives": len(positives),
        "negatives": len(negatives),
        "auc": auc(positives, negatives),
        "auc_low": low,
        "auc_high": high,
        "auprc": float(metrics.average_precision_score(labels, scores)),
        "accuracy": float((called == labels).mean()),
        "precision": float(precision),
        "recall": float(recall),
        "f1": float(f1),
        "mcc": float(metrics.matthews_corrcoef(labels, called)),
    }
