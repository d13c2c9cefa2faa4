import json
from pathlib import Path

import pytest

import rbpkit
from rbpkit.prediction.model import SHIPPED

FILES = sorted(path.name for path in SHIPPED.iterdir())


def test_the_shipped_model_is_small_and_holds_no_pickle():
    assert FILES == ["float32.onnx", "int8.onnx", "model.json", "weights.safetensors"]
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 10_000_000


@pytest.mark.parametrize("name", FILES)
def test_a_cut_or_missing_file(model_copy, name):
    path = model_copy / name
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(rbpkit.InputError, match=f"{name}: the model is damaged"):
        rbpkit.scan("ACGU", model=model_copy)
    path.unlink()
    with pytest.raises(rbpkit.InputError, match=name):
        rbpkit.scan("ACGU", model=model_copy)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda model: model.update(format_version=99), "newer.*Upgrade"),
        (lambda model: model.update(format_version="1"), "damaged"),
        (lambda model: model.clear(), "damaged"),
        (lambda model: model["tracks"].pop(), "damaged"),
        (lambda model: model["tracks"][0].update(rbp="=A1"), "damaged"),
        (lambda model: model["tracks"][0]["calibration"]["shares"].reverse(), "damaged"),
    ],
)
def test_a_changed_manifest(model_copy, edit, message):
    manifest = json.loads((model_copy / "model.json").read_text())
    edit(manifest)
    (model_copy / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(rbpkit.InputError, match=message):
        rbpkit.score("ACGU", model=model_copy)


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("formats/*/")), ids=lambda p: p.name
)
def test_every_format_that_was_ever_saved_still_gives_its_sites(folder):
    """Add a folder for each new format version, and never remake an old one."""
    expected = json.loads((folder / "expected.json").read_text())
    sites = rbpkit.scan(expected["rna"], model=folder, max_p=expected["max_p"]).sites
    assert sites[["rbp", "start", "end", "summit"]].to_numpy().tolist() == expected["sites"]
    assert sites.p_value.tolist() == pytest.approx(expected["p_values"], rel=0.01)
