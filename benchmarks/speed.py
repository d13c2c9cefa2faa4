"""Time and peak memory of whole processes, beside this machine's float32 matmul.

    python benchmarks/speed.py [--quick]

The inputs are cut from real transcripts, so that they have as many sites as users' files do.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from inputs import RBPKIT, transcripts

MATMUL = """
import timeit, numpy
matrix = numpy.ones((2048, 2048), "float32")
print(2 * 2048**3 / min(timeit.repeat(lambda: matrix @ matrix, number=1, repeat=20)) / 1e9)
"""

# A child inherits its parent's peak memory, so a small process starts the command and measures it.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - began, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)
"""


def python(code, *arguments, env=None):
    printed = subprocess.check_output([sys.executable, "-c", code, *arguments], env=env)
    return [float(word) for word in printed.split()]


def mixed_lengths(total, rng):
    """Log-normal, with a median of 800 nt and from 20 to 100,000."""
    lengths = rng.lognormal(np.log(800), 1.2, total // 500).clip(20, 100_000).astype(int)
    return lengths[lengths.cumsum() <= total]


def write_fasta(path, lengths, pool, rng):
    with path.open("w") as file:
        for number, length in enumerate(lengths):
            file.write(f">rna{number}\n")
            for done in range(0, length, 60_000):
                size = min(60_000, length - done)
                start = rng.integers(len(pool) - size)
                stretch = pool[start : start + size]
                file.writelines(stretch[at : at + 60] + "\n" for at in range(0, size, 60))


def commands(fasta, out):
    call = "import rbpkit, sys; result = rbpkit.{}(sys.argv[1]); {}"
    return {
        "scan": [RBPKIT, "scan", fasta, "-o", out],
        "scan --circular": [RBPKIT, "scan", fasta, "--circular", "-o", out],
        "scan --threads 1": [RBPKIT, "scan", fasta, "--threads", "1", "-o", out],
        "scan --max-p 0.01": [RBPKIT, "scan", fasta, "--max-p", "0.01", "-o", out],
        "score": [RBPKIT, "score", fasta],
        "rbpkit.scan()": [sys.executable, "-c", call.format("scan", "result.sites"), fasta],
        "rbpkit.score()": [sys.executable, "-c", call.format("score", "result"), fasta],
    }


def main():
    rng, pool = np.random.default_rng(0), "".join(transcripts())
    cases = {
        "one 2-kb RNA": ([2_000], ["scan", "rbpkit.scan()"]),
        "5 Mnt, mixed": (mixed_lengths(5_000_000, rng), list(commands("", ""))),
        "50,000 of 101 nt": ([101] * 50_000, ["scan", "score"]),
        "25 Mnt, mixed": (mixed_lengths(25_000_000, rng), ["scan"]),
        "100 Mnt, mixed": (mixed_lengths(100_000_000, rng), ["scan"]),
        "one 50-Mnt RNA": ([50_000_000], ["scan"]),
    }
    # OPENBLAS_CORETYPE can hold NumPy to an older processor's kernel, which would flatter us.
    unpinned = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS")}
    (gflops,) = max(python(MATMUL), python(MATMUL, env=unpinned))
    print(f"NumPy float32 matmul: {gflops:.0f} GFLOP/s")
    print(f"rbpkit --help: {python(MEASURE, RBPKIT, '--help')[0]:.2f} s")
    print("input", "command", "seconds", "nt/s", "nt/s per GFLOP/s", "peak MB", sep="\t")
    with tempfile.TemporaryDirectory() as folder:
        fasta, out = Path(folder, "input.fa"), Path(folder, "out")
        for case, (lengths, names) in cases.items():
            total = sum(lengths)
            is_large = total > 10_000_000
            if is_large and "--quick" in sys.argv:
                continue
            write_fasta(fasta, lengths, pool, rng)
            for name in names:
                command = commands(fasta, out)[name]
                runs = [python(MEASURE, *command) for _ in range(1 if is_large else 3)]
                seconds, peak = map(statistics.median, zip(*runs, strict=True))
                figures = (
                    f"{each:,.0f}" for each in (total / seconds, total / seconds / gflops, peak)
                )
                print(case, name, f"{seconds:.2f}", *figures, sep="\t", flush=True)


if __name__ == "__main__":
    main()
