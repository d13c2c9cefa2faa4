import json
import shutil

import pytest
from helpers import ROOT, TOY_MOTIFS, random_rna, read_table, run, toy_table

import rbpkit
from rbpkit.training import loop, packaging
from rbpkit.training.checkpoint import Checkpoint


def test_it_learns_planted_motifs_and_scan_finds_them(toy_model):
    tracks = rbpkit.models(model=toy_model)
    assert tracks.track.tolist() == ["ALPHA.user", "BETA.user"]
    assert (tracks[["auc_vs_background", "auc_vs_other_rbps"]] > 0.95).all(axis=None)
    rna = random_rna(200, 1) + TOY_MOTIFS["BETA"] + random_rna(200, 2)
    best = rbpkit.scan(rna, model=toy_model).summary.iloc[0]
    assert best.rbp == "BETA"
    assert abs(best.summit - 204) <= 10


def test_a_model_holds_no_checkpoint_and_no_path_of_its_maker(toy_model):
    for path in toy_model.iterdir():
        assert "checkpoint" not in path.name
        for private in (ROOT, toy_model.parent):
            assert str(private).encode() not in path.read_bytes()


def interrupt_after(epochs, monkeypatch):
    record = Checkpoint.record

    def record_then_stop(self, auc):
        record(self, auc)
        if len(self.history) == epochs:
            raise KeyboardInterrupt

    monkeypatch.setattr(Checkpoint, "record", record_then_stop)


def test_a_resumed_run_equals_an_unbroken_one(toy_windows, toy_model, tmp_path, monkeypatch):
    interrupt_after(2, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        rbpkit.train(windows=toy_windows, output=tmp_path, epochs=12, threads=1)
    assert [path.name for path in tmp_path.iterdir()] == ["checkpoint.safetensors"]
    with pytest.raises(rbpkit.InputError, match="other data or options"):
        rbpkit.train(windows=toy_windows, output=tmp_path, epochs=12, threads=1, seed=1)
    rbpkit.train(
        windows=toy_windows, output=tmp_path, epochs=12, threads=1
    )  # would stop again if restarted
    assert (tmp_path / "model.json").read_text() == (toy_model / "model.json").read_text()


def test_the_best_epoch_is_kept_and_costly_int8_is_not(toy_windows, model_copy, monkeypatch):
    aucs, seen = iter([0.6, 0.9, 0.7]), []

    def scripted(scores, windows):
        seen.append((scores, windows))
        return next(aucs)

    monkeypatch.setattr(loop, "mean_auc", scripted)
    monkeypatch.setattr(packaging, "MAX_INT8_COST", -1)
    rbpkit.train(windows=toy_windows, output=model_copy, epochs=3, threads=1, overwrite=True)
    scores, valid = seen[1]
    saved = rbpkit.score([each.decode() for each in valid.letters], model=model_copy)
    assert saved.drop(columns="id").to_numpy() == pytest.approx(scores, abs=1e-4)
    assert not (model_copy / "int8.onnx").exists()


def test_the_command_with_chosen_tracks_and_background(toy_windows, tmp_path):
    (tmp_path / "background.fa").write_text(random_rna(5_000))
    options = [
        "--rbp",
        "beta",
        "--background",
        "background.fa",
        "--epochs",
        1,
        "--threads",
        1,
        "-o",
        "model",
    ]
    done = run("train", "--windows", toy_windows, *options, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert read_table(done.stdout).track.tolist() == ["BETA.user"]
    assert all(line.startswith("rbpkit: ") for line in done.stderr.splitlines())
    manifest = json.loads((tmp_path / "model/model.json").read_text())
    assert manifest["data"]["background_nucleotides"] == 5_000


def test_a_saved_model_is_not_replaced_unasked(toy_windows, toy_model, tmp_path):
    shutil.copytree(toy_model, tmp_path / "model")
    with pytest.raises(rbpkit.InputError, match="--overwrite"):
        rbpkit.train(windows=toy_windows, output=tmp_path / "model")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (toy_table(300).replace("valid", "train"), "train and valid folds"),
        (toy_table(300).replace("\t\t", "\tGAMMA\t"), "--background"),
    ],
    ids=["no valid fold", "no background"],
)
def test_tables_that_cannot_give_a_model_fail_before_training(tmp_path, table, message):
    (tmp_path / "windows.tsv").write_text(table)
    with pytest.raises(rbpkit.InputError, match=message):
        rbpkit.train(windows=tmp_path / "windows.tsv", output=tmp_path / "model")
    assert not (tmp_path / "model").exists()
