import sys

from rbpkit.cli.options import Circular, Input, ModelFolder, Rbp, Threads


def score(
    input: Input,
    /,
    *,
    circular: Circular = False,
    rbp: Rbp = None,
    model: ModelFolder = None,
    threads: Threads = None,
) -> None:
    """Give each record one score per track: the mean over its 101-nt windows."""
    from rbpkit.api.score import score_blocks
    from rbpkit.io.table import TableWriter

    writer = TableWriter(sys.stdout)
    for block in score_blocks(input, circular, rbp, model, threads):
        writer.write(block)
