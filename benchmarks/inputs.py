"""Where the benchmarks find the command and the public data."""

import os
import sys
from pathlib import Path

from rbpkit.io.fasta import read_fasta

RBPKIT = Path(sys.executable).with_name("rbpkit")
DATA = Path(os.environ.get("RBPKIT_DATA", Path(__file__).parents[2] / "shared/data"))

if not DATA.is_dir():
    print(f"Skipped: there is no data in {DATA}. Set RBPKIT_DATA.")
    sys.exit()


def transcripts():
    """The 1,000 ordinary transcripts. Every fourth, from the first, is held out of calibration."""
    paths = sorted(DATA.glob("transcripts/*.fa.gz"))
    return [record.letters.decode() for path in paths for record in read_fasta(path)]
