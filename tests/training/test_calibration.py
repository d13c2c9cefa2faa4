import numpy as np
import pytest
from helpers import random_rna

import rbpkit
from rbpkit.core.topology import Record
from rbpkit.prediction import engine
from rbpkit.prediction.model import Model
from rbpkit.prediction.scores import position_scores
from rbpkit.prediction.sites import call_sites
from rbpkit.training.calibration import calibrate


def test_knots_are_the_counted_shares_and_sites(monkeypatch):
    monkeypatch.setattr(engine, "PIECE_SIZE", 1_000)
    model = Model.load()
    one_track = model.engine(model.tracks[:1])
    records = [Record("", random_rna(3_000, seed).encode()) for seed in range(5)]
    (fitted,) = calibrate(one_track, [*records, Record("", b"N" * 999)])
    scores = np.concatenate([each for _, each in position_scores(one_track, records, False)])
    for score, share, rate in zip(fitted.scores, fitted.shares, fitted.site_rates, strict=True):
        called = call_sites(one_track, records, np.array([score], "f4"), circular=False)
        sites = sum(len(each.track) for _, each in called)
        assert share * 15_000 == pytest.approx((scores >= score).sum(), abs=1.1, rel=1e-3)
        assert rate * 15_000 == pytest.approx(sites, abs=1.1, rel=1e-3)
    assert fitted.p_value(fitted.threshold(0.0123)) == pytest.approx(0.0123)


def test_a_trained_model_is_calibrated_on_new_background(toy_model):
    ((_, p_values),) = rbpkit.profiles(random_rna(100_000, 7), model=toy_model, p_values=True)
    assert 0.005 < (p_values <= 0.01).mean().median() < 0.02
