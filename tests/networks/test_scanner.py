import numpy as np
import pytest
import torch
from helpers import random_rna
from safetensors.torch import load

from rbpkit.core.alphabet import encode
from rbpkit.core.topology import Record, pad
from rbpkit.networks.scanner import Architecture, Scanner
from rbpkit.prediction.engine import Engine
from rbpkit.prediction.model import FLOAT32_EXPORT, INT8_EXPORT, WEIGHTS, Model
from rbpkit.prediction.scores import position_scores

RNA = random_rna(600).encode()


def rebuilt(model):
    sizes = {key: size for key, size in model.manifest["architecture"].items() if key != "name"}
    network = Scanner(Architecture(**sizes)).eval().requires_grad_(False)
    network.load_state_dict(load(model.files[WEIGHTS]))
    return network


def codes(letters):
    return torch.tensor(encode(letters)).long()


def exported(model, export):
    ((_, scores),) = position_scores(Engine(model.files[export]), [Record("", RNA)], False)
    return scores


def test_training_on_windows_and_scanning_are_one_function():
    network, rna = rebuilt(Model.load()), codes(RNA)
    torch.testing.assert_close(
        network.centre(rna.unfold(0, 101, 1)), network(rna[None])[0, 0], atol=1e-4, rtol=0
    )


def test_a_score_depends_on_exactly_its_window():
    network, changed = rebuilt(Model.load()), codes(RNA)
    changed[300] = (changed[300] + 1) % 4
    before, after = network(torch.stack([codes(RNA), changed]))[:, 0]
    centres = ((before - after).abs().amax(1) > 1e-5).nonzero()[:, 0] + 50
    assert centres.tolist() == list(range(250, 351))


@pytest.mark.parametrize("trained", [False, True], ids=["shipped", "just trained"])
def test_the_float32_export_agrees_with_pytorch(trained, request):
    model = Model.load(request.getfixturevalue("toy_model") if trained else None)
    expected = rebuilt(model)(codes(pad(RNA, circular=False))[None])[0, 0]
    np.testing.assert_allclose(exported(model, FLOAT32_EXPORT), expected, atol=1e-4)


def test_the_int8_export_follows_the_float32_one():
    model = Model.load()
    exact, fast = exported(model, FLOAT32_EXPORT), exported(model, INT8_EXPORT)
    assert np.abs(exact - fast).mean() < 0.1 * exact.std(axis=0).mean()
