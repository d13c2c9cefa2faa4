"""Sites and scores of the shipped model, against plain loops over its profiles."""

import numpy as np
import pandas as pd
import pytest
from helpers import random_rna
from hypothesis import example, given
from hypothesis import strategies as st

import rbpkit
from rbpkit.core.topology import Record
from rbpkit.prediction import batches, engine, tables
from rbpkit.prediction.model import FLOAT32_EXPORT, Model
from rbpkit.prediction.scores import position_scores

stretches = st.one_of(
    st.builds(random_rna, st.integers(1, 150), st.integers(0, 999)),
    st.builds(str.__mul__, st.text("ACGUN", min_size=1, max_size=6), st.integers(1, 60)),
)
rnas = st.lists(stretches, min_size=1, max_size=4).map("".join)
MIXED = {
    f"rna{seed}": random_rna(length, seed)
    for seed, length in enumerate([1, 700, 30, 0, 101, 2_500, 100, 102, 64])
} | {"repeats": "UG" * 150 + "N" * 7 + "U" * 200}


def runs(passing):
    """[first, last] of each group of positions with at most ten others between neighbours."""
    groups = []
    for position in passing:
        if groups and position - groups[-1][1] <= 11:
            groups[-1][1] = position
        else:
            groups.append([position, position])
    return groups


def sites_by_loops(rna, circular, max_p):
    ((_, profile),) = rbpkit.profiles([rna], circular=circular)
    length, known = len(rna), np.array([letter != "N" for letter in rna])
    found = set()
    for track in Model.load().tracks:
        scores = np.where(known, profile[str(track.name)], -np.inf)
        passing = np.flatnonzero(scores >= np.float32(track.calibration.threshold(max_p)))
        laps = np.r_[passing - length, passing, passing + length] if circular else passing
        for first, last in runs(laps.tolist()):
            if last - first >= 2 * length:  # goes all the way round
                found.add((str(track.name), "ring", scores.max()))
            elif 0 <= first < length:
                inside = scores[np.arange(first, last + 1) % length]
                summit = (first + int(inside.argmax())) % length
                found.add((str(track.name), (first, last + 1, summit), inside.max()))
    return found


@given(rnas, st.booleans(), st.sampled_from([0.002, 0.05, 0.4]))
def test_sites_equal_those_from_plain_loops(rna, circular, max_p):
    sites = rbpkit.scan([rna], circular=circular, max_p=max_p).sites
    found = set()
    for site in sites.itertuples():
        is_ring = circular and site.end - site.start == len(rna)
        place = "ring" if is_ring else (site.start, site.end, site.summit)
        found.add((f"{site.rbp}.{site.source}", place, site.score))
        assert site.bases == (rna * 2)[site.start : site.end]
        assert site.spans_junction == (site.start < len(rna) < site.end)
        assert rna[site.summit] != "N"
        assert 0 < site.p_value <= max_p
        around = range(site.summit - 40, site.summit + 41)
        shown = [at % len(rna) for at in around if circular or 0 <= at < len(rna)]
        assert site.context == "".join(rna[at] for at in shown)
    assert found == sites_by_loops(rna, circular, max_p)
    assert len(found) == len(sites)
    assert sites.start.is_monotonic_increasing


@given(rnas, st.integers(0, 999), st.sampled_from([0.002, 0.1, 1]))
@example("ACUAACACUAAG", 5, 0.002)  # shorter than a window
@example("U" * 300 + "G", 150, 0.1)  # rings, with hundreds of equal scores
def test_a_circle_gives_the_same_sites_wherever_it_was_cut(rna, cut, max_p):
    cut, period = cut % len(rna), (rna * 2).find(rna, 1)

    def sites(turn):
        table = rbpkit.scan([rna[turn:] + rna[:turn]], circular=True, max_p=max_p).sites
        # Positions a whole period apart are the same place, as far as anyone can tell.
        places = {name: (table[name] + turn) % period for name in ("start", "summit")}
        table = table.assign(**places).drop(columns=["end", "spans_junction"])
        return sorted(table.itertuples(index=False))

    assert sites(cut) == sites(0)


def test_a_motif_split_by_the_junction_is_found_only_in_the_circle():
    rnas = ["AAUA" + random_rna(300, seed) + "UGUA" for seed in range(40)]

    def near_the_ends(circular):
        sites = rbpkit.scan(rnas, circular=circular, rbp="PUM2").sites
        return sites.query("summit < 30 or summit > 280")

    assert near_the_ends(circular=True).query("spans_junction").rna.nunique() >= 15
    assert near_the_ends(circular=False).empty


def everything(records, **options):
    result = rbpkit.scan(records, max_p=0.02, **options)
    return result.sites, result.summary, rbpkit.score(records, **options)


@pytest.mark.parametrize("circular", [False, True])
@pytest.mark.parametrize(
    ("chunk", "piece", "batch", "threads"),
    [(1, 37, 1, 1), (97, 500, 900, 3), (9_000, 64, 10**6, 8)],
)
def test_results_do_not_depend_on_how_work_is_cut(
    monkeypatch, circular, chunk, piece, batch, threads
):
    expected = everything(MIXED, circular=circular)
    monkeypatch.setattr(engine, "CHUNK_SIZE", chunk)
    monkeypatch.setattr(engine, "PIECE_SIZE", piece)
    monkeypatch.setattr(batches, "BATCH_SIZE", batch)
    monkeypatch.setattr(tables, "_BLOCK_SIZE", 10_000)
    actual = everything(MIXED, circular=circular, threads=threads)
    for ours, theirs in zip(actual, expected, strict=True):
        pd.testing.assert_frame_equal(ours, theirs, check_exact=True)


@pytest.mark.parametrize("chunk", [1, 97])
def test_nor_do_float32_scores(monkeypatch, chunk):
    exact = engine.Engine(Model.load().files[FLOAT32_EXPORT])
    records = [Record("", random_rna(400).encode())]
    ((_, expected),) = position_scores(exact, records, circular=True)
    monkeypatch.setattr(engine, "CHUNK_SIZE", chunk)
    ((_, actual),) = position_scores(exact, records, circular=True)
    np.testing.assert_array_equal(actual, expected)


@pytest.mark.parametrize("circular", [False, True])
def test_results_do_not_depend_on_neighbours(circular):
    together = everything(MIXED, circular=circular)
    for name in ("rna1", "rna2", "repeats"):
        alone = everything({name: MIXED[name]}, circular=circular)
        for ours, theirs in zip(alone, together, strict=True):
            theirs = theirs[theirs.iloc[:, 0] == name].reset_index(drop=True)
            columns = ours.columns.drop("record", errors="ignore")
            pd.testing.assert_frame_equal(
                ours[columns], theirs[columns], check_exact=True, check_dtype=False
            )


def test_nor_on_the_other_tracks_asked_for():
    sites = rbpkit.scan(MIXED, max_p=0.02).sites.query("rbp == 'TARDBP'").reset_index(drop=True)
    assert len(sites)
    pd.testing.assert_frame_equal(rbpkit.scan(MIXED, max_p=0.02, rbp="TARDBP").sites, sites)
