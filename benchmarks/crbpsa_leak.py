"""Why CRBPSA's published AUC is near 1: a count of non-zero cells, with no model, gets there too.

The authors' release turns T into U for positives only, and a T pairs with nothing.
"""

import numpy as np
from inputs import DATA
from sklearn.metrics import roc_auc_score

import rbpkit
from rbpkit.io.fasta import read_fasta

WINDOWS = 1_000  # of each class, spread over its file


def cells(rnas):
    return np.count_nonzero(rbpkit.pairing_matrix(rnas), axis=(1, 2))


def read(path):
    rnas = [record.letters.decode() for record in read_fasta(path)]
    return rnas[:: 1 + len(rnas) // WINDOWS]


rows = []
print("set", "as_released", "one_encoding", sep="\t")
for folder in sorted(DATA.glob("circrna37/sets/*/")):
    positives, negatives = read(folder / "positive.fa.gz"), read(folder / "negative.fa.gz")
    unpairable = [rna.replace("U", "N") for rna in negatives]
    labels = [1] * len(positives) + [0] * len(negatives)
    rows.append(
        [roc_auc_score(labels, cells(positives + each)) for each in (unpairable, negatives)]
    )
    print(folder.name, *np.round(rows[-1], 4), sep="\t")
print("mean", *np.mean(rows, axis=0).round(4), sep="\t")
