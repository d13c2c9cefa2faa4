import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from rbpkit.metrics import auc, auc_interval, measures

tied_scores = st.lists(st.integers(0, 5), min_size=1)


@given(tied_scores, tied_scores)
def test_auc_equals_scikit_learn(positives, negatives):
    expected = roc_auc_score([1] * len(positives) + [0] * len(negatives), positives + negatives)
    assert auc(np.array(positives), np.array(negatives)) == pytest.approx(expected)


def test_auc_needs_both_classes():
    assert np.isnan(auc(np.array([1.0]), np.array([])))


def test_measures_of_a_worked_example():
    found = measures(np.array([3.0, 2, 1, -1]), np.array([1.5, -2, -3]), threshold=0)
    expected = {
        "auc": 10 / 12,
        "auprc": (1 + 1 + 3 / 4 + 4 / 5) / 4,
        "accuracy": 5 / 7,
        "precision": 3 / 4,
        "recall": 3 / 4,
        "f1": 3 / 4,
        "mcc": (3 * 2 - 1 * 1) / np.sqrt(4 * 4 * 3 * 3),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_the_interval_matches_a_plain_bootstrap():
    rng = np.random.default_rng(1)
    classes = rng.normal(1, 1, 60).round(1), rng.normal(0, 1, 200).round(1)
    aucs = [auc(*(rng.choice(each, len(each)) for each in classes)) for _ in range(4_000)]
    assert auc_interval(*classes) == pytest.approx(np.percentile(aucs, [2.5, 97.5]), abs=0.01)
