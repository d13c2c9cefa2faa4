"""Accuracy of `rbpkit score` beside logistic regression on k-mer counts.

    python benchmarks/accuracy.py [--fold valid] [--model DIR] [--no-baseline]

AUCs come from scikit-learn and the published tables, not from the code that training reports with.
"""

import argparse
import io
import subprocess

import numpy as np
import pandas as pd
from inputs import DATA, RBPKIT
from sklearn.metrics import roc_auc_score

import rbpkit
from rbpkit.datasets.window_table import read_window_table
from rbpkit.datasets.windows import Windows
from rbpkit.prediction.symbols import canonical
from rbpkit.prediction.tracks import select_names
from rbpkit.training.baseline import baseline_scores

SOURCES = {"circ": "circrna37", "eclip": "eclip"}


def read_table(source, rbps):
    """The table, and which of these proteins each of its windows carries."""
    table = pd.read_csv(DATA / SOURCES[source] / "windows.tsv.gz", sep="\t", keep_default_na=False)
    labels = table.rbps.str.get_dummies(",").rename(columns=canonical)
    return table, labels[rbps].to_numpy(bool)


def aucs(scores, labels, background):
    """(tracks, 2): against background, and against windows that only other proteins bind."""
    return np.array(
        [
            [
                roc_auc_score(own[own | rest], score[own | rest])
                for rest in (background, ~background)
            ]
            for score, own in zip(scores.T, labels.T, strict=True)
        ]
    )


def command_scores(sequences, tracks, model):
    fasta = "".join(f">{number}\n{sequence}\n" for number, sequence in enumerate(sequences))
    command = [RBPKIT, "score", "-", *(["--model", model] if model else [])]
    printed = subprocess.check_output(command, input=fasta, text=True)
    return pd.read_csv(io.StringIO(printed), sep="\t")[tracks].to_numpy()


def kmer_scores(source, rbps, fold):
    windows = Windows.of(read_window_table(DATA / SOURCES[source] / "windows.tsv.gz"))
    windows = windows.keep_tracks(select_names(windows.tracks, rbps))
    return baseline_scores(*map(windows.fold, ("train", "valid", fold)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fold", default="test", choices=["valid", "test"])
    parser.add_argument("--model")
    parser.add_argument("--no-baseline", action="store_true")
    options = parser.parse_args()
    print("source", "method", "vs_background", "vs_other_rbps", sep="\t")
    for source, tracks in rbpkit.models(model=options.model).groupby("source"):
        table, labels = read_table(source, tracks.rbp)
        rows = (table.fold == options.fold).to_numpy()
        methods = {"rbpkit": command_scores(table.sequence[rows], tracks.track, options.model)}
        if not options.no_baseline:
            methods["k-mers"] = kmer_scores(source, tracks.rbp, options.fold)
        for method, scores in methods.items():
            means = aucs(scores, labels[rows], (table.rbps[rows] == "").to_numpy()).mean(axis=0)
            print(source, method, *means.round(4), sep="\t", flush=True)


if __name__ == "__main__":
    main()
