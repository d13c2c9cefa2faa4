import pandas as pd
import pytest
from helpers import read_table, run, toy_pair

import rbpkit
from rbpkit.api import benchmark

OPTIONS = {"ablation": "A", "descriptors": "knfp", "stability": "B", "seeds": 2, "epochs": 1}


def test_it_resumes_run_by_run_and_writes_its_tables(tmp_path, monkeypatch):
    sets, out = tmp_path / "sets", tmp_path / "out"
    for seed, name in enumerate("AB"):
        toy_pair(sets / name, 60, seed)
    real, started = benchmark._test_scores, []

    def stop_at_the_fourth(run, *rest):
        started.append(run)
        if len(started) == 4:
            raise KeyboardInterrupt
        return real(run, *rest)

    monkeypatch.setattr(benchmark, "_test_scores", stop_at_the_fourth)
    with pytest.raises(KeyboardInterrupt):
        rbpkit.benchmark(sets, output=out, **OPTIONS)
    assert not (out / "runs.tsv").exists()
    runs = rbpkit.benchmark(sets, output=out, **OPTIONS)
    assert len(runs) == len(set(started)) == len(started) - 1 == 2 * 3 + 1 + 3
    assert (runs.positives + runs.negatives == 24).all()
    assert (runs.query("method == 'kmer'").auc > 0.95).all()

    flags = [word for name, value in OPTIONS.items() for word in (f"--{name}", value)]
    done = run("benchmark", sets, "-o", out, *flags)
    assert (done.returncode, "Running" in done.stderr) == (0, False)
    tables = {path.stem: read_table(path.read_text()) for path in out.glob("*.tsv")}
    pd.testing.assert_frame_equal(tables["runs"], runs, atol=6e-4, check_dtype=False)
    methods = tables["methods"].set_index("set")
    assert methods.columns.tolist() == ["crbpsa", "scanner", "kmer"]
    expected = runs.query("method == 'scanner' and seed == 0").auc.mean()
    assert methods.scanner["mean"] == pytest.approx(expected, abs=6e-4)
    assert tables["ablation"].columns.tolist() == ["set", "crbpsa", "knfp"]
    assert tables["seeds"].seed.tolist() == ["0", "1", "mean"]
    assert sorted(path.stem for path in out.glob("*.svg")) == ["ablation", "methods", "seeds"]

    with pytest.raises(rbpkit.InputError, match="other data or options"):
        rbpkit.benchmark(sets, output=out, epochs=2)
