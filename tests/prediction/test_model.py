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
def test_every_format_that_was_ever_saved_still_gives_its_scores(folder):
    """Small models as each format saved them. Processors differ a little in float32 steps."""
    expected = json.loads((folder / "expected.json").read_text())
    for measure, tolerance in (("scores", {"abs": 0.1}), ("p_values", {"rel": 0.3})):
        options = {"model": folder, "p_values": measure == "p_values"}
        ((_, profile),) = rbpkit.profiles(expected["rna"], **options)
        for track, values in expected[measure].items():
            assert profile[track][::25].tolist() == pytest.approx(values, **tolerance)
    assert len(rbpkit.scan(expected["rna"], model=folder).sites)
