"""Print synthetic circular RNAs as FASTA: random sequence, each with a known element planted."""

import random

rng = random.Random(0)


def filler(length):
    return "".join(rng.choices("ACGU", k=length))


def repeats(motif, count):
    return "".join(motif + filler(4) for _ in range(count))


circles = {
    "synthetic_PUM2": filler(150) + repeats("UGUAUAUA", 3) + filler(150),
    "synthetic_RBFOX2": filler(200) + repeats("UGCAUG", 4) + filler(100),
    "synthetic_QKI_across_the_junction": "AACACUAAC" + filler(300) + "ACUAACACU",
}
for name, sequence in circles.items():
    print(f">{name} generated, not a real RNA\n{sequence}")
