"""CRBPSA's encoding and prediction, beside plain loops feeding the plain network.

python benchmarks/crbpsa_speed.py MODEL    # a folder from `rbpkit train --architecture crbpsa`
"""

import sys
import timeit

import numpy as np
import torch
from inputs import DATA
from plain_pairing import plain_pairing_matrix
from safetensors.torch import load

import rbpkit
from rbpkit.io.fasta import read_fasta
from rbpkit.networks.crbpsa import StructureTransformer
from rbpkit.prediction.model import WEIGHTS, Model

folder = sys.argv[1]
model, network = Model.load(folder), StructureTransformer().eval()
network.load_state_dict(load(model.files[WEIGHTS]))
path = DATA / "circrna37/sets/AGO2/positive.fa.gz"
windows = [record.letters.decode() for record in read_fasta(path)]


def rate(work, count):
    """Windows a second, at the best of three."""
    return count / min(timeit.repeat(lambda: work(windows[:count]), number=1, repeat=3))


def plain_encode(rnas):
    return np.array([plain_pairing_matrix(rna) for rna in rnas], np.float32)


@torch.no_grad()
def plain_predict(rnas):
    return [network(batch) for batch in torch.from_numpy(plain_encode(rnas)).split(64)]


print("step", "plain windows/s", "rbpkit windows/s", "ratio", sep="\t")
for step, plain, ours, count in [
    ("encode", plain_encode, rbpkit.pairing_matrix, 10_000),
    (
        f"encode and predict, {model.export}",
        plain_predict,
        lambda x: rbpkit.score(x, model=folder),
        4_000,
    ),
]:
    slow, fast = rate(plain, 256), rate(ours, count)
    print(step, f"{slow:,.0f}", f"{fast:,.0f}", f"{fast / slow:.1f}", sep="\t")
