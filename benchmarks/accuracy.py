"""Accuracy of `rbpkit score` beside logistic regression on k-mer counts.

    python benchmarks/accuracy.py [--fold valid] [--model DIR] [--no-baseline]

AUCs come from scikit-learn and the published tables, not from the code that training reports with.
"""

import argparse
import io
import subprocess

import numpy as np
import pandas as pd
import torch
from inputs import DATA, RBPKIT
from sklearn.metrics import roc_auc_score

import rbpkit
from rbpkit.core.alphabet import encode, tidy
from rbpkit.prediction.symbols import canonical

SOURCES = {"circ": "circrna37", "eclip": "eclip"}
KMER_SIZES = range(1, 7)
WEIGHT_DECAYS = (1e-2, 1e-3, 1e-4, 1e-5)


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


def kmer_indices(sequences):
    """(windows, k-mers in a window): where each of its 1- to 6-mers counts."""
    codes = encode(tidy("".join(sequences))).reshape(len(sequences), -1).astype(np.int16) % 4
    kmers, first, blocks = np.zeros((len(codes), codes.shape[1] + 1), np.int16), 0, []
    for size in KMER_SIZES:
        kmers = kmers[:, :-1] * 4 + codes[:, size - 1 :]
        blocks.append(kmers + first)
        first += 4**size
    return torch.from_numpy(np.concatenate(blocks, axis=1))


def counts(indices):
    empty = torch.zeros(len(indices), sum(4**size for size in KMER_SIZES))
    return empty.scatter_add_(1, indices.long(), torch.ones(indices.shape))


def baseline_scores(table, labels, fold):
    """One logistic regression per track, with the weight decay that does best on `valid`."""
    torch.manual_seed(0)
    train, valid = (table.fold == "train").to_numpy(), (table.fold == "valid").to_numpy()
    background = (table.rbps == "").to_numpy()
    indices = kmer_indices(table.sequence)
    sample = counts(indices[train][::20])
    mean, spread = sample.mean(0), sample.std(0) + 0.5
    tracks, decays = labels.shape[1], torch.tensor(WEIGHT_DECAYS)
    layer = torch.nn.Linear(len(mean), len(decays) * tracks)
    torch.nn.init.zeros_(layer.weight)
    layer.bias.data = torch.tensor(labels[train].mean(0)).float().logit().repeat(len(decays))

    def predict(rows):
        return layer((counts(indices[rows]) - mean) / spread).view(len(rows), len(decays), tracks)

    # Background gets the share of the weight that it has in the scanner's training.
    weights = np.where(background, (1 / background[train].mean() - 1) * 0.4 / 0.6, 1)
    weights, targets = torch.tensor(weights / weights[train].mean()), torch.tensor(labels).float()
    rows = torch.from_numpy(np.flatnonzero(train))
    batches = [each for _ in range(5) for each in rows[torch.randperm(len(rows))].split(512)]
    optimizer = torch.optim.Adam(layer.parameters(), 3e-3, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    for batch in batches:
        scores = predict(batch)
        losses = torch.nn.functional.softplus(scores) - scores * targets[batch, None]
        (losses.sum((1, 2)) * weights[batch]).mean().backward()
        layer.weight.grad += decays.repeat_interleave(tracks)[:, None] * layer.weight.data
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()

    @torch.no_grad()
    def scores_of(mask):
        return torch.cat(list(map(predict, torch.tensor(mask).nonzero()[:, 0].split(512)))).numpy()

    tried = scores_of(valid).transpose(1, 0, 2)
    best = np.argmax([aucs(each, labels[valid], background[valid]).mean() for each in tried])
    return scores_of((table.fold == fold).to_numpy())[:, best], WEIGHT_DECAYS[best]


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
            scores, decay = baseline_scores(table, labels, options.fold)
            methods[f"k-mers, weight decay {decay:g}"] = scores
        for method, scores in methods.items():
            means = aucs(scores, labels[rows], (table.rbps[rows] == "").to_numpy()).mean(axis=0)
            print(source, method, *means.round(4), sep="\t", flush=True)


if __name__ == "__main__":
    main()
