from xml.etree import ElementTree

import pandas as pd
import pytest
from helpers import read_table, run, toy_pair
from sklearn.metrics import roc_auc_score

import rbpkit


def test_a_table_is_judged_on_its_test_fold(toy_windows, toy_model, tmp_path):
    options = ["--windows", toy_windows, "--model", toy_model]
    rows = read_table(run("evaluate", *options).stdout).set_index(["track", "versus"])
    test = pd.read_csv(toy_windows, sep="\t").query("fold == 'test'")
    scores = rbpkit.score(list(test.sequence), model=toy_model)["ALPHA.user"].to_numpy()
    bound = test.rbps.notna().to_numpy()
    row = rows.loc["ALPHA.user", "other_rbps"]
    assert row.positives + row.negatives == bound.sum()
    expected = roc_auc_score(test.rbps[bound] == "ALPHA", scores[bound])
    assert row.auc == pytest.approx(expected, abs=6e-4)
    assert row.auc_low <= row.auc <= row.auc_high

    assert run("evaluate", *options, "-o", tmp_path).returncode == 0
    assert read_table((tmp_path / "metrics.tsv").read_text()).auc.tolist() == rows.auc.tolist()
    for name in ("roc.svg", "precision_recall.svg"):
        assert "BETA.user" in "".join(ElementTree.parse(tmp_path / name).getroot().itertext())


def test_training_windows_are_not_tested_on(hairpins, crbpsa_model, tmp_path):
    (own,) = rbpkit.evaluate(**hairpins, model=crbpsa_model).itertuples()
    assert (own.positives, own.negatives) == (20, 20)
    (new,) = rbpkit.evaluate(**toy_pair(tmp_path, 50, seed=1), model=crbpsa_model).itertuples()
    assert (new.positives, new.negatives) == (50, 50)


def test_inputs_that_cannot_be_judged(toy_windows, hairpins):
    with pytest.raises(rbpkit.InputError, match="no chosen track"):
        rbpkit.evaluate(windows=toy_windows, rbp="QKI")
    with pytest.raises(rbpkit.InputError, match="both --positives and --negatives"):
        rbpkit.evaluate(positives=hairpins["positives"])
