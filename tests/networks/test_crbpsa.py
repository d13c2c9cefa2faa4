import numpy as np
import pytest
import torch
from helpers import HAIRPIN, random_rna, read_table, run
from safetensors.torch import load

import rbpkit
from rbpkit.core.topology import Record
from rbpkit.descriptors.pairing import Pairing
from rbpkit.networks.crbpsa import Attention, StructureTransformer
from rbpkit.prediction.engine import Engine
from rbpkit.prediction.model import FLOAT32_EXPORT, WEIGHTS, Model
from rbpkit.prediction.scores import record_scores
from rbpkit.prediction.window_feed import WindowFeed

RNA = random_rna(120, 1) + HAIRPIN + random_rna(123, 2)


def test_it_has_the_parameters_of_the_authors_network():
    assert sum(each.numel() for each in StructureTransformer().parameters()) == 908_974


@torch.no_grad()
def test_attention_equals_its_formula():
    torch.manual_seed(0)
    attention, tokens = Attention(), torch.randn(2, 128, 400)
    parts = [each.split(50, dim=2) for each in attention.query_key_value(tokens).split(400, dim=2)]
    heads = [(q @ k.mT / 20).softmax(2) @ v for q, k, v in zip(*parts, strict=True)]
    torch.testing.assert_close(attention(tokens), attention.mix(torch.cat(heads, dim=2)))


def test_it_learns_a_hairpin_with_the_papers_settings(crbpsa_model):
    tracks = rbpkit.models(model=crbpsa_model)
    assert tracks.track.tolist() == ["STEM.user"]
    assert tracks.auc_vs_background[0] > 0.9
    training = Model.load(crbpsa_model).manifest["training"]
    settings = [training[name] for name in ("learning_rate", "weight_decay", "batch_size")]
    assert settings == [3e-3, 3e-4, 64]


def test_the_export_agrees_with_pytorch(crbpsa_model):
    model, network = Model.load(crbpsa_model), StructureTransformer().eval()
    network.load_state_dict(load(model.files[WEIGHTS]))
    windows = [RNA[at : at + 101] for at in range(0, 160, 20)]
    engine = Engine(model.files[FLOAT32_EXPORT], feed=WindowFeed(Pairing()))
    ((_, scores),) = record_scores(engine, [Record("", each.encode()) for each in windows], False)
    expected = network(torch.from_numpy(rbpkit.pairing_matrix(windows))).detach()
    np.testing.assert_allclose(scores, expected, atol=1e-3)


@pytest.mark.parametrize("stride", [1, 4, 20])
def test_a_summit_has_the_score_of_its_window(crbpsa_model, tmp_path, stride):
    (tmp_path / "rna.fa").write_text(RNA)
    options = ["--model", crbpsa_model, "--max-p", 0.3, "--stride", stride]
    sites = read_table(run("scan", tmp_path / "rna.fa", *options).stdout)
    assert len(sites)
    assert not (sites.summit % stride).any()
    padded = "N" * 50 + RNA + "N" * 50
    scores = rbpkit.score([padded[at : at + 101] for at in sites.summit], model=crbpsa_model)
    np.testing.assert_allclose(sites.score, scores["STEM.user"], atol=6e-4)


@pytest.mark.parametrize("max_p", [0.1, 1])
def test_with_a_stride_a_circle_still_does_not_depend_on_its_cut(crbpsa_model, max_p):
    def sites(cut):
        options = {"model": crbpsa_model, "circular": True, "stride": 7, "max_p": max_p}
        table = rbpkit.scan(RNA[cut:] + RNA[:cut], **options).sites
        return sorted(zip((table.summit + cut) % len(RNA), table.score, table.bases, strict=True))

    assert sites(0) == sites(129) != []


def test_it_takes_one_protein(toy_windows, tmp_path):
    with pytest.raises(rbpkit.InputError, match="--rbp"):
        rbpkit.train(windows=toy_windows, architecture="crbpsa", output=tmp_path)
