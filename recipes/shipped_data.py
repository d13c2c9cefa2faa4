"""Write the inputs that the shipped model is trained and calibrated on.

    python recipes/shipped_data.py DATA OUT

OUT gets windows.tsv (both window tables, and more eCLIP training windows cut from the peaks),
tracks.txt, and the transcripts split into calibration.fa and held_out.fa.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from rbpkit.core.alphabet import UNKNOWN, encode, tidy
from rbpkit.core.topology import FLANK, WINDOW
from rbpkit.datasets.splits import shares_kmer
from rbpkit.io.fasta import read_fasta
from rbpkit.prediction.symbols import canonical

SOURCES = {"circ": "circrna37", "eclip": "eclip"}
MIN_TRAIN, MIN_TEST = 100, 20  # windows that a protein needs to become a track

# The rules of the eCLIP table: a window lies near the centre of a strong peak, and carries every
# protein with a peak on its strand near the window's centre.
STRONG, NEAR = 4.0, 20
SPACING = 15  # between new windows, so that a pile of peaks is not learned by heart
MAX_UNKNOWN = 55

LETTERS = np.frombuffer(b"ACGTN", np.uint8)
COMPLEMENT = np.array([3, 2, 1, 0, UNKNOWN], np.uint8)


def read_tables(data):
    """The two window tables by source, with HGNC symbols."""
    tables = {}
    for source, folder in SOURCES.items():
        table = pd.read_csv(data / folder / "windows.tsv.gz", sep="\t", keep_default_na=False)
        symbols = {each: ",".join(map(canonical, each.split(","))) for each in set(table.rbps)}
        tables[source] = table.assign(rbps=table.rbps.map(symbols), source=source)
    return tables


def track_names(table):
    proteins = table.assign(rbp=table.rbps.str.split(",")).explode("rbp").query("rbp != ''")
    counts = proteins.groupby(["rbp", "source", "fold"]).size().unstack(fill_value=0)
    kept = counts[(counts.train >= MIN_TRAIN) & (counts.test >= MIN_TEST)]
    return [f"{rbp}.{source}" for rbp, source in kept.index]


def split_transcripts(data):
    """Every fourth transcript is held out of calibration: (calibration, held out)."""
    records = [r for path in sorted(data.glob("transcripts/*.fa.gz")) for r in read_fasta(path)]
    return [record for index, record in enumerate(records) if index % 4], records[::4]


def to_codes(sequences):
    return encode(tidy("".join(sequences))).reshape(-1, WINDOW)


def on_strand(codes, strand):
    return codes if strand == "+" else COMPLEMENT[codes[..., ::-1]]


def known_chromosomes(data, windows):
    """Yield each training chromosome's plus strand: unknown but for fragments and windows."""
    stretches = {}
    for name, letters in read_fasta(data / "eclip/train_fragments.fa.gz"):
        chrom, span = name.split(":")
        stretches.setdefault(chrom, []).append((int(span.split("-")[0]), encode(letters)))
    for window, codes in zip(windows.itertuples(), to_codes(windows.sequence), strict=True):
        stretches[window.chrom].append((window.start, on_strand(codes, window.strand)))
    for chrom, placed in sorted(stretches.items()):
        genome = np.full(max(start + len(each) for start, each in placed) + WINDOW, UNKNOWN, "u1")
        for start, codes in placed:
            genome[start : start + len(codes)] = codes
        yield chrom, genome


def peak_windows(data, windows, rng):
    """Codes and proteins of windows round the strong peaks."""
    columns = ["chrom", "start", "end", "rbp", "fold_change", "strand"]
    peaks = pd.read_csv(data / "eclip/train_peaks.bed.gz", sep="\t", names=columns)
    codes, proteins = [], []
    for chrom, genome in known_chromosomes(data, windows):
        for strand, here in peaks[peaks.chrom == chrom].groupby("strand"):
            strong = here[here.fold_change >= STRONG]
            jitter = rng.integers(-NEAR, NEAR + 1, len(strong))
            centres = []
            for centre in sorted((strong.start + strong.end) // 2 + jitter):
                if not centres or centre - centres[-1] >= SPACING:
                    centres.append(centre)
            centres = np.array(centres, int)
            bound = [set() for _ in centres]
            firsts, stops = centres.searchsorted([here.start - NEAR, here.end + NEAR])
            for first, stop, rbp in zip(firsts, stops, here.rbp.map(canonical), strict=True):
                for each in bound[first:stop]:
                    each.add(rbp)
            codes.append(on_strand(genome[centres[:, None] + np.arange(-FLANK, FLANK + 1)], strand))
            proteins += [",".join(sorted(each)) for each in bound]
    return np.concatenate(codes), np.array(proteins, object)


def extra_windows(data, eclip, held_out):
    rng = np.random.default_rng(0)
    train = eclip[eclip.fold == "train"]
    codes, proteins = peak_windows(data, train, rng)
    kept = ((codes == UNKNOWN).sum(axis=1) <= MAX_UNKNOWN) & ~shares_kmer(codes, held_out)
    codes, proteins = codes[kept], proteins[kept]
    # Many of these windows have unknown flanks, which would give their class away. So background
    # windows are repeated in the table's own proportion, with the same flanks blanked.
    unbound = to_codes(train.sequence[train.rbps == ""])
    count = len(codes) * len(unbound) // (len(train) - len(unbound))
    blanks = codes[rng.integers(len(codes), size=count)] == UNKNOWN
    unbound = np.where(blanks, UNKNOWN, unbound[np.arange(count) % len(unbound)])
    sequences = LETTERS[np.concatenate([codes, unbound])].view(f"S{WINDOW}")[:, 0].astype(str)
    rbps = [*proteins, *[""] * count]
    return pd.DataFrame({"source": "eclip", "fold": "train", "rbps": rbps, "sequence": sequences})


def main(data, out):
    out.mkdir(parents=True, exist_ok=True)
    tables = read_tables(data)
    table = pd.concat(tables.values())[["source", "fold", "rbps", "sequence"]]
    (out / "tracks.txt").write_text(",".join(track_names(table)))
    extra = extra_windows(data, tables["eclip"], to_codes(table.sequence[table.fold != "train"]))
    pd.concat([table, extra]).to_csv(out / "windows.tsv", sep="\t", index=False)
    for name, records in zip(("calibration", "held_out"), split_transcripts(data), strict=True):
        text = "".join(f">{record.name}\n{record.letters.decode()}\n" for record in records)
        (out / f"{name}.fa").write_text(text)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
