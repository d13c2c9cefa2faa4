import numpy as np
import pytest
from helpers import random_rna

import rbpkit

ELEMENT = "ACUAAC" * 2


def test_the_summary_sums_up_the_sites():
    rnas = {"a": random_rna(900, 1), "void": "", "b": random_rna(300, 2) + ELEMENT * 2, "n": "NN"}
    result = rbpkit.scan(rnas, max_p=0.01, circular=True)
    tracks = rbpkit.models().rbp.value_counts()
    found = result.summary.query("sites > 0").set_index(["rna", "rbp"])
    groups = result.sites.groupby(["rna", "rbp"])
    assert found.sites.to_dict() == groups.size().to_dict()
    for (rna, rbp), sites in groups:
        row = found.loc[rna, rbp]
        assert (row.summit, row.source) in zip(sites.summit, sites.source, strict=True)
        agree = "yes" if sites.source.nunique() == 2 else "no"
        assert row.tracks_agree == (agree if tracks[rbp] == 2 else "one track")
    for _, rows in found.groupby("rna"):
        assert rows["rank"].tolist() == list(range(1, len(rows) + 1))
        assert rows.rna_p_value.is_monotonic_increasing
    assert result.summary.rna.unique().tolist() == list(rnas)
    assert result.summary.query("sites == 0").rna.tolist() == ["void", "n"]


def test_the_same_site_counts_for_less_in_a_longer_rna():
    core = random_rna(100, 1) + ELEMENT + random_rna(100, 2)
    summary = rbpkit.scan([core, core + random_rna(9 * len(core))], rbp="QKI.eclip").summary
    short, long = summary.itertuples()
    assert short.score == long.score
    assert 5 < long.rna_p_value / short.rna_p_value < 11
    assert long.expected_sites == pytest.approx(10 * short.expected_sites)


def test_sites_past_the_calibration_are_still_ranked_by_strength():
    rna = random_rna(300, 1) + "UGUAAAUAGC" * 5 + random_rna(300, 2)
    first, second = rbpkit.scan(rna).summary.head(2).itertuples()
    assert first.p_value == second.p_value  # both at the floor
    assert first.rbp == "PUM2"


def test_a_scan_without_sites_still_has_its_tables(caplog):
    result = rbpkit.scan(ELEMENT * 5, max_p=1e-30)
    assert result.sites.empty
    assert result.sites.start.dtype == np.int64
    assert len(result.summary) == 1
    assert "No site can pass" in caplog.text
