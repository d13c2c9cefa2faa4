import numpy as np
import pytest
from helpers import random_rna

import rbpkit


def profile(rna, **options):
    ((_, table),) = rbpkit.profiles([rna], **options)
    return table


def test_a_window_scores_as_the_scan_does_at_its_centre():
    rna = random_rna(400)
    sites = rbpkit.scan(rna, max_p=0.05).sites.query("50 <= summit < 350")
    windows = rbpkit.score([rna[at - 50 : at + 51] for at in range(50, 350)]).drop(columns="id")
    np.testing.assert_array_equal(windows, profile(rna)[50:350])
    assert len(sites)
    for site in sites.itertuples():
        assert windows[f"{site.rbp}.{site.source}"][site.summit - 50] == site.score


@pytest.mark.parametrize(
    ("length", "circular", "rows"),
    [
        (1, False, slice(0, 1)),
        (40, False, slice(20, 21)),
        (100, False, slice(50, 51)),
        (5_000, False, slice(50, -50)),
        (40, True, slice(None)),
        (101, True, slice(None)),
    ],
)
def test_a_record_scores_the_mean_of_its_whole_windows(length, circular, rows):
    rna = random_rna(length)
    expected = profile(rna, circular=circular)[rows].astype(float).mean()
    np.testing.assert_allclose(
        rbpkit.score([rna], circular=circular).drop(columns="id").iloc[0], expected, atol=1e-5
    )


def test_length_earns_nothing():
    short = rbpkit.score([random_rna(200, seed) for seed in range(300)]).drop(columns="id")
    long = rbpkit.score([random_rna(6_000, seed) for seed in range(20)]).drop(columns="id")
    assert abs((long.mean() - short.mean()).mean()) < 0.1


def test_a_record_with_no_known_base_keeps_its_row():
    scores = rbpkit.score({"empty": "", "rna": "ACGU", "masked": "N" * 200}, rbp="QKI.eclip")
    assert scores.id.tolist() == ["empty", "rna", "masked"]
    assert scores["QKI.eclip"].isna().tolist() == [True, False, True]
