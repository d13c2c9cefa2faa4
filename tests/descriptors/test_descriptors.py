from itertools import product

import numpy as np
import pytest
import torch
from helpers import random_rna
from transformers import BertConfig, BertForMaskedLM, BertTokenizer

import rbpkit
from rbpkit.core.alphabet import encode
from rbpkit.descriptors.catalogue import load_descriptor, new_descriptor
from rbpkit.descriptors.circrna2vec import CircRna2Vec
from rbpkit.prediction.model import Model

RNA = random_rna(60) + "N" + random_rna(40, 1)


def codes(*rnas):
    return encode("".join(rnas).encode()).reshape(len(rnas), -1)


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    """DNABERT's layout and vocabulary, with small random weights."""
    folder = tmp_path_factory.mktemp("bert")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *map("".join, product("ATCG", repeat=6))]
    (folder / "vocab.txt").write_text("\n".join(words) + "\n")
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false, "max_len": 512}')
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(words), intermediate_size=8, **sizes)
    BertForMaskedLM(config).save_pretrained(folder)
    return folder


def test_knfp_is_one_hot_times_frequency():
    expected = np.zeros((84, 101))
    words = ["".join(letters) for k in (1, 2, 3) for letters in product("ACGU", repeat=k)]
    for channel, word in enumerate(words):
        places = [at for at in range(101) if RNA.startswith(word, at)]
        expected[channel, places] = len(places) / (102 - len(word))
    np.testing.assert_allclose(load_descriptor("knfp", {})(codes(RNA))[0], expected, rtol=1e-6)


def test_circrna2vec_is_seeded_and_knows_only_what_it_was_shown():
    shown = codes(*(random_rna(101, seed).replace("U", "A") for seed in range(30)))
    descriptor = new_descriptor("circrna2vec", shown, 0, "")
    assert descriptor.saved == new_descriptor("circrna2vec", shown, 0, "").saved
    (vectors,) = load_descriptor("circrna2vec", descriptor.saved)(codes("ACGACGAC" + "U" * 93))
    assert vectors.shape == (30, 101)
    assert vectors.any(axis=0).nonzero()[0].tolist() == [0, 1, 2, 3]
    np.testing.assert_array_equal(vectors[:, 0], vectors[:, 3])  # both are ACGAC


def test_dnabert_equals_the_tokenizer_and_model_used_plainly(tiny_bert):
    dna = RNA.replace("U", "T")
    sentence = " ".join(dna[at : at + 6] for at in range(96))
    inputs = BertTokenizer.from_pretrained(tiny_bert)(sentence, return_tensors="pt")
    expected = BertForMaskedLM.from_pretrained(tiny_bert).bert(**inputs).last_hidden_state[0, 1:-1]
    (found,) = load_descriptor("dnabert", {"backbone": str(tiny_bert)})(codes(RNA))
    np.testing.assert_allclose(found[:, :96], expected.detach().T, atol=1e-5)
    assert not found[:, 96:].any()


def test_a_backbone_that_cannot_be_loaded(tmp_path):
    with pytest.raises(rbpkit.InputError, match="--backbone"):
        load_descriptor("dnabert", {"backbone": str(tmp_path)})


@pytest.mark.parametrize("name", ["circrna2vec", "dnabert"])
def test_a_model_saves_and_finds_its_descriptor(name, hairpins, tiny_bert, tmp_path, monkeypatch):
    learn, shown = CircRna2Vec.learn, []
    monkeypatch.setattr(
        CircRna2Vec, "learn", lambda x, seed: shown.append(len(x)) or learn(x, seed)
    )
    options = {"descriptor": name, "backbone": str(tiny_bert), "background": random_rna(2_000)}
    trained = rbpkit.train(**hairpins, **options, architecture="crbpsa", epochs=1, output=tmp_path)
    reopened = rbpkit.evaluate(**hairpins, model=tmp_path)
    assert reopened.auc[0] == pytest.approx(trained.auc_vs_background[0], abs=1e-4)
    train_windows = Model.load(tmp_path).manifest["data"]["windows"]["train"]
    assert shown == [train_windows] * (name == "circrna2vec")
