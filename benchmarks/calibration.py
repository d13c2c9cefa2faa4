"""What p-values mean on transcripts that calibration did not see, and what each --max-p finds.

python benchmarks/calibration.py [MODEL]
"""

import sys

import numpy as np
from inputs import transcripts

import rbpkit

LEVELS = (0.01, 0.005, 0.002, 0.001)
ELEMENTS = [
    ("PUM2", "UGUANAUA", (1, 2)),
    ("QKI", "ACUAAC", (1, 2)),
    ("RBFOX2", "UGCAUG", (1, 2, 3)),
]


def row(label, figures, style):
    print(label, *(format(figure, style) for figure in figures), sep="\t", flush=True)


def planted(stretch, motif, copies, rng):
    """Overwrite the middle of a 300-nt stretch with copies of a motif, 4 nt apart."""
    letters = list(stretch)
    for copy in range(copies):
        at = 150 - copies * (len(motif) + 4) // 2 + copy * (len(motif) + 4)
        letters[at : at + len(motif)] = motif.replace("N", rng.choice(list("ACU")))
    return "".join(letters)


def main(model=None):
    held_out = transcripts()[::4]
    length, tracks = sum(map(len, held_out)), rbpkit.models(model=model)
    row("--max-p", LEVELS, "g")
    passing = sum(
        (p_values.to_numpy()[..., None] <= LEVELS).sum(axis=0)
        for _, p_values in rbpkit.profiles(held_out, model=model, p_values=True)
    )
    for percentile in (5, 50, 95):
        shares = np.percentile(passing / length, percentile, axis=0)
        row(f"positions that pass, percentile {percentile} of tracks", shares, ".2%")
    counts = [len(rbpkit.scan(held_out, model=model, max_p=level).sites) for level in LEVELS]
    row("sites per kb, all tracks", 1000 * np.array(counts) / length, ".1f")

    rng = np.random.default_rng(0)
    stretches = [rna[len(rna) // 2 - 150 :][:300] for rna in held_out if len(rna) >= 300]
    for rbp, motif, copy_counts in ELEMENTS:
        for copies in (0, *copy_counts):
            rnas = [planted(stretch, motif, copies, rng) for stretch in stretches]
            scans = (rbpkit.scan(rnas, model=model, rbp=rbp, max_p=level) for level in LEVELS)
            found = [each.sites.query("start < 175 and end > 125").rna.nunique() for each in scans]
            row(f"{rbp} site at {copies} x {motif}", np.array(found) / len(rnas), ".0%")

    print("\nProteins with rna_p_value <= 0.05, by the length of the RNA")
    summary = rbpkit.scan(held_out, model=model, max_p=0.01).summary
    for shortest, longest in ((0, 1_000), (1_000, 3_000), (3_000, 100_000)):
        rows = summary[(summary.length >= shortest) & (summary.length < longest)]
        share = (rows.rna_p_value <= 0.05).sum() / rows.rna.nunique() / tracks.rbp.nunique()
        row(f"{shortest:,} to {longest:,} nt", [share], ".1%")


if __name__ == "__main__":
    main(*sys.argv[1:])
