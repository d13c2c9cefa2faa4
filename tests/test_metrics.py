import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from rbpkit.metrics import auc

tied_scores = st.lists(st.integers(0, 5), min_size=1)


@given(tied_scores, tied_scores)
def test_auc_equals_scikit_learn(positives, negatives):
    expected = roc_auc_score([1] * len(positives) + [0] * len(negatives), positives + negatives)
    assert auc(np.array(positives), np.array(negatives)) == pytest.approx(expected)


def test_auc_needs_both_classes():
    assert np.isnan(auc(np.array([1.0]), np.array([])))
