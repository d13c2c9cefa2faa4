"""Generated inputs, and running the real command."""

import io
import os
import random
import subprocess
import sys
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("RBPKIT_DATA", ROOT.parent / "shared/data"))
COMMAND = [sys.executable, "-m", "rbpkit"]
HAIRPIN = "GGGGGGAAAUUUCCCCCC"
TOY_MOTIFS = {"ALPHA": "GGACGGAC", "BETA": "UCAUUCAU"}


def random_rna(length, seed=0):
    return "".join(random.Random(seed).choices("ACGU", k=length))


def fasta(records):
    return "".join(f">{name}\n{sequence}\n" for name, sequence in records.items())


def toy_table(windows=1500, seed=0):
    """A window table in which each protein binds one motif near the centre."""
    rng = random.Random(seed)
    lines = ["fold\trbps\tsequence"]
    for index in range(windows):
        rbp, sequence = rng.choice([*TOY_MOTIFS, ""]), random_rna(101, rng.random())
        if rbp:
            at = rng.randint(43, 50)
            sequence = sequence[:at] + TOY_MOTIFS[rbp] + sequence[at + 8 :]
        lines.append(f"{(['train'] * 8 + ['valid', 'test'])[index % 10]}\t{rbp}\t{sequence}")
    return "\n".join(lines) + "\n"


def toy_pair(folder, count=200, seed=0):
    """positive.fa, with a hairpin in each window's centre, and negative.fa."""
    folder.mkdir(parents=True, exist_ok=True)
    rnas = [random_rna(101, f"{seed} {index}") for index in range(2 * count)]
    positives = {f"p{at}": rna[:41] + HAIRPIN + rna[59:] for at, rna in enumerate(rnas[:count])}
    (folder / "positive.fa").write_text(fasta(positives))
    (folder / "negative.fa").write_text(
        fasta({f"n{at}": rna for at, rna in enumerate(rnas[count:])})
    )
    return {"positives": folder / "positive.fa", "negatives": folder / "negative.fa"}


def run(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def read_table(text):
    return pd.read_csv(io.StringIO(text), sep="\t")
